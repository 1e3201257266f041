package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readWaters reads every [[water]], and adds the rivers.
func (l *landscape) readWaters(rivers []asset.Water) {
	var middle geom.Vec2
	size, waters := 1.0, &l.level.Waters
	if t := l.level.Terrain; t != nil {
		middle, size = t.Bounds.Centre().XY(), max(t.Bounds.Size().X, t.Bounds.Size().Y, 1)
	}
	var imported []given[asset.Water]
	if l.hasOwnSea() {
		imported = []given[asset.Water]{{"sea", asset.Water{Name: "sea", Colour: schema.Default[WaterForm]().Colour, Triangles: l.site.Flood(0, middle, size)}}}
	}
	imported = append(imported, named(l.imported.Waters, func(_ int, w *asset.Water) string { return w.Name })...)
	for _, e := range pair(l.layout, "water", imported, nil) {
		if e.section == nil {
			*waters = append(*waters, *e.was)
			continue
		}
		form, s := schema.Default[WaterForm](), e.section
		if e.was != nil {
			form.Height, form.Colour = e.was.Height, e.was.Colour
		}
		assets.Decode(s, &form)
		w := asset.Water{Name: e.name, Colour: form.Colour, Height: form.Height}
		switch {
		case s.Has("triangles"):
			w.Triangles = sheetOf(s, form.Triangles)
		case e.was != nil && len(l.imported.Waters) > 0 && !s.Has("position") && !s.Has("size"):
			w.Triangles = e.was.Triangles
		default:
			w.Triangles = l.site.Flood(w.Height, s.Vec2("position", middle), s.Float("size", size, 0.1, tomlfile.Reach))
			if len(w.Triangles) == 0 {
				doubt(s, l.level, "height", "the water does not show: no ground there is below %g", w.Height)
				continue
			}
		}
		*waters = append(*waters, w)
	}
	*waters = append(*waters, rivers...)
}

// hasOwnSea reports whether the level is an island whose file lists no water. Those that extend it add to its sea.
func (l *landscape) hasOwnSea() bool {
	terrain := l.source.Section("terrain")
	file, _ := terrain.Where("generator")
	lineage := l.source.Lineage
	return store.Fold(terrain.String("generator", "")) == "island" && !lineage.Had("water", file) && !lineage.Replaced("water")
}

// sheetOf returns the triangles of a water that has its own shape.
func sheetOf(s *store.Source, points []geom.Vec2) (triangles [][3]geom.Vec2) {
	if len(points) == 0 || len(points)%3 != 0 {
		s.Errorf("triangles", "must be three points for each triangle, not %d points", len(points))
		return nil
	}
	for corners := range slices.Chunk(points, 3) {
		triangles = append(triangles, [3]geom.Vec2(corners))
	}
	return triangles
}
