package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/plane"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// plumb is the sine within which a hinge counts as upright, and a slide as level.
	plumb = 0.002
	// atLimit is the travel, in radians or metres, within which a link has reached its limit.
	atLimit = 0.005
	// audible is the speed of travel above which a link reports its motion.
	audible = 0.01
)

// joint is a link that is in the solver in this tick.
type joint struct {
	*link
	first, count int // its range in the solver's rows
	locks        int
	speed        float64 // before the tick
}

// isDoor reports whether the link is one of those that Chipmunk works.
func (l *link) isDoor() bool {
	if !l.toWorld() {
		return false
	}
	axis := l.OnB.on(l.b).Rotation.Forward()
	return l.Kind == asset.Hinge && axis.XY().Len() < plumb || l.Kind == asset.Slide && math.Abs(axis.Z) < plumb
}

func (l *link) travels() bool { return l.Kind == asset.Hinge || l.Kind == asset.Slide }

// stopped reports whether the link is at the limit that lies in the direction of a speed.
func (l *link) stopped(speed float64) bool {
	return l.Min != l.Max && (speed > 0 && l.Travel > l.Max-atLimit || speed < 0 && l.Travel < l.Min+atLimit)
}

// driven reports whether the link's motor has somewhere to go.
func (l *link) driven() bool {
	return l.travels() && l.Motor.Force > 0 && l.Motor.Speed != 0 && !l.stopped(l.Motor.Speed)
}

func slotOf(t *thing) int {
	if t == nil {
		return rigid.Ground
	}
	return t.slot
}

// speedOf returns how fast a link travels, by the solver's bodies.
func (p *World) speedOf(l *link, at frame) float64 {
	a, b := &p.solver.Bodies[l.a.slot], &p.solver.Bodies[slotOf(l.b)]
	if l.Kind == asset.Slide {
		return a.VelocityAt(at.Position).Sub(b.VelocityAt(at.Position)).Dot(at.Rotation.Forward())
	}
	return a.Spin.Sub(b.Spin).Dot(at.Rotation.Forward())
}

func (p *World) addJoints() {
	for _, t := range p.awake {
		for _, l := range t.links {
			if t == l.a || l.a.slot == rigid.Ground {
				p.addJoint(l)
			}
		}
	}
}

func (p *World) addJoint(l *link) {
	onA, onB := l.OnA.on(l.a), l.OnB.on(l.b)
	made := joint{link: l, first: len(p.solver.Rows), speed: p.speedOf(l, onB)}
	j := p.solver.Join(l.a.slot, slotOf(l.b))
	free := lock(&j, l, onA, onB)
	made.locks = len(p.solver.Rows) - made.first
	switch {
	case l.isDoor():
		p.workDoor(l, onB, made.speed)
	case l.travels():
		// An idle row costs little, and keeps each impulse in its place when a motor is switched.
		j.Damp(free, l.Damping)
		j.Motor(free, l.Motor.Speed, -l.Motor.Force, l.Motor.Force)
		if l.Spring > 0 {
			j.Spring(free, min(l.Spring, stiffestDrive), 0)
		}
	case l.Kind == asset.Ball:
		for _, axis := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			j.Damp(rigid.Turning(axis, 0), l.Damping)
		}
	}
	if l.travels() && l.Min != l.Max {
		j.Limit(free.From(l.Min))
		j.Limit(free.From(l.Max).Reversed())
	}
	made.count = len(p.solver.Rows) - made.first
	for i := range made.count {
		p.solver.Rows[made.first+i].Impulse = l.Impulses[i]
	}
	p.joints = append(p.joints, made)
}

// lock takes away the freedoms that a link denies, and returns the one that a hinge or slide leaves.
func lock(j *rigid.Joint, l *link, onA, onB frame) rigid.Freedom {
	axes, offset := onB.Rotation.Mat3(), onA.Position.Sub(onB.Position)
	twist := onA.Rotation.Mul(onB.Rotation.Inverse()).Vector()
	if l.Kind == asset.Hinge {
		twist = axes.Y.Cross(onA.Rotation.Forward())
	}
	moving := func(axis geom.Vec3) rigid.Freedom { return j.Moving(onA.Position, axis, offset.Dot(axis)) }
	j.Lock(moving(axes.X))
	j.Lock(moving(axes.Z))
	if l.Kind != asset.Slide {
		j.Lock(moving(axes.Y))
	}
	if l.Kind == asset.Ball {
		return rigid.Freedom{}
	}
	j.Lock(rigid.Turning(axes.X, twist.Dot(axes.X)))
	j.Lock(rigid.Turning(axes.Z, twist.Dot(axes.Z)))
	if l.Kind == asset.Hinge {
		return rigid.Turning(axes.Y, l.Travel)
	}
	j.Lock(rigid.Turning(axes.Y, twist.Dot(axes.Y)))
	return moving(axes.Y)
}

// workDoor lets Chipmunk change a door's speed. The rows in space then only hold it up against what strikes it.
func (p *World) workDoor(l *link, at frame, speed float64) {
	if p.doors == nil {
		p.doors = plane.NewDoors()
	}
	t, b, axis := l.a, &p.solver.Bodies[l.a.slot], at.Rotation.Forward()
	arm, upright := b.Centre.Sub(at.Position), t.at.Rotation.Inverse().Rotate(geom.Vec3{Z: 1})
	change := p.doors.Step(plane.Door{
		Coupling: l.Coupling, Travel: l.Travel, Speed: speed,
		Mass: t.body.SolverMass, Moment: t.body.SolverMass * t.inertia.Apply(upright).Dot(upright), Arm: arm.XY().Len(),
	}) - speed
	// Spread over the tick, the change is a steady force for contacts to resist, not a blow.
	if l.Kind == asset.Slide {
		b.Acceleration = b.Acceleration.AddScaled(axis, change/dt)
	} else {
		b.AngularAcceleration = b.AngularAcceleration.AddScaled(axis, change/dt)
		b.Acceleration = b.Acceleration.AddScaled(axis.Cross(arm), change/dt)
	}
}

// finishJoints runs once things have moved. It keeps each link's impulses, and reports its motion or its breaking.
func (p *World) finishJoints() {
	for _, j := range p.joints {
		var force geom.Vec3
		for i, row := range p.solver.Rows[j.first:][:j.count] {
			if j.Impulses[i] = bounded(row.Impulse, -farthest, farthest); i < j.locks {
				force = force.Add(row.Force())
			}
		}
		onA := j.OnA.on(j.a)
		if j.BreakForce > 0 && force.Len() > j.BreakForce {
			ecs.LinkBreaks.Send(p.world, ecs.LinkBreak{Link: j.ID, Name: j.Name, A: j.A, B: j.B, Point: onA.Position})
			p.Unjoin(j.ID)
		} else if j.travels() {
			p.trackTravel(j, onA, j.OnB.on(j.b))
		}
	}
}

func (p *World) trackTravel(j joint, onA, onB frame) {
	wasStopped := j.stopped(j.speed)
	if j.Kind == asset.Slide {
		j.Travel = onA.Position.Sub(onB.Position).Dot(onB.Rotation.Forward())
	} else {
		turn := onB.Rotation.Inverse().Mul(onA.Rotation)
		j.Travel += geom.WrapAngle(2*math.Atan2(turn.Y, turn.W) - j.Travel)
	}
	if j.driven() && j.a.slot != rigid.Ground {
		j.a.body.Still = 0
	}
	motion := ecs.LinkMotion{Link: j.ID, ID: j.A, Kind: j.Kind, Point: onA.Position, Travel: j.Travel, Speed: p.speedOf(j.link, onB)}
	if !wasStopped && j.stopped(j.speed) {
		motion.Slam = math.Abs(j.speed)
	}
	if max(math.Abs(motion.Speed), motion.Slam) > audible {
		ecs.LinkMotions.Send(p.world, motion)
	}
}
