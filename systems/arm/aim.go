package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// runningSpeed, in metres a second, is where she takes a gun from her eye to see where she is going.
	runningSpeed = 2.5
	// sightSeconds is how long a shot keeps the sights up while she runs.
	sightSeconds = 2.0
	// convergence is the distance, in metres, at which a lowered gun points at the middle of the view.
	convergence = 12.0
)

// lowered is how far a gun moves from the sights when she runs, in the view's space.
var lowered = geom.V3(0.14, 0.03, -0.085)

// aimingGoal returns the place of the palm, in the view's space, that lines up the sights of the held thing.
func (a *Arm) aimingGoal(input ecs.Input) geom.Transform {
	const raiseSeconds, lowerSeconds = 0.12, 0.5
	arm := a.public()
	if arm.Trigger {
		a.SightedUntil = a.world.Time() + sightSeconds
	}
	if arm.Classic || input.Held.Has(ecs.Reach) || a.world.Time() < a.SightedUntil || a.speed() < runningSpeed {
		a.Sighted = min(1, a.Sighted+ecs.TickSeconds/raiseSeconds)
	} else {
		a.Sighted = max(0, a.Sighted-ecs.TickSeconds/lowerSeconds)
	}
	palm, down := a.sightedPalm(arm.Held), geom.Smoothstep(1, 0, a.Sighted)
	bob := geom.V3(0.012*math.Sin(2*math.Pi*a.Walked), 0, 0.008*math.Cos(4*math.Pi*a.Walked)).Scale(a.pace())
	shift := lowered.Add(bob).Scale(down)
	palm.Position = palm.Position.Add(shift)
	palm.Rotation = geom.Between(geom.V3(0, 1, 0), geom.V3(0, convergence, 0).Sub(shift)).Mul(palm.Rotation)
	if arm.Classic {
		return palm
	}
	return a.tucked(palm)
}

// sightedPalm returns where the palm is, in the view's space, with the thing's hold point at the eye.
func (a *Arm) sightedPalm(id ecs.ID) geom.Transform {
	prefab, scale := a.world.Prefab(id), ecs.Transforms.Get(a.world, id).Scale
	const defaultExtension, defaultSights = 0.4, 0.025 // metres behind the palm, and above the muzzle
	var hold geom.Transform
	switch {
	case prefab.Grip != nil && prefab.Grip.Hold != nil:
		hold = *prefab.Grip.Hold
	case prefab.Gun != nil:
		hold = geom.At(geom.V3(prefab.Gun.Muzzle.X, a.Hold.Palm.Position.Y-defaultExtension/scale, prefab.Gun.Muzzle.Z+defaultSights/scale))
	default:
		return ready
	}
	back := hold.Rotation.Inverse()
	return geom.Pose(back.Rotate(a.Hold.Palm.Position.Sub(hold.Position)).Scale(scale), back.Mul(a.Hold.Palm.Rotation))
}

// tucked draws a gun back and raises its muzzle when a wall is nearer than its length.
func (a *Arm) tucked(palm geom.Transform) geom.Transform {
	const girth, nearest, margin = 0.05, 0.16, 0.08 // metres
	held, view := a.public().Held, a.view()
	ahead := max(margin, (a.bounds(held).Max.Y-a.Hold.Palm.Position.Y)*ecs.Transforms.Get(a.world, held).Scale)
	from := view.Eye.Add(view.Rotation().Rotate(geom.V3(palm.Position.X, 0, palm.Position.Z/2)))
	length := palm.Position.Y + ahead + margin
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{held}}
	hit, found := a.physics.SweepSphere(from, from.AddScaled(view.Rotation().Forward(), length), girth, filter)
	if !found {
		return palm
	}
	room := hit.Distance - margin
	palm.Position.Y = geom.Clamp(room-ahead, min(nearest, palm.Position.Y), palm.Position.Y)
	lift := math.Acos(geom.Clamp((room-palm.Position.Y)/ahead, 0.1, 1))
	palm.Position = palm.Position.AddScaled(geom.V3(0.08, 0, -0.1), lift)
	palm.Rotation = geom.Orient(0, lift, 0).Mul(palm.Rotation)
	return palm
}

// recoil takes each shot of the held gun into the arm, and lets the arm recover.
func (a *Arm) recoil() {
	const (
		armMass  = 1.5 // kilograms of her that recoil with the gun
		lever    = 7.0 // radians that a pistol's muzzle rises for each metre of recoil
		fastest  = 3.0 // metres a second
		recovery = 15  // radians a second
		jolt     = 0.2 // the share that goes straight into the gun, ahead of the arm
	)
	for _, shot := range ecs.Shots.Read(a.world) {
		if shot.Dry || shot.Gun != a.public().Held || shot.Gun == ecs.None || a.world.Prefab(shot.Gun).Gun == nil {
			continue
		}
		mass := a.heft(shot.Gun)
		speed := min(fastest, a.world.Prefab(shot.Gun).Gun.Recoil/(mass+armMass))
		length := max(0.25, a.size(shot.Gun).Y)
		a.KickSpeed = a.KickSpeed.AddScaled(geom.V3(lever*math.Sqrt(0.25/length), 1.1, 0.6*(a.world.Rand.Float64()-0.5)), speed)
		a.physics.Impulse(shot.Gun, shot.Muzzle, shot.Direction.Scale(-jolt*speed*mass))
	}
	a.Kick = spring(a.Kick, &a.KickSpeed, geom.Vec3{}, recovery)
}
