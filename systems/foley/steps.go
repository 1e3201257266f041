package foley

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// stepReach is how far a step is heard, as a multiple of the distance to which it is at full volume: some 60 m
// for a raptor and 400 m for a sauropod. Any further, and the mixer is filled with herds that are lost in the wind.
const stepReach = 32

// step is a foot coming down.
type step struct {
	walker ecs.ID
	floor  ecs.Hit
	// foot is its name in the level's table of collisions.
	foot        string
	mass, speed float64
}

func (l *Listener) hearSteps() {
	w := l.world
	for _, f := range ecs.Footfalls.Read(w) {
		s := step{walker: f.Creature, floor: ecs.Hit{Point: f.Position}, mass: f.Mass, speed: f.Speed}
		if e := s.emitter(); !l.audible(&e, synth.StepLevel(s.mass, s.speed)/4) {
			continue
		}
		const above = 0.5 // metres
		if hit, ok := l.space.Ground(f.Position.Add(geom.V3(0, 0, above)), 3*above, ecs.Filter{Skip: ecs.WalkerLayer}); ok {
			s.floor = hit
		}
		if voice := ecs.Voices.Get(w, f.Creature); voice != nil {
			s.foot = voice.Foot
		}
		l.tread(s)
	}
	l.hearPlayerSteps()
}

// hearPlayerSteps counts off the player's strides, as no legs send footfalls for them.
func (l *Listener) hearPlayerSteps() {
	// A stride is so many metres, and grows by so many for each metre a second.
	const shortest, growth, slowest, halfStance = 0.6, 0.22, 0.2, 0.12
	walker := ecs.Walkers.Get(l.world, ecs.PlayerID)
	if walker == nil {
		return
	}
	speed := walker.Velocity.Sub(walker.Carried).XY().Len()
	switch {
	case walker.Jumped:
	case !walker.Grounded || !(speed >= slowest):
		l.stride = 0.6 // so that the first step comes soon
		return
	default:
		l.stride += speed * ecs.TickSeconds / (shortest + growth*speed)
		if l.stride < 1 {
			return
		}
	}
	l.stride = l.rng.Between(-0.04, 0.04)
	l.leftFoot = !l.leftFoot
	floor, side := walker.Floor, halfStance
	if l.leftFoot {
		side = -side
	}
	above := l.ears.at
	if at := ecs.Transforms.Get(l.world, ecs.PlayerID); at != nil && l.ears.viewer != ecs.PlayerID {
		above = at.Position
	}
	floor.Point = above.AddScaled(l.ears.right, side).XY().At(walker.Feet)
	l.tread(step{ecs.PlayerID, floor, l.world.Level.Soundscape.Foot, walker.Mass, speed})
}

// emitter places the step. A heavy one carries far.
func (s step) emitter() emitter {
	e := emitterAt(s.floor.Point, s.floor.ID)
	e.near = max(defaultNear/2, 0.4*math.Cbrt(s.mass))
	e.far = stepReach * e.near
	return e
}

func (l *Listener) tread(s step) {
	const puddle, footSpeed = 0.03, 0.6 // metres, and metres a second
	e, level := s.emitter(), synth.StepLevel(s.mass, s.speed)
	if surface, wet := l.space.Water(e.at.XY()); wet && surface > e.at.Z+puddle {
		e.at.Z = surface
		l.splash(e, 0.05*math.Cbrt(s.mass), 2*level)
		return
	}
	if !l.playRecorded(s.foot, s.floor.Material, e, s.mass*footSpeed*footSpeed/2) {
		ground := l.body(s.floor.ID, s.floor.Part, s.floor.Material, s.floor.Point)
		l.play(e, level, synth.Step(l.rng, l.material("flesh"), ground, s.mass, s.speed))
	}
}
