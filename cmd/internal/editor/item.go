package editor

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/levels"
)

// pelvisHeight is how far above the feet, in metres, the player's position is.
const pelvisHeight = asset.PelvisHeight

var (
	// playerBox and markerBox stand in for the player, and for anything else that has no model.
	playerBox = geom.Box{Centre: geom.V3(0, 0, -0.15), Rotation: geom.IdentityQuat(), Half: geom.V3(0.3, 0.2, 0.9)}
	markerBox = geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(0.25, 0.25, 0.25)}

	placementKeys = []string{"position", "heading", "pitch", "roll", "scale"}
)

// item is one entry as the level's reader understands it. It is immutable: when the entry or the ground
// under it changes, the scene makes a new item.
type item struct {
	// Every edit passes over these first fields of every item, so they are kept together.
	entry *document.Entry
	// template is nil for all but objects and creatures, and path for whatever has no points.
	template *template
	path     *polyline
	mentions *mentions
	// serial counts up with each item that is made.
	serial int
	// placed says that it has a place and a box, and grounded that they follow the terrain.
	placed, grounded bool
	name, group      string // empty if it has none
	line             Line
	// bounds are round its box, and reach round its colliders too.
	reach, bounds geom.Bounds

	// Part's Objects are, for an object or creature, itself and then the parts of its assembly.
	levels.Part
	// amendments is the text of the entries that change those parts.
	amendments string
	// onTerrain is where it would be with no floor under it.
	place, onTerrain geom.Transform
	box              geom.Box
}

func (it *item) isThing() bool { return it.entry.Kind == kindObject || it.entry.Kind == kindCreature }

// isLine reports whether an item is placed by its points alone.
func (it *item) isLine() bool { return it.path != nil && len(it.path.at) == 0 }

// isDrawn reports whether any model shows an item.
func (it *item) isDrawn() bool { return it.template != nil && it.template.drawn }

// modelOf returns what is drawn of an object, or nil.
func modelOf(o asset.Object) *asset.Model {
	if m := ecs.ModelOf(o.Prefab); m != nil && len(m.Details) > 0 && !o.Hidden {
		return m
	}
	return nil
}

// template is what all the objects share that differ only in name and place.
type template struct {
	object asset.Object
	box    geom.Box
	// lift is how high its origin is, at a scale of 1, when it stands on level ground.
	lift float64
	// drawn says that it or one of its parts has a model, and floor that things may stand on one.
	drawn, floor bool
	// ends are where a piece of wall or fence joins the next, in its own space. Other things have none.
	ends []geom.Vec3
	// mentions is nil until the template is used for an entry.
	mentions *mentions
}

// read makes the item of an entry, which need not be in the level.
func (s *scene) read(entry *document.Entry) *item {
	position := entry.Get("position").Numbers()
	it := &item{entry: entry, name: entry.Get("name").Text(), group: entry.Get(groupKey).Text(), grounded: len(position) != 3, path: pathOf(entry)}
	switch entry.Kind {
	case kindObject, kindCreature:
		s.readThing(it)
	case kindPlayer:
		it.Part = s.draft.Part([]byte(entry.Source().Text), s.terrain)
		it.onTerrain = geom.Pose(it.Start.Position, geom.Yaw(it.Start.Heading))
		it.setPlace(it.onTerrain, playerBox)
	case kindSculpt, kindPaint, kindTrigger, kindLight:
		it.Part = s.draft.Part([]byte(entry.Source().Text), s.terrain)
	case document.Top:
		_, rest := entry.Separate(parentKeys...)
		it.Part = s.draft.Part([]byte(rest), s.terrain)
	}
	switch zones := it.zones(); {
	case it.placed:
	case it.isLine():
		s.placeLine(it)
	case len(zones) > 0 && len(position) > 0:
		box := zones[0].Box
		if r := zones[0].Radius; r > 0 {
			box.Half = geom.V3(r, r, r)
		}
		it.setPlace(geom.Pose(box.Centre, box.Rotation), geom.Box{Rotation: geom.IdentityQuat(), Half: box.Half})
	case entry.Listed() && len(position) >= 2:
		lines, _ := entry.Separate("position", "heading", "scale")
		it.setPlace(s.draft.Place([]byte(lines), asset.NewPrefab(""), s.terrain), markerBox)
	}
	it.grounded = it.grounded && it.placed
	s.serial++
	it.serial, it.line = s.serial, it.outlined()
	if it.mentions == nil {
		it.mentions = newMentions(entry, entry.Source())
	}
	return it
}

func (it *item) setPlace(place geom.Transform, box geom.Box) {
	it.placed, it.place, it.box = true, place, box.Transformed(place)
	it.bounds = it.box.Bounds().Include(place.Position)
	it.reach = it.bounds
}

// zones returns those of a trigger's conditions, but for polygons, which are paths.
func (it *item) zones() (zones []asset.Zone) {
	if it.entry.Kind != kindTrigger || len(it.Triggers) == 0 {
		return nil
	}
	for _, condition := range it.Triggers[0].When {
		switch c := condition.(type) {
		case asset.Visit:
			zones = append(zones, c.Zone)
		case asset.Weight:
			zones = append(zones, c.Zone)
		}
	}
	return slices.DeleteFunc(zones, func(z asset.Zone) bool { return z.Outline != nil })
}

func (s *scene) readThing(it *item) {
	if !it.entry.Listed() || it.amendsPart() {
		return
	}
	place, _ := it.entry.Separate(placementKeys...)
	varying := placementKeys
	if it.entry.Parent == nil { // the reader finds an inherited thing by its name
		varying = append(slices.Clip(varying), "name", groupKey)
	}
	_, rest := it.entry.Source().Separate(varying...)
	m := s.template(rest)
	if it.entry.Parent == nil {
		if m.mentions == nil {
			shared := &document.Entry{Kind: it.entry.Kind, Text: rest}
			m.mentions = newMentions(shared, shared)
		}
		it.mentions = m.mentions
	}
	it.template, it.onTerrain = m, s.draft.Place([]byte(place), m.object.Prefab, s.terrain)
	s.stand(it, it.onTerrain)
}

// stand puts a new item's thing, with its parts, at a place.
func (s *scene) stand(it *item, place geom.Transform) {
	object := it.template.object
	object.Name, object.Transform = it.name, place
	it.Objects = append([]asset.Object{object}, s.partsOf(it, object)...)
	it.setPlace(place, it.template.box)
	for _, part := range it.Objects[1:] { // those that stand on the ground may be out of the box
		it.bounds = it.bounds.Union(prefabBounds(part.Prefab).Box().Transformed(part.Transform).Bounds())
	}
	for _, o := range it.Objects {
		if solid := ecs.Colliders.In(o.Prefab).Bounds(); !solid.Empty() {
			it.reach = it.reach.Union(solid.Box().Transformed(o.Transform).Bounds())
		}
	}
	it.reach = it.reach.Union(it.bounds)
}

// template reads an object that has no name or place. A creature's own body is thus rigged once, not at each move.
func (s *scene) template(text string) *template {
	text = strings.TrimSpace(text)
	if m := s.templates[text]; m != nil {
		return m
	}
	m := &template{object: asset.Object{Prefab: asset.NewPrefab("")}, box: markerBox}
	objects := s.draft.Part([]byte(text), nil).Objects
	if len(objects) > 0 {
		m.object = objects[0]
	}
	for _, o := range objects {
		m.drawn, m.floor = m.drawn || modelOf(o) != nil, m.floor || isFixedSolid(o.Prefab)
	}
	m.box = prefabBounds(m.object.Prefab).Box()
	m.lift = ecs.Place(m.object.Prefab, asset.Placement{Position: geom.OnGround(0, 0), Rotation: geom.IdentityQuat(), Scale: 1}, nil).Position.Z
	m.ends = endsOf(m)
	s.templates[text] = m
	return m
}

func isFixedSolid(p *asset.Prefab) bool {
	return len(ecs.BoxesOf(p)) > 0 && ecs.Bodies.In(p) == nil && ecs.Creatures.In(p) == nil
}

// prefabBounds returns the box round a prefab's model or, without one, round its boxes or else a marker.
func prefabBounds(p *asset.Prefab) geom.Bounds {
	if bounds := ecs.BoundsOf(p); !bounds.Empty() {
		return bounds
	}
	return markerBox.Bounds()
}
