package combat

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
