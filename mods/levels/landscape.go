package levels

import (
	"hash/crc32"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// landscape reads what covers a level's terrain.
type landscape struct {
	*layout
	site  *land.Site
	areas map[string]*asset.Grid
	roads []*asset.Grid
}

func newLandscape(y *layout) *landscape {
	terrain := y.level.Terrain
	if terrain == nil {
		terrain = land.NewField(1, 1).Terrain() // a problem is noted; this lets the rest be checked
	}
	l := &landscape{layout: y, site: land.Survey(terrain), areas: map[string]*asset.Grid{}}
	areas := y.source.Section("area")
	for _, name := range areas.Keys() {
		l.areas[store.Fold(name)] = l.site.Cover(l.readZone(areas.Section(name), name))
	}
	return l
}

// seedOf returns a seed for a rule that states none. It goes by a name, so that rules can be reordered.
func seedOf(name string) paint.Noise {
	return paint.Noise(crc32.ChecksumIEEE([]byte(store.Fold(name))))
}

// readZone reads the keys that say where a rule holds.
func (l *landscape) readZone(s *store.Source, name string) land.Zone {
	z := land.Everywhere()
	degrees := s.Span("slope", [2]float64{0, 90}, 0, 90)
	z.Slope = [2]float64{geom.Radians(degrees[0]), geom.Radians(degrees[1])}
	if degrees[0] == degrees[1] {
		s.Errorf("slope", "must be a range such as [0, %g]", degrees[1])
	}
	z.Height = s.Span("height", z.Height, -tomlfile.Reach, tomlfile.Reach)
	if z.Height[0] == z.Height[1] {
		s.Errorf("height", "must be a range such as [0, %g]", z.Height[1])
	}
	z.HeightFade = s.Float("height_fade", z.HeightFade, 0.01, maxHeight)
	z.Patches, z.Share = s.Float("patches", 0, 0.1, maxSize), s.Float("share", z.Share, 0, 1)
	z.Seed, z.Strength = assets.ReadSeed(s, seedOf(name)), s.Float("strength", 1, 0, 1)
	z.Inside, z.Outside = l.readAreas(s, "inside"), l.readAreas(s, "outside")
	if s.Has("points") || s.Has("position") {
		if band, ok := readBand(s); ok {
			z.Inside = append(z.Inside, band.Cover())
		}
	}
	if s.Has("patch") {
		z.Inside = append(z.Inside, readCoat(s))
	}
	if picture := assets.ReadImage(s, "mask"); picture != nil {
		z.Inside = append(z.Inside, l.site.Mask(picture))
	}
	return z
}

func (l *landscape) readAreas(s *store.Source, key string) []*asset.Grid {
	var grids []*asset.Grid
	for _, name := range s.Strings(key) {
		if grid := l.areas[store.Fold(name)]; grid != nil {
			grids = append(grids, grid)
		} else {
			s.Errorf(key, "there is no [area.%s] before this%s", name, tomlfile.Suggest(name, slices.Sorted(maps.Keys(l.areas))))
		}
	}
	return grids
}

// readGroundLayer reads a layer, which has the named texture unless it gives its own.
func readGroundLayer(s *store.Source, texture string) asset.GroundLayer {
	layer := decode[asset.GroundLayer](s)
	if !s.Has("texture") {
		layer.Texture = assets.ReadTextureOr(s, "texture", texture)
	}
	return layer
}

// readGround reads every [[ground]], then paints the roads.
func (l *landscape) readGround(roads []road) {
	s, layers := l.source, &l.level.Ground.Layers
	if !s.Lineage.Replaced("ground") {
		*layers = slices.Clone(l.imported.Ground.Layers)
	}
	for _, section := range s.Sections("ground") {
		section.Require("texture")
		layer := readGroundLayer(section, "base:grass")
		name := ""
		if layer.Texture != nil && !section.HasTable("texture") {
			name = layer.Texture.Name
		}
		layer.Cover = l.site.Cover(l.readZone(section, name))
		if !slices.ContainsFunc(layer.Cover.Values, func(v uint8) bool { return v < 255 }) {
			layer.Cover = nil
		} else if len(*layers) == 0 {
			*layers = l.defaultGround(s)
		}
		*layers = append(*layers, layer)
	}
	if len(*layers) == 0 && !keepsImportedTerrain(s) {
		*layers = l.defaultGround(s)
	}
	for _, r := range roads {
		layer := readGroundLayer(r.Source, "base:dirt")
		layer.Cover = r.band.Cover()
		*layers, l.roads = append(*layers, layer), append(l.roads, layer.Cover)
	}
}

// defaultGround is the paint under a level that does not cover its terrain itself: grass, with sand
// round each water and rock on steep slopes.
func (l *landscape) defaultGround(s *store.Source) []asset.GroundLayer {
	var layers []asset.GroundLayer
	add := func(name, material string, repeat float64, cover *asset.Grid) {
		texture, err := assets.Textures.Find(s.Store, nil, name)
		if s.Check("ground", err) && (cover == nil || slices.Max(cover.Values) > 0) {
			layers = append(layers, asset.GroundLayer{Texture: texture, Repeat: repeat, Material: material, Cover: cover})
		}
	}
	dry, steep := land.Everywhere(), land.Everywhere()
	dry.Patches, dry.Share, dry.Strength = 25, 0.35, 0.6
	steep.Slope[0] = geom.Radians(36)
	add("base:grass", "base:grass", 4, nil)
	add("base:dry-grass", "base:grass", 4.7, l.site.Cover(dry))
	if len(l.level.Waters) > 0 {
		add("base:sand", "base:sand", 4, l.site.Shores(l.level.Waters))
	}
	add("base:rock", "base:stone", 12, l.site.Cover(steep))
	return layers
}
