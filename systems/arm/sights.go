package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// sightSeconds is how long a gun stays ready after a shot, however far down the player looks.
	sightSeconds = 2.0
	// A lowered gun points at what is in the middle of the view, as if that were from nearestMark to farthestMark metres away.
	nearestMark, farthestMark = 2.0, 200.0
	// cant is how far a lowered gun leans inwards, in radians.
	cant = -0.14
)

// lowered is how far a gun is carried from its sights, in the view's space, so that it hides nothing near the middle.
var lowered = geom.V3(0.175, 0.02, -0.095)

// sights lines up a gun with the view.
type sights struct {
	*owner
	hold        *hold
	rangeFinder RangeFinder
	// sighted is how far the gun is from its carry to its sights, from 0 to 1,
	// and sightedUntil the time until which a shot keeps the gun ready.
	sighted, sightedUntil float64
}

// aimingGoal returns the place of the palm, in the view's space, that points the held thing at the middle of the view.
// A gun comes up to the eye only while the player aims.
func (si *sights) aimingGoal(input ecs.Input) geom.Transform {
	const raiseSeconds, lowerSeconds = 0.12, 0.3
	arm := si.component()
	if arm.Trigger {
		si.sightedUntil = si.world.Time() + sightSeconds
	}
	if arm.Classic || input.Held.Has(ecs.Reach) || !ecs.Guns.Has(si.world, arm.Held) {
		si.sighted = min(1, si.sighted+ecs.TickSeconds/raiseSeconds)
	} else {
		si.sighted = max(0, si.sighted-ecs.TickSeconds/lowerSeconds)
	}
	palm, down := si.sightedPalm(arm.Held), geom.Smoothstep(1, 0, si.sighted)
	bob := geom.V3(0.012*math.Sin(2*math.Pi*si.gaitPhase), 0, 0.008*math.Cos(4*math.Pi*si.gaitPhase)).Scale(si.pace())
	shift := lowered.Add(bob).Scale(down)
	palm.Position = palm.Position.Add(shift)
	if down > 0 {
		way := geom.V3(0, si.markDistance()-palm.Position.Y, 0).Sub(shift)
		palm.Rotation = geom.Between(geom.V3(0, 1, 0), way).Mul(geom.Orient(0, 0, cant*down)).Mul(palm.Rotation)
	}
	if arm.Classic {
		return palm
	}
	return si.tucked(palm)
}

// markDistance returns how far it is to what a shot from the eye would hit.
func (si *sights) markDistance() float64 {
	if si.rangeFinder == nil {
		return farthestMark
	}
	view := si.view()
	return max(nearestMark, si.rangeFinder(si.component().Held, view.Eye, view.Rotation().Forward(), farthestMark))
}

// RangeFinder returns how far a gun's shot would go from a point in a direction, up to some metres.
type RangeFinder func(gun ecs.ID, from, direction geom.Vec3, reach float64) float64

// AimWith lets a lowered gun point at what is in the middle of the view.
func (a *Arm) AimWith(finder RangeFinder) { a.sights.rangeFinder = finder }

// sightedPalm returns where the palm is, in the view's space, with the thing's hold point at the eye.
func (si *sights) sightedPalm(id ecs.ID) geom.Transform {
	grip, gun, scale := ecs.Grips.Get(si.world, id), ecs.Guns.Get(si.world, id), ecs.Transforms.Get(si.world, id).Scale
	const defaultExtension, defaultSights = 0.4, 0.025 // metres behind the palm, and above the muzzle
	var hold geom.Transform
	switch {
	case grip != nil && grip.Hold != nil:
		hold = *grip.Hold
	case gun != nil:
		hold = geom.At(geom.V3(gun.Muzzle.X, si.hold.Palm.Position.Y-defaultExtension/scale, gun.Muzzle.Z+defaultSights/scale))
	default:
		return ready
	}
	back := hold.Rotation.Inverse()
	return geom.Pose(back.Rotate(si.hold.Palm.Position.Sub(hold.Position)).Scale(scale), back.Mul(si.hold.Palm.Rotation))
}

// tucked draws a gun back and raises its muzzle when a wall is nearer than its length.
func (si *sights) tucked(palm geom.Transform) geom.Transform {
	const girth, nearest, margin = 0.05, 0.16, 0.08 // metres
	held, view := si.component().Held, si.view()
	ahead := max(margin, (si.bounds(held).Max.Y-si.hold.Palm.Position.Y)*ecs.Transforms.Get(si.world, held).Scale)
	from := view.Eye.Add(view.Rotation().Rotate(geom.V3(palm.Position.X, 0, palm.Position.Z/2)))
	length := palm.Position.Y + ahead + margin
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{held}}
	hit, found := si.physics.SweepSphere(from, from.AddScaled(view.Rotation().Forward(), length), girth, filter)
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
