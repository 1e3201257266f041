package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/render"
)

// quietTime is how long the level must stay as it is before it is read as a whole.
const quietTime = 300 * time.Millisecond

// Problem is something that cycad check would report.
type Problem struct {
	tomlfile.Problem
	Warning bool
	// Entry is the one at fault, or 0 if the fault is in another file.
	Entry document.ID
}

// snapshot is the whole level as it was at one time.
type snapshot struct {
	problems []Problem
	level    *asset.Level // nil if not even part of it could be read
	renderer *render.Renderer
	// objects is the item of each of the level's objects.
	objects []*item
	// serial is that of the latest item.
	serial int
	// land is the terrain before sculpting, and under the layers of ground below the painted ones.
	land  *asset.Terrain
	under []asset.GroundLayer
	// terrain and paint are as the renderer has them now.
	terrain *asset.Terrain
	paint   []asset.GroundLayer
}

// snapshots is the latest snapshot, and the making of the next.
type snapshots struct {
	latest  snapshot
	next    chan snapshot // nil unless one is being made
	stale   bool
	changed time.Time
	// The scene's things, absent objects and links were listed at this edition.
	listed int
	things []render.Thing
	absent []int
	links  []link
}

// Problems returns what was wrong with the level when it was last read as a whole.
func (e *Editor) Problems() []Problem { return e.snapshots.latest.problems }

// Checking reports whether [Editor.Problems] and the scenery are behind the latest change.
func (e *Editor) Checking() bool { return e.snapshots.stale || e.snapshots.next != nil }

// Check brings them up to date, and waits for that.
func (e *Editor) Check() {
	e.sync()
	e.awaitSnapshot()
	if e.snapshots.stale {
		e.startSnapshot(nil)
		e.awaitSnapshot()
	}
}

func (e *Editor) tendSnapshot() {
	switch p := &e.snapshots; {
	case p.next != nil:
		if len(p.next) > 0 {
			e.awaitSnapshot()
		}
	case p.stale && (p.latest.land != e.stage.land || e.drag == nil && time.Since(p.changed) > quietTime):
		e.startSnapshot(nil)
	}
}

func (e *Editor) awaitSnapshot() {
	if p := &e.snapshots; p.next != nil {
		p.latest, p.next = <-p.next, nil
		e.edition++
		if !p.stale && e.drag == nil {
			e.stroke = nil // what it sowed now shows
		}
	}
}

func (e *Editor) startSnapshot(progress mods.Progress) {
	next, staged, camera := make(chan snapshot, 1), e.stage, e.Camera
	e.snapshots.next, e.snapshots.stale = next, false
	go func() {
		defer func() { // a fault in some asset's reader must not cost the user's work
			if cause := recover(); cause != nil {
				next <- snapshot{land: staged.land, problems: []Problem{{Problem: tomlfile.Problem{Message: fmt.Sprint("internal error: ", cause)}}}}
			}
		}()
		next <- makeSnapshot(&staged, camera, progress)
	}()
}

// makeSnapshot uses only the parts of a stage that never change.
func makeSnapshot(s *stage, camera Camera, progress mods.Progress) snapshot {
	level, err := s.draft.Level(document.Join(s.entries), s.land, progress)
	p := snapshot{problems: listProblems(s, level, err), level: level, serial: s.serial, land: s.land, terrain: s.terrain, paint: s.paint}
	if level == nil {
		return p
	}
	p.under = level.Ground.Layers[:max(0, len(level.Ground.Layers)-len(s.paint))]
	level.Objects = nil
	stilled := map[*asset.Prefab]*asset.Prefab{}
	for _, it := range s.items {
		for _, object := range it.Objects {
			if stilled[object.Prefab] == nil {
				stilled[object.Prefab] = &asset.Prefab{Model: object.Prefab.Model, Drawing: object.Prefab.Drawing}
			}
			object.Prefab = stilled[object.Prefab]
			level.Objects, p.objects = append(level.Objects, object), append(p.objects, it)
		}
	}
	if camera.Size.X <= 0 || camera.Size.Y <= 0 {
		return p
	}
	p.renderer = render.New(level, render.Options{})
	// The first picture bakes the ground, which would otherwise hold up the window.
	p.renderer.Draw(image.NewRGBA(image.Rectangle{Max: camera.Size}), &render.Scene{Camera: camera.lens()})
	return p
}

var warningForm = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

func listProblems(s *stage, level *asset.Level, err error) (problems []Problem) {
	if found, ok := errors.AsType[tomlfile.FileErrors](err); ok {
		for _, problem := range found {
			problems = append(problems, Problem{Problem: problem})
		}
	} else if err != nil {
		problems = append(problems, Problem{Problem: tomlfile.Problem{File: s.draft.Name(), Message: err.Error()}})
	}
	for _, warning := range cmp.Or(level, &asset.Level{}).Warnings {
		problem := tomlfile.Problem{Message: warning}
		if parts := warningForm.FindStringSubmatch(warning); parts != nil {
			problem.File, problem.Message = parts[1], parts[3]
			problem.Line, _ = strconv.Atoi(parts[2])
		}
		problems = append(problems, Problem{Problem: problem, Warning: true})
	}
	if len(problems) > 0 {
		lines := document.IndexLines(s.entries)
		for i, problem := range problems {
			if problem.File == s.draft.Name() {
				problems[i].Entry = lines.At(problem.Line).ID
			}
		}
	}
	return slices.Clip(problems)
}

// Rehearsal returns a function that reads the level as it is now, for a game that leaves it untouched.
// With fromHere, the player starts under the camera, facing its way. Any goroutine may call the function.
func (e *Editor) Rehearsal(fromHere bool) func(*mods.Catalogue, mods.Progress) (*asset.Level, error) {
	e.Cancel()
	text, path, heading := document.Join(e.File.Entries()), e.File.Path, e.Camera.Heading
	feet := e.footing()
	return func(catalogue *mods.Catalogue, progress mods.Progress) (*asset.Level, error) {
		draft, err := catalogue.Draft(path)
		if err != nil {
			return nil, err
		}
		defer draft.Close() //nolint:errcheck // it only read
		level, err := draft.Level(text, nil, progress)
		if err != nil {
			return nil, err
		}
		if fromHere {
			level.Start.Position, level.Start.Heading = feet.XY().At(feet.Z+pelvisHeight), heading
		}
		return level, nil
	}
}
