package levels

import (
	"cmp"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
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
			total += len(places) * sceneryCount(things[i])
			if len(places) > 0 && total <= maxScattered {
				l.addScenery(things[i], places)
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
		kind := land.Kind{Radius: footprint(p), Lift: liftOf(p), Scale: 1}
		if !s.Has("scale") {
			kind.Scale = cmp.Or(p.UsualScale, 1)
		}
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
	radius, boxes := 0.0, ecs.BoxesOf(p)
	if p.Parts != nil {
		boxes = []asset.Collider{{Box: p.Parts.Outline.Box()}}
	}
	for _, collider := range boxes {
		for _, corner := range collider.Box.Corners() {
			radius = max(radius, corner.XY().Len())
		}
	}
	return radius
}

// liftOf returns how high a prefab's origin is when it stands on level ground, at scale 1.
func liftOf(p *asset.Prefab) float64 {
	return ecs.Place(p, asset.Placement{Position: geom.OnGround(0, 0), Rotation: geom.IdentityQuat(), Scale: 1}, nil).Position.Z
}

// sceneryCount returns the most things that one copy of a prefab adds to the scenery.
func sceneryCount(p *asset.Prefab) int {
	if p.Parts != nil {
		return len(p.Parts.Objects)
	}
	return 1
}

// addScenery adds copies of a prefab that never move. Of an assembly it takes the objects, but for its animals.
func (l *landscape) addScenery(p *asset.Prefab, places []geom.Transform) {
	if p.Parts == nil {
		l.level.Scatter = append(l.level.Scatter, asset.Scatter{Prefab: p, Places: places})
		return
	}
	for _, part := range p.Parts.Objects {
		scenery := asset.Scatter{Prefab: part.Prefab}
		if part.Hidden {
			scenery.Prefab = part.Prefab.With(asset.Component{Name: ecs.Drawings.Name, Value: &asset.Drawing{}, Off: true})
		}
		if ecs.Creatures.In(part.Prefab) != nil || ecs.ModelOf(scenery.Prefab) == nil && len(ecs.BoxesOf(part.Prefab)) == 0 {
			continue
		}
		for _, place := range places {
			scenery.Places = append(scenery.Places, p.Frame(place).Mul(part.Transform))
		}
		l.level.Scatter = append(l.level.Scatter, scenery)
	}
}
