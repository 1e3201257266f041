package solver2d

import (
	"math"

	"github.com/jakecoffman/cp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// unlimitedTravel is the half length, in metres, of the groove of a slide that has no limits.
const unlimitedTravel = 1e6

// Door is a thing on an upright hinge or a level slide.
type Door struct {
	asset.Coupling
	Mass float64
	// Moment is about the upright through its centre of mass, and Arm the distance from that to a hinge.
	Moment, Arm   float64
	Travel, Speed float64
}

// Doors works out what hinges, slides, limits, springs and motors do to doors. It has one of
// each kind built, in the door's own frame, and lends it to each door in turn.
type Doors struct {
	hinge hinge
	slide slide
}

// NewDoors builds the two mechanisms.
func NewDoors() *Doors { return &Doors{newHinge(), newSlide()} }

// Step returns a door's speed after one tick.
func (d *Doors) Step(door Door) float64 {
	if door.Min == door.Max {
		door.Min, door.Max = -unlimitedTravel, unlimitedTravel
	}
	door.Speed /= 1 + door.Damping*ecs.TickSeconds
	if door.Kind == asset.Slide {
		return d.slide.step(door)
	}
	return d.hinge.step(door)
}

// stiffness returns that of the door's spring, for a unit of mass. A spring that would turn
// through more than a radian of its cycle in a tick is softened, as Chipmunk's would not be stable.
func (d Door) stiffness() float64 {
	omega := min(2*math.Pi*d.Spring, ecs.TickRate)
	return omega * omega
}

type hinge struct {
	space  *cp.Space
	leaf   *cp.Body
	spring *cp.DampedRotarySpring
	motor  *cp.SimpleMotor
	limit  *cp.RotaryLimitJoint
}

// newHinge turns the leaf about its own origin, which is exact where a pivot joint would need many passes.
func newHinge() hinge {
	h := hinge{space: newSpace()}
	frame := h.space.StaticBody
	h.leaf = h.space.AddBody(newBody())
	h.spring = add[*cp.DampedRotarySpring](h.space, cp.NewDampedRotarySpring(h.leaf, frame, 0, 0, 0))
	h.motor = add[*cp.SimpleMotor](h.space, cp.NewSimpleMotor(h.leaf, frame, 0))
	h.limit = add[*cp.RotaryLimitJoint](h.space, cp.NewRotaryLimitJoint(frame, h.leaf, 0, 0))
	return h
}

func (h *hinge) step(door Door) float64 {
	moment := door.Moment + door.Mass*door.Arm*door.Arm
	h.leaf.SetMoment(moment)
	h.leaf.SetAngle(door.Travel)
	h.leaf.SetAngularVelocity(door.Speed)
	h.spring.Stiffness = moment * door.stiffness()
	setMotor(h.motor, door.Motor.Speed, door.Motor.Force)
	*h.limit = cp.RotaryLimitJoint{Constraint: h.limit.Constraint, Min: door.Min, Max: door.Max}
	h.space.Step(ecs.TickSeconds)
	return h.leaf.AngularVelocity()
}

type slide struct {
	space      *cp.Space
	leaf, belt *cp.Body
	motor      *cp.PivotJoint
	groove     *cp.GrooveJoint
}

// newSlide runs the leaf in a groove along X. Its motor is a weak joint to a belt that nothing can slow.
func newSlide() slide {
	s := slide{space: newSpace()}
	s.leaf, s.belt = s.space.AddBody(newBody()), s.space.AddBody(newBody())
	s.belt.SetType(cp.BODY_KINEMATIC)
	s.motor = add[*cp.PivotJoint](s.space, cp.NewPivotJoint2(s.belt, s.leaf, cp.Vector{}, cp.Vector{}))
	s.motor.SetMaxBias(0)
	s.groove = add[*cp.GrooveJoint](s.space, cp.NewGrooveJoint(s.space.StaticBody, s.leaf, cp.Vector{}, cp.Vector{X: 1}, cp.Vector{}))
	return s
}

func (s *slide) step(door Door) float64 {
	s.leaf.SetMass(door.Mass)
	s.leaf.SetPosition(cp.Vector{X: door.Travel})
	s.leaf.SetVelocity(door.Speed, 0)
	s.leaf.SetAngularVelocity(0)
	s.leaf.SetForce(cp.Vector{X: -door.Mass * door.stiffness() * door.Travel})
	s.belt.SetVelocity(door.Motor.Speed, 0)
	*s.motor = cp.PivotJoint{Constraint: s.motor.Constraint}
	s.motor.SetMaxForce(door.Motor.Force)
	*s.groove = cp.GrooveJoint{
		Constraint: s.groove.Constraint,
		GrooveN:    cp.Vector{Y: 1}, GrooveA: cp.Vector{X: door.Min}, GrooveB: cp.Vector{X: door.Max},
	}
	s.space.Step(ecs.TickSeconds)
	return s.leaf.Velocity().X
}
