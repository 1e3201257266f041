package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

var (
	// Journeys are on animals that fly or swim. They find their own way, so navigation leaves them alone.
	Journeys = NewComponent[Journey]("travel", PlayOnly(), Help("How an animal that flies or swims is getting on."))
	// WingBoxes are on animals with wings or flippers. They are in the world, and a shot that meets one hits the body.
	WingBoxes = NewComponent[[]geom.Box]("wing-boxes")
)

// Stage is what a flier or swimmer is doing to get about.
type Stage uint8

// The stages of a journey.
const (
	Grounded Stage = iota
	TakingOff
	Flying
	Landing
	Swimming
	// Leaping is a swimmer's time in the air.
	Leaping

	// StageCount is one more than the last stage.
	StageCount = 6
)

// Journey is how a flier or swimmer is getting to the goal of its [Intent].
type Journey struct {
	Stage Stage `cbor:"Stage" key:"stage,fixed" choices:"grounded,taking_off,flying,landing,swimming,leaping" help:"What it is doing to get about."`
	// Goal is the goal that Reached and Unreachable are about. Another that is within Slack metres of it counts as the same.
	Goal  OptionalPoint `cbor:"Goal"`
	Slack float64       `cbor:"Slack"`
	// Reached stays set while a flier circles over a goal that it has passed through.
	Reached bool `cbor:"Reached"`
	// Unreachable is set if there is no way. The animal goes as near as it can, and its goal is then cleared.
	Unreachable bool `cbor:"Unreachable"`
}

// Serves reports whether the journey is about a goal.
func (j *Journey) Serves(goal geom.Vec3) bool { return j.Goal.Set && j.Goal.At.Dist(goal) <= j.Slack }

// Arrived reports whether the animal has reached the goal of an intent, or has none.
func (j *Journey) Arrived(in *Intent) bool {
	if !in.Goal.Set {
		return !j.Unreachable
	}
	return j.Reached && j.Serves(in.Goal.At)
}

// Failed reports whether no way was found to the goal of an intent.
func (j *Journey) Failed(in *Intent) bool {
	return j.Unreachable && (!in.Goal.Set || j.Serves(in.Goal.At))
}
