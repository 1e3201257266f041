package systems_test

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestSoakInTheValley(t *testing.T) { soak(t, "base:valley") }

func TestSoakInTheDemo(t *testing.T) { soak(t, testenv.Data(t, "trespasser-demo")) }

// soak plays two hours of random input. Each minute the player is set down beside another loose
// thing or animal, since a random walk would meet few. The view is drawn every ten seconds, and heard
// for the first ten of each minute.
func soak(t *testing.T, name string) {
	testenv.Long(t)
	const (
		minutes, minute, glance = 120, 60 * ecs.TickRate, 10 * ecs.TickRate
		// Caches fill in the first half. The second may add this much to the heap's peak.
		slackBytes = 8 << 20
	)
	catalogue := baseCatalogue(t)
	game := newGame(t, levelNamed(name)(t, catalogue), catalogue)
	player, watcher, listener := newFidget(3), game.Watch(), game.Listen()
	renderer, picture := render.New(game.World.Level, render.Options{Threads: 1}), image.NewRGBA(image.Rect(0, 0, 160, 90))
	samples := make([]float32, 2*foley.TickFrames)
	var heaps []uint64
	for passed := range minutes {
		player.visit(game)
		for tick := range minute {
			health := ecs.Healths.Get(game.World, ecs.PlayerID)
			health.Points, health.Max = invulnerable, invulnerable
			game.Step(player.input(game))
			if tick < glance {
				listener.Listen()
				listener.Render(samples)
				if slices.ContainsFunc(samples, func(v float32) bool { return !geom.Finite(float64(v)) }) {
					t.Fatalf("tick %d: a sample is not finite", game.World.Tick())
				}
			}
			if tick%glance == 0 {
				requireFinite(t, game)
				watcher.Capture()
				renderer.Draw(picture, watcher.Scene(1, 0, 0))
			}
		}
		heaps = append(heaps, liveHeap())
		if passed%10 == 9 {
			t.Logf("minute %d: heap %.1f MB, state %d bytes, %d entities, at %.0f", passed+1, float64(heaps[passed])/(1<<20),
				requireFinite(t, game), ecs.Identities.Len(game.World), playerPlace(game))
		}
	}
	if first, second := slices.Max(heaps[:minutes/2]), slices.Max(heaps[minutes/2:]); second > first+slackBytes {
		t.Errorf("the heap peaked at %d MB in the first hour, and at %d MB in the second", first>>20, second>>20)
	}
	if faults := game.Scripts().Errors(); len(faults) > 0 {
		t.Errorf("scripts failed: %q", faults)
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// fidget is a wanderer who also looks up and down, and works every button.
type fidget struct {
	*wanderer
	held ecs.Buttons
	tilt float64
}

func newFidget(seed uint64) *fidget { return &fidget{wanderer: newWanderer(seed)} }

func (p *fidget) input(game *systems.Game) ecs.Input {
	const (
		ticksPerPress = 12
		sharpestTilt  = 0.04 // radians a tick
	)
	buttons := [...]ecs.Buttons{ecs.Reach, ecs.Grab, ecs.Grab, ecs.Use, ecs.Use, ecs.Throw, ecs.Stow, ecs.Wrist, ecs.Roll, ecs.ArmMode}
	input := p.wanderer.input(game)
	if p.chance.IntN(ticksPerPress) == 0 {
		button := buttons[p.chance.IntN(len(buttons))]
		p.held ^= button
		input.Pressed |= button & p.held
		p.tilt = (2*p.chance.Float64() - 1) * sharpestTilt
	}
	input.Held, input.Tilt = input.Held|p.held, p.tilt
	return input
}

// visit puts the player beside a random thing that can move.
func (p *fidget) visit(game *systems.Game) {
	var places []geom.Vec3
	for id, at := range ecs.Transforms.All(game.World) {
		if ecs.Bodies.Has(game.World, id) || ecs.Creatures.Has(game.World, id) {
			places = append(places, at.Position)
		}
	}
	game.Physics().Teleport(ecs.PlayerID, places[p.chance.IntN(len(places))].Add(geom.V3(0, -1, 1.5)), geom.IdentityQuat())
}

// requireFinite fails if any number in the game's state is NaN or infinite, and returns the state's size.
func requireFinite(t *testing.T, game *systems.Game) (bytes int) {
	t.Helper()
	var decoded any
	state, err := game.World.Save()
	if err == nil {
		err = cbor.Unmarshal(state, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	if place := wildNumber(decoded); place != "" {
		t.Fatalf("tick %d: the state%s", game.World.Tick(), place)
	}
	return len(state)
}

// wildNumber returns the path to a number in decoded CBOR that is not finite, or nothing.
func wildNumber(value any) string {
	switch v := value.(type) {
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Sprint(" is ", v)
		}
	case []any:
		for i, item := range v {
			if place := wildNumber(item); place != "" {
				return fmt.Sprintf("[%d]%s", i, place)
			}
		}
	case map[any]any:
		for key, item := range v {
			if place := wildNumber(item); place != "" {
				return fmt.Sprintf(".%v%s", key, place)
			}
		}
	}
	return ""
}
