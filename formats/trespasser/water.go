package trespasser

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func (im *importer) importWater() {
	for t := range im.ofClass("CEntityWater") {
		pose := t.placed
		if state := im.saved(t.name); state != nil {
			pose = state.Pose
		}
		water := asset.Water{Name: t.name, Height: pose.Position.Z, Colour: color.NRGBA{R: 20, G: 46, B: 44, A: 255}}
		if s := im.firstSurface(t); s != nil && s.Texture != nil {
			// The texture only tints the water: it is mostly a picture of glints.
			tint := func(deep, glint uint8) uint8 { return uint8((5*int(deep) + int(glint)) / 6) }
			water.Colour = color.NRGBA{R: tint(water.Colour.R, s.Colour.R), G: tint(water.Colour.G, s.Colour.G), B: tint(water.Colour.B, s.Colour.B), A: 255}
		}
		mesh := im.mesh(t.meshOwner, t.meshOwner)
		for _, part := range mesh.Parts {
			for _, triangle := range part.Triangles {
				var flat [3]geom.Vec2
				for k, vertex := range triangle {
					flat[k] = pose.Apply(mesh.Positions[vertex].F64()).XY()
				}
				water.Triangles = append(water.Triangles, flat)
			}
		}
		im.level.Waters = append(im.level.Waters, water)
	}
}
