package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
	"github.com/cycad-engine/cycad/systems/physics/internal/solver2d"
)

const (
	// uprightSine is the sine within which a hinge counts as upright, and a slide as level.
	uprightSine = 0.002
	// limitSlop is the travel, in radians or metres, within which a link has reached its limit.
	limitSlop = 0.005
	// minReportedSpeed is the speed of travel above which a link reports its motion.
	minReportedSpeed = 0.01
)

// joint is a link that is in the solver in this tick.
type joint struct {
	*link
	rows  rigid.Joint
	speed float64 // before the tick
	// door is set if Chipmunk works it.
	door bool
	// anchor is the solver's body for its second side.
	anchor int
}

// jointSolver turns the links of awake bodies into the solver's constraints.
type jointSolver struct {
	world  *ecs.World
	active *activeSet
	links  *linkSet
	solver *rigid.Solver
	list   []joint
	doors  *solver2d.Doors // nil until there is one
}

func slotOf(c *collider) int {
	if c == nil {
		return rigid.Static
	}
	if c.motion != nil {
		return c.motion.slot
	}
	return c.slot
}

// speedOf returns how fast a link travels, by the solver's bodies.
func (js *jointSolver) speedOf(l *link, at frame) float64 {
	a, b := &js.solver.Bodies[slotOf(l.a)], &js.solver.Bodies[slotOf(l.b)]
	if l.Kind == asset.Slide {
		return a.VelocityAt(at.Position).Sub(b.VelocityAt(at.Position)).Dot(at.Rotation.Forward())
	}
	return a.Spin.Sub(b.Spin).Dot(at.Rotation.Forward())
}

func (js *jointSolver) addAll() {
	for _, c := range js.active.awake {
		for _, l := range c.links {
			if c == l.a || l.a.slot == rigid.Static {
				js.add(l)
			}
		}
	}
}

func (js *jointSolver) add(l *link) {
	at := l.OnB.toWorld(l.b)
	j := joint{link: l, speed: js.speedOf(l, at), door: l.isDoor() && !l.Floating && l.Drag == 0 && l.Torque == 0, anchor: slotOf(l.b)}
	if l.drifts() {
		j.anchor = js.solver.Add(rigid.Body{Velocity: l.Drift, Centre: at.Position})
	}
	j.rows = js.solver.AddJoint(slotOf(l.a), j.anchor)
	js.relieve(l)
	if j.door {
		js.stepDoor(l, at, j.speed)
	}
	js.constrain(&j)
	for i := range j.rows.Rows() {
		j.rows.Rows()[i].Impulse = l.Impulses[i]
	}
	js.list = append(js.list, j)
}

// relieve takes from a link's thing the weight that the link cancels, and the air's drag if the link has its own.
func (js *jointSolver) relieve(l *link) {
	if l.a.slot == rigid.Static {
		return
	}
	b, share := &js.solver.Bodies[l.a.slot], geom.Clamp(l.Counterweight, 0, 1)
	if l.Launched {
		share = 1
	}
	if share > 0 {
		b.Acceleration.Z = min(b.Acceleration.Z+share*ecs.Gravity, max(0, b.Acceleration.Z))
	}
	if l.Drag > 0 {
		b.SpinDrag = 0
	}
}

func (js *jointSolver) relinearize() {
	for i := range js.list {
		if j := &js.list[i]; j.rows.Moving() {
			j.rows.Restart()
			js.constrain(j)
		}
	}
}

// solvedFrame returns a body's frame in the world, as far as the solver has moved the body.
func (js *jointSolver) solvedFrame(f frame, c *collider, slot int) frame {
	f, b := f.toWorld(c), &js.solver.Bodies[slot]
	turn := geom.RotationVector(b.Turned)
	return frame{b.Centre.Add(b.Moved).Add(turn.Rotate(f.Position.Sub(b.Centre))), turn.Mul(f.Rotation)}
}

// constrain gives a joint its rows.
func (js *jointSolver) constrain(j *joint) {
	rows := &j.rows
	free := lock(rows, j.link, js.solvedFrame(j.OnA, j.a, slotOf(j.a)), js.solvedFrame(j.OnB, j.b, j.anchor))
	switch {
	case j.travels() && !j.door:
		// An idle row costs little, and keeps each impulse in its place when a motor is switched.
		rows.Drag(free, j.Damping, j.Drag)
		rows.Motor(free, j.Motor.Speed, j.Torque-j.Motor.Force, j.Torque+j.Motor.Force)
		if j.Spring > 0 {
			rows.Spring(free, min(j.Spring, maxDriveHertz), 0)
		}
	case j.Kind == asset.Ball || j.Kind == asset.Universal:
		axes := worldAxes[:]
		if own := j.OnA.toWorld(j.a).Rotation.Mat3(); j.Kind == asset.Universal {
			axes = []geom.Vec3{own.X, own.Z}
		}
		for _, axis := range axes {
			rows.Drag(rigid.Angular(axis, 0), j.Damping, j.Drag)
		}
		if j.Torque != 0 {
			rows.Motor(rigid.Angular(j.a.at.Rotation.Mat3().Z, 0), 0, j.Torque, j.Torque)
		}
	}
	if j.travels() && j.Min != j.Max {
		rows.Limit(free.From(j.Min))
		rows.Limit(free.From(j.Max).Reversed())
	}
	if j.door && j.braked() {
		rows.Motor(free, 0, -j.Motor.Force, j.Motor.Force)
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
func lock(j *rigid.Joint, l *link, onA, onB frame) rigid.DOF {
	axes, offset := onB.Rotation.Mat3(), onA.Position.Sub(onB.Position)
	twist := onA.Rotation.Mul(onB.Rotation.Inverse()).Vector()
	if l.Kind == asset.Hinge {
		twist = axes.Y.Cross(onA.Rotation.Forward())
	}
	moving := func(axis geom.Vec3) rigid.DOF { return j.Linear(onA.Position, axis, offset.Dot(axis)) }
	if l.slides() {
		for i, axis := range worldAxes {
			if !l.Slides[i] {
				j.Lock(moving(axis))
			}
		}
	} else {
		j.Lock(moving(axes.X))
		j.Lock(moving(axes.Z))
		if l.Kind != asset.Slide {
			j.Lock(moving(axes.Y))
		}
	}
	if l.Kind == asset.Universal {
		j.Lock(rigid.Angular(onA.Rotation.Forward(), 0)) // it cannot spin about its axis, but has no angle to return to
	}
	if l.Kind == asset.Ball || l.Kind == asset.Universal {
		return rigid.DOF{}
	}
	j.Lock(rigid.Angular(axes.X, twist.Dot(axes.X)))
	j.Lock(rigid.Angular(axes.Z, twist.Dot(axes.Z)))
	if l.Kind == asset.Hinge {
		return rigid.Angular(axes.Y, l.travelBetween(onA, onB))
	}
	j.Lock(rigid.Angular(axes.Y, twist.Dot(axes.Y)))
	return moving(axes.Y)
}

// stepDoor lets Chipmunk change a door's speed. The 3D solver then only holds it against what strikes it.
func (js *jointSolver) stepDoor(l *link, at frame, speed float64) {
	if js.doors == nil {
		js.doors = solver2d.NewDoors()
	}
	c, b, axis := l.a, &js.solver.Bodies[l.a.slot], at.Rotation.Forward()
	arm, upright := b.Centre.Sub(at.Position), c.at.Rotation.Inverse().Rotate(geom.Vec3{Z: 1})
	coupling := l.Coupling
	if l.braked() {
		coupling.Motor.Force = 0 // a brake must answer a blow within the substep, so it is one of the joint's rows
	}
	change := js.doors.Step(solver2d.Door{
		Coupling: coupling, Travel: l.Travel, Speed: speed,
		Mass: c.body.SolverMass, Moment: c.body.SolverMass * c.inertiaScale() * c.inertia.Apply(upright).Dot(upright), Arm: arm.XY().Len(),
	}) - speed
	// Spread over the tick, the change is a steady force for contacts to resist, not a blow.
	if l.Kind == asset.Slide {
		b.Acceleration = b.Acceleration.AddScaled(axis, change/dt)
	} else {
		b.AngularAcceleration = b.AngularAcceleration.AddScaled(axis, change/dt)
		b.Acceleration = b.Acceleration.AddScaled(axis.Cross(arm), change/dt)
	}
}

// finish runs once things have moved. It keeps each link's impulses, and reports its motion or its breaking.
func (js *jointSolver) finish() {
	for _, j := range js.list {
		for i, row := range j.rows.Rows() {
			j.Impulses[i] = clampAbs(row.Impulse, maxMagnitude)
		}
		j.advance()
		if j.driven() && !j.travels() && j.a.slot != rigid.Static {
			j.a.body.Still = 0
		}
		onA := j.OnA.toWorld(j.a)
		if j.BreakForce > 0 && j.rows.Load().Len() > j.BreakForce {
			ecs.LinkBreaks.Send(js.world, ecs.LinkBreak{Link: j.ID, Name: j.Name, A: j.A, B: j.B, Point: onA.Position})
			js.links.unjoin(j.ID)
		} else if j.travels() {
			js.trackTravel(j, onA, j.OnB.toWorld(j.b))
		}
	}
}

func (js *jointSolver) trackTravel(j joint, onA, onB frame) {
	wasStopped := j.atLimit(j.speed)
	j.Travel = j.travelBetween(onA, onB)
	if j.driven() && j.a.slot != rigid.Static {
		j.a.body.Still = 0
	}
	motion := ecs.LinkMotion{Link: j.ID, ID: j.A, Kind: j.Kind, Point: onA.Position, Travel: j.Travel, Speed: js.speedOf(j.link, onB)}
	if !wasStopped && j.atLimit(j.speed) {
		motion.Slam = math.Abs(j.speed)
	}
	if max(math.Abs(motion.Speed), motion.Slam) > minReportedSpeed {
		ecs.LinkMotions.Send(js.world, motion)
	}
}
