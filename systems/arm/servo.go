package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxForce, in newtons, and maxTorque, in newton metres, are the most that the player puts into a held thing.
	maxForce, maxTorque = 650.0, 260.0
	// handMass, in kilograms, and pushStrength, in newtons, are those of the empty hand.
	handMass, pushStrength = 1.2, 200.0
	// maxHertz and minHertz bound the spring, in hertz. It softens with the load, so that a heavy thing lags and sags.
	maxHertz, minHertz = 10.0, 1.7
)

var (
	// The empty hand collides as a box, which is thin when one finger points.
	handHalf, fingerHalf = geom.V3(0.04, 0.075, 0.016), geom.V3(0.009, 0.075, 0.009)
	palmInHand           = geom.At(geom.V3(0.02, -0.037, -0.008))
	// fingertip is the end of the pointing finger, in the palm's space.
	fingertip = geom.V3(0, fingerHalf.Y, 0).Sub(palmInHand.Position)
)

// servo eases the palm's goal towards a target, and drives the hand or the held thing after it.
type servo struct {
	*owner
	head *head
	hold *hold
	// goal is where the palm is being pulled to, from the eye and turned with the heading.
	goal      geom.Transform
	goalSpeed geom.Vec3
	pitch     float64 // of the view, in the last tick
	fingers   fingers
	// recoil lifts the muzzle by X radians, draws it back by Y metres and turns it by Z radians.
	recoil, recoilSpeed geom.Vec3
}

// dampedSpring moves a value one tick towards a target, critically damped. It is exact, so any frequency is stable.
func dampedSpring(value geom.Vec3, speed *geom.Vec3, target geom.Vec3, omega float64) geom.Vec3 {
	const dt = ecs.TickSeconds
	offset, decay := value.Sub(target), math.Exp(-omega*dt)
	rate := speed.AddScaled(offset, omega)
	*speed = speed.AddScaled(rate, -omega*dt).Scale(decay)
	return target.AddScaled(offset.AddScaled(rate, dt), decay)
}

// driveTo eases the goal towards a target, and hands it to physics.
func (sv *servo) driveTo(want handTarget) {
	const leanRate, riseRate, fingerRate = 12.0, 8.0, 22.0 // radians a second
	arm, pitch, before := sv.component(), sv.view().Pitch, sv.head.lean
	if want.lean == (geom.Vec3{}) {
		sv.head.lean = dampedSpring(sv.head.lean, &sv.head.leanSpeed, want.lean, riseRate)
	} else {
		sv.head.lean = dampedSpring(sv.head.lean, &sv.head.leanSpeed, want.lean, leanRate)
		// The player leans for something in the world, so the hand does not go along with the eye.
		moved := geom.Yaw(-sv.view().Heading).Rotate(sv.head.lean.Sub(before))
		want.palm.Position, sv.goal.Position = want.palm.Position.Sub(moved), sv.goal.Position.Sub(moved)
	}
	sv.head.keepHeadClear(sv.head.nextEye())
	if want.withView {
		sv.goal = geom.Pose(geom.Vec3{}, geom.Orient(0, pitch-sv.pitch, 0)).Mul(sv.goal)
	}
	sv.pitch = pitch
	if want.lean == (geom.Vec3{}) {
		want.palm.Position = sv.withinReach(want.palm.Position)
	}
	sv.goal = geom.Pose(
		dampedSpring(sv.goal.Position, &sv.goalSpeed, want.palm.Position, want.rate),
		sv.goal.Rotation.Slerp(want.palm.Rotation, 1-math.Exp(-0.6*want.rate*ecs.TickSeconds)).Normalize())
	sv.fingers = sv.fingers.lerp(want.fingers, 1-math.Exp(-fingerRate*ecs.TickSeconds))
	sv.absorbShots()

	view := sv.view().Rotation()
	target := sv.headingFrame(sv.head.nextEye()).Mul(sv.goal)
	target.Position = target.Position.Add(view.Rotate(geom.V3(0, -sv.recoil.Y, sv.recoil.X/8)))
	target.Rotation = geom.RotationVector(view.Rotate(geom.V3(sv.recoil.X, 0, sv.recoil.Z))).Mul(target.Rotation)
	switch doll := sv.carcass(arm.Held); {
	case doll != nil:
		sv.driveCarcass(arm.Held, doll, target)
	case arm.Held != ecs.None:
		sv.driveHeld(arm.Held, target)
	case want.solid:
		sv.driveHand(target)
	default:
		ecs.Hands.Remove(sv.world, ecs.PlayerID)
	}
}

// withinReach brings a goal as near to the shoulder as the arm is long.
func (sv *servo) withinReach(goal geom.Vec3) geom.Vec3 {
	shoulder := sv.body.shoulder.Sub(sv.body.eye)
	return shoulder.Add(goal.Sub(shoulder).Limit(sv.body.reach() + shoulderGive))
}

// retarget points a drive at a new target, at the speed that took it there from its last.
func retarget(drive *ecs.Drive, target geom.Transform) {
	const fastest = 25.0 // metres a second
	drive.Velocity = target.Position.Sub(drive.Target.Position).Scale(ecs.TickRate).Limit(fastest)
	drive.Target = target
}

func (sv *servo) driveHeld(id ecs.ID, target geom.Transform) {
	body := ecs.Bodies.Get(sv.world, id)
	if body == nil {
		return
	}
	frequency := geom.Clamp(maxHertz/math.Sqrt(body.SolverMass), minHertz, maxHertz)
	grip := sv.hold.Palm
	if sv.hold.Style != dragged {
		// Pulled by its middle, it sags straight down. Pulled by the palm, it would also swing in against the player.
		grip.Position = centreOfMass(ecs.Colliders.Get(sv.world, id))
		target.Position = target.Mul(sv.hold.Palm.Inverse()).Apply(grip.Position)
	}
	if sv.hold.Style == aimed {
		// The arm allows for the weight of a gun, or its sights would hang below the eye.
		frequency = max(frequency, maxHertz*0.7)
		target.Position.Z += ecs.Gravity / math.Pow(2*math.Pi*frequency, 2)
	}
	drive := ecs.Drives.Get(sv.world, id)
	if drive == nil {
		drive = ecs.Drives.Set(sv.world, id, ecs.Drive{Target: target})
	}
	retarget(drive, target)
	// A light thing is handled more gently, or it would shove crates aside and bend the wrist back on a wall.
	effort := geom.Clamp(body.SolverMass/4, 0.3, 1) * body.ScaledMass / body.SolverMass
	drive.Grip, drive.Frequency, drive.DampingRatio = grip, frequency, 0.9
	drive.MaxForce, drive.MaxTorque, drive.Holder = maxForce*effort, maxTorque*effort, ecs.PlayerID
	const fullLoad, draggingBurden = 0.45, 0.6 // shares of the player's speed
	sv.control().Burden = fullLoad * geom.Smoothstep(swingMass, liftMass, body.SolverMass)
	if sv.hold.Style == dragged {
		drive.MaxTorque, drive.Holder, sv.control().Burden = 0, ecs.None, draggingBurden
	}
	if sv.hold.Style == carried {
		sv.control().Burden = max(sv.control().Burden, sv.obstruction(target.Position.Sub(ecs.Transforms.Get(sv.world, id).Apply(grip.Position))))
	}
}

// obstruction returns the share of the player's speed that is lost by pushing a load against something, given how
// far it trails its target. The player does not collide with the load, and would otherwise walk on through it.
func (sv *servo) obstruction(trail geom.Vec3) float64 {
	const slight, stopped = 0.15, 0.32 // metres
	way := geom.V2(sv.world.Input.Right, sv.world.Input.Forward).Rotate(sv.view().Heading).Normalize()
	if behind := trail.XY().Dot(way); behind > slight {
		return geom.Smoothstep(slight, stopped, behind)
	}
	return 0
}

func centreOfMass(shape *asset.Shape) geom.Vec3 {
	var moment geom.Vec3
	volume := 0.0
	for _, collider := range shape.Boxes {
		share := collider.Box.Half.X * collider.Box.Half.Y * collider.Box.Half.Z
		moment, volume = moment.AddScaled(collider.Box.Centre, share), volume+share
	}
	return moment.Scale(1 / max(volume, math.SmallestNonzeroFloat32))
}

func (sv *servo) driveHand(target geom.Transform) {
	hand := ecs.Hands.Get(sv.world, ecs.PlayerID)
	if hand == nil {
		// It starts inside the body, on the player's side of any wall.
		start := sv.component().Palm
		chest := sv.head.eye.Sub(geom.V3(0, 0, 0.3))
		if hit, found := sv.physics.SweepSphere(chest, start.Position, handHalf.Y, ecs.Ignoring(ecs.PlayerID)); found {
			start.Position = chest.Add(start.Position.Sub(chest).Limit(hit.Distance))
		}
		hand = ecs.Hands.Set(sv.world, ecs.PlayerID, ecs.Hand{
			Mass: handMass, Pose: start.Mul(palmInHand.Inverse()), Velocity: sv.head.eyeStep.Scale(ecs.TickRate),
			Drive: ecs.Drive{Grip: palmInHand, Target: target, Frequency: maxHertz, DampingRatio: 1, MaxForce: pushStrength, MaxTorque: maxTorque / 10},
		})
	}
	hand.Half = handHalf
	if sv.fingers.pointing() {
		hand.Half = fingerHalf
	}
	retarget(&hand.Drive, target)
	const slack = 0.3 // metres; a hand caught this far behind is pulled free
	if hand.Pose.Position.Dist(sv.head.shoulder(sv.head.nextEye())) > sv.body.reach()+slack {
		ecs.Hands.Remove(sv.world, ecs.PlayerID)
	}
}

// absorbShots takes each shot of the held gun into the arm, and lets the arm recover.
func (sv *servo) absorbShots() {
	const (
		armMass  = 1.5 // kilograms of the arm that recoil with the gun
		lever    = 7.0 // radians that a pistol's muzzle rises for each metre of recoil
		fastest  = 3.0 // metres a second
		recovery = 15  // radians a second
		jolt     = 0.2 // the share that goes straight into the gun, ahead of the arm
	)
	for _, shot := range ecs.Shots.Read(sv.world) {
		gun := ecs.Guns.Get(sv.world, shot.Gun)
		if shot.Dry || shot.Gun != sv.component().Held || gun == nil {
			continue
		}
		mass := sv.solverMass(shot.Gun)
		speed := min(fastest, gun.Recoil/(mass+armMass))
		length := max(0.25, sv.size(shot.Gun).Y)
		sv.recoilSpeed = sv.recoilSpeed.AddScaled(geom.V3(lever*math.Sqrt(0.25/length), 1.1, 0.6*(sv.world.Rand.Float64()-0.5)), speed)
		sv.physics.Impulse(shot.Gun, shot.Muzzle, shot.Direction.Scale(-jolt*speed*mass))
	}
	sv.recoil = dampedSpring(sv.recoil, &sv.recoilSpeed, geom.Vec3{}, recovery)
}
