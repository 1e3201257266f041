package ecs

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// vigourPower is the power of its scale by which an animal's health and damage grow. Across species they go by mass to the 0.7.
	vigourPower = 3 * 0.7
	// minVigour and maxVigour keep the points of an animal of any scale within what a save can hold.
	minVigour, maxVigour = 1e-6, 1e3
)

// VigourOf returns the multiple of the points and damage in its [Vitals] that an entity has at its scale. It is 1 for all but animals.
func VigourOf(w *World, id ID) float64 {
	at, _ := Transforms.Read(w, id)
	if at.Scale == 1 || !(at.Scale > 0) || !Creatures.Has(w, id) {
		return 1
	}
	return geom.Clamp(math.Pow(at.Scale, vigourPower), minVigour, maxVigour)
}

// Scaled returns the health with all its points multiplied.
func (h Health) Scaled(by float64) Health {
	h.Points, h.Max, h.Regeneration, h.Sedation = h.Points*by, h.Max*by, h.Regeneration*by, h.Sedation*by
	return h
}

// startingHealth returns the health that an entity's vitals give it at its scale.
func startingHealth(w *World, id ID, v *asset.Vitals) Health {
	return Health{Points: v.Points - v.Wounds, Max: v.Points, Regeneration: v.Regeneration}.Scaled(VigourOf(w, id))
}
