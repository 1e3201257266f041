package asset

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Build is the size, pace and rig of a species. The rigger fills in Rig and every number left at zero.
type Build struct {
	Length    float64 `cbor:"Length" key:"length,fixed" unit:"metres" range:"0.05,500" help:"From snout to tail tip. Left out, the model's units are taken for metres."`
	Mass      float64 `cbor:"Mass" key:"mass" unit:"kilograms" range:"0.01,1000000" help:"At scale 1."`
	WalkSpeed float64 `cbor:"WalkSpeed" key:"walk_speed" unit:"metres a second" range:"0.01,60" help:"Its easy pace."`
	RunSpeed  float64 `cbor:"RunSpeed" key:"run_speed" unit:"metres a second" range:"0.01,60" help:"Its fastest."`
	TurnRate  float64 `cbor:"TurnRate" key:"turn_rate" unit:"degrees a second" range:"1,1440" help:"Its fastest turn."`
	Moves     Medium  `cbor:"Moves" key:"moves,fixed" choices:"walk,fly,swim" help:"How it gets about. One that flies also walks, if it has legs."`
	FlySpeed  float64 `cbor:"FlySpeed" key:"fly_speed" unit:"metres a second" range:"0.01,60" help:"Its easy pace in the air, if it flies."`
	// LeapHeight and LeapLength stay zero for an animal that is too heavy to leap.
	LeapHeight float64 `cbor:"LeapHeight" key:"leap_height" unit:"metres" range:"0,100" help:"The tallest ledge that it leaps on to. Left out, it is none from 1.5 tonnes."`
	LeapLength float64 `cbor:"LeapLength" key:"leap_length" unit:"metres" range:"0,200" help:"Its longest leap on the level."`
	LiftMass   float64 `cbor:"LiftMass" key:"lift_mass" unit:"kilograms" range:"0,1000000" help:"The most that it lifts in its jaws. Left out, it is a sixth of its mass."`
	// Overrides replace what the rigger would find by itself.
	Overrides RigOverrides `cbor:"-"`
	// Source, if set, is the model as it was before it was rigged, from which a copy of another length is made.
	Source *Model `cbor:"-"`
	// Rig is nil until the rigger has run.
	Rig *Rig `cbor:"-"`
}

// Medium is how a species gets about.
type Medium uint8

// The ways of getting about.
const (
	Walks Medium = iota
	Flies
	Swims
)

// Complete applies the rule that spans a build's keys.
func (b *Build) Complete(given schema.Keys) {
	switch {
	case b.RunSpeed == 0 || b.RunSpeed >= b.WalkSpeed:
	case given.Has("run_speed"):
		given.Errorf("run_speed", "is less than walk_speed")
	case given.Has("walk_speed"):
		given.Errorf("walk_speed", "is more than run_speed")
	}
}

// LeapTakes returns the share of its longest leap that one would take, for an animal at some scale. The leap
// goes a distance over the ground and ends a height above where it began. Over 1, it cannot be made.
func (b *Build) LeapTakes(distance, rise, scale float64) float64 {
	const (
		riseCost = 0.45 // share of its length that the highest leap loses
		dropGain = 0.25 // share that the deepest drop adds
	)
	height, length := b.LeapHeight*scale, b.LeapLength*scale
	if !(height > 0 && length > 0) {
		return math.Inf(1)
	}
	return max(rise/height, distance/(length*(1-geom.Clamp(riseCost*rise/height, -dropGain, riseCost))))
}
