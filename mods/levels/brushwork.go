package levels

import (
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxOverlap limits the area of a list of patches, as a multiple of the square round them all.
const maxOverlap = 16

// readPatches reads the tables of brushwork under a key.
func readPatches(s *store.Source, key string, notation land.Notation) []land.Patch {
	var patches []land.Patch
	whole, area := geom.NoBounds(), 0.0
	for _, section := range s.Sections(key) {
		p := land.Patch{Corner: section.Vec2("corner", geom.Vec2{}), Spacing: section.Float("spacing", 1, 0.01, maxSize)}
		if section.Require("corner", "rows") && section.Check("rows", notation.Read(&p, section.Strings("rows"))) {
			bounds := p.Bounds()
			patches, whole, area = append(patches, p), whole.Union(bounds), area+bounds.Size().X*bounds.Size().Y
		}
	}
	if side := max(whole.Size().X, whole.Size().Y); len(patches) > 0 && area > maxOverlap*side*side {
		s.Errorf(key, "the patches lie more than %d deep", maxOverlap)
		return nil
	}
	return patches
}

// readSculpting reads every [[sculpt]].
func readSculpting(s *store.Source) []land.Patch { return readPatches(s, "sculpt", land.Offsets) }

// readCoat returns the cover of a table's [[patch]] tables.
func readCoat(s *store.Source) *asset.Grid { return land.Coat(readPatches(s, "patch", land.Marks)) }

// readPaint reads every [[paint]], giving one layer for each.
func readPaint(s *store.Source) []asset.GroundLayer {
	var layers []asset.GroundLayer
	for _, section := range s.Sections("paint") {
		section.Require("texture")
		layer := readGroundLayer(section, "base:dirt")
		layer.Cover = readCoat(section)
		layers = append(layers, layer)
	}
	return layers
}
