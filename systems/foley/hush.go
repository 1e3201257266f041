package foley

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A predator silences birds and insects within hushReach metres, times the cube root of its mass in tonnes, and hushNearest more.
	hushNearest, hushReach = 22.0, 20.0
	// minPredatorMass is the kilograms below which nothing is afraid of it.
	minPredatorMass = 10.0
	// warySeconds is how long they keep quiet after a predator has gone, and watchTicks how often the listener looks for one.
	warySeconds, watchTicks = 5, 15
)

// nearPredator reports whether a meat-eater that is up and about is near enough to a place to silence it.
func nearPredator(w *ecs.World, at geom.Vec3) bool {
	for id, walker := range ecs.Walkers.All(w) {
		place, _ := ecs.Transforms.Read(w, id)
		mind, health := ecs.Minds.Get(w, id), ecs.Healths.Get(w, id)
		if mind != nil && mind.Carnivore && walker.Mass >= minPredatorMass && (health == nil || !health.Down()) &&
			place.Position.Dist(at) < hushNearest+hushReach*math.Cbrt(walker.Mass/1000) {
			return true
		}
	}
	return false
}
