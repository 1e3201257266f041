package player

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// The head turns about the neck, which is placed from the pelvis; the eye is placed from the neck. All are metres.
	neckAhead, neckAbove = 0.10, 0.56
	eyeAhead, eyeAbove   = 0.03, 0.04
	// kneeHertz is the frequency of the critically damped spring by which the eye catches up after a step or a landing.
	kneeHertz = 2.5
	// kneeGive is the share of a landing's speed that the eye keeps.
	kneeGive = 0.6
	// maxLag is the furthest, in metres, that the eye sinks below its true height. Crouched, further would near the floor.
	maxLag = 0.45
	// maxRise is the furthest, in metres, that it stays above it, after a step down.
	maxRise = 0.3
	// minStep is the least sudden change of height, in metres, that is smoothed. Slopes and seams make less.
	minStep = 0.07
)

// eye is the lasting state of the smoothing.
type eye struct {
	// Lag is how far the eye is above its true height, and Speed how fast that changes.
	Lag   float64 `cbor:"Lag"`
	Speed float64 `cbor:"Speed"`
	// Feet is their height in the last tick.
	Feet float64 `cbor:"Feet"`
}

func (p *Player) look() {
	walker, view := ecs.Walkers.Get(p.world, ecs.PlayerID), ecs.Views.Get(p.world, ecs.PlayerID)
	if walker == nil || view == nil {
		return
	}
	p.eye.follow(walker)
	neck := ecs.Transforms.Get(p.world, ecs.PlayerID).Position.Add(geom.Facing(view.Heading).Scale(neckAhead).At(neckAbove + p.eye.Lag))
	view.Eye = neck.Add(view.Rotation().Rotate(geom.V3(0, eyeAhead, eyeAbove)))
}

// follow lets the eye trail sudden changes of height, and dip on landing.
func (e *eye) follow(walker *ecs.Walker) {
	const dt, omega = ecs.TickSeconds, 2 * math.Pi * kneeHertz
	sudden := walker.Feet - e.Feet - walker.Velocity.Z*dt
	if walker.Landing > 0 {
		e.Speed -= walker.Landing * kneeGive
		sudden = max(sudden, 0)
	}
	switch size := math.Abs(sudden); {
	case !(size < 2*walker.Step) || !geom.Finite(e.Lag+e.Speed):
		e.Lag, e.Speed = 0, 0 // the player was teleported
	case size > minStep:
		e.Lag -= sudden
	}
	e.Speed = (e.Speed - omega*omega*e.Lag*dt) / (1 + 2*omega*dt + omega*omega*dt*dt)
	e.Lag, e.Feet = geom.Clamp(e.Lag+e.Speed*dt, -maxLag, maxRise), walker.Feet
	if math.Abs(e.Lag)+math.Abs(e.Speed) < 1e-6 {
		e.Lag, e.Speed = 0, 0
	}
}
