package gltf

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

const (
	lightsExtension = "KHR_lights_punctual"
	maxLights       = 256
	// A light of defaultIntensity candelas has a strength of 1, and reaches defaultRange metres unless it says otherwise.
	defaultIntensity, defaultRange = 100, 8
	// However bright it is, it has at most maxStrength, and is taken to reach from minGuess to maxGuess metres.
	maxStrength, minGuess, maxGuess = 2, 2, 40
	// minRange and maxRange, in metres, are those of an [asset.Beam].
	minRange, maxRange = 0.1, 200
)

// punctual is one light of the extension.
type punctual struct {
	Type      string
	Color     *[3]float64
	Intensity *float64
	Range     float64
	Spot      struct{ OuterConeAngle float64 }
}

// lights returns the point and spot lights of some nodes.
func (r *reader) lights(nodes []int) (bulbs []asset.Bulb) {
	defined := recast[struct{ Lights []*punctual }](r.doc.Extensions[lightsExtension]).Lights
	for _, i := range nodes {
		loose, has := r.doc.Nodes[i].Extensions[lightsExtension]
		at := r.nodes[i].world
		if !has || at.vanishes() {
			continue
		}
		light, err := item("light", defined, recast[struct{ Light int }](loose).Light)
		switch way := at.linear.Z.Neg(); {
		case err != nil:
			r.warn("node %d gives no light: %v", i, err)
		case !inRange(at.offset) || !way.Finite():
			r.warn("node %d gives no light: it is out of range", i)
		case len(bulbs) == maxLights:
			r.warn("the lights after the first %d are left out", maxLights)
		case light.Type == "point" || light.Type == "spot":
			bulbs = append(bulbs, asset.Bulb{Position: at.offset, Beam: light.beam(way)})
		}
	}
	return bulbs
}

// beam converts a light that points some way. Pictures have no exposure, so a wide range of intensities is squeezed into a narrow one.
func (p *punctual) beam(way geom.Vec3) asset.Beam {
	colour, reach := cmp.Or(p.Color, &[3]float64{1, 1, 1}), math.Sqrt(max(*cmp.Or(p.Intensity, new(1.0)), 0)/defaultIntensity)
	b := asset.Beam{
		Colour: picture.FromLinear([4]float64{colour[0], colour[1], colour[2], 1}), Strength: min(math.Sqrt(reach), maxStrength),
		Range: geom.Clamp(cmp.Or(p.Range, geom.Clamp(defaultRange*reach, minGuess, maxGuess)), minRange, maxRange),
	}
	if p.Type == "spot" {
		b.Cone = geom.Clamp(2*cmp.Or(p.Spot.OuterConeAngle, math.Pi/4), 0, math.Pi)
		b.Heading, b.Pitch = way.XY().Heading(), math.Atan2(way.Z, way.XY().Len())
	}
	return b
}
