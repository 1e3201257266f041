package foley_test

import (
	"io"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/physics"
)

// The world has no player, and the caller no prefab.
func TestAVoiceIsHeardFromItsComponentByTheCamera(t *testing.T) {
	hearCall := func(change func(*ecs.World, ecs.ID)) (left, right []float32) {
		w := ecs.NewWorld(levelOf(t, quietLevel), baseCatalogue(), 1)
		space, director := physics.New(w), foley.NewDirector(w, io.Discard)
		w.Schedule(space.System(), director.System())
		w.Populate()
		listener := foley.NewListener(director, space)
		must(w.Create("camera", geom.Identity(), ecs.Views.With(ecs.View{Eye: geom.V3(30, 0, 2)})))
		id := must(w.Create("caller", geom.At(geom.V3(26, 0, 2)), ecs.Voices.With(asset.Voice{Pitch: 150})))
		change(w, id)
		ecs.Calls.Send(w, ecs.Call{Creature: id, Kind: "call"})
		frames := make([]float32, 2*foley.TickFrames)
		for range ecs.TickRate / 2 {
			w.Step(ecs.Input{})
			listener.Listen()
			listener.Render(frames)
			for i := 0; i < len(frames); i += 2 {
				left, right = append(left, frames[i]), append(right, frames[i+1])
			}
		}
		return left, right
	}
	low, far := hearCall(func(*ecs.World, ecs.ID) {})
	if !(energy(low) > 2*energy(far)) {
		t.Errorf("a call to the camera's left has energy %g there and %g on the right", energy(low), energy(far))
	}
	high, _ := hearCall(func(w *ecs.World, id ecs.ID) { ecs.Voices.Get(w, id).Pitch = 900 })
	if !(pitch(high) > 1.3*pitch(low)) {
		t.Errorf("raising the voice took its pitch from %g to %g", pitch(low), pitch(high))
	}
	if mute, _ := hearCall(func(w *ecs.World, id ecs.ID) { ecs.Voices.Remove(w, id) }); slices.Max(mute) > 1e-5 {
		t.Error("it calls without a voice")
	}
}
