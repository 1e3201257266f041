package systems_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// handler plays a game through the player's controls, and notes what comes of it.
type handler struct {
	t *testing.T
	*systems.Game
	// input is given on every tick. Its presses and mouse movement last for one.
	input ecs.Input
	// each, if set, runs after every tick.
	each func()

	actions []ecs.HandEvent
	shots   []ecs.Shot
	hits    []ecs.BulletHit
	hurts   []ecs.Harm
	deaths  []ecs.Harm
	said    []ecs.Speech
}

// bareGround returns a level file with the player at the origin of a small plain, and whatever tables are given.
func bareGround(tables ...string) string {
	return "format = 1\n[terrain]\ngenerator = \"flat\"\nsize = 60\n[player]\nposition = [0, 0]\n" + strings.Join(tables, "\n")
}

// lying returns the table of a base prefab, named after it, that lies on its side.
func lying(prefab string, x, y float64) string {
	return fmt.Sprintf("[[object]]\nname = %q\nprefab = \"base:%s\"\nposition = [%g, %g, 0.1]\nroll = 90", prefab, prefab, x, y)
}

// block returns the table of a box that stands on the ground. It is fixed unless it has a mass.
func block(name string, x, y float64, size geom.Vec3, mass float64) string {
	table := fmt.Sprintf("[[object]]\nname = %q\ngenerator = \"box\"\nposition = [%g, %g]\nsize = [%g, %g, %g]\n", name, x, y, size.X, size.Y, size.Z)
	if mass > 0 {
		table += fmt.Sprintf("loose = true\nmass = %g", mass)
	}
	return table
}

func raptorAt(name string, x, y, heading float64) string {
	return fmt.Sprintf("[[creature]]\nname = %q\nspecies = \"base:raptor\"\nposition = [%g, %g]\nheading = %g", name, x, y, heading)
}

// handle starts a game on bare ground, and lets it settle.
func handle(t *testing.T, tables ...string) *handler {
	t.Helper()
	catalogue, err := handlersCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	return handleLevel(t, levelWritten(bareGround(tables...))(t, catalogue))
}

// handlersCatalogue is shared, as generating its textures and species takes longer than any of these games.
var handlersCatalogue = sync.OnceValues(func() (*mods.Catalogue, error) { return mods.Load(mods.Options{}) })

// handleLevel starts a game without a catalogue, so that no script moves its animals.
func handleLevel(t *testing.T, level *asset.Level) *handler {
	t.Helper()
	h := &handler{t: t, Game: newGame(t, level, nil)}
	h.wait(0.6)
	return h
}

func (h *handler) tick() {
	h.Step(h.input)
	h.input.Pressed, h.input.Turn, h.input.Tilt = 0, 0, 0
	w := h.World
	h.actions, h.said = append(h.actions, ecs.HandEvents.Read(w)...), append(h.said, ecs.Speeches.Read(w)...)
	h.shots, h.hits = append(h.shots, ecs.Shots.Read(w)...), append(h.hits, ecs.BulletHits.Read(w)...)
	h.hurts, h.deaths = append(h.hurts, ecs.Hurts.Read(w)...), append(h.deaths, ecs.Deaths.Read(w)...)
	if h.each != nil {
		h.each()
	}
}

func (h *handler) wait(seconds float64) {
	for range int(math.Round(seconds * ecs.TickRate)) {
		h.tick()
	}
}

func (h *handler) press(buttons ecs.Buttons) {
	h.input.Pressed = buttons
	h.tick()
}

func (h *handler) view() ecs.View { return *ecs.Views.Get(h.World, ecs.PlayerID) }

func (h *handler) arm() ecs.Arm { return *ecs.Arms.Get(h.World, ecs.PlayerID) }

func (h *handler) id(name string) ecs.ID {
	h.t.Helper()
	id := h.World.Find(name)
	if id == ecs.None {
		h.t.Fatalf("there is no %q", name)
	}
	return id
}

func (h *handler) place(name string) geom.Vec3 {
	return ecs.Transforms.Get(h.World, h.id(name)).Position
}

func (h *handler) health(name string) ecs.Health { return *ecs.Healths.Get(h.World, h.id(name)) }

// face turns the view to a heading and a pitch, in degrees.
func (h *handler) face(heading, pitch float64) {
	h.input.Turn, h.input.Tilt = geom.WrapAngle(geom.Radians(heading)-h.view().Heading), geom.Radians(pitch)-h.view().Pitch
	h.tick()
}

// lookAt turns the view to a point. That moves the eye a little, so it takes more than one try.
func (h *handler) lookAt(point geom.Vec3) {
	for range 3 {
		way := point.Sub(h.view().Eye).Normalize()
		h.face(geom.Degrees(way.XY().Heading()), geom.Degrees(math.Asin(way.Z)))
	}
}

// take looks at a thing and presses the button, and fails the test unless the player then holds it.
func (h *handler) take(name string) {
	h.t.Helper()
	h.lookAt(h.place(name))
	h.press(ecs.Grab)
	h.wait(1.2)
	if held := h.World.Name(h.arm().Held); held != name {
		h.t.Fatalf("reaching from %.2f for %q at %.2f, the player holds %q", playerPlace(h.Game), name, h.place(name), held)
	}
}

// shoot aims at a point, waits for the gun to settle, and pulls the trigger.
func (h *handler) shoot(point geom.Vec3) {
	h.lookAt(point)
	h.wait(0.9)
	h.press(ecs.Use)
	h.wait(0.5)
}

// walkTo walks to within a distance of a place, and fails the test if it cannot.
func (h *handler) walkTo(place geom.Vec2, within float64) {
	h.t.Helper()
	for tries := 0; playerPlace(h.Game).XY().Dist(place) > within; tries++ {
		if tries > 30*ecs.TickRate {
			h.t.Fatalf("on the way to %.2f the player is stuck at %.2f", place, playerPlace(h.Game))
		}
		h.input.Forward = min(1, 0.3+playerPlace(h.Game).XY().Dist(place)-within)
		h.face(geom.Degrees(place.Sub(playerPlace(h.Game).XY()).Heading()), 0)
	}
	h.input.Forward = 0
	h.wait(0.3)
}

func (h *handler) did(action ecs.HandAction, name string) bool {
	for _, event := range h.actions {
		if event.Action == action && event.Thing == h.id(name) {
			return true
		}
	}
	return false
}

// harmTo returns the sum of the harm done to a creature by a cause.
func (h *handler) harmTo(name string, cause ecs.Cause) (points float64) {
	for _, hurt := range h.hurts {
		if hurt.Victim == h.id(name) && hurt.Cause == cause {
			points += hurt.Points
		}
	}
	return points
}
