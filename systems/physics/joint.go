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
	rows  rigid.Joint
	speed float64 // before the tick
	door  bool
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
	at := l.OnB.on(l.b)
	j := joint{link: l, rows: p.solver.Join(l.a.slot, slotOf(l.b)), speed: p.speedOf(l, at), door: l.isDoor()}
	if j.door {
		p.workDoor(l, at, j.speed)
	}
	p.constrain(&j)
	for i := range j.rows.Rows() {
		j.rows.Rows()[i].Impulse = l.Impulses[i]
	}
	p.joints = append(p.joints, j)
}

func (p *World) rejoin() {
	for i := range p.joints {
		p.joints[i].rows.Restart()
		p.constrain(&p.joints[i])
	}
}

// carried returns a frame in the world, as far as the solver has moved the thing that carries it.
func (p *World) carried(f frame, t *thing) frame {
	f, b := f.on(t), &p.solver.Bodies[slotOf(t)]
	turn := geom.RotationVector(b.Turned)
	return frame{b.Centre.Add(b.Moved).Add(turn.Rotate(f.Position.Sub(b.Centre))), turn.Mul(f.Rotation)}
}

// constrain gives a joint its rows.
func (p *World) constrain(j *joint) {
	rows := &j.rows
	free := lock(rows, j.link, p.carried(j.OnA, j.a), p.carried(j.OnB, j.b))
	switch {
	case j.travels() && !j.door:
		// An idle row costs little, and keeps each impulse in its place when a motor is switched.
		rows.Damp(free, j.Damping)
		rows.Motor(free, j.Motor.Speed, -j.Motor.Force, j.Motor.Force)
		if j.Spring > 0 {
			rows.Spring(free, min(j.Spring, stiffestDrive), 0)
		}
	case j.Kind == asset.Ball:
		for _, axis := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			rows.Damp(rigid.Turning(axis, 0), j.Damping)
		}
	}
	if j.travels() && j.Min != j.Max {
		rows.Limit(free.From(j.Min))
		rows.Limit(free.From(j.Max).Reversed())
	}
}

// travelBetween returns a link's travel with its two frames as given. A hinge counts whole turns.
func (l *link) travelBetween(onA, onB frame) float64 {
	if l.Kind == asset.Slide {
		return onA.Position.Sub(onB.Position).Dot(onB.Rotation.Forward())
	}
	turn := onB.Rotation.Inverse().Mul(onA.Rotation)
	return l.Travel + geom.WrapAngle(2*math.Atan2(turn.Y, turn.W)-l.Travel)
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
		return rigid.Turning(axes.Y, l.travelBetween(onA, onB))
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
		for i, row := range j.rows.Rows() {
			j.Impulses[i] = within(row.Impulse, farthest)
		}
		onA := j.OnA.on(j.a)
		if j.BreakForce > 0 && j.rows.Load().Len() > j.BreakForce {
			ecs.LinkBreaks.Send(p.world, ecs.LinkBreak{Link: j.ID, Name: j.Name, A: j.A, B: j.B, Point: onA.Position})
			p.Unjoin(j.ID)
		} else if j.travels() {
			p.trackTravel(j, onA, j.OnB.on(j.b))
		}
	}
}

func (p *World) trackTravel(j joint, onA, onB frame) {
	wasStopped := j.stopped(j.speed)
	j.Travel = j.travelBetween(onA, onB)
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
