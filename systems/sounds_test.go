package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems"
)

// noisyClearing has music fading, speech waiting its turn and an animal calling.
func noisyClearing() resumeCase {
	var spoken, gaped bool
	return resumeCase{
		name: "sounds",
		level: levelWritten(`format = 1
[sound]
music = "base:hum"
[[creature]]
name = "caller"
species = "base:raptor"
position = [0, 60]
`),
		ticks: 100,
		prepare: func(_ *testing.T, g *systems.Game) {
			ecs.Cues.Send(g.World, ecs.Cue{Name: "base:voice/found-30", Kind: asset.SpeechSound})
			ecs.Cues.Send(g.World, ecs.Cue{Kind: asset.SpeechSound, Text: "Second."})
			ecs.Fades.Send(g.World, ecs.Fade{Kind: asset.MusicSound, Rate: -5})
			ecs.Calls.Send(g.World, ecs.Call{Creature: g.World.Find("caller"), Kind: "call"})
		},
		input: func(g *systems.Game) ecs.Input {
			for _, speech := range ecs.Speeches.Read(g.World) {
				spoken = spoken || speech.Text == "Second."
			}
			gaped = gaped || ecs.Mouths.Get(g.World, g.World.Find("caller")).Open > 0.3
			return ecs.Input{}
		},
		confirm: func(t *testing.T, _ *systems.Game) {
			if !spoken || !gaped {
				t.Errorf("the second speech came: %v; the jaw moved: %v", spoken, gaped)
			}
		},
	}
}
