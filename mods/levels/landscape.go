package levels

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	squareMetresAHectare = 10_000
	// maxChances limits the density of one [[scatter]] times the terrain's area.
	maxChances = 8_000_000
	// maxScattered limits the things that all of them place.
	maxScattered = 2_000_000
	// startClearing is the radius, in metres, round the player's start in which nothing is scattered.
	startClearing = 2
)

// landscape reads what covers a level's terrain.
type landscape struct {
	level *asset.Level
	site  *land.Site
	areas map[string]*asset.Grid
	roads []*asset.Grid
}

func newLandscape(s *store.Source, level *asset.Level) *landscape {
	terrain := level.Terrain
	if terrain == nil {
		terrain = land.NewField(1, 1).Terrain() // a problem is noted; this lets the rest be checked
	}
	l := &landscape{level: level, site: land.Survey(terrain), areas: map[string]*asset.Grid{}}
	areas := s.Section("area")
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

// readWaters reads every [[water]]. An island without any gets a sea at height 0.
func (l *landscape) readWaters(s *store.Source, island bool) {
	var middle geom.Vec2
	size := 1.0
	if t := l.level.Terrain; t != nil {
		middle, size = t.Bounds.Centre().XY(), max(t.Bounds.Size().X, t.Bounds.Size().Y, 1)
	}
	for i, section := range s.Sections("water") {
		form := schema.Default[WaterForm]()
		form.Name = fmt.Sprintf("water #%d", i+1)
		assets.Decode(section, &form)
		w := asset.Water{Name: form.Name, Colour: form.Colour, Height: form.Height}
		if section.Has("triangles") {
			w.Triangles = sheetOf(section, form.Triangles)
			l.level.Waters = append(l.level.Waters, w)
			continue
		}
		w.Triangles = l.site.Flood(w.Height, section.Vec2("position", middle), section.Float("size", size, 0.1, tomlfile.Reach))
		if len(w.Triangles) == 0 {
			doubt(section, l.level, "height", "the water does not show: no ground there is below %g", w.Height)
			continue
		}
		l.level.Waters = append(l.level.Waters, w)
	}
	if island && !s.Has("water") {
		l.level.Waters = []asset.Water{{Name: "sea", Colour: schema.Default[WaterForm]().Colour, Triangles: l.site.Flood(0, middle, size)}}
	}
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
func (l *landscape) readGround(s *store.Source, roads []road) {
	layers := &l.level.Ground.Layers
	for i, section := range s.Sections("ground") {
		section.Require("texture")
		layer := readGroundLayer(section, "base:grass")
		name := ""
		if layer.Texture != nil && !section.HasTable("texture") {
			name = layer.Texture.Name
		}
		layer.Cover = l.site.Cover(l.readZone(section, name))
		if !slices.ContainsFunc(layer.Cover.Values, func(v uint8) bool { return v < 255 }) {
			layer.Cover = nil
		} else if i == 0 {
			*layers = l.defaultGround(s)
		}
		*layers = append(*layers, layer)
	}
	if len(*layers) == 0 {
		*layers = l.defaultGround(s)
	}
	for _, r := range roads {
		layer := readGroundLayer(r.Source, "base:dirt")
		layer.Cover = r.band.Cover()
		*layers, l.roads = append(*layers, layer), append(l.roads, layer.Cover)
	}
}

// defaultGround is the paint under a level that does not cover its terrain itself: grass, with sand
// round the first water and rock on steep slopes.
func (l *landscape) defaultGround(s *store.Source) []asset.GroundLayer {
	var layers []asset.GroundLayer
	add := func(name, material string, repeat float64, cover *asset.Grid) {
		texture, err := assets.Textures.Find(s.Store, nil, name)
		if s.Check("ground", err) && (cover == nil || slices.Max(cover.Values) > 0) {
			layers = append(layers, asset.GroundLayer{Texture: texture, Repeat: repeat, Material: material, Cover: cover})
		}
	}
	dry, shore, steep := land.Everywhere(), land.Everywhere(), land.Everywhere()
	dry.Patches, dry.Share, dry.Strength = 25, 0.35, 0.6
	steep.Slope[0] = geom.Radians(36)
	add("base:grass", "base:grass", 4, nil)
	add("base:dry-grass", "base:grass", 4.7, l.site.Cover(dry))
	if len(l.level.Waters) > 0 {
		shore.Height[1] = l.level.Waters[0].Height + 1
		add("base:sand", "base:sand", 4, l.site.Cover(shore))
	}
	add("base:rock", "base:stone", 12, l.site.Cover(steep))
	return layers
}

// readScatter reads every [[scatter]], keeping clear of the start and the objects.
func (l *landscape) readScatter(s *store.Source) {
	l.site.Reserve(l.level.Start.Position.XY(), startClearing)
	for _, o := range l.level.Objects {
		l.site.Reserve(o.Transform.Position.XY(), footprint(o.Prefab)*o.Transform.Scale)
	}
	total, uses := l.readRows(s), map[string]paint.Noise{}
	for _, section := range s.Sections("scatter") {
		things, sowing := l.readSowing(section, uses)
		if len(things) == 0 || total > maxScattered {
			continue
		}
		if l.isMeadow(things, sowing) {
			l.sowMeadow(things, sowing)
			continue
		}
		for i, places := range l.site.Sow(sowing) {
			total += len(places)
			if len(places) > 0 {
				l.level.Scatter = append(l.level.Scatter, asset.Scatter{Prefab: things[i], Places: places})
			}
		}
		if total > maxScattered {
			section.Errorf("density", "this takes the level past its limit of %d scattered things", maxScattered)
		}
	}
}

// readSowing reads one [[scatter]]. Uses counts the rules so far by their first prefab, so that each gets its own seed.
func (l *landscape) readSowing(s *store.Source, uses map[string]paint.Noise) (things []*asset.Prefab, sowing land.Sowing) {
	s.Require("prefab", "density")
	first := ""
	for _, name := range s.Strings("prefab") {
		p, err := assets.Prefabs.Find(s.Store, nil, s.FullName("prefab", name))
		if !s.Check("prefab", err) {
			continue
		}
		if len(things) == 0 {
			first = p.Name
		}
		standing := ecs.Place(p, asset.Placement{Position: geom.OnGround(0, 0), Rotation: geom.IdentityQuat(), Scale: 1}, nil)
		kind := land.Kind{Radius: footprint(p), Lift: standing.Position.Z}
		things, sowing.Kinds = append(things, p), append(sowing.Kinds, kind)
	}
	uses[first]++
	sowing.Zone = l.readZone(s, first)
	sowing.Seed = sowing.Zone.Seed + 1000*uses[first]
	sowing.Density = s.Float("density", 1, 0.001, 1e6) / squareMetresAHectare
	if most := maxChances / l.site.Area(); sowing.Density > most && !l.isMeadow(things, sowing) {
		s.Errorf("density", "on terrain of this size it can be at most %.0f a hectare", most*squareMetresAHectare)
		things = nil
	}
	sowing.Scale = s.Span("scale", [2]float64{0.8, 1.2}, 0.01, 100)
	sowing.Align, sowing.Sink = s.Float("align", 0, 0, 1), s.Float("sink", 0, -100, 100)
	sowing.Roads = l.roads
	if !s.Bool("in_water", false) {
		sowing.Waters = l.level.Waters
	}
	return things, sowing
}

// footprint returns how far a prefab's boxes reach from its origin, seen from above.
func footprint(p *asset.Prefab) float64 {
	radius := 0.0
	for _, collider := range ecs.BoxesOf(p) {
		for _, corner := range collider.Box.Corners() {
			radius = max(radius, corner.XY().Len())
		}
	}
	return radius
}
