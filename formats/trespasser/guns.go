package trespasser

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// pushUnit and recoilUnit turn the game's Push and RecoilForce into mean impulses, in newton seconds.
const pushUnit, recoilUnit = 0.075, 0.1

// importHandling adds to prefabs how they are held, fired and swung.
func (im *importer) importHandling() {
	for _, t := range im.things {
		if t.prefab == nil {
			continue
		}
		damage := nonNegative(t.props, "Damage", 1)
		if t.is("CGun") {
			damage = 1 // its Damage is the bullet's
			if ecs.Guns.In(t.prefab) == nil {
				t.add(ecs.Guns.With(*im.gun(t)))
			}
			if !t.moves() {
				im.warnf("the gun %q is not Moveable, so it cannot be picked up", t.master.name)
			}
		}
		if scale := nonNegative(t.props, "DamageMultiplier", damage); scale != 1 {
			t.add(ecs.Weapons.With(ecs.Weapon{DamageScale: scale}))
		}
	}
	for magnet, held := range im.handMagnets("HandPickup") {
		held.add(ecs.Grips.With(asset.Grip{Palm: onThing(held, magnet), Shape: shapeName(magnetProps(magnet.props).Int("Substitute", 0))}))
	}
	for magnet, held := range im.handMagnets("ShoulderHold") {
		if grip := ecs.Grips.In(held.prefab); grip != nil {
			// The game brings this point to the shoulder. Only its turn is kept, and the thing is held to one side.
			turn := onThing(held, magnet).Rotation
			hold := geom.Pose(grip.Palm.Position.AddScaled(turn.Rotate(geom.V3(0.22, 0.52, -0.2)), -1/held.placed.Scale), turn)
			grip.Hold = &hold
		}
	}
	for t := range im.ofClass("CGun") {
		if grip, model := ecs.Grips.In(t.prefab), ecs.ModelOf(t.prefab); grip != nil && model != nil && len(model.Details) > 0 {
			grip.Hold = sights(model.Bounds(), grip.Palm.Position, ecs.Guns.In(t.prefab).Muzzle, t.master.placed.Scale)
		}
	}
}

// sights returns the place from which an eye looks along the top of a gun. The game marks none, as its
// player lines guns up by hand. A long gun is held nearer, with its stock by the cheek.
func sights(bounds geom.Bounds, palm, muzzle geom.Vec3, scale float64) *geom.Transform {
	const clearance, knuckles, nearest, farthest = 0.006, 0.075, 0.48, 0.62 // metres
	extension := geom.Lerp(farthest, nearest, geom.Smoothstep(0.4, 1, bounds.Size().Y*scale))
	height := max(bounds.Max.Z+clearance/scale, palm.Z+knuckles/scale)
	eye := geom.At(geom.V3(muzzle.X, palm.Y-extension/scale, height))
	return &eye
}

// handMagnets yields each magnet that has a flag, with the object that it is on.
func (im *importer) handMagnets(flag string) iter.Seq2[*placed, *placed] {
	return func(yield func(magnet, held *placed) bool) {
		for magnet := range im.ofClass("CMagnet", "MasterMagnet") {
			if !magnetProps(magnet.props).Bool(flag, false) {
				continue
			}
			held := im.referent(magnet, "SlaveObject")
			if held == nil {
				held = im.referent(magnet, "MasterObject")
			}
			if held != nil && held.prefab != nil && !yield(magnet, held) {
				return
			}
		}
	}
}

// onThing returns where a magnet lies in the mesh space of the thing that it was placed on.
func onThing(t, magnet *placed) geom.Transform {
	return geom.Pose(t.placed.Unapply(magnet.placed.Position), t.placed.Rotation.Inverse().Mul(magnet.placed.Rotation))
}

// shapeName returns the name of the hand shape that the game knows by a number.
func shapeName(substitute int) string {
	const buttonFinger, natural, rock = 7, 8, 9
	switch substitute {
	case buttonFinger:
		return asset.ShapePointing
	case natural:
		return asset.ShapeRelaxed
	case rock:
		return asset.ShapeGrasping
	default:
		return "substitute-" + strconv.Itoa(substitute)
	}
}

func (im *importer) gun(t *placed) *asset.Gun {
	const slowestRate, longestFlash = 0.01, 1.0
	p := t.props
	capacity := geom.Clamp(p.Int("MaxAmmo", 100), 0, maxProperty)
	gun := &asset.Gun{
		Rounds: geom.Clamp(p.Int("Ammo", 100), 0, capacity), Capacity: capacity,
		Rate: max(slowestRate, nonNegative(p, "ROF", 1)), Automatic: p.Bool("AutoFire", false),
		Damage: nonNegative(p, "Damage", 25), Sedation: nonNegative(p, "TranqDamage", 0),
		Range: nonNegative(p, "Range", 50), Loudness: nonNegative(p, "WakeUp", 100),
		Push: pushUnit * nonNegative(p, "Push", 100), Recoil: recoilUnit * nonNegative(p, "RecoilForce", 0),
		Estimated: p.Bool("AltAmmoCount", false), FlashSeconds: min(longestFlash, nonNegative(p, "MFlashDuration", 0)),
		Sample: p.Text("Sample", ""), EndSample: p.Text("RingSample", ""), EmptySample: p.Text("EmptyClipSample", ""),
	}
	if barrel := im.referent(t, "Barrel"); barrel != nil {
		gun.Muzzle = t.local(barrel).Position
	}
	if origin := im.referent(t, "MFlashOrg"); origin != nil {
		gun.FlashPosition = new(t.local(origin).Position)
	}
	for i := 0; ; i++ {
		flash := im.referent(t, fmt.Sprint("MFlashObject", i))
		if flash == nil {
			return gun
		}
		if model := im.model(flash.meshOwner); model != nil && len(model.Details) > 0 {
			gun.Flashes, gun.FlashScale = append(gun.Flashes, asset.Flash{Model: model}), flash.placed.Scale/t.master.placed.Scale
			for _, part := range model.Details[0].Mesh.Parts {
				part.Surface.Unlit = true
			}
		}
	}
}
