package navigation_test

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/navigation"
)

var baseCatalogue = sync.OnceValues(func() (*mods.Catalogue, error) { return mods.Load(mods.Options{}) })

// plan is the text of a level, which is turned about its origin by an angle in radians.
type plan struct {
	strings.Builder
	turn float64
}

func newPlan(turn float64) *plan {
	p := &plan{turn: turn}
	p.WriteString("format = 1\n[player]\nposition = [-95, -95]\n[terrain]\nsize = 200\n")
	return p
}

func (p *plan) addf(format string, values ...any) *plan {
	fmt.Fprintf(p, format+"\n", values...)
	return p
}

func (p *plan) at(x, y, z float64) geom.Vec3 { return geom.V2(x, y).Rotate(p.turn).At(z) }

// box adds a fixed box by its centre and its size.
func (p *plan) box(x, y, z, width, depth, height float64) *plan {
	at := p.at(x, y, z)
	return p.addf("[[object]]\ngenerator = 'box'\nposition = [%f, %f, %f]\nsize = [%f, %f, %f]\nheading = %f", at.X, at.Y, at.Z, width, depth, height, geom.Degrees(p.turn))
}

// wall adds a wall from the ground, along X or Y, between two points.
func (p *plan) wall(x0, y0, x1, y1, height float64) *plan {
	const thickness = 0.3
	return p.box((x0+x1)/2, (y0+y1)/2, height/2, max(math.Abs(x1-x0), thickness), max(math.Abs(y1-y0), thickness), height)
}

// ravine cuts the terrain along X, 12 m wide and 10 m deep.
func (p *plan) ravine() *plan {
	west, east := p.at(-160, 0, 0), p.at(160, 0, 0)
	return p.addf("[[terrain.shape]]\npoints = [[%f, %f], [%f, %f]]\nradius = 6\nfade = 1\nheight = -10", west.X, west.Y, east.X, east.Y)
}

func (p *plan) bridge(x, width float64) *plan { return p.box(x, 0, -0.1, width, 24, 0.3) }

// animal adds a creature named "a". It stands on the ground, unless it is given a height for its pelvis.
func (p *plan) animal(species string, x, y, heading float64, height ...float64) *plan {
	at, z := p.at(x, y, 0), ""
	if len(height) > 0 {
		z = fmt.Sprintf(", %f", height[0])
	}
	return p.addf("[[creature]]\nname = 'a'\nspecies = '%s'\nposition = [%f, %f%s]\nheading = %f", species, at.X, at.Y, z, heading+geom.Degrees(p.turn))
}

func open(tb testing.TB, text string) (*asset.Level, *mods.Catalogue) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "level.toml")
	catalogue, err := baseCatalogue()
	if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		tb.Fatal("cannot set up:", err)
	}
	level, err := catalogue.Open(path, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return level, catalogue
}

// trial is a game in which the animal "a" is watched.
type trial struct {
	*systems.Game
	testing.TB
	id ecs.ID
	// fell is the furthest that it has gone down off its feet without meaning to, and leaps how often it has leapt.
	fell  float64
	leaps int
	// idle is the longest time, in seconds, for which it has had a goal and neither moved nor turned.
	idle float64

	footing, idleSince float64
	mark               geom.Transform
	leaping            bool
}

// start begins a game in which no script decides for the animals.
func start(tb testing.TB, p *plan) *trial {
	tb.Helper()
	level, catalogue := open(tb, p.String())
	return begin(tb, level, systems.Options{Seed: 1, Catalogue: catalogue, NoScripts: true})
}

// startScripted begins a game with the minds of base, and a script for the level.
func startScripted(tb testing.TB, p *plan, source string) *trial {
	tb.Helper()
	level, catalogue := open(tb, p.String())
	level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(source)}
	return begin(tb, level, systems.Options{Seed: 1, Catalogue: catalogue, Log: io.Discard})
}

func begin(tb testing.TB, level *asset.Level, options systems.Options) *trial {
	tb.Helper()
	g, err := systems.New(level, options)
	if err != nil {
		tb.Fatal(err)
	}
	t := &trial{Game: g, TB: tb, id: g.World.Find("a")}
	t.footing = t.walker().Feet
	return t
}

func (t *trial) walker() *ecs.Walker { return ecs.Walkers.Get(t.World, t.id) }
func (t *trial) intent() *ecs.Intent { return ecs.Intents.Get(t.World, t.id) }
func (t *trial) route() *ecs.Route   { return ecs.Routes.Get(t.World, t.id) }

func (t *trial) feet() geom.Vec3 {
	return ecs.Transforms.Get(t.World, t.id).Position.XY().At(t.walker().Feet)
}

func (t *trial) step() {
	t.Step(ecs.Input{})
	w, at, leaping := t.walker(), *ecs.Transforms.Get(t.World, t.id), ecs.Activities.Get(t.World, t.id).Action == ecs.Leap
	if w.Grounded || leaping {
		t.footing = w.Feet
	}
	if leaping && !t.leaping {
		t.leaps++
	}
	t.fell, t.leaping = max(t.fell, t.footing-w.Feet), leaping
	if !t.intent().Goal.Set || at.Position.Dist(t.mark.Position) > w.Hip/3 || at.Rotation.Forward().Dist(t.mark.Rotation.Forward()) > 0.3 {
		t.mark, t.idleSince = at, t.World.Time()
	}
	t.idle = max(t.idle, t.World.Time()-t.idleSince)
}

// until lets time pass until something is so, and reports whether that was within some seconds.
func (t *trial) until(seconds float64, done func() bool) bool {
	for end := t.World.Time() + seconds; t.World.Time() < end; {
		if t.step(); done() {
			return true
		}
	}
	return false
}

func (t *trial) wait(seconds float64) { t.until(seconds, func() bool { return false }) }

// outcome is how a trip ends.
type outcome string

const (
	arrived     outcome = "arrived"
	unreachable outcome = "unreachable"
	undecided   outcome = "undecided"
)

// send gives the animal a goal, at a share of the way from its walk to its run.
func (t *trial) send(goal geom.Vec3, haste float64) {
	build := ecs.Builds.Get(t.World, t.id)
	*t.intent() = ecs.Intent{Goal: ecs.SomePoint(goal), Speed: geom.Lerp(build.WalkSpeed, build.RunSpeed, haste)}
}

// finish lets the animal go until it has arrived or stopped short, for at most some seconds.
func (t *trial) finish(seconds float64) outcome {
	switch {
	case !t.until(seconds, func() bool { return ecs.Activities.Get(t.World, t.id).Arrived }):
		return undecided
	case t.route().Unreachable:
		return unreachable
	default:
		return arrived
	}
}

// expect sends the animal to a goal at a trot, and fails unless the trip ends in some way within some seconds, without a fall.
func (t *trial) expect(want outcome, goal geom.Vec3, seconds float64) {
	t.Helper()
	t.send(goal, 0.4)
	got := t.finish(seconds)
	if got != want || t.fell > 2*t.walker().Step || got == arrived && t.feet().Dist(goal) > t.walker().Hip {
		t.Fatalf("sent to %.1f, it is %s at %.1f after %.1f s and a fall of %.1f m; want %s", goal, got, t.feet(), t.World.Time(), t.fell, want)
	}
	if _, failed := navigation.Nearest(t.World, t.id); failed != (want == unreachable) {
		t.Fatalf("it has a nearest point: %v", failed)
	}
}
