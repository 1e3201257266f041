package rigid

import "github.com/cycad-engine/cycad/ecs/geom"

// maxDriveSpeed is the most speed, in metres a second, that a drive asks for, however far its target is.
const maxDriveSpeed = 20.0

// DriveDef describes a drive: a spring of limited strength between a point of a body and a moving target.
type DriveDef struct {
	Point geom.Vec3
	// Offset is from the target to the point, and Twist the rotation vector from the
	// target's attitude to the body's, at the start of the tick.
	Offset, Twist       geom.Vec3
	Velocity            geom.Vec3 // of the target
	Hertz, DampingRatio float64
	MaxForce, MaxTorque float64
	// Force and Torque are what it exerted in the last substep.
	Force, Torque geom.Vec3
}

// Drive is a [DriveDef] being solved.
type Drive struct {
	DriveDef
	Body          int
	arm           geom.Vec3
	soft          softness
	substep       float64 // in seconds; like soft, set by its batch
	mass, inertia geom.Mat3
}

// AddDrive adds a pull on a body.
func (s *Solver) AddDrive(body int, pull DriveDef) {
	b := &s.Bodies[body]
	d := Drive{DriveDef: pull, Body: body, arm: pull.Point.Sub(b.Centre)}
	d.Force, d.Torque = d.Force.Limit(d.MaxForce), d.Torque.Limit(d.MaxTorque)
	give := func(push geom.Vec3) geom.Vec3 {
		return b.InverseInertia.Apply(d.arm.Cross(push)).Cross(d.arm).AddScaled(push, b.InverseMass)
	}
	d.mass, _ = geom.Mat3{X: give(geom.Vec3{X: 1}), Y: give(geom.Vec3{Y: 1}), Z: give(geom.Vec3{Z: 1})}.Inverse()
	d.inertia, _ = b.InverseInertia.Inverse()
	s.Drives = append(s.Drives, d)
}

func (d *Drive) warmStart(b *Body) { d.apply(b, d.Force, d.Torque) }

func (d *Drive) apply(b *Body, force, torque geom.Vec3) {
	b.Velocity = b.Velocity.AddScaled(force, b.InverseMass*d.substep)
	b.Spin = b.Spin.AddScaled(b.InverseInertia.Apply(d.arm.Cross(force).Add(torque)), d.substep)
}

func (d *Drive) solve(b *Body, elapsed float64) {
	excess := b.Spin.AddScaled(d.Twist.Add(b.Turned), d.soft.rate)
	torque := d.next(d.Torque, d.inertia.Apply(excess)).Limit(d.MaxTorque)
	d.apply(b, geom.Vec3{}, torque.Sub(d.Torque))
	d.Torque = torque

	offset := d.Offset.Add(b.Moved).Add(b.Turned.Cross(d.arm)).AddScaled(d.Velocity, -elapsed)
	excess = b.Velocity.Add(b.Spin.Cross(d.arm)).Sub(d.Velocity).Add(offset.Scale(d.soft.rate).Limit(maxDriveSpeed))
	force := d.next(d.Force, d.mass.Apply(excess)).Limit(d.MaxForce)
	d.apply(b, force.Sub(d.Force), geom.Vec3{})
	d.Force = force
}

// next returns the spring's effort, given its effort so far and the momentum that it should take away.
func (d *Drive) next(effort, momentum geom.Vec3) geom.Vec3 {
	return effort.Scale(1-d.soft.impulseScale).AddScaled(momentum, -d.soft.massScale/d.substep)
}
