package editor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// defaultSpecies is what a body that has none of its own is placed as.
	defaultSpecies = "base:raptor"
	// defaultRadius is that of a new trigger, in metres.
	defaultRadius = 3
	// Positions are written to the millimetre, and angles to the hundredth of a degree.
	lengthStep, angleStep = 0.001, 0.01
)

func round(v, step float64) float64 {
	if step <= 0 {
		return v
	}
	return math.Round(v/step) * step
}

// position returns the value for a point: two numbers if it stands on the ground.
func position(at geom.Vec3, grounded bool) document.Value {
	numbers := []float64{at.X, at.Y, at.Z}
	if grounded {
		numbers = numbers[:2]
	}
	for i, n := range numbers {
		numbers[i] = round(geom.Clamp(n, -tomlfile.Reach, tomlfile.Reach), lengthStep)
	}
	return document.Numbers(numbers...)
}

// placement is where something is to be put: on the ground, or with its foot on another thing.
type placement struct {
	at       geom.Vec3
	grounded bool
	heading  float64
}

// entryFor returns the kind of entry and the keys that put an asset in a level.
func (s *scene) entryFor(a Asset) (kind string, pairs []document.Pair) {
	pairs = []document.Pair{{Key: a.Kind.key(), Value: document.Text(a.Name)}}
	if a.Kind == SpeciesAsset {
		return kindCreature, pairs
	}
	if a.Kind == ModelAsset {
		animal := append([]document.Pair{{Key: "species", Value: document.Text(defaultSpecies)}}, pairs...)
		if model := ecs.ModelOf(s.templateOf(kindObject, pairs).object.Prefab); model != nil && (len(model.Joints) > 0 || s.walks(animal)) {
			return kindCreature, animal
		}
	}
	return kindObject, pairs
}

// walks reports whether a creature with these keys can be rigged.
func (s *scene) walks(pairs []document.Pair) bool {
	build := ecs.Builds.In(s.templateOf(kindCreature, pairs).object.Prefab)
	return build != nil && build.Rig != nil
}

func (s *scene) templateOf(kind string, pairs []document.Pair) *template {
	return s.template("[[" + kind + "]]\n" + document.Lines(pairs...))
}

// scale returns the scale at which a new copy is placed.
func (m *template) scale() float64 { return cmp.Or(m.object.Prefab.UsualScale, 1) }

// height returns how high a new copy stands.
func (m *template) height() float64 { return (m.box.Centre.Z + m.box.Half.Z + m.lift) * m.scale() }

// place returns the keys that put a new thing at a placement.
func (at placement) place(m *template) []document.Pair {
	pairs := []document.Pair{{Key: "position", Value: position(at.at.Add(geom.Vec3{Z: m.lift * m.scale()}), at.grounded)}}
	if heading := angleKeys(geom.Yaw(at.heading))[0]; heading.Value != "" {
		pairs = append(pairs, heading)
	}
	if m.scale() != 1 {
		pairs = append(pairs, document.Pair{Key: "scale", Value: document.Number(m.scale())})
	}
	return pairs
}

// Commands are the edits that take one step: placing, deleting, duplicating and transforming the selection.
type Commands struct {
	history   *History
	scene     *scene
	selection *Selection
	camera    *Camera
}

// Put places an asset on the ground, selects it and returns its entry.
func (c *Commands) Put(a Asset, at geom.Vec2) document.ID {
	return c.put(a, placement{at: at.At(0), grounded: true})
}

func (c *Commands) put(a Asset, at placement) document.ID {
	return c.add(c.scene.keysFor(a, at, c.scene.newNamer()))
}

// keysFor returns the kind of entry and all the keys of a new copy of an asset.
func (s *scene) keysFor(a Asset, at placement, names namer) (kind string, pairs []document.Pair) {
	kind, pairs = s.entryFor(a)
	return kind, slices.Concat([]document.Pair{{Key: "name", Value: names.after(a.Short())}}, pairs, at.place(s.templateOf(kind, pairs)))
}

// PutTrigger adds a ball on the ground that waits for the player to enter, selects it and returns its entry.
func (c *Commands) PutTrigger(at geom.Vec2) document.ID {
	return c.putTrigger(placement{at: at.At(0), grounded: true})
}

func (c *Commands) putTrigger(at placement) document.ID {
	return c.add(kindTrigger, []document.Pair{
		{Key: "name", Value: c.scene.newNamer().after(kindTrigger)},
		{Key: "when", Value: document.Text("enter")},
		{Key: "position", Value: position(at.at.Add(geom.Vec3{Z: pelvisHeight}), at.grounded)},
		{Key: "radius", Value: document.Number(defaultRadius)},
	})
}

// add adds an entry, whose first key is its name, selects it and returns it.
func (c *Commands) add(kind string, pairs []document.Pair) (id document.ID) {
	c.history.do("add "+pairs[0].Value.Text(), func(edit *document.Edit) {
		id = edit.Add(kind, pairs...)
		edit.MarkSubjects(id)
	})
	c.selection.Set(id)
	return id
}

// Delete removes the selection, unless some of it is locked.
func (c *Commands) Delete() {
	c.history.Cancel()
	var items []*item
	for _, id := range c.selection.ids {
		items = append(items, c.scene.byID[id])
	}
	c.remove("delete", items)
}

func (c *Commands) remove(verb string, items []*item) {
	if len(items) == 0 {
		return
	}
	c.history.do(verb+" "+c.selection.label(), func(edit *document.Edit) {
		for _, it := range items {
			if c.scene.locked[it.entry.ID] {
				edit.Fail(fmt.Errorf("%s is locked", it.line.Name))
			}
			edit.Remove(it.entry.ID)
		}
	})
}
