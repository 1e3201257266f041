package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// startEyeHeight is how far above the level's start, in metres, a world with no [View] is seen from.
const startEyeHeight = 1.6

// ViewOf returns where the world is seen and heard from, and whose view that is: the newest entity with a [View],
// which is the player unless a game makes a camera of its own. With none, it is the level's start.
func ViewOf(w *World) (view View, id ID) {
	for owner, v := range Views.All(w) {
		view, id = *v, owner
	}
	if id != None {
		return view, id
	}
	if at := Transforms.Get(w, PlayerID); at != nil {
		return View{Eye: at.Position, Heading: at.Rotation.Heading()}, PlayerID
	}
	return View{Eye: w.Level.Start.Position.Add(geom.Vec3{Z: startEyeHeight}), Heading: w.Level.Start.Heading}, None
}
