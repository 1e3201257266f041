package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

// bystander is the player, as something for creatures not to run through or put their heads into.
type bystander struct {
	present   bool
	alive     bool
	eye, feet geom.Vec3
	velocity  geom.Vec2
	radius    float64
	mass      float64
}

// findPlayer returns the player, who is not present while being carried.
func findPlayer(w *ecs.World) bystander {
	walker, view := ecs.Walkers.Get(w, ecs.PlayerID), ecs.Views.Get(w, ecs.PlayerID)
	if walker == nil || view == nil || len(walker.Segments) == 0 || w.Exists(walker.Carrier) || !view.Eye.Finite() {
		return bystander{}
	}
	return bystander{
		present: true, alive: ecs.Alive(w, ecs.PlayerID), eye: view.Eye, feet: ecs.Transforms.Get(w, ecs.PlayerID).Position.XY().At(walker.Feet),
		velocity: walker.Velocity.XY(), radius: walker.Segments[0].Radius, mass: walker.Mass,
	}
}

// faceTowards returns where a point of a creature would meet the player's outline: a column, with a ball round the eye.
// Its near side is flattened towards the creature's pelvis, so that a snout stops there and does not slide past.
func (b *bystander) faceTowards(point, pelvis geom.Vec3) physics.Face {
	const flatFrom, flatFull, flatten = 0.3, 0.8, 3 // cosines from the way to the pelvis, and the weight of that way
	spine := b.eye.XY().At(geom.Clamp(point.Z, min(b.feet.Z, b.eye.Z), b.eye.Z))
	room := waistRoom
	if point.Dist(b.eye)-eyeRoom < point.Dist(spine)-waistRoom {
		spine, room = b.eye, eyeRoom
	}
	normal, way := point.Sub(spine).Normalize(), pelvis.Sub(spine).XY().Normalize().At(0)
	normal = normal.AddScaled(way, flatten*geom.Smoothstep(flatFrom, flatFull, normal.Dot(way))).Normalize()
	return physics.Face{ID: ecs.PlayerID, Point: spine.AddScaled(normal, room), Normal: normal}
}

// squarely moves a point that is on the player to the spine, so that jaws come at the face and not past a shoulder.
func (b *bystander) squarely(point geom.Vec3) geom.Vec3 {
	if b.present && point.XY().Dist(b.feet.XY()) < 1.5*b.radius {
		return b.eye.XY().At(point.Z)
	}
	return point
}

// nearPlayer reports whether the creature could touch the player.
func (c *creature) nearPlayer() bool {
	if !c.player.present || c.activity.Holding == ecs.PlayerID {
		return false
	}
	out, reach := c.player.eye.Sub(c.at.Position), c.body.span*c.at.Scale+2*eyeRoom
	return out.Dot(out) < reach*reach
}
