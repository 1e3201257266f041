package rig

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// poseCheck poses a rigged model, to see whether its skin does what its roles promise.
type poseCheck struct {
	*figure
	mesh  *asset.Mesh
	build *asset.Build
	rig   *asset.Rig
}

func newPoseCheck(fitted *asset.Model, build *asset.Build) poseCheck {
	return poseCheck{newFigure(fitted.Joints, skinOf(fitted), geom.Identity()), fitted.Details[0].Mesh, build, build.Rig}
}

// footing returns an error unless the animal stands on its feet: each foot joint is near the ground, and the skin of
// its limbs that is on the ground leaves it when the legs are lifted. Legs that the species lists are taken on trust.
func (p poseCheck) footing() error {
	const (
		maxInstep = 0.3  // height of a foot joint, as a share of its hip's
		grounded  = 0.06 // height of the skin that is on the ground, likewise
		maxStuck  = 0.25 // share of that skin
		remedy    = "(list the legs in the species file)"
	)
	if len(p.rig.Legs) == 0 || len(p.build.Overrides.Legs) > 0 {
		return nil
	}
	var knees []int
	for _, leg := range p.rig.Legs {
		if p.at[leg.Foot].Z-leg.Sole.Z > maxInstep*(p.at[leg.Hip].Z-leg.Sole.Z) {
			return fmt.Errorf("it would walk on its shins: the leg from joint %s ends at %s, far above the ground %s",
				label(p.joints, leg.Hip), label(p.joints, leg.Foot), remedy)
		}
		knees = append(knees, leg.Knee)
	}
	// A tail, a chin, a belly or a wing may rest on the ground, and so may hands if it is told to walk on two legs.
	resting := slices.Concat(p.rig.Tail[min(2, len(p.rig.Tail)):], []int{p.rig.Head}, slices.Concat(p.rig.Wings...))
	if p.build.Overrides.LegCount == 2 || p.build.Moves == asset.Flies {
		resting = append(resting, slices.Concat(p.rig.Arms...)...)
	}
	rests, lifted, pose := p.marked(resting), p.marked(knees), make([]geom.Transform, len(p.joints))
	for j, joint := range p.joints {
		pose[j] = joint.Bind
		if lifted[j] {
			pose[j].Position.Z += p.rig.HipHeight
		}
	}
	area, stuck, culprit := 0.0, 0.0, none
	for i, patch := range p.patches {
		if patch.at.Z > (grounded-1)*p.rig.HipHeight || rests[patch.joint] || p.own[patch.joint].side() == 0 {
			continue
		}
		area += patch.area
		if p.mesh.Bindings[i].Skin(patch.at, p.joints, pose).Z < patch.at.Z+p.rig.HipHeight/2 {
			stuck, culprit = stuck+patch.area, patch.joint
		}
	}
	if stuck > maxStuck*area {
		return fmt.Errorf("it would drag a foot: joint %s is on the ground, and on no leg %s", label(p.joints, culprit), remedy)
	}
	return nil
}

// torn returns the share of the skin that is stretched out of shape in a stride, with the neck and tail bent.
func (p poseCheck) torn() float64 {
	const (
		bend, swing = 0.8, 0.5 // radians, of a whole neck or tail and of a hip or knee
		maxStretch  = 1.5
		slack       = 0.08 // hip heights
	)
	turns := slices.Repeat([]geom.Quat{geom.IdentityQuat()}, len(p.joints))
	for _, chain := range [][]int{p.rig.Neck, p.rig.Spine, p.rig.Tail} {
		for _, j := range chain {
			turns[j] = geom.Yaw(bend / float64(max(3, len(chain))))
		}
	}
	for _, leg := range p.rig.Legs {
		turns[leg.Hip], turns[leg.Knee] = geom.AxisAngle(geom.Vec3{X: 1}, swing), geom.AxisAngle(geom.Vec3{X: 1}, -swing)
	}
	for _, j := range p.rig.Order[1:] {
		turns[j] = turns[p.parents[j]].Mul(turns[j])
	}
	pose := p.posed(p.rig.Order, p.parents, turns)
	at := make([]geom.Vec3, len(p.patches))
	for i, patch := range p.patches {
		at[i] = skinned(patch.at, p.mesh.Bindings[i], pose)
	}
	torn := 0.0
	for _, part := range p.mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := p.patches[t[0]].at, p.patches[t[1]].at, p.patches[t[2]].at
			before, after := a.Dist(b)+b.Dist(c)+c.Dist(a), at[t[0]].Dist(at[t[1]])+at[t[1]].Dist(at[t[2]])+at[t[2]].Dist(at[t[0]])
			if after > maxStretch*before+slack*p.rig.HipHeight {
				torn += b.Sub(a).Cross(c.Sub(a)).Len() / 2
			}
		}
	}
	return torn / p.whole.area
}
