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
	"github.com/cycad-engine/cycad/ecs"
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

// snapshot is the result of reading the whole level at one time.
type snapshot struct {
	problems []Problem
	level    *asset.Level // nil if not even part of it could be read
	// playable is the same with its objects whole, and not only as they are drawn.
	playable *asset.Level
	renderer *render.Renderer
	// objects is the item of each of the level's objects.
	objects []*item
	// serial is that of the latest item.
	serial int
	// base is the terrain before sculpting, and baseLayers the layers of ground below the painted ones.
	base       *asset.Terrain
	baseLayers []asset.GroundLayer
	// terrain and paint are as the renderer has them now.
	terrain *asset.Terrain
	paint   []asset.GroundLayer
}

// Checker reads the whole level in the background whenever the changes pause, and keeps the latest snapshot.
type Checker struct {
	scene  *scene
	camera *Camera

	latest  snapshot
	pending chan snapshot // nil unless one is being made
	// started is the scene's version in the last snapshot to be started, and version counts those that are finished.
	started, version int
}

// Problems returns what was wrong with the level in the latest snapshot.
func (c *Checker) Problems() []Problem { return c.latest.problems }

func (c *Checker) baseLayers() []asset.GroundLayer { return c.latest.baseLayers }

func (c *Checker) stale() bool { return c.started != c.scene.version }

// Checking reports whether the latest snapshot is behind the latest change.
func (c *Checker) Checking() bool { return c.stale() || c.pending != nil }

// Wait brings the snapshot up to date.
func (c *Checker) Wait() {
	c.collect()
	if c.stale() {
		c.start(nil)
		c.collect()
	}
}

// update collects a finished snapshot, or starts one. Only new terrain starts one during a gesture.
func (c *Checker) update(inGesture bool) {
	quiet := !inGesture && time.Since(c.scene.changed) > quietTime
	switch {
	case len(c.pending) > 0:
		c.collect()
	case c.pending == nil && c.stale() && (quiet || c.latest.base != c.scene.base):
		c.start(nil)
	}
}

// collect waits for the snapshot that is being made, if any.
func (c *Checker) collect() {
	if c.pending != nil {
		c.latest, c.pending = <-c.pending, nil
		c.version++
		if c.latest.level != nil {
			c.scene.scenery = c.latest.level.Scatter
		}
	}
}

func (c *Checker) start(progress mods.Progress) {
	result, s, camera := make(chan snapshot, 1), *c.scene, *c.camera
	c.pending, c.started = result, s.version
	go func() {
		defer func() { // a fault in some asset's reader must not cost the user's work
			if cause := recover(); cause != nil {
				result <- snapshot{base: s.base, problems: []Problem{{Problem: tomlfile.Problem{Message: fmt.Sprint("internal error: ", cause)}}}}
			}
		}()
		result <- makeSnapshot(&s, camera, progress)
	}()
}

// makeSnapshot runs beside further edits, so it uses only the immutable parts of a copy of the scene.
func makeSnapshot(s *scene, camera Camera, progress mods.Progress) snapshot {
	level, err := s.draft.Level(document.Join(s.own), s.base, progress)
	p := snapshot{problems: listProblems(s, level, err), level: level, serial: s.serial, base: s.base, terrain: s.terrain, paint: s.paint}
	if level == nil {
		return p
	}
	p.playable = new(*level)
	if text := s.withoutHiddenScenery(); text != nil {
		if shown, _ := s.draft.Level(text, s.base, nil); shown != nil { // its problems are those of the whole
			level.Scatter, level.Waters = shown.Scatter, shown.Waters
		}
	}
	p.baseLayers = level.Ground.Layers[:max(0, len(level.Ground.Layers)-len(s.paint))]
	level.Objects = nil
	static := map[*asset.Prefab]*asset.Prefab{}
	for _, it := range s.items {
		for _, object := range it.Objects {
			if static[object.Prefab] == nil {
				static[object.Prefab] = drawingOnly(object.Prefab)
			}
			object.Prefab = static[object.Prefab]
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

// drawingOnly returns a prefab that looks the same, and that the renderer takes for static.
func drawingOnly(p *asset.Prefab) *asset.Prefab {
	if drawing := ecs.Drawings.In(p); drawing != nil {
		return asset.NewPrefab(p.Name, ecs.Drawings.With(*drawing))
	}
	return asset.NewPrefab(p.Name)
}

var warningForm = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

func listProblems(s *scene, level *asset.Level, err error) (problems []Problem) {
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
		lines := document.IndexLines(s.own)
		for i, problem := range problems {
			if problem.File == s.draft.Name() {
				problems[i].Entry = s.idOf(lines.At(problem.Line))
			}
		}
	}
	return slices.Clip(problems)
}
