package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// touchMargin is the gap, in metres, across which resting things feel and wake each other.
	touchMargin = 0.02
	// driveMargin is the extra distance, in metres, that a drive may pull a thing in a tick.
	driveMargin = 0.08
	// stillSpeed, in metres a second, is the speed below which a thing is still. Things that touch
	// go to sleep together when all have been still for sleepDelay seconds.
	stillSpeed = 0.03
	sleepDelay = 0.5
	// airSpinDrag is the rate, per second, at which any spin dies away.
	airSpinDrag = 0.05
	// A thing whose rim turns slower than rockSpeed, in metres a second, loses spin at rockDrag
	// per second. That stands for the give in real corners, without which it would rock for ever.
	rockSpeed = 0.1
	rockDrag  = 4.0
	// abyss is the depth, in metres, at which a thing with nothing below it stops falling.
	abyss = -1e4
	// stiffestDrive, in hertz, is as stiff as a drive can be.
	stiffestDrive = 30.0
)

// stepBodies moves the loose things that are awake, and those that they wake.
func (p *World) stepBodies() {
	for id, drive := range ecs.Drives.All(p.world) {
		if t := p.things[id]; validDrive(drive) && p.stir(t) {
			t.drive = drive
		} else {
			drive.Force, drive.Torque = geom.Vec3{}, geom.Vec3{}
		}
	}
	p.awake = slices.DeleteFunc(p.awake, func(t *thing) bool {
		t.listed = t.present && !t.body.Asleep
		return !t.listed
	})
	slices.SortFunc(p.awake, byID)
	p.addHands()
	p.solver.Reset()
	p.points, p.pairs, p.joints, p.shoves = p.points[:0], p.pairs[:0], p.joints[:0], p.shoves[:0]
	for _, t := range p.awake {
		p.launch(t)
	}
	// The list grows as things are woken, so a whole stack wakes in the tick that its foot is struck.
	for i := 0; i < len(p.awake); i++ { //nolint:intrange // a range would stop at the first length
		p.findContacts(p.awake[i])
	}
	p.addJoints()
	for _, w := range p.moving {
		p.addWeight(w)
	}
	p.solver.Solve(p.rejoin)
	p.returnShoves()
	p.reportContacts()
	for _, t := range p.awake {
		p.land(t)
	}
	p.finishJoints()
	p.sleep()
	p.removeHands()
}

func validDrive(d *ecs.Drive) bool {
	return d.Frequency > 0 && sane(d.Grip.Position) && sane(d.Target.Position) && sane(d.Velocity) &&
		d.Grip.Rotation.Finite() && d.Target.Rotation.Finite() && sane(d.Force) && sane(d.Torque)
}

// rouse wakes a thing while contacts are being found.
func (p *World) rouse(t *thing) {
	if t != nil && t.slot == rigid.Ground && p.wake(t) {
		p.launch(t)
	}
}

// launch gives the solver an awake thing.
func (p *World) launch(t *thing) {
	if !sound(t.body) {
		*t.body = t.newBody()
	}
	b := rigid.Body{
		Velocity: t.body.Velocity, Spin: t.body.Spin, Centre: t.centreOfMass(),
		InverseMass: 1 / t.body.SolverMass, InverseInertia: t.inverseInertiaNow(),
		SpinDrag: airSpinDrag, Jolted: t.body.Velocity == geom.Vec3{}, // it has just woken
	}
	if b.Spin.Len()*t.radius < rockSpeed && !slices.ContainsFunc(t.links, (*link).toWorld) {
		b.SpinDrag = rockDrag
	}
	if !t.isHand {
		b.Acceleration.Z = -ecs.Gravity
		p.float(t, &b)
	}
	t.slot = p.solver.Add(b)
	travel := b.Velocity.Scale(dt)
	swept := t.bounds.Include(t.bounds.Min.Add(travel)).Include(t.bounds.Max.Add(travel))
	if t.reach = swept.Grow(t.slack() + touchMargin); t.present {
		p.loose.Move(t.leaf, t.reach)
	}
	if t.drive != nil {
		p.solver.Drive(t.slot, t.pull())
	}
}

// slack returns how far any part of a thing may move in this tick, besides by its velocity.
func (t *thing) slack() float64 {
	if t == nil || t.slot == rigid.Ground {
		return 0
	}
	slack := min(t.body.Spin.Len()*dt, 1) * t.radius
	if t.drive != nil {
		slack += driveMargin
	}
	return slack
}

func (t *thing) pull() rigid.Pull {
	d, lightness := t.drive, t.lightness()
	point, velocity := t.at.Apply(d.Grip.Position), d.Velocity.Limit(rigid.MaxSpeed)
	return rigid.Pull{
		Point: point, Offset: point.Sub(d.Target.Position).AddScaled(velocity, dt), Velocity: velocity,
		Twist: t.at.Rotation.Mul(d.Grip.Rotation.Normalize()).Mul(d.Target.Rotation.Normalize().Inverse()).Vector(),
		Hertz: bounded(d.Frequency, 0.01, stiffestDrive), DampingRatio: bounded(d.DampingRatio, 0, 100),
		MaxForce: bounded(d.MaxForce, 0, farthest) * lightness, MaxTorque: bounded(d.MaxTorque, 0, farthest) * lightness,
		Force: d.Force.Scale(lightness), Torque: d.Torque.Scale(lightness),
	}
}

// land moves a thing as the solver says.
func (p *World) land(t *thing) {
	b := &p.solver.Bodies[t.slot]
	if !sane(b.Moved) || !sane(b.Turned) || !sane(b.Velocity) || !sane(b.Spin) {
		*b = rigid.Body{Centre: b.Centre}
	}
	p.keepOutOfWalls(t, b)
	p.keepOnTerrain(b)
	t.at.Rotation = geom.RotationVector(b.Turned).Mul(t.at.Rotation).Normalize()
	t.at.Position = b.Centre.Add(b.Moved).Sub(t.at.Rotation.Rotate(t.centre))
	t.body.Velocity, t.body.Spin = b.Velocity, b.Spin
	if p.refresh(t); !t.isHand {
		p.splash(t)
	}
	t.body.Still += dt
	if b.Moved.Len()+b.Turned.Len()*t.radius > stillSpeed*dt && t.at.Position.Z > abyss {
		t.body.Still = 0
	}
	if t.drive != nil {
		i := slices.IndexFunc(p.solver.Drives, func(d rigid.Drive) bool { return d.Body == t.slot })
		t.drive.Force, t.drive.Torque = p.solver.Drives[i].Force.Scale(1/t.lightness()), p.solver.Drives[i].Torque.Scale(1/t.lightness())
	}
}

// keepOutOfWalls is the last guard against passing through things, for what contacts did not
// foresee, such as a blow in mid-tick. The middle of each box may not cross anything that is still.
func (p *World) keepOutOfWalls(t *thing, b *rigid.Body) {
	for i := range t.boxes {
		box := &t.boxes[i]
		travel, core := b.Moved.Add(b.Turned.Cross(box.Centre.Sub(b.Centre))), box.Thinnest()/2
		if t.drive == nil && travel.Len() < core {
			continue
		}
		ray := collide.Ray(box.Centre, box.Centre.Add(travel).AddScaled(travel.Normalize(), core))
		hit, ok := p.castBoxes(&ray, ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer})
		if !ok || t.passes(hit.ID) {
			continue
		}
		b.Moved = b.Moved.AddScaled(hit.Normal, max(0, core-box.Centre.Add(travel).Sub(hit.Point).Dot(hit.Normal)))
		b.Velocity = b.Velocity.AddScaled(hit.Normal, max(0, -b.Velocity.Dot(hit.Normal)))
	}
}

// keepOnTerrain stops a body at the terrain's edge.
func (p *World) keepOnTerrain(b *rigid.Body) {
	if !p.surface.holds(b.Centre.Add(b.Moved).XY()) && p.surface.holds(b.Centre.XY()) {
		b.Moved, b.Velocity = geom.Vec3{Z: b.Moved.Z}, geom.Vec3{Z: b.Velocity.Z}
	}
}

// sleep stops each island of touching or linked things in which all have been still for long enough.
func (p *World) sleep() {
	p.islands, p.restless = p.islands[:0], p.restless[:0]
	for i := range p.solver.Bodies {
		p.islands, p.restless = append(p.islands, i), append(p.restless, false)
	}
	for i := range p.pairs {
		p.merge(p.pairs[i].a.thing, p.pairs[i].b.thing)
	}
	for _, j := range p.joints {
		p.merge(j.a, j.b)
	}
	for _, t := range p.awake {
		if t.body.Still < sleepDelay {
			p.restless[p.island(t.slot)] = true
		}
	}
	for _, t := range p.awake {
		if !p.restless[p.island(t.slot)] {
			t.stop()
		}
		t.slot, t.paired, t.drive = rigid.Ground, false, nil
	}
}

func (p *World) island(slot int) int {
	for p.islands[slot] != slot {
		p.islands[slot] = p.islands[p.islands[slot]]
		slot = p.islands[slot]
	}
	return slot
}

func (p *World) merge(a, b *thing) {
	if a != nil && b != nil && a.slot != rigid.Ground && b.slot != rigid.Ground {
		p.islands[p.island(a.slot)] = p.island(b.slot)
	}
}
