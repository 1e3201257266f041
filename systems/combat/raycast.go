package combat

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Range returns how far a gun's shot would go from a point in a direction, up to some metres.
func (c *Combat) Range(gun ecs.ID, from, direction geom.Vec3, reach float64) float64 {
	hit, _ := c.raycast(ecs.Shot{Gun: gun}, from, direction, reach)
	return hit.Distance
}

// raycast returns the first surface or posed hit box along a ray or, if there is none, where the ray ends.
func (c *Combat) raycast(shot ecs.Shot, from, direction geom.Vec3, reach float64) (ecs.Hit, bool) {
	end := from.AddScaled(direction, reach)
	hit, found := c.physics.Ray(from, end, ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{shot.Gun}, Through: asset.PassesBullets})
	if !found {
		hit = ecs.Hit{Point: end, Distance: reach}
	}
	if ecs.Ragdolls.Has(c.world, hit.ID) {
		hit.Part, hit.Layer, hit.Material = int(c.partAt(hit.ID, hit.Point)), ecs.WalkerLayer, flesh
	}
	for id, boxes := range ecs.HitBoxes.All(c.world) {
		if ecs.Ragdolls.Has(c.world, id) {
			continue // its bones fit it better
		}
		for part, box := range boxes {
			if distance, met := rayBox(from, direction, box.Box); met && distance < hit.Distance {
				hit, found = fleshHit(id, part, from, direction, distance), true
			}
		}
		if distance, met := c.rayLegs(id, from, direction, hit.Distance); met {
			hit, found = fleshHit(id, int(asset.Body), from, direction, distance), true
		}
	}
	for id, boxes := range ecs.WingBoxes.All(c.world) {
		for _, box := range *boxes {
			if distance, met := rayBox(from, direction, box); met && distance < hit.Distance && !ecs.Ragdolls.Has(c.world, id) {
				hit, found = fleshHit(id, int(asset.Body), from, direction, distance), true
			}
		}
	}
	return hit, found
}

// fleshHit is where a ray goes into a part of a creature.
func fleshHit(id ecs.ID, part int, from, direction geom.Vec3, distance float64) ecs.Hit {
	return ecs.Hit{
		ID: id, Part: part, Layer: ecs.WalkerLayer, Material: flesh,
		Point: from.AddScaled(direction, distance), Normal: direction.Neg(), Distance: distance,
	}
}

// rayBox returns how far a ray goes before it is inside a box.
func rayBox(from, direction geom.Vec3, box geom.Box) (distance float64, met bool) {
	enter, leave, met := box.Cross(from, direction)
	return max(0, enter), met && leave > 0
}

// legGirths are the half widths of a thigh, a shin and a cannon, as shares of a hind leg's length. Four legs are stouter by quadrupedGirth.
var legGirths = [...]float64{0.1, 0.06, 0.04}

const quadrupedGirth = 1.5

// rayLegs returns how far a ray goes before it is in one of a creature's legs, if that is under some metres.
// The legs have no hit boxes, as that would cost every tick what is needed only by a shot.
func (c *Combat) rayLegs(id ecs.ID, from, direction geom.Vec3, within float64) (distance float64, met bool) {
	const reach = 3 // leg lengths from the pelvis, beyond a quadruped's shoulders
	build, pose := ecs.Builds.Get(c.world, id), ecs.Poses.Get(c.world, id)
	if build == nil || build.Rig == nil || pose == nil || len(pose.Joints) != len(build.Rig.Model.Joints) {
		return 0, false
	}
	at, rig := ecs.Transforms.Get(c.world, id), build.Rig
	length := rig.LegLength * at.Scale
	if at.Position.Sub(from).Cross(direction).Len() > reach*length {
		return 0, false
	}
	if len(rig.Legs) > 2 {
		length *= quadrupedGirth
	}
	for _, leg := range rig.Legs {
		top := at.Apply(pose.Joints[leg.Hip].Position)
		for i, joint := range [...]int{leg.Knee, leg.Ankle, leg.Foot} {
			if joint == asset.NoJoint {
				continue
			}
			end, girth := at.Apply(pose.Joints[joint].Position), legGirths[i]*length
			bone := geom.Box{Centre: top.Lerp(end, 0.5), Rotation: geom.Between(geom.Vec3{Y: 1}, end.Sub(top)), Half: geom.V3(girth, top.Dist(end)/2, girth)}
			if far, ok := rayBox(from, direction, bone); ok && far < within {
				within, met = far, true
			}
			top = end
		}
	}
	return within, met
}
