package arm

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// The keys of the body and its shadow in a scene.
const bodyKey, shadowKey = 1<<32 + 0x10, 1<<32 + 0x11

// avatar poses and draws the player's body round the hand.
type avatar struct {
	*owner
	head   *head
	holder *holder
	servo  *servo
	// shadowRig is the whole figure, which only casts the shadow.
	shadowRig *rig
}

// torso returns where the body is drawn: under the eye, and bent at the hips as the player leans or crouches.
func (av *avatar) torso() geom.Transform {
	const bendPerMetre, maxBend = 0.85, 1.0 // radians
	view := av.view()
	bend := min(maxBend, bendPerMetre*av.head.lean.Len()+0.45*av.control().Crouch)
	// The eye nods about the neck, which the body does not follow.
	fromNeck := geom.V3(0, 0.03, 0.04)
	eye := view.Eye.Sub(view.Rotation().Rotate(fromNeck)).Add(geom.Yaw(view.Heading).Rotate(fromNeck))
	turn := geom.Orient(view.Heading, -bend, 0)
	// The body bends about the shoulders, so that they stay where the hand's goals assume.
	pivot := geom.V3(0, av.body.shoulder.Y, av.body.shoulder.Z)
	return geom.Pose(av.headingFrame(eye).Apply(pivot.Sub(av.body.eye)).Sub(turn.Rotate(pivot)), turn)
}

func (av *avatar) stance(torso geom.Transform) stance {
	const footSpread, stepReach, stepLift = 0.1, 0.36, 0.16 // metres
	const armSwing, armRest = 0.3, 0.12                     // radians
	within, heading := torso.Inverse(), geom.Yaw(av.view().Heading)
	sin, cos := math.Sincos(2 * math.Pi * av.gaitPhase)
	s := stance{palm: within.Mul(av.component().Palm), fingers: av.servo.fingers, leftSwing: armSwing*av.pace()*(sin-0.6) - armRest}
	if held := av.component().Held; av.world.Exists(held) {
		s.palm = within.Mul(av.holder.seenOn(held))
	}
	ground := torso.Position
	if walker := ecs.Walkers.Get(av.world, ecs.PlayerID); walker != nil {
		ground.Z = walker.Feet
	}
	for i, side := range []float64{1, -1} {
		step := av.groundVelocity().Normalize().Scale(side * stepReach * sin).At(stepLift * max(0, side*cos)).Scale(av.pace())
		s.feet[i] = within.Mul(geom.Pose(ground.Add(step).Add(heading.Rotate(geom.V3(side*footSpread, 0, 0))), heading))
	}
	return s
}

// show adds the player's body and its shadow to a scene.
func (av *avatar) show(scene *render.Scene) {
	if av.component() == nil || av.control().Limp {
		return // a limp player lies with the eye on the ground, where none of the body is in view
	}
	torso := av.torso()
	s := av.stance(torso)
	if av.body.model != nil {
		scene.Things = append(scene.Things, render.Thing{
			Key: bodyKey, Model: av.shapedModel(), Drawing: asset.Drawing{NoShadow: av.shadowRig.model != nil},
			Transform: torso, Pose: av.body.fit(s), Frame: av.tattooFrame(), FollowsView: true,
		})
	}
	if av.shadowRig.model != nil {
		scene.Things = append(scene.Things, render.Thing{
			Key: shadowKey, Model: av.shadowRig.model, Transform: torso, Pose: av.shadowRig.fit(s), ShadowOnly: true,
		})
	}
}

// shapedModel returns the body with the hand shape that suits what the hand is doing, if it has one.
func (av *avatar) shapedModel() *asset.Model {
	names := []string{asset.ShapeRelaxed}
	held := av.component().Held
	switch grip := ecs.Grips.Get(av.world, held); {
	case grip != nil:
		names = []string{grip.Shape, asset.ShapeGrasping}
	case held != ecs.None && av.holder.hold.Style == palmed:
		names = []string{asset.ShapeGrasping}
	case held == ecs.None && av.component().Shape != "":
		names = []string{av.component().Shape, asset.ShapeRelaxed}
	case av.servo.fingers.pointing():
		names = []string{asset.ShapePointing}
	}
	shapes := av.world.Level.Start.Avatar.Body.Shapes
	for _, name := range names {
		if i := slices.IndexFunc(shapes, func(s asset.HandShape) bool { return s.Name == name }); i >= 0 {
			return shapes[i].Model
		}
	}
	return av.body.model
}

// tattooFrame returns which picture of the heart shows the player's health. The last is only for the dead.
func (av *avatar) tattooFrame() int {
	health := ecs.Healths.Get(av.world, ecs.PlayerID)
	if health == nil || len(av.body.model.Details) == 0 {
		return 0
	}
	for _, part := range av.body.model.Details[0].Mesh.Parts {
		if frames := len(part.Surface.Frames); frames > 0 {
			const rounding = 1e-9
			return int(float64(frames-1)*(1-health.Fraction()) + rounding)
		}
	}
	return 0
}
