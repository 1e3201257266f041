package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// contactMargin is the gap, in metres, across which resting things feel and wake each other.
	contactMargin = 0.02
	// calmMargin takes its place between two awake things that are all but still. It is ten times what either moves in a tick.
	calmMargin = 0.005
	// driveMargin is the extra distance, in metres, that a drive may pull a thing in a tick.
	driveMargin = 0.08
	// sleepSpeed, in metres a second, is the speed below which a thing is still. Things that touch
	// go to sleep together when all have been still for sleepDelay seconds.
	sleepSpeed = 0.03
	sleepDelay = 0.5
	// airSpinDrag is the rate, per second, at which a spin dies away. Round things have rolling resistance in its place.
	airSpinDrag = 0.05
	// A thing whose rim turns slower than rockSpeed, in metres a second, loses spin at rockDrag
	// per second. That stands for the give in real corners, without which it would rock for ever.
	rockSpeed = 0.1
	rockDrag  = 4.0
	// killDepth is the depth, in metres, at which a thing with nothing below it stops falling.
	killDepth = -1e4
	// maxDriveHertz is the frequency of the stiffest drive.
	maxDriveHertz = 30.0
)

// integrator gives awake bodies to the solver, with the forces on them, and writes back how they moved.
type integrator struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	rays    *raycaster
	active  *activeSet
	solver  *rigid.Solver
}

// wakeInStep wakes a body while contacts are being found, and adds it to the solver.
func (in *integrator) wakeInStep(c *collider) {
	if c != nil && c.slot == rigid.Static && in.active.movable(c) {
		in.active.wake(c)
		in.addBody(c)
	}
}

// limitMotion brings the velocities that others have written within what the solver can handle.
func (c *collider) limitMotion() {
	b := c.body
	if !inRange(b.Velocity) || !inRange(b.Spin) || !geom.Finite(b.Still) {
		b.Velocity, b.Spin, b.Still = geom.Vec3{}, geom.Vec3{}, 0
	}
	b.Velocity, b.Spin = b.Velocity.Limit(rigid.MaxSpeed), b.Spin.Limit(c.maxSpin())
}

// isRound reports whether a body is made of spheres, capsules and cylinders alone.
func (c *collider) isRound() bool {
	for i := range c.boxes {
		if !c.boxes[i].IsRound() {
			return false
		}
	}
	return true
}

// rolls reports whether a body has no box among its parts.
func (c *collider) rolls() bool {
	for i := range c.boxes {
		if c.boxes[i].IsCuboid() {
			return false
		}
	}
	return true
}

func (c *collider) maxSpin() float64 { return rigid.SpinLimit(c.isRound()) }

// addBody adds an awake body to the solver, and grows its bounds to cover its motion.
func (in *integrator) addBody(c *collider) {
	c.limitMotion()
	b := rigid.Body{
		Velocity: c.body.Velocity, Spin: c.body.Spin, Centre: c.centreOfMass(),
		InverseMass: 1 / c.body.SolverMass, InverseInertia: c.worldInverseInertia(),
		Round: c.isRound(), Rolls: c.rolls(), Shocked: c.body.Velocity == geom.Vec3{}, // it has just woken
	}
	if !b.Round {
		b.SpinDrag = airSpinDrag
	}
	if b.Spin.Len()*c.radius < rockSpeed && !slices.ContainsFunc(c.links, (*link).anchored) {
		b.SpinDrag = rockDrag
	}
	if !c.isHand {
		b.Acceleration.Z = -ecs.Gravity
		in.addBuoyancy(c, &b)
	}
	c.slot = in.solver.Add(b)
	c.calm = !b.Shocked && c.drive == nil && b.Velocity.Len()+b.Spin.Len()*c.radius < sleepSpeed
	travel := b.Velocity.Scale(dt)
	swept := c.bounds.Include(c.bounds.Min.Add(travel)).Include(c.bounds.Max.Add(travel))
	c.swept = swept.Grow(c.speculativeMargin() + contactMargin)
	if c.inBroadPhase {
		in.broad.loose.Move(c.leaf, c.swept)
	}
	if c.drive != nil {
		in.solver.AddDrive(c.slot, c.driveDef())
	}
}

// speculativeMargin returns how far any part of a body may move in this tick, besides by its velocity.
func (c *collider) speculativeMargin() float64 {
	if c == nil || c.slot == rigid.Static {
		return 0
	}
	slack := min(c.body.Spin.Len()*dt, 1) * c.radius
	if c.drive != nil {
		slack += driveMargin
	}
	return slack
}

func (c *collider) driveDef() rigid.DriveDef {
	d, massRatio := c.drive, c.massRatio()
	point, velocity := c.at.Apply(d.Grip.Position), d.Velocity.Limit(rigid.MaxSpeed)
	return rigid.DriveDef{
		Point: point, Offset: point.Sub(d.Target.Position).AddScaled(velocity, dt), Velocity: velocity,
		Twist: c.at.Rotation.Mul(d.Grip.Rotation.Normalize()).Mul(d.Target.Rotation.Normalize().Inverse()).Vector(),
		Hertz: geom.ClampFinite(d.Frequency, 0.01, maxDriveHertz), DampingRatio: geom.ClampFinite(d.DampingRatio, 0, 100),
		MaxForce: geom.ClampFinite(d.MaxForce, 0, maxMagnitude) * massRatio, MaxTorque: geom.ClampFinite(d.MaxTorque, 0, maxMagnitude) * massRatio,
		Force: d.Force.Scale(massRatio), Torque: d.Torque.Scale(massRatio),
	}
}

// applyMotion writes the solver's result to a body's transform and velocity.
func (in *integrator) applyMotion(c *collider) {
	b := &in.solver.Bodies[c.slot]
	if !inRange(b.Moved) || !inRange(b.Turned) || !inRange(b.Velocity) || !inRange(b.Spin) {
		*b = rigid.Body{Centre: b.Centre}
	}
	in.preventTunnelling(c, b)
	in.keepOnTerrain(b)
	c.at.Rotation = geom.RotationVector(b.Turned).Mul(c.at.Rotation).Normalize()
	c.at.Position = b.Centre.Add(b.Moved).Sub(c.at.Rotation.Rotate(c.centre))
	c.body.Velocity, c.body.Spin = b.Velocity, b.Spin
	in.broad.refit(c)
	if !c.isHand {
		in.reportSplash(c)
	}
	c.body.Still += dt
	if b.Moved.Len()+b.Turned.Len()*c.radius > sleepSpeed*dt && c.at.Position.Z > killDepth {
		c.body.Still = 0
	}
	if c.drive != nil {
		i := slices.IndexFunc(in.solver.Drives, func(d rigid.Drive) bool { return d.Body == c.slot })
		c.drive.Force, c.drive.Torque = in.solver.Drives[i].Force.Scale(1/c.massRatio()), in.solver.Drives[i].Torque.Scale(1/c.massRatio())
	}
}

// preventTunnelling catches what speculative contacts did not foresee, such as an impact in mid-tick.
// It stops the centre of each box from crossing anything fixed.
func (in *integrator) preventTunnelling(c *collider, b *rigid.Body) {
	for i := range c.boxes {
		box := &c.boxes[i]
		travel, core := b.Moved.Add(b.Turned.Cross(box.Centre.Sub(b.Centre))), box.Thinnest()/2
		if c.drive == nil && travel.Len() < core {
			continue
		}
		ray := collide.Ray(box.Centre, box.Centre.Add(travel).AddScaled(travel.Normalize(), core))
		hit, ok := in.rays.castBoxes(&ray, ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer})
		if !ok || c.ignores(hit.ID) || in.broad.colliders[hit.ID].isKinematic() {
			continue
		}
		b.Moved = b.Moved.AddScaled(hit.Normal, max(0, core-box.Centre.Add(travel).Sub(hit.Point).Dot(hit.Normal)))
		b.Velocity = b.Velocity.AddScaled(hit.Normal, max(0, -b.Velocity.Dot(hit.Normal)))
	}
}

// keepOnTerrain stops a body at the terrain's edge.
func (in *integrator) keepOnTerrain(b *rigid.Body) {
	if !in.surface.covers(b.Centre.Add(b.Moved).XY()) && in.surface.covers(b.Centre.XY()) {
		b.Moved, b.Velocity = geom.Vec3{Z: b.Moved.Z}, geom.Vec3{Z: b.Velocity.Z}
	}
}
