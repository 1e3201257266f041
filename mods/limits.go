package mods

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxTables bounds the tables of one file by their key, where each costs far more than its text.
var maxTables = map[string]int{
	"creature": 2000, "trigger": 20_000, "link": 20_000, "decal": 50_000, "water": 1000, "row": 1000,
	"shape": 1000, "road": 250, "scatter": 250, "area.*": 250, "ground": 100, "paint": 100,
	"wall": 2000, "opening": 2000, "piece": 2000, "part": 20_000,
}

const (
	// maxBandPoints bounds the points of a road, a shape or an area.
	maxBandPoints = 1000
	// maxGenerated bounds the bytes of the textures and meshes that one file's own tables generate.
	maxGenerated = 512 << 20
	// maxExtent bounds how far a model or a box reaches from its origin, in metres.
	maxExtent = 1e6
	// uncheckedScale is that up to which an object is not measured again, which takes a pass over its mesh.
	uncheckedScale = 100
)

// parseText reads TOML, and refuses what asks for too much before any of it is made.
func parseText(name string, text []byte) (*tomlfile.Table, error) {
	table, err := tomlfile.Parse(name, text)
	if err == nil && !table.LimitTables(maxTables) {
		table.Skip()
		return nil, table.Err()
	}
	return table, err
}

// mayGenerate reports whether the file has yet to reach [maxGenerated], and notes a problem if not.
func (s *source) mayGenerate() bool {
	if *s.generated > maxGenerated {
		s.Errorf("generator", "the file is over its limit of %d MB of generated textures and meshes; share them as assets", maxGenerated>>20)
		s.Skip()
	}
	return *s.generated <= maxGenerated
}

// meshBytes estimates the memory of a model's meshes. The model may be nil.
func meshBytes(model *asset.Model) (bytes int) {
	const vertexBytes = 60 // with its share of the triangles
	if model != nil {
		for _, detail := range model.Details {
			bytes += vertexBytes * len(detail.Mesh.Positions)
		}
	}
	return bytes
}

// checkExtent notes a problem with key if a prefab, at a scale, is too large for physics and the rasteriser.
func checkExtent(s *source, key string, p *asset.Prefab, scale float64) {
	bounds := geom.NoBounds().Include(geom.Vec3{})
	if p.Model != nil {
		bounds = bounds.Union(p.Model.Bounds())
	}
	for _, collider := range p.Boxes {
		bounds = bounds.Union(collider.Box.Bounds())
	}
	if extent := scale * bounds.Min.Abs().Max(bounds.Max.Abs()).Len(); extent > maxExtent {
		s.Errorf(key, "the thing reaches %.0f m from its origin, and the limit is %.0f", extent, maxExtent)
	}
}
