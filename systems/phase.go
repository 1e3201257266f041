package systems

import "github.com/cycad-engine/cycad/ecs"

// Phase is a place in the tick. Systems of one phase run in the order they were added.
type Phase int

// The order of the tick.
const (
	// Sense gathers what each animal sees, hears and smells, from where the last tick left things.
	Sense Phase = iota
	// Think runs scripts, which set intents.
	Think
	// Steer turns intents and the player's input into wishes for physics: paths, walking, the hand.
	Steer
	// Move steps physics. Nothing else changes where a colliding thing is.
	Move
	// Pose fits eyes, arms and legs to where bodies now are, so that nothing trails by a tick.
	Pose
	// Judge works out shots, harm and death from this tick's contacts and poses.
	Judge
	// Report is for systems that only react to the finished tick.
	Report

	phaseCount
)

// Add schedules systems. It has an effect only in one of [Options].Extensions.
// Names must be unique, as saved events refer to them.
func (g *Game) Add(phase Phase, systems ...ecs.System) {
	g.phases[phase] = append(g.phases[phase], systems...)
}
