package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// strength, in newtons, and twist, in newton metres, are the most that she puts into a held thing.
	strength, twist = 650.0, 260.0
	// handMass, in kilograms, and pushStrength, in newtons, are those of the empty hand.
	handMass, pushStrength = 1.2, 200.0
	// stiffest and softest bound the spring, in hertz. It softens with the load, which so lags and sags.
	stiffest, softest = 10.0, 1.7
	// maxLean is how far the eye goes towards something, in metres, and maxLeanAcross how much of that may be level.
	maxLean, maxLeanAcross = 1.35, 0.8
)

var (
	// The empty hand collides as a box, which is thin when one finger points.
	handHalf, fingerHalf = geom.V3(0.04, 0.075, 0.016), geom.V3(0.009, 0.075, 0.009)
	palmInHand           = geom.At(geom.V3(0.02, -0.037, -0.008))
	// fingertip is the end of the pointing finger, in the palm's space.
	fingertip = geom.V3(0, fingerHalf.Y, 0).Sub(palmInHand.Position)
)

// spring moves a value one tick towards a target, critically damped. It is exact, so any haste is stable.
func spring(value geom.Vec3, speed *geom.Vec3, target geom.Vec3, haste float64) geom.Vec3 {
	const dt = ecs.TickSeconds
	offset, decay := value.Sub(target), math.Exp(-haste*dt)
	rate := speed.AddScaled(offset, haste)
	*speed = speed.AddScaled(rate, -haste*dt).Scale(decay)
	return target.AddScaled(offset.AddScaled(rate, dt), decay)
}

// nextEye returns where the eye will be at the end of this tick, if she keeps her pace.
func (a *Arm) nextEye() geom.Vec3 { return a.Eye.Add(a.Stride).Add(a.Lean) }

// shoulder returns where the shoulder is when the eye is at a place.
func (a *Arm) shoulder(eye geom.Vec3) geom.Vec3 {
	return a.headingFrame(eye).Apply(a.body.shoulder.Sub(a.body.eye))
}

// leanTo returns the move of the eye that brings a point within reach. It is straight towards the
// point, which so stays where it was in the view.
func (a *Arm) leanTo(point geom.Vec3) geom.Vec3 {
	const headRadius, nearest = 0.14, 0.35 // metres
	direction, offset := point.Sub(a.Eye).Normalize(), point.Sub(a.shoulder(a.Eye))
	along, reach := offset.Dot(direction), a.body.reach()
	distance := along - math.Sqrt(max(0, reach*reach-offset.Dot(offset)+along*along))
	distance = min(distance, maxLean, point.Dist(a.Eye)-nearest, maxLeanAcross/max(0.01, direction.XY().Len()))
	if distance <= 0 {
		return geom.Vec3{}
	}
	if hit, found := a.physics.SweepSphere(a.Eye, a.Eye.AddScaled(direction, distance), headRadius, ecs.Ignoring(ecs.PlayerID)); found {
		distance = hit.Distance
	}
	const tiptoe = 0.1 // metres
	lean := direction.Scale(distance)
	lean.Z = min(lean.Z, tiptoe)
	return lean
}

// pull eases the goal towards a wish, and hands it to physics.
func (a *Arm) pull(w wish) {
	const leanHaste, riseHaste, fingerHaste = 12.0, 8.0, 22.0 // radians a second
	arm, pitch, before := a.public(), a.view().Pitch, a.Lean
	if w.lean == (geom.Vec3{}) {
		a.Lean = spring(a.Lean, &a.LeanSpeed, w.lean, riseHaste)
	} else {
		a.Lean = spring(a.Lean, &a.LeanSpeed, w.lean, leanHaste)
		// She leans for something in the world, so the hand does not go along with the eye.
		moved := geom.Yaw(-a.view().Heading).Rotate(a.Lean.Sub(before))
		w.palm.Position, a.Goal.Position = w.palm.Position.Sub(moved), a.Goal.Position.Sub(moved)
	}
	a.keepHeadClear(a.nextEye())
	if w.withView {
		a.Goal = geom.Pose(geom.Vec3{}, geom.Orient(0, pitch-a.Pitch, 0)).Mul(a.Goal)
	}
	a.Pitch = pitch
	if w.lean == (geom.Vec3{}) {
		w.palm.Position = a.withinReach(w.palm.Position)
	}
	a.Goal = geom.Pose(
		spring(a.Goal.Position, &a.GoalSpeed, w.palm.Position, w.haste),
		a.Goal.Rotation.Slerp(w.palm.Rotation, 1-math.Exp(-0.6*w.haste*ecs.TickSeconds)).Normalize())
	a.Fingers = a.Fingers.lerp(w.fingers, 1-math.Exp(-fingerHaste*ecs.TickSeconds))
	a.recoil()

	view := a.view().Rotation()
	target := a.headingFrame(a.nextEye()).Mul(a.Goal)
	target.Position = target.Position.Add(view.Rotate(geom.V3(0, -a.Kick.Y, a.Kick.X/8)))
	target.Rotation = geom.RotationVector(view.Rotate(geom.V3(a.Kick.X, 0, a.Kick.Z))).Mul(target.Rotation)
	switch {
	case arm.Held != ecs.None:
		a.pullThing(arm.Held, target)
	case w.solid:
		a.pullHand(target)
	default:
		ecs.Hands.Remove(a.world, ecs.PlayerID)
	}
}

// keepHeadClear shortens a lean that would carry the head into a wall or the floor on its way to a place.
func (a *Arm) keepHeadClear(to geom.Vec3) {
	const headRadius, negligible = 0.11, 1e-4 // metres
	if a.Lean.Len() < negligible && a.LeanSpeed.Len() < negligible {
		a.Lean, a.LeanSpeed = geom.Vec3{}, geom.Vec3{}
		return
	}
	if hit, found := a.physics.SweepSphere(a.Eye, to, headRadius, ecs.Ignoring(ecs.PlayerID, a.public().Held)); found {
		a.Lean = a.Lean.Limit(hit.Distance)
	}
}

// withinReach brings a goal as near to the shoulder as the arm is long.
func (a *Arm) withinReach(goal geom.Vec3) geom.Vec3 {
	shoulder := a.body.shoulder.Sub(a.body.eye)
	return shoulder.Add(goal.Sub(shoulder).Limit(a.body.reach() + shoulderGive))
}

// retarget points a drive at a new target, at the speed that took it there from its last.
func retarget(drive *ecs.Drive, target geom.Transform) {
	const fastest = 25.0 // metres a second
	drive.Velocity = target.Position.Sub(drive.Target.Position).Scale(ecs.TickRate).Limit(fastest)
	drive.Target = target
}

func (a *Arm) pullThing(id ecs.ID, target geom.Transform) {
	body := ecs.Bodies.Get(a.world, id)
	if body == nil {
		return
	}
	frequency := geom.Clamp(stiffest/math.Sqrt(body.SolverMass), softest, stiffest)
	grip := a.Hold.Palm
	if a.Hold.Style != dragged {
		// Pulled by its middle, it sags straight down. Pulled by the palm, it would also swing in against her.
		grip.Position = centreOfMass(a.world.Prefab(id))
		target.Position = target.Mul(a.Hold.Palm.Inverse()).Apply(grip.Position)
	}
	if a.Hold.Style == aimed {
		// She allows for the weight of a gun, or its sights would hang below her eye.
		frequency = max(frequency, stiffest*0.7)
		target.Position.Z += ecs.Gravity / math.Pow(2*math.Pi*frequency, 2)
	}
	drive := ecs.Drives.Get(a.world, id)
	if drive == nil {
		drive = ecs.Drives.Set(a.world, id, ecs.Drive{Target: target})
	}
	retarget(drive, target)
	// A light thing is handled more gently, or it would shove crates aside and bend her wrist back on a wall.
	effort := geom.Clamp(body.SolverMass/4, 0.3, 1) * body.Mass / body.SolverMass
	drive.Grip, drive.Frequency, drive.DampingRatio = grip, frequency, 0.9
	drive.MaxForce, drive.MaxTorque, drive.Holder = strength*effort, twist*effort, ecs.PlayerID
	const fullLoad, draggingBurden = 0.45, 0.6 // shares of her speed
	a.control().Burden = fullLoad * geom.Smoothstep(swingMass, liftMass, body.SolverMass)
	if a.Hold.Style == dragged {
		drive.MaxTorque, drive.Holder, a.control().Burden = 0, ecs.None, draggingBurden
	}
	if a.Hold.Style == carried {
		a.control().Burden = max(a.control().Burden, a.obstruction(target.Position.Sub(ecs.Transforms.Get(a.world, id).Apply(grip.Position))))
	}
}

// obstruction returns the share of her speed that she loses by pushing a load against something, given how
// far it trails where she wants it. She does not collide with her load, and would otherwise walk on through it.
func (a *Arm) obstruction(trail geom.Vec3) float64 {
	const slight, stopped = 0.15, 0.32 // metres
	way := geom.V2(a.world.Input.Right, a.world.Input.Forward).Rotate(a.view().Heading).Normalize()
	if behind := trail.XY().Dot(way); behind > slight {
		return geom.Smoothstep(slight, stopped, behind)
	}
	return 0
}

func centreOfMass(prefab *asset.Prefab) geom.Vec3 {
	var moment geom.Vec3
	volume := 0.0
	for _, collider := range prefab.Boxes {
		share := collider.Box.Half.X * collider.Box.Half.Y * collider.Box.Half.Z
		moment, volume = moment.AddScaled(collider.Box.Centre, share), volume+share
	}
	return moment.Scale(1 / max(volume, math.SmallestNonzeroFloat32))
}

func (a *Arm) pullHand(target geom.Transform) {
	hand := ecs.Hands.Get(a.world, ecs.PlayerID)
	if hand == nil {
		// It starts inside her, on her side of any wall.
		start := a.public().Palm
		chest := a.Eye.Sub(geom.V3(0, 0, 0.3))
		if hit, found := a.physics.SweepSphere(chest, start.Position, handHalf.Y, ecs.Ignoring(ecs.PlayerID)); found {
			start.Position = chest.Add(start.Position.Sub(chest).Limit(hit.Distance))
		}
		hand = ecs.Hands.Set(a.world, ecs.PlayerID, ecs.Hand{
			Mass: handMass, Pose: start.Mul(palmInHand.Inverse()), Velocity: a.Stride.Scale(ecs.TickRate),
			Drive: ecs.Drive{Grip: palmInHand, Target: target, Frequency: stiffest, DampingRatio: 1, MaxForce: pushStrength, MaxTorque: twist / 10},
		})
	}
	if hand.Half = handHalf; a.Fingers.pointing() {
		hand.Half = fingerHalf
	}
	retarget(&hand.Drive, target)
	const slack = 0.3 // metres; a hand caught this far behind is pulled free
	if hand.Pose.Position.Dist(a.shoulder(a.nextEye())) > a.body.reach()+slack {
		ecs.Hands.Remove(a.world, ecs.PlayerID)
	}
}
