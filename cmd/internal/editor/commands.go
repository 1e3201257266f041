package editor

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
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

// namer makes up names that nothing in the level has.
type namer struct {
	taken map[string]bool
	last  map[string]int
}

func (e *Editor) newNamer() namer {
	n := namer{make(map[string]bool, len(e.stage.items)), map[string]int{}}
	for _, it := range e.stage.items {
		n.taken[it.name] = true
	}
	return n
}

// after returns a name like another, with the lowest free number at its end.
func (n namer) after(like string) document.Value {
	stem := like
	if short, numbered := strings.CutSuffix(strings.TrimRight(like, "0123456789"), "-"); numbered {
		stem = short
	}
	for {
		n.last[stem]++
		if name := fmt.Sprintf("%s-%d", stem, n.last[stem]); !n.taken[name] {
			n.taken[name] = true
			return document.Text(name)
		}
	}
}

// spot is where something is to be put: on the ground, or with its foot on another thing.
type spot struct {
	at       geom.Vec3
	grounded bool
}

// spelling returns the kind of entry and the keys that put an asset in a level.
func (s *stage) spelling(a Asset) (kind string, pairs []document.Pair) {
	pairs = []document.Pair{{Key: a.Kind.key(), Value: document.Text(a.Name)}}
	if a.Kind == SpeciesAsset {
		return kindCreature, pairs
	}
	if a.Kind == ModelAsset {
		if model := s.mouldOf(kindObject, pairs).object.Prefab.Model; model != nil && len(model.Joints) > 0 {
			return kindCreature, append([]document.Pair{{Key: "species", Value: document.Text(defaultSpecies)}}, pairs...)
		}
	}
	return kindObject, pairs
}

func (s *stage) mouldOf(kind string, pairs []document.Pair) *mould {
	return s.mould("[[" + kind + "]]" + lines(pairs))
}

// lines returns pairs as they are typed, each after a line break.
func lines(pairs []document.Pair) string {
	var text strings.Builder
	for _, pair := range pairs {
		text.WriteString("\n" + pair.String())
	}
	return text.String()
}

// scale returns that of a new copy.
func (m *mould) scale() float64 { return cmp.Or(m.object.Prefab.UsualScale, 1) }

// place returns the keys that put a new thing at a spot.
func (at spot) place(m *mould) []document.Pair {
	foot := geom.Vec3{Z: m.box.Centre.Z - m.box.Half.Z}
	pairs := []document.Pair{{Key: "position", Value: position(at.at.AddScaled(foot, -m.scale()), at.grounded)}}
	if m.scale() != 1 {
		pairs = append(pairs, document.Pair{Key: "scale", Value: document.Number(m.scale())})
	}
	return pairs
}

// Put places an asset on the ground, selects it and returns its entry.
func (e *Editor) Put(a Asset, at geom.Vec2) document.ID { return e.put(a, spot{at.At(0), true}) }

func (e *Editor) put(a Asset, at spot) (id document.ID) {
	kind, pairs := e.stage.spelling(a)
	name := document.Pair{Key: "name", Value: e.newNamer().after(a.Short())}
	place := at.place(e.stage.mouldOf(kind, pairs))
	e.do("place "+name.Value.Text(), func(edit *document.Edit) {
		id = edit.Add(kind, slices.Concat([]document.Pair{name}, pairs, place)...)
		edit.MarkSubjects(id)
	})
	e.Select(id)
	return id
}

// Short returns an asset's name without its mod, folder or extension.
func (a Asset) Short() string {
	name := path.Base(a.Name[strings.Index(a.Name, ":")+1:])
	if a.Kind == ModelAsset {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// PutTrigger adds a ball on the ground that waits for the player to enter, selects it and returns its entry.
func (e *Editor) PutTrigger(at geom.Vec2) document.ID { return e.putTrigger(spot{at.At(0), true}) }

func (e *Editor) putTrigger(at spot) (id document.ID) {
	name := e.newNamer().after(kindTrigger)
	e.do("add "+name.Text(), func(edit *document.Edit) {
		id = edit.Add(kindTrigger,
			document.Pair{Key: "name", Value: name},
			document.Pair{Key: "when", Value: document.Text("enter")},
			document.Pair{Key: "position", Value: position(at.at.Add(geom.Vec3{Z: pelvisHeight}), at.grounded)},
			document.Pair{Key: "radius", Value: document.Number(defaultRadius)})
		edit.MarkSubjects(id)
	})
	e.Select(id)
	return id
}

// subject names the selection, for the label of a command.
func (e *Editor) subject() string {
	if len(e.selection) == 1 {
		it := e.stage.byID[e.selection[0]]
		return cmp.Or(it.name, it.entry.Kind)
	}
	return fmt.Sprintf("%d things", len(e.selection))
}

// Delete removes the selection.
func (e *Editor) Delete() {
	e.Cancel()
	if len(e.selection) == 0 {
		return
	}
	e.do("delete "+e.subject(), func(edit *document.Edit) {
		for _, id := range e.selection {
			edit.Remove(id)
		}
	})
}

// Duplicate copies the selection to beside itself, and selects the copies. An object's links are
// copied with it. Copies that refer to things which were copied too refer to those copies.
func (e *Editor) Duplicate() {
	e.Cancel()
	if len(e.selection) == 0 {
		return
	}
	var copies []document.ID
	names, renamed := e.newNamer(), renaming{}
	right := e.nearestAxis(geom.Vec2{X: 1})
	shift := right.Scale(math.Ceil(math.Abs(boundsOf(e.movables()).Size().Dot(right))))
	e.do("duplicate "+e.subject(), func(edit *document.Edit) {
		for _, id := range e.selection {
			it := e.stage.byID[id]
			if !it.entry.Listed() {
				continue
			}
			twin := edit.Copy(id)
			copies = append(copies, twin)
			if it.name != "" {
				name := names.after(it.name)
				edit.Set(twin, nil, "name", name)
				renamed[it.referent()] = name.Text()
			}
			if it.placed {
				edit.Set(twin, nil, "position", position(it.place.Position.Add(shift), it.grounded))
			}
		}
		edit.MarkSubjects(copies...)
		for _, twin := range slices.Concat(copies, e.copyLinks(edit, renamed, names)) {
			renamed.apply(edit, twin)
		}
	})
	e.Select(copies...)
}

// copyLinks copies the links, other than selected ones, that hold the objects which were copied.
func (e *Editor) copyLinks(edit *document.Edit, copied renaming, names namer) (copies []document.ID) {
	for _, it := range e.stage.items {
		if it.entry.Kind != kindLink || e.selected[it.entry.ID] || copied[referent{name: it.entry.Get("object").Text()}] == "" {
			continue
		}
		twin := edit.Copy(it.entry.ID)
		if it.name != "" {
			edit.Set(twin, nil, "name", names.after(it.name))
		}
		copies = append(copies, twin)
	}
	return copies
}
