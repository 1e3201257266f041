package trespasser

import (
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// sprays returns the level's kinds of particle, each as the hardest hit would throw it.
func (im *importer) sprays() []asset.Spray {
	const maxParticles, minRadius, maxRadius, fastest, longest = 24, 0.012, 0.1, 20.0, 2.0
	var sprays []asset.Spray
	for t := range im.ofClass("CParticles") {
		most := t.props.Group("Max")
		spray := asset.Spray{
			Materials: grf.List[string](t.props, "A"), Dust: t.props.Bool("Dust", false),
			Colour:  colour(t.props, color.NRGBA{R: 128, G: 128, B: 128}),
			Count:   geom.Clamp(most.Int("Number", int(nonNegative(most, "Number", maxParticles/2))), 1, maxParticles),
			Speed:   min(fastest, nonNegative(most, "Velocity", 3)),
			Spread:  geom.Radians(min(90, nonNegative(most, "Spread", 45))),
			Seconds: geom.Clamp(most.Real("Lifespan", 0.6), 0.1, longest),
			Radius:  geom.Clamp(most.Real("Size", 0), minRadius, maxRadius),
		}
		if spray.Dust {
			const thinness = 3 // ours are soft discs that overlap, where the game's are specks
			spray.Colour.A, spray.Count, spray.Radius = 255/thinness, 1+spray.Count/thinness, max(spray.Radius, maxRadius/2)
		}
		if slices.Contains(spray.Materials, "Blood") {
			spray.Materials = append(spray.Materials, "flesh")
		}
		sprays = append(sprays, spray)
	}
	return sprays
}
