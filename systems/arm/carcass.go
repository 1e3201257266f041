package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// haulForce is the most, in newtons, with which the player pulls a carcass, leaning back. It slides about 200 kg.
const haulForce = 1500.0

// carcass returns the ragdoll of a dead or sedated animal, or nil. The player can take any by one bone, however heavy it is.
func (o *owner) carcass(id ecs.ID) *ecs.Ragdoll {
	doll, health := ecs.Ragdolls.Get(o.world, id), ecs.Healths.Get(o.world, id)
	if doll == nil || len(doll.Bones) == 0 || health == nil || !health.Down() || !ecs.Walkers.Has(o.world, id) {
		return nil
	}
	return doll
}

// frameOf returns the space of the planned or present hold: that of a thing's model, or of one bone.
func (ho *holder) frameOf(id ecs.ID) geom.Transform {
	if doll := ho.carcass(id); doll != nil {
		return doll.Bones[geom.Clamp(ho.hold.Bone, 0, len(doll.Bones)-1)].Pose
	}
	return *ecs.Transforms.Get(ho.world, id)
}

// planCarcassHold lays the palm on the hide, on the bone that is nearest to the line of sight.
func (pk *picker) planCarcassHold(id ecs.ID, doll *ecs.Ragdoll) hold {
	eye, direction := pk.classic.sightLine()
	others := ecs.Filter{Skip: ^ecs.LooseLayer}
	hit, found := pk.physics.Ray(eye, eye.AddScaled(direction, takeRange), others)
	if !found || hit.ID != id {
		hit = ecs.Hit{Point: doll.Bones[0].Pose.Position, Normal: geom.Vec3{Z: 1}}
		least := math.Inf(1)
		pk.solids = pk.physics.OverlapSphere(pk.solids[:0], eye, takeRange, others)
		for _, solid := range pk.solids {
			if miss := solid.Box.Centre.Sub(eye).Cross(direction).Len(); solid.ID == id && miss < least {
				hit.Point, hit.Part, least = solid.Box.Centre, solid.Part, miss
			}
		}
		if hide, met := pk.physics.Ray(eye, hit.Point, others); met && hide.ID == id {
			hit = hide
		}
	}
	h := hold{Style: dragged, Bone: geom.Clamp(hit.Part, 0, len(doll.Bones)-1), Fingers: relaxedFingers.lerp(fist, 0.3)}
	ahead := geom.Facing(pk.view().Heading).At(0)
	palm := geom.Pose(hit.Point, geom.LookAlong(ahead.AddScaled(hit.Normal, -ahead.Dot(hit.Normal)).Add(geom.Vec3{Z: 0.1}), hit.Normal))
	h.Palm, h.Across = doll.Bones[h.Bone].Pose.Inverse().Mul(palm), pk.headingFrame(pk.head.eye).Unapply(hit.Point).XY()
	return h
}

// haulingTarget lifts the held part of a carcass before the player: a light one to dangle in view, a heavy one to the waist.
func (pl *planner) haulingTarget() handTarget {
	light, heavy := geom.V3(0.16, 0.5, -0.15), geom.V3(0.1, 0.62, -0.7) // from the eye
	load := geom.Smoothstep(swingMass, liftMass, ecs.Walkers.Get(pl.world, pl.component().Held).Mass)
	palm := pl.component().Palm
	want := pl.toward(geom.Pose(pl.headingFrame(pl.head.eye.Add(pl.head.eyeStep)).Apply(geom.Yaw(pl.classic.free.Turn).Rotate(light.Lerp(heavy, load))), palm.Rotation))
	want.fingers, want.rate, want.lean = pl.holder.hold.Fingers, slowRate, pl.head.leanTo(palm.Position)
	return want
}

// driveCarcass pulls the held bone, and slows the player to the pace at which the body follows.
func (sv *servo) driveCarcass(id ecs.ID, doll *ecs.Ragdoll, target geom.Transform) {
	const (
		gentlest = 4    // times its weight, at most
		fullLoad = 0.65 // share of the player's speed
	)
	mass, bone := ecs.Walkers.Get(sv.world, id).Mass, geom.Clamp(sv.hold.Bone, 0, len(doll.Bones)-1)
	drive := ecs.Drives.Get(sv.world, id)
	if drive == nil {
		drive = ecs.Drives.Set(sv.world, id, ecs.Drive{Target: target})
	}
	retarget(drive, target)
	drive.Bone, drive.Grip, drive.Frequency, drive.DampingRatio = bone, sv.hold.Palm, maxHertz, 1
	drive.MaxForce, drive.MaxTorque, drive.Holder = min(haulForce, gentlest*mass*ecs.Gravity), 0, ecs.None
	if mass <= liftMass {
		drive.Holder = ecs.PlayerID
	}
	trail := target.Position.Sub(doll.Bones[bone].Pose.Apply(sv.hold.Palm.Position))
	sv.control().Burden = max(fullLoad*geom.Smoothstep(swingMass, dragMass, mass), sv.obstruction(trail))
}
