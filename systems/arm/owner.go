package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// owner is what every part of the arm shares: the player, and the world and things around the player.
type owner struct {
	world   *ecs.World
	physics Physics
	// body is the rig that is seen in first person.
	body *rig
	// gaitPhase is the phase of the legs, in strides.
	gaitPhase float64
}

// strideLength is the ground that two steps cover at a run, in metres, and fullPace that run's speed.
const strideLength, fullPace = 2.3, 3.7

func (o *owner) component() *ecs.Arm { return ecs.Arms.Get(o.world, ecs.PlayerID) }

func (o *owner) view() ecs.View {
	if view := ecs.Views.Get(o.world, ecs.PlayerID); view != nil {
		return *view
	}
	at := ecs.Transforms.Get(o.world, ecs.PlayerID)
	return ecs.View{Eye: at.Apply(o.body.eye), Heading: at.Rotation.Heading()}
}

func (o *owner) control() *ecs.Control {
	if control := ecs.Controls.Get(o.world, ecs.PlayerID); control != nil {
		return control
	}
	return &ecs.Control{}
}

// headingFrame is the space of goals: at an eye, level, and facing the way that the player looks.
func (o *owner) headingFrame(eye geom.Vec3) geom.Transform {
	return geom.Pose(eye, geom.Yaw(o.view().Heading))
}

func (o *owner) report(action ecs.HandAction, thing ecs.ID) {
	ecs.HandEvents.Send(o.world, ecs.HandEvent{Action: action, Thing: thing, Point: o.component().Palm.Position})
}

// speed returns the player's speed over the floor.
func (o *owner) speed() float64 { return o.groundVelocity().Len() }

func (o *owner) groundVelocity() geom.Vec2 {
	if walker := ecs.Walkers.Get(o.world, ecs.PlayerID); walker != nil {
		return walker.Velocity.Sub(walker.Carried).XY()
	}
	return geom.Vec2{}
}

// pace returns how fully the limbs swing, from 0 to 1.
func (o *owner) pace() float64 { return math.Sqrt(min(1, o.speed()/fullPace)) }

func (o *owner) stepLegs() {
	o.gaitPhase = math.Mod(o.gaitPhase+o.pace()*fullPace/strideLength*ecs.TickSeconds, 1)
}

func (o *owner) standsOn(id ecs.ID) bool {
	walker := ecs.Walkers.Get(o.world, ecs.PlayerID)
	return walker != nil && walker.Grounded && walker.Floor.ID == id
}

// solverMass returns the mass that a thing moves with.
func (o *owner) solverMass(id ecs.ID) float64 {
	if body := ecs.Bodies.Get(o.world, id); body != nil {
		return body.SolverMass
	}
	return 1
}

// size returns the sides of the box round a thing's collision shape, along its own axes.
func (o *owner) size(id ecs.ID) geom.Vec3 {
	return o.bounds(id).Size().Scale(ecs.Transforms.Get(o.world, id).Scale)
}

func (o *owner) bounds(id ecs.ID) geom.Bounds { return ecs.Colliders.Get(o.world, id).Bounds() }

// holdable reports whether an entity is a rigid body or a carcass. The rest of the arm takes that for granted of what it handles.
func (o *owner) holdable(id ecs.ID) bool {
	body, shape := ecs.Bodies.Get(o.world, id), ecs.Colliders.Get(o.world, id)
	return body != nil && body.SolverMass > 0 && shape != nil && len(shape.Boxes) > 0 && !ecs.Walkers.Has(o.world, id) || o.carcass(id) != nil
}

func (o *owner) isFrozen(id ecs.ID) bool {
	body := ecs.Bodies.Get(o.world, id)
	return body != nil && body.Frozen
}

func (o *owner) setAppearance(id ecs.ID, change func(*ecs.Appearance)) {
	if !o.world.Exists(id) {
		return
	}
	look := ecs.Appearances.Get(o.world, id)
	if look == nil {
		look = ecs.Appearances.Set(o.world, id, ecs.Appearance{})
	}
	change(look)
}
