package levels

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxCells is the limit on cells along a side of generated terrain: 8 million triangles.
	maxCells = 2048
	// maxSize is the limit on a side of it, and maxHeight on any height in it, in metres.
	maxSize, maxHeight = 20_000, 10_000
	// defaultCell is the side of a cell, in metres, that terrain gets up to defaultCells of them.
	defaultCell, defaultCells = 2, 384
	// maxBandPoints bounds the points of a road, a river, a shape or an area.
	maxBandPoints = 1000
)

// readTerrain reads [terrain]. After a problem it returns level ground or nil.
func (y *layout) readTerrain() *asset.Terrain {
	s, sources := y.source.Section("terrain"), 0
	if keepsImportedTerrain(y.source) {
		return y.imported.Terrain
	}
	for _, key := range []string{"generator", "heightmap", "mesh"} {
		if s.Has(key) {
			sources++
			if sources > 1 {
				s.Errorf(key, "give only one of generator, heightmap and mesh")
			}
		}
	}
	if s.Has("mesh") {
		return readTerrainMesh(s)
	}
	generator, size := s.Choice("generator", "flat", "flat", "hills", "island"), s.Float("size", 200, 1, maxSize)
	cells, erosion, seed := geom.Clamp(int(size/defaultCell), 16, defaultCells), 0.0, assets.ReadSeed(s, 0)
	heights := readHeightMap(s)
	if heights != nil {
		cells = geom.Clamp(heights.side()-1, 1, maxCells/2)
	} else if generator == "flat" && !s.Has("shape") && !s.Has("rim") {
		cells = 32
	}
	cells = s.Int("cells", cells, 1, maxCells)
	cell := size / float64(cells)
	if s.Shaped != nil {
		cells = 1 // the keys are only being checked
	}
	field := land.NewField(size, cells)
	if s.Has("heightmap") {
		if low, high := readHeights(s, size/10); heights != nil {
			heights.raise(s, field, low, high)
		}
	} else if generator != "flat" {
		width := s.Float("hill_width", geom.Clamp(size/3, 40, 300), 1, maxSize)
		hills := land.Hills{Seed: seed, Width: width, Height: width / 8, Island: generator == "island"}
		if hills.Island {
			hills.Height = size / 10
		}
		hills.Height = s.Float("height", hills.Height, 0, maxHeight)
		field.AddHills(hills)
		erosion = 0.5
	}
	rim := readRim(s.Section("rim"), size)
	rim.Seed = seed + 100
	if s.Has("rim") {
		field.AddMountains(rim)
	}
	field.Erode(seed, s.Float("erosion", erosion, 0, 1))
	if s.Has("rim") {
		field.AddCliff(rim)
	}
	for _, shape := range s.Sections("shape") {
		if band, ok := readShape(shape, field); ok {
			checkFineness(shape, y.level, "radius", band, cell, size)
		}
	}
	if heights != nil && !s.Has("rim") && s.Shaped == nil {
		return heights.crop(field.Terrain(), size, cell)
	}
	return field.Terrain()
}

// keepsImportedTerrain reports whether a level extends another game's, and gives no source of terrain itself.
func keepsImportedTerrain(s *store.Source) bool {
	return s.Lineage.Imported.Mod != nil && !slices.ContainsFunc([]string{"generator", "heightmap", "mesh"}, s.Section("terrain").Has)
}

// checkFineness names a band that may slip between the corners of the terrain's cells, wholly or in places.
func checkFineness(s *store.Source, level *asset.Level, key string, band land.Band, cell, size float64) {
	width := band.Width()
	if width >= cell {
		return
	}
	cure := "make it wider or the terrain smaller"
	if cells := math.Ceil(size / width); cells <= maxCells {
		cure = fmt.Sprintf("give [terrain] cells = %.0f or more", cells)
	}
	doubt(s, level, key, "the terrain is too coarse for this: it is %.3g m wide and a cell is %.3g m; %s", width, cell, cure)
}

// readHeights reads the heights of black and white in a height map. One number is that of white.
func readHeights(s *store.Source, fallback float64) (low, high float64) {
	switch ends := s.Floats("height", -maxHeight, maxHeight, 1, 2); len(ends) {
	case 1:
		return 0, ends[0]
	case 2:
		return ends[0], ends[1]
	}
	return 0, fallback
}

func readRim(s *store.Source, size float64) land.Rim {
	width := s.Float("width", size/6, size/100, size/2)
	return land.Rim{Width: width, Height: s.Float("height", 0.7*width, 0, maxHeight), Cliff: s.Float("cliff", 12, 0, maxHeight)}
}

func readTerrainMesh(s *store.Source) *asset.Terrain {
	// A mesh has a size of its own, but the key is harmless when left over from a generator.
	s.Float("size", 0, 1, maxSize)
	m := decode[TerrainForm](s).Mesh
	if m == nil {
		return nil
	}
	var terrain *asset.Terrain
	if len(m.Details) > 0 {
		terrain, _ = land.FromMesh(m.Details[0].Mesh)
	}
	if terrain == nil {
		s.Errorf("mesh", "it has no face that looks upwards")
	} else if far := terrain.Bounds.Min.Abs().Max(terrain.Bounds.Max.Abs()); max(far.X, far.Y, far.Z) > tomlfile.Reach {
		s.Errorf("mesh", "it reaches more than %d metres from the origin", tomlfile.Reach)
		return nil
	}
	return terrain
}

// readOverhangs makes scenery of the walls, ceilings and upper floors of a terrain mesh that has caves.
func readOverhangs(s *store.Source, level *asset.Level) {
	if !s.Has("mesh") || level.Terrain == nil || s.Failed() {
		return
	}
	source := decode[TerrainForm](s).Mesh
	if source == nil || len(source.Details) == 0 {
		return
	}
	_, model := land.FromMesh(source.Details[0].Mesh)
	if model == nil {
		return
	}
	shape := asset.Shape{Boxes: []asset.Collider{{Box: model.Bounds().Box()}}, Model: model, Material: "base:stone"}
	prefab := asset.NewPrefab(model.Name, ecs.Drawings.With(asset.Drawing{Model: model, Range: tomlfile.Reach}), ecs.Colliders.With(shape))
	level.Scatter = append(level.Scatter, asset.Scatter{Prefab: prefab, Places: []geom.Transform{geom.Identity()}})
}

// readBand reads "position" or "points", and the keys that give the band's width.
func readBand(s *store.Source) (band land.Band, ok bool) {
	band.Points = readBandPoints(s)
	if s.Has("position") {
		band.Points = append(band.Points, s.Vec2("position", geom.Vec2{}))
	}
	band.Radius = s.Float("radius", 10, 0, maxSize)
	band.Fade = s.Float("fade", max(band.Radius, 1), 0.1, maxSize)
	band.Ragged, band.Seed = s.Float("ragged", 0, 0, maxSize), assets.ReadSeed(s, 0)
	if len(band.Points) == 0 {
		s.Errorf("", "needs a position or points")
	}
	return band, len(band.Points) > 0
}

func readBandPoints(s *store.Source) []geom.Vec2 {
	points := s.Points("points")
	if len(points) > maxBandPoints {
		s.Errorf("points", "there may be at most %d", maxBandPoints)
		return points[:2]
	}
	return points
}

func readShape(s *store.Source, field *land.Field) (band land.Band, ok bool) {
	band, ok = readBand(s)
	height, raise := s.Float("height", 0, -maxHeight, maxHeight), s.Float("raise", 0, -maxHeight, maxHeight)
	peaks := s.Float("peaks", 0, 1, maxSize)
	switch {
	case s.Has("peaks") && !s.Has("raise"):
		s.Errorf("peaks", "needs raise, the height of the peaks")
	case s.Has("height") && s.Has("raise"):
		s.Errorf("raise", "give either height or raise")
	case !ok:
	case s.Has("height"):
		field.Level(band, height)
	case peaks > 0:
		field.RaisePeaks(band, raise, peaks)
	case s.Has("raise"):
		field.Raise(band, raise)
	default:
		field.Level(band, field.At(band.Points[0]))
	}
	return band, ok
}
