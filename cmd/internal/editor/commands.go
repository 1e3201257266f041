package editor

import (
	"cmp"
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
}

// entryFor returns the kind of entry and the keys that put an asset in a level.
func (s *scene) entryFor(a Asset) (kind string, pairs []document.Pair) {
	pairs = []document.Pair{{Key: a.Kind.key(), Value: document.Text(a.Name)}}
	if a.Kind == SpeciesAsset {
		return kindCreature, pairs
	}
	if a.Kind == ModelAsset {
		if model := ecs.ModelOf(s.templateOf(kindObject, pairs).object.Prefab); model != nil && len(model.Joints) > 0 {
			return kindCreature, append([]document.Pair{{Key: "species", Value: document.Text(defaultSpecies)}}, pairs...)
		}
	}
	return kindObject, pairs
}

func (s *scene) templateOf(kind string, pairs []document.Pair) *template {
	return s.template("[[" + kind + "]]\n" + document.Lines(pairs...))
}

// scale returns the scale at which a new copy is placed.
func (m *template) scale() float64 { return cmp.Or(m.object.Prefab.UsualScale, 1) }

// place returns the keys that put a new thing at a placement.
func (at placement) place(m *template) []document.Pair {
	foot := geom.Vec3{Z: m.box.Centre.Z - m.box.Half.Z}
	pairs := []document.Pair{{Key: "position", Value: position(at.at.AddScaled(foot, -m.scale()), at.grounded)}}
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
func (c *Commands) Put(a Asset, at geom.Vec2) document.ID { return c.put(a, placement{at.At(0), true}) }

func (c *Commands) put(a Asset, at placement) (id document.ID) {
	kind, pairs := c.scene.entryFor(a)
	name := document.Pair{Key: "name", Value: c.scene.newNamer().after(a.Short())}
	place := at.place(c.scene.templateOf(kind, pairs))
	c.history.do("place "+name.Value.Text(), func(edit *document.Edit) {
		id = edit.Add(kind, slices.Concat([]document.Pair{name}, pairs, place)...)
		edit.MarkSubjects(id)
	})
	c.selection.Set(id)
	return id
}

// PutTrigger adds a ball on the ground that waits for the player to enter, selects it and returns its entry.
func (c *Commands) PutTrigger(at geom.Vec2) document.ID {
	return c.putTrigger(placement{at.At(0), true})
}

func (c *Commands) putTrigger(at placement) (id document.ID) {
	name := c.scene.newNamer().after(kindTrigger)
	c.history.do("add "+name.Text(), func(edit *document.Edit) {
		id = edit.Add(kindTrigger,
			document.Pair{Key: "name", Value: name},
			document.Pair{Key: "when", Value: document.Text("enter")},
			document.Pair{Key: "position", Value: position(at.at.Add(geom.Vec3{Z: pelvisHeight}), at.grounded)},
			document.Pair{Key: "radius", Value: document.Number(defaultRadius)})
		edit.MarkSubjects(id)
	})
	c.selection.Set(id)
	return id
}

// Delete removes the selection.
func (c *Commands) Delete() {
	c.history.Cancel()
	if len(c.selection.ids) == 0 {
		return
	}
	c.history.do("delete "+c.selection.label(), func(edit *document.Edit) {
		for _, id := range c.selection.ids {
			edit.Remove(id)
		}
	})
}

// Duplicate copies the selection to beside itself, and selects the copies. An object's links are
// copied with it. Copies that refer to things which were copied too refer to those copies.
func (c *Commands) Duplicate() {
	c.history.Cancel()
	if len(c.selection.ids) == 0 {
		return
	}
	var selected []document.ID
	names, renamed := c.scene.newNamer(), renaming{}
	right := c.camera.nearestAxis(geom.Vec2{X: 1})
	shift := right.Scale(math.Ceil(math.Abs(boundsOf(c.selection.placed()).Size().Dot(right))))
	c.history.do("duplicate "+c.selection.label(), func(edit *document.Edit) {
		originals := c.duplicated()
		copies := make([]document.ID, len(originals))
		for i, it := range originals {
			copies[i] = edit.Copy(it.entry)
			if it.name != "" {
				name := names.after(it.name)
				edit.Set(copies[i], nil, "name", name)
				renamed[it.referent()] = name.Text()
			}
			if it.placed {
				edit.Set(copies[i], nil, "position", position(it.place.Position.Add(shift), it.grounded))
			}
			if c.selection.Has(it.entry.ID) {
				selected = append(selected, copies[i])
			}
		}
		for i, it := range originals {
			c.scene.rename(edit, it, copies[i], renamed)
		}
		edit.MarkSubjects(selected...)
	})
	c.selection.Set(selected...)
}

// duplicated returns the selected items that can be copied, and then the other links that hold them.
func (c *Commands) duplicated() (items []*item) {
	objects := map[string]bool{}
	for _, id := range c.selection.ids {
		if it := c.scene.byID[id]; it.entry.Listed() {
			items = append(items, it)
			objects[it.name] = objects[it.name] || it.isThing() && it.name != ""
		}
	}
	for _, it := range c.scene.items {
		if it.entry.Kind == kindLink && !c.selection.Has(it.entry.ID) && objects[it.entry.Get("object").Text()] {
			items = append(items, it)
		}
	}
	return items
}
