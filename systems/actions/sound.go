package actions

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A splash is that of a thing as dense as water, in kilograms a cubic metre, at this speed in metres a second.
const splashDensity, splashSpeed = 1000.0, 3.0

// BindSound binds the actions that make and change sounds.
func BindSound(w *ecs.World) {
	ecs.BindAction(w, play)
	ecs.BindAction(w, func(_ *ecs.ActionCall, a asset.Fade) error {
		ecs.Fades.Send(w, ecs.Fade{Tag: a.Sound, Kind: a.Kind, Rate: a.Rate, Keep: a.Keep})
		return nil
	})
	ecs.BindAction(w, func(_ *ecs.ActionCall, a asset.SetReverb) error {
		ecs.ChooseReverb(w, a.Reverb)
		return nil
	})
	ecs.BindAction(w, func(_ *ecs.ActionCall, a asset.Splash) error {
		size := cmp.Or(a.Size, 1)
		ecs.Splashes.Send(w, ecs.Splash{Point: w.Level.Terrain.Resolve(a.Position), Speed: splashSpeed, Mass: splashDensity * math.Pow(size/2, 3), Size: size})
		return nil
	})
}

func play(call *ecs.ActionCall, a asset.Play) error {
	w := call.World
	cue := ecs.Cue{
		Name: a.Sound, Tag: a.Tag, Kind: a.Kind, On: call.Thing(a.On), Diffuse: a.Diffuse, Gain: a.Gain[0],
		Near: a.Near, Falloff: a.Falloff, Far: a.Far, Repeats: a.Repeats, Text: a.Text,
	}
	if a.Gain[0] != a.Gain[1] {
		cue.Gain = geom.Lerp(a.Gain[0], a.Gain[1], w.Rand.Float64())
	}
	if a.Loop || a.Repeats < 0 {
		cue.Repeats = ecs.Forever
	}
	if cue.On == ecs.None && a.At != nil {
		cue.At = ecs.SomePoint(w.Level.Terrain.Resolve(*a.At))
	} else if cue.On == ecs.None && a.On != "" {
		return nil // what it was to follow has gone
	}
	ecs.Cues.Send(w, cue)
	if a.Kind == asset.AmbientSound {
		call.Seconds = ecs.FindSound(w, a.Kind, a.Sound).Seconds() * float64(1+max(0, cue.Repeats))
	}
	return nil
}
