package arm

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// The keys of the body and the figure in a scene.
	bodyKey, figureKey = 1<<32 + 0x10, 1<<32 + 0x11
	// strideLength is the ground that two steps cover at a run, in metres, and fullPace that run's speed.
	strideLength, fullPace = 2.3, 3.7
)

// speed returns her speed over whatever she stands on.
func (a *Arm) speed() float64 { return a.travel().Len() }

func (a *Arm) travel() geom.Vec2 {
	if walker := ecs.Walkers.Get(a.world, ecs.PlayerID); walker != nil {
		return walker.Velocity.Sub(walker.Carried).XY()
	}
	return geom.Vec2{}
}

// pace returns how fully her limbs swing, from 0 to 1.
func (a *Arm) pace() float64 { return math.Sqrt(min(1, a.speed()/fullPace)) }

func (a *Arm) stepLegs() {
	a.Walked = math.Mod(a.Walked+a.pace()*fullPace/strideLength*ecs.TickSeconds, 1)
}

// torso returns where the body is drawn: under the eye, and bent at the hips as she leans or crouches.
func (a *Arm) torso() geom.Transform {
	const bendPerMetre, maxBend = 0.85, 1.0 // radians
	view := a.view()
	bend := min(maxBend, bendPerMetre*a.Lean.Len()+0.45*a.control().Crouch)
	// The eye nods about the neck, which the body does not follow.
	fromNeck := geom.V3(0, 0.03, 0.04)
	eye := view.Eye.Sub(view.Rotation().Rotate(fromNeck)).Add(geom.Yaw(view.Heading).Rotate(fromNeck))
	turn := geom.Orient(view.Heading, -bend, 0)
	// She bends about her shoulders, which so stay where the hand's goals take them to be.
	pivot := geom.V3(0, a.body.shoulder.Y, a.body.shoulder.Z)
	return geom.Pose(a.headingFrame(eye).Apply(pivot.Sub(a.body.eye)).Sub(turn.Rotate(pivot)), turn)
}

func (a *Arm) stance(torso geom.Transform) stance {
	const footSpread, stepReach, stepLift = 0.1, 0.36, 0.16 // metres
	const armSwing, armRest = 0.3, 0.12                     // radians
	within, heading := torso.Inverse(), geom.Yaw(a.view().Heading)
	sin, cos := math.Sincos(2 * math.Pi * a.Walked)
	s := stance{palm: within.Mul(a.public().Palm), fingers: a.Fingers, leftSwing: armSwing*a.pace()*(sin-0.6) - armRest}
	if held := a.public().Held; held != ecs.None {
		s.palm = within.Mul(a.handOn(held))
	}
	ground := torso.Position
	if walker := ecs.Walkers.Get(a.world, ecs.PlayerID); walker != nil {
		ground.Z = walker.Feet
	}
	for i, side := range []float64{1, -1} {
		step := a.travel().Normalize().Scale(side * stepReach * sin).At(stepLift * max(0, side*cos)).Scale(a.pace())
		s.feet[i] = within.Mul(geom.Pose(ground.Add(step).Add(heading.Rotate(geom.V3(side*footSpread, 0, 0))), heading))
	}
	return s
}

// Show adds the player's body and her shadow to a scene.
func (a *Arm) Show(scene *render.Scene) {
	if a.control().Limp {
		return // she lies with her eye on the ground, where none of her is in view
	}
	torso := a.torso()
	s := a.stance(torso)
	if a.body.model != nil {
		scene.Things = append(scene.Things, render.Thing{
			Key: bodyKey, Model: a.shapedModel(), Drawing: asset.Drawing{NoShadow: a.figure.model != nil},
			Transform: torso, Pose: a.body.fit(s), Frame: a.tattooFrame(), FollowsView: true,
		})
	}
	if a.figure.model != nil {
		scene.Things = append(scene.Things, render.Thing{
			Key: figureKey, Model: a.figure.model, Transform: torso, Pose: a.figure.fit(s), ShadowOnly: true,
		})
	}
}

// shapedModel returns the body with the hand shape that suits what the hand is doing, if it has one.
func (a *Arm) shapedModel() *asset.Model {
	names := []string{asset.ShapeRelaxed}
	switch held := a.public().Held; {
	case held != ecs.None && a.world.Prefab(held).Grip != nil:
		names = []string{a.world.Prefab(held).Grip.Shape, asset.ShapeGrasping}
	case held != ecs.None && a.Hold.Style == palmed:
		names = []string{asset.ShapeGrasping}
	case held == ecs.None && a.public().Shape != "":
		names = []string{a.public().Shape, asset.ShapeRelaxed}
	case a.Fingers.pointing():
		names = []string{asset.ShapePointing}
	}
	shapes := a.world.Level.Start.Avatar.Body.Shapes
	for _, name := range names {
		if i := slices.IndexFunc(shapes, func(s asset.HandShape) bool { return s.Name == name }); i >= 0 {
			return shapes[i].Model
		}
	}
	return a.body.model
}

// tattooFrame returns which picture of the heart shows her health. The last is only for the dead.
func (a *Arm) tattooFrame() int {
	health := ecs.Healths.Get(a.world, ecs.PlayerID)
	if health == nil || len(a.body.model.Details) == 0 {
		return 0
	}
	for _, part := range a.body.model.Details[0].Mesh.Parts {
		if frames := len(part.Surface.Frames); frames > 0 {
			const rounding = 1e-9
			return int(float64(frames-1)*(1-health.Fraction()) + rounding)
		}
	}
	return 0
}
