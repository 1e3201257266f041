package editor

import (
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/levels"
)

// pelvisHeight is how far above the feet, in metres, the player's position is.
const pelvisHeight = 1.05

var (
	// playerBox and markerBox stand in for the player, and for anything else that has no model.
	playerBox = geom.Box{Centre: geom.V3(0, 0, -0.15), Rotation: geom.IdentityQuat(), Half: geom.V3(0.3, 0.2, 0.9)}
	markerBox = geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(0.25, 0.25, 0.25)}
)

// item is one entry as the level's reader understands it. It is immutable: when the entry or the ground
// under it changes, the scene makes a new item.
type item struct {
	// onTerrain is where a thing would be with no floor under it, and thingBox the box of its template.
	onTerrain geom.Transform
	thingBox  geom.Box
	entry     *document.Entry
	name      string // empty if it has none
	line      Line
	// serial counts up with each item that is made.
	serial   int
	mentions *mentions
	levels.Part

	// placed says that it has a place and a box, and grounded that they follow the terrain.
	placed, grounded bool
	place            geom.Transform
	box              geom.Box
	bounds           geom.Bounds
}

func (it *item) isThing() bool { return it.entry.Kind == kindObject || it.entry.Kind == kindCreature }

// model returns what is drawn of an object or creature, or nil.
func (it *item) model() *asset.Model {
	if !it.isThing() || len(it.Objects) == 0 || it.Objects[0].Hidden {
		return nil
	}
	if m := ecs.ModelOf(it.Objects[0].Prefab); m != nil && len(m.Details) > 0 {
		return m
	}
	return nil
}

// template is what all the objects share that differ only in name and place.
type template struct {
	object asset.Object
	box    geom.Box
	// mentions is nil until the template is used for an entry.
	mentions *mentions
}

// scene is the level as read from the document one entry at a time, so that an edit rereads only what it changed.
type scene struct {
	draft     *levels.Draft
	entries   []*document.Entry
	items     []*item
	byID      map[document.ID]*item
	templates map[string]*template
	serial    int

	// version counts the changes, and changed is the time of the last.
	version int
	changed time.Time

	baseText      string
	base, terrain *asset.Terrain // before and after sculpting
	sculpts       []*item
	paint         []asset.GroundLayer
}

// reset forgets all that has been read, so that the next sync reads it again with another draft.
func (s *scene) reset(draft *levels.Draft) {
	*s = scene{draft: draft, serial: s.serial, version: s.version, byID: map[document.ID]*item{}, templates: map[string]*template{}}
}

// sync rereads the entries that have changed, and those that stand on ground that has.
func (s *scene) sync(entries []*document.Entry) {
	if len(entries) == len(s.entries) && &entries[0] == &s.entries[0] {
		return
	}
	before := s.terrain
	s.syncTerrain(entries)
	moved := terrainDiff(before, s.terrain)
	items := make([]*item, len(entries))
	s.paint = nil
	for i, entry := range entries {
		it := s.byID[entry.ID]
		if it == nil || it.entry != entry || it.grounded && it.bounds.Overlaps(moved) {
			it = s.read(entry)
		}
		items[i], s.paint = it, append(s.paint, it.Paint...)
	}
	s.settle(items)
	if len(s.byID) != len(items) {
		clear(s.byID)
		for _, it := range items {
			s.byID[it.entry.ID] = it
		}
	}
	s.entries, s.items, s.changed = entries, items, time.Now()
	s.version++
}

// settle stands things on floors, as the game will. An item that this moves is replaced by a copy.
func (s *scene) settle(items []*item) {
	var objects []asset.Object
	var onGround []bool
	var indices []int
	for i, it := range items {
		if kind := it.entry.Kind; (kind == kindObject || kind == kindCreature) && it.entry.Listed() && len(it.Objects) == 1 {
			object := it.Objects[0]
			object.Transform = it.onTerrain
			objects, onGround, indices = append(objects, object), append(onGround, it.grounded), append(indices, i)
		}
	}
	ecs.Settle(objects, onGround, s.terrain)
	for n, i := range indices {
		if object := objects[n]; object.Transform != items[i].Objects[0].Transform {
			it := *items[i]
			it.Objects = []asset.Object{object}
			it.setPlace(object.Transform, it.thingBox)
			s.serial++
			it.serial = s.serial
			items[i], s.byID[it.entry.ID] = &it, &it
		}
	}
}

// syncTerrain brings the terrain up to date. Generating it is slow, so that is done only if its own text has changed.
func (s *scene) syncTerrain(entries []*document.Entry) {
	var text strings.Builder
	var sculpts []*item
	if top := entries[0].Table(); top.Get("extends") != "" || top.Tables(kindTerrain) != nil || top.Tables(kindRoad) != nil {
		text.WriteString(entries[0].Text)
	}
	for _, entry := range entries {
		switch entry.Kind {
		case kindTerrain, kindRoad:
			text.WriteString(entry.Text + "\n")
		case kindSculpt:
			it := s.byID[entry.ID]
			if it == nil || it.entry != entry {
				it = s.read(entry)
			}
			sculpts = append(sculpts, it)
		}
	}
	if s.entries == nil || text.String() != s.baseText {
		s.baseText = text.String()
		s.base = s.draft.Land([]byte(s.baseText))
	} else if slices.Equal(sculpts, s.sculpts) {
		return
	}
	var patches []land.Patch
	for _, it := range sculpts {
		patches = append(patches, it.Sculpting...)
	}
	s.sculpts, s.terrain = sculpts, land.Sculpt(s.base, patches)
}

// everywhere holds any place in a level.
var everywhere = geom.Bounds{}.Grow(10 * tomlfile.Reach)

// terrainDiff returns bounds, of unlimited height, round the ground that differs between two terrains.
func terrainDiff(before, after *asset.Terrain) geom.Bounds {
	changed := geom.NoBounds()
	if before == after {
		return changed
	}
	if before == nil || after == nil || len(before.Triangles) == 0 || len(after.Triangles) == 0 || &before.Triangles[0] != &after.Triangles[0] {
		return everywhere
	}
	for _, t := range after.Triangles {
		if a, b := before.Positions, after.Positions; a[t[0]].Z != b[t[0]].Z || a[t[1]].Z != b[t[1]].Z || a[t[2]].Z != b[t[2]].Z {
			changed = changed.Include(b[t[0]].F64()).Include(b[t[1]].F64()).Include(b[t[2]].F64())
		}
	}
	changed.Min.Z, changed.Max.Z = everywhere.Min.Z, everywhere.Max.Z
	return changed
}

func (s *scene) read(entry *document.Entry) *item {
	position := entry.Get("position").Numbers()
	it := &item{entry: entry, name: entry.Get("name").Text(), grounded: len(position) != 3}
	switch entry.Kind {
	case kindObject, kindCreature:
		s.readThing(it)
	case kindPlayer:
		it.Part = s.draft.Part([]byte(entry.Text), s.terrain)
		it.setPlace(geom.Pose(it.Start.Position, geom.Yaw(it.Start.Heading)), playerBox)
	case document.Top, kindSculpt, kindPaint, kindTrigger:
		it.Part = s.draft.Part([]byte(entry.Text), s.terrain)
	}
	if zones := it.zones(); len(zones) > 0 && len(position) > 0 {
		box := zones[0].Box
		if r := zones[0].Radius; r > 0 {
			box.Half = geom.V3(r, r, r)
		}
		it.setPlace(geom.Pose(box.Centre, box.Rotation), geom.Box{Rotation: geom.IdentityQuat(), Half: box.Half})
	}
	if !it.placed && entry.Listed() && len(position) >= 2 {
		lines, _ := entry.Separate("position", "heading", "scale")
		it.setPlace(s.draft.Place([]byte(lines), asset.NewPrefab(""), s.terrain), markerBox)
	}
	it.grounded = it.grounded && it.placed
	s.serial++
	it.serial, it.line = s.serial, it.outlined()
	if it.mentions == nil {
		it.mentions = newMentions(entry)
	}
	s.byID[entry.ID] = it
	return it
}

func (it *item) setPlace(place geom.Transform, box geom.Box) {
	it.placed, it.place, it.box = true, place, box.Transformed(place)
	it.bounds = it.box.Bounds().Include(place.Position)
}

// zones returns those of a trigger's conditions.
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
	return zones
}

func (s *scene) readThing(it *item) {
	if !it.entry.Listed() {
		return
	}
	place, rest := it.entry.Separate("name", "position", "heading", "pitch", "roll", "scale")
	m := s.template(rest)
	if m.mentions == nil {
		m.mentions = newMentions(&document.Entry{Kind: it.entry.Kind, Text: rest})
	}
	it.mentions = m.mentions
	object := m.object
	object.Name, object.Transform = it.name, s.draft.Place([]byte(place), object.Prefab, s.terrain)
	it.Objects, it.onTerrain, it.thingBox = []asset.Object{object}, object.Transform, m.box
	it.setPlace(object.Transform, m.box)
}

// template reads an object that has no name or place. A creature's own body is thus rigged once, not at each move.
func (s *scene) template(text string) *template {
	text = strings.TrimSpace(text)
	if m := s.templates[text]; m != nil {
		return m
	}
	m := &template{object: asset.Object{Prefab: asset.NewPrefab("")}, box: markerBox}
	if objects := s.draft.Part([]byte(text), nil).Objects; len(objects) > 0 {
		m.object = objects[0]
	}
	if bounds := prefabBounds(m.object.Prefab); !bounds.Empty() {
		m.box = bounds.Box()
	}
	s.templates[text] = m
	return m
}

// prefabBounds returns the box round a prefab's model or, without one, round its boxes.
func prefabBounds(p *asset.Prefab) geom.Bounds {
	if m := ecs.ModelOf(p); m != nil && len(m.Details) > 0 {
		return m.Bounds()
	}
	bounds := geom.NoBounds()
	for _, collider := range ecs.BoxesOf(p) {
		bounds = bounds.Union(collider.Box.Bounds())
	}
	return bounds
}

// first returns the first item of a kind that passes a test, or nil.
func (s *scene) first(kind string, passes func(*item) bool) *item {
	for _, it := range s.items {
		if it.entry.Kind == kind && (passes == nil || passes(it)) {
			return it
		}
	}
	return nil
}
