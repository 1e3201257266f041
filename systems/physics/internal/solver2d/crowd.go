// Package solver2d runs Chipmunk, in the ground plane, for the things that stay upright: walkers and doors.
//
// Chipmunk keeps warm-start impulses and cached contacts that cannot be saved. So here it is
// given the whole state before each step and its joints are wiped, and contacts, which depend on
// heights that it knows nothing of, are found by the caller and solved as one more constraint.
package solver2d

import (
	"math"
	"sync"

	"github.com/jakecoffman/cp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// iterations is the number of passes that Chipmunk makes over joints and contacts.
	iterations = 5
	// limbDensity is the density of other segments over the trunk's. A light tail swings without wagging its owner.
	limbDensity = 0.3
	// bendDamping is the damping ratio of the spring in each joint of a chain.
	bendDamping = 0.8
	// turnAcceleration, in radians a second squared, sets the torque with which a walker turns.
	turnAcceleration = 40.0
)

// construction guards the counter that Chipmunk shares between all bodies.
var construction sync.Mutex

func newBody() *cp.Body {
	construction.Lock()
	defer construction.Unlock()
	body := cp.NewBody(1, 1)
	// Chipmunk moves bodies before it solves for their velocities, which would walk them into walls.
	body.SetPositionUpdateFunc(func(*cp.Body, float64) {})
	return body
}

func newSpace() *cp.Space {
	construction.Lock()
	defer construction.Unlock()
	space := cp.NewSpace()
	space.Iterations = iterations
	return space
}

func vector(v geom.Vec2) cp.Vector { return cp.Vector{X: v.X, Y: v.Y} }

// Crowd is the walkers that are being moved, each a chain of Chipmunk bodies.
type Crowd struct {
	chains   [][]link
	contacts contacts
	// posed lists the joints of the chains that have been posed for the next solve.
	posed []cp.Constrainer
}

// link is one segment of a chain, with the joints to its parent. The trunk's motor turns it against the world.
type link struct {
	body   *cp.Body
	pivot  *cp.PivotJoint
	limit  *cp.RotaryLimitJoint
	motor  *cp.SimpleMotor
	centre geom.Vec2
	// heading, velocity and load, which is the moment of it and all beyond it about its joint, are working values.
	heading, load float64
	velocity      geom.Vec2
}

// NewCrowd builds a chain for each walker. It holds for as long as their segments keep their number and parents.
func NewCrowd(walkers []*ecs.Walker) *Crowd {
	c, ground := &Crowd{chains: make([][]link, len(walkers))}, newBody()
	ground.SetType(cp.BODY_STATIC)
	for i, walker := range walkers {
		c.chains[i] = make([]link, len(walker.Segments))
		for j, segment := range walker.Segments {
			l, parent := &c.chains[i][j], ground
			l.body = newBody()
			if j > 0 {
				parent = c.chains[i][segment.Parent].body
			}
			l.motor = classOf[*cp.SimpleMotor](cp.NewSimpleMotor(l.body, parent, 0))
			if j > 0 {
				l.limit = classOf[*cp.RotaryLimitJoint](cp.NewRotaryLimitJoint(parent, l.body, 0, 0))
				l.pivot = classOf[*cp.PivotJoint](cp.NewPivotJoint2(parent, l.body, cp.Vector{}, cp.Vector{}))
				// The chain is laid out afresh each tick, so there is no drift to correct.
				l.pivot.SetErrorBias(1)
			}
		}
	}
	return c
}

// Len returns the number of chains.
func (c *Crowd) Len() int { return len(c.chains) }

// add puts a constraint in a space and returns it as the kind that its constructor made.
func add[T cp.Constrainer](space *cp.Space, constraint *cp.Constraint) T {
	return classOf[T](space.AddConstraint(constraint))
}

func classOf[T cp.Constrainer](constraint *cp.Constraint) T {
	class, _ := constraint.Class.(T)
	return class
}

// setMotor wipes a motor and sets it to turn its first body against its second at a rate.
func setMotor(motor *cp.SimpleMotor, rate, torque float64) {
	*motor = cp.SimpleMotor{Constraint: motor.Constraint, Rate: rate}
	motor.SetMaxForce(torque)
}

// PlaceSegments sets the Start and End of each segment, from the pelvis, the heading and the bends.
func PlaceSegments(segments []ecs.Segment, pelvis geom.Vec2, heading float64) {
	var few [8]float64
	headings := few[:0]
	for i := range segments {
		s := &segments[i]
		if i == 0 {
			headings = append(headings, heading)
			ahead := geom.Facing(heading)
			s.Start, s.End = pelvis.Add(ahead.Scale(s.From)), pelvis.Add(ahead.Scale(s.To))
			continue
		}
		headings = append(headings, headings[s.Parent]+s.Bend)
		parent := &segments[s.Parent]
		s.Start = parent.Start.Add(geom.Facing(headings[s.Parent]).Scale(s.From - parent.From))
		s.End = s.Start.Add(geom.Facing(headings[i]).Scale(s.To - s.From))
	}
}

// Pose gives chain i the state of a walker whose segments are laid, and the spin that its trunk wants.
func (c *Crowd) Pose(i int, walker *ecs.Walker, pelvis geom.Vec2, heading, spin float64) {
	chain, segments := c.chains[i], walker.Segments
	distributeMass(chain, walker)
	for j := range segments {
		s, l := &segments[j], &chain[j]
		if j == 0 {
			l.centre, l.heading, l.velocity = pelvis, heading, walker.Velocity.XY()
			setMotor(l.motor, spin, l.load*turnAcceleration)
			c.posed = append(c.posed, l.motor)
		} else {
			l.attachToParent(s, &chain[s.Parent], &segments[s.Parent])
			c.posed = append(c.posed, l.motor, l.limit, l.pivot)
		}
		l.body.SetAngle(l.heading)
		l.body.SetPosition(vector(l.centre))
		l.body.SetVelocityVector(vector(l.velocity))
		l.body.SetAngularVelocity(s.Spin)
	}
}

// offset returns how far ahead of the pelvis a segment's body lies when the walker is straight.
func offset(segments []ecs.Segment, j int) float64 {
	if j == 0 {
		return 0
	}
	return (segments[j].From + segments[j].To) / 2
}

// distributeMass shares the walker's mass among its segments by their size.
func distributeMass(chain []link, walker *ecs.Walker) {
	segments := walker.Segments
	bulk := func(j int) float64 {
		s := &segments[j]
		volume := (math.Abs(s.To-s.From) + 2*s.Radius) * s.Radius * s.Radius
		if j > 0 {
			return volume * limbDensity
		}
		return volume
	}
	total := 0.0
	for j := range segments {
		total += bulk(j)
		chain[j].load = 0
	}
	for j := range segments {
		s, mass := &segments[j], walker.Mass*bulk(j)/total
		moment := mass * ((s.To-s.From)*(s.To-s.From)/12 + s.Radius*s.Radius/2)
		chain[j].body.SetMass(mass)
		chain[j].body.SetMoment(moment)
		at := offset(segments, j)
		for k := j; k > 0; k = segments[k].Parent {
			chain[k].load += moment + mass*(at-segments[k].From)*(at-segments[k].From)
		}
		chain[0].load += moment + mass*at*at
	}
}

// attachToParent sets a link's joints, and its motion from its parent's.
func (l *link) attachToParent(s *ecs.Segment, parent *link, parentSegment *ecs.Segment) {
	l.centre, l.heading = s.Start.Lerp(s.End, 0.5), parent.heading+s.Bend
	around := func(arm geom.Vec2, spin float64) geom.Vec2 { return geom.V2(-arm.Y*spin, arm.X*spin) }
	l.velocity = parent.velocity.Add(around(s.Start.Sub(parent.centre), parentSegment.Spin)).Add(around(l.centre.Sub(s.Start), s.Spin))

	*l.pivot = cp.PivotJoint{
		Constraint: l.pivot.Constraint,
		AnchorA:    parent.body.WorldToLocal(vector(s.Start)), AnchorB: cp.Vector{Y: (s.From - s.To) / 2},
	}
	*l.limit = cp.RotaryLimitJoint{Constraint: l.limit.Constraint, Min: -s.Swing, Max: s.Swing}
	// A damped spring is a motor that aims for the rate at which its two forces cancel, and can never overshoot it.
	rate, omega := springOf(s)
	setMotor(l.motor, rate, l.load*2*bendDamping*omega*math.Abs(rate-(s.Spin-parentSegment.Spin)))
}

// springOf returns the rate at which a segment's spring would bend it, and its angular frequency.
func springOf(s *ecs.Segment) (rate, omega float64) {
	omega = 2 * math.Pi
	if s.Frequency > 0 {
		omega *= s.Frequency
	}
	return (s.Rest - s.Bend) * omega / (2 * bendDamping), omega
}

// Coast stands in for posing and solving a chain that touches nothing. Its limbs follow their springs, and do not push back on the trunk.
func Coast(segments []ecs.Segment, spin float64) {
	const most = turnAcceleration * ecs.TickSeconds
	gain := geom.Clamp(spin-segments[0].Spin, -most, most)
	for j := range segments {
		segments[j].Spin += gain
	}
	for j := 1; j < len(segments); j++ {
		s := &segments[j]
		rate, omega := springOf(s)
		s.Spin = geom.Lerp(s.Spin, segments[s.Parent].Spin+rate, min(1, 2*bendDamping*omega*ecs.TickSeconds))
	}
}

// Solve finds the velocities that the contacts, and the joints of the posed chains, allow. It makes the passes
// that a Chipmunk space would, which could not leave chains out.
func (c *Crowd) Solve(contacts []Contact) {
	c.contacts.list, c.contacts.chains = contacts, c.chains
	c.posed = append(c.posed, &c.contacts)
	for _, constraint := range c.posed {
		constraint.PreStep(ecs.TickSeconds)
	}
	for range iterations {
		for _, constraint := range c.posed {
			constraint.ApplyImpulse(ecs.TickSeconds)
		}
	}
	c.posed = c.posed[:0]
}

// Read gives a walker the velocity and spins that [Crowd.Solve] found for chain i.
func (c *Crowd) Read(i int, walker *ecs.Walker) {
	velocity := c.chains[i][0].body.Velocity()
	walker.Velocity.X, walker.Velocity.Y = velocity.X, velocity.Y
	for j := range walker.Segments {
		walker.Segments[j].Spin = c.chains[i][j].body.AngularVelocity()
	}
}
