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
	"github.com/cycad-engine/cycad/internal/formats/tomlfile"
)

const (
	// usualSpecies is what a body that has none of its own is placed as.
	usualSpecies = "base:raptor"
	// usualRadius is that of a new trigger, in metres.
	usualRadius = 3
	// Positions are written to the millimetre, and angles to the hundredth of a degree.
	lengthStep, angleStep = 0.001, 0.01
	// The limits of a thing's scale, and of a side or radius in metres.
	leastScale, mostScale, leastSide = 0.001, 10_000, 0.05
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
			return kindCreature, append([]document.Pair{{Key: "species", Value: document.Text(usualSpecies)}}, pairs...)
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
			document.Pair{Key: "radius", Value: document.Number(usualRadius)})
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
	if e.Cancel(); len(e.selection) == 0 {
		return
	}
	e.do("delete "+e.subject(), func(edit *document.Edit) {
		for _, id := range e.selection {
			edit.Remove(id)
		}
	})
}

// Duplicate copies the selection to beside itself, and selects the copies. Copies that refer to
// things which were copied too refer to those copies.
func (e *Editor) Duplicate() {
	if e.Cancel(); len(e.selection) == 0 {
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
			if copies = append(copies, twin); it.name != "" {
				name := names.after(it.name)
				edit.Set(twin, nil, "name", name)
				renamed[it.referent()] = name.Text()
			}
			if it.placed {
				edit.Set(twin, nil, "position", position(it.place.Position.Add(shift), it.grounded))
			}
		}
		for _, twin := range copies {
			renamed.apply(edit, twin)
		}
	})
	e.Select(copies...)
}

// nearestAxis returns the level axis of the world that is most like a direction on the screen.
func (e *Editor) nearestAxis(direction geom.Vec2) geom.Vec3 {
	d := direction.Rotate(round(e.Camera.Heading, math.Pi/2))
	return geom.V3(math.Round(d.X), math.Round(d.Y), 0)
}

// Nudge moves the selection by steps of the grid: to the right, away and up.
func (e *Editor) Nudge(steps geom.Vec3) {
	const fine = 0.1 // metres, without a grid
	e.Move(e.nearestAxis(steps.XY()).Add(geom.Vec3{Z: steps.Z}).Scale(cmp.Or(e.Snap.Grid, fine)))
}

// Move moves the selection. What stands on the ground stays on it, unless it is moved up or down.
func (e *Editor) Move(by geom.Vec3) { e.transform("move", moving(by)) }

// Turn turns the selection about an axis through its middle.
func (e *Editor) Turn(axis geom.Vec3, angle float64) {
	e.transform("turn", turning(pivotOf(e.movables()), axis, angle))
}

// Resize scales the selection about its middle.
func (e *Editor) Resize(factor float64) { e.transform("scale", scaling(pivotOf(e.movables()), factor)) }

// change gives the keys that put an item in a new place. It starts from the item as it was when a drag began.
type change func(it *item) []document.Pair

func (e *Editor) transform(verb string, c change) {
	e.Cancel()
	if items := e.movables(); len(items) > 0 {
		e.do(verb+" "+e.subject(), c.of(items))
	}
}

func (c change) of(items []*item) func(*document.Edit) {
	return func(edit *document.Edit) {
		for _, it := range items {
			for _, pair := range c(it) {
				// What is no different keeps the way in which it was typed.
				if was := it.entry.Get(pair.Key); document.Numbers(was.Numbers()...) == document.Numbers(pair.Value.Numbers()...) {
					pair.Value = was
				}
				edit.Set(it.entry.ID, nil, pair.Key, pair.Value)
			}
		}
	}
}

// pivotOf returns the mean of the origins.
func pivotOf(items []*item) (pivot geom.Vec3) {
	for _, it := range items {
		pivot = pivot.AddScaled(it.place.Position, 1/float64(len(items)))
	}
	return pivot
}

func moving(by geom.Vec3) change {
	return func(it *item) []document.Pair {
		return []document.Pair{{Key: "position", Value: position(it.place.Position.Add(by), it.grounded && by.Z == 0)}}
	}
}

func turning(pivot, axis geom.Vec3, angle float64) change {
	turn := geom.AxisAngle(axis, angle)
	return func(it *item) []document.Pair {
		to := pivot.Add(turn.Rotate(it.place.Position.Sub(pivot)))
		pairs := []document.Pair{{Key: "position", Value: position(to, it.grounded && math.Abs(to.Z-it.place.Position.Z) < lengthStep)}}
		typed := func(key string) float64 { return geom.Radians(it.entry.Get(key).Number(0)) }
		angles := angleKeys(turn.Mul(geom.Orient(typed("heading"), typed("pitch"), typed("roll"))))
		switch {
		case it.entry.Kind == kindPlayer, it.entry.Kind == kindCreature:
			return append(pairs, angles[0]) // they stay upright
		case it.isThing(), it.entry.Kind == kindDecal, len(it.zones()) > 0:
			return append(pairs, angles...)
		}
		return pairs
	}
}

// angleKeys is the inverse of [geom.Orient]. An angle of 0 is left unset.
func angleKeys(q geom.Quat) []document.Pair {
	const upright = 1e-6
	forward, heading := q.Forward(), 0.0
	if forward.XY().Len() > upright {
		heading = forward.XY().Heading()
	}
	pitch := math.Atan2(forward.Z, forward.XY().Len())
	rest := geom.Orient(heading, pitch, 0).Inverse().Mul(q)
	pair := func(key string, angle float64) document.Pair {
		if degrees := round(geom.Degrees(geom.WrapAngle(angle)), angleStep); degrees != 0 {
			return document.Pair{Key: key, Value: document.Number(degrees)}
		}
		return document.Pair{Key: key}
	}
	return []document.Pair{pair("heading", heading), pair("pitch", pitch), pair("roll", 2*math.Atan2(rest.Y, rest.W))}
}

func scaling(pivot geom.Vec3, factor float64) change {
	return func(it *item) []document.Pair {
		pairs := []document.Pair{{Key: "position", Value: position(pivot.Lerp(it.place.Position, factor), it.grounded)}}
		switch radius := it.entry.Get("radius").Number(0); {
		case it.isThing(), it.entry.Kind == kindDecal:
			scale := document.Number(round(geom.Clamp(it.place.Scale*factor, leastScale, mostScale), lengthStep))
			if scale == "1" && (!it.isThing() || it.Objects[0].Prefab.UsualScale == 0) {
				scale = ""
			}
			return append(pairs, document.Pair{Key: "scale", Value: scale})
		case radius > 0:
			return append(pairs, document.Pair{Key: "radius", Value: document.Number(side(radius * factor))})
		}
		return append(pairs, stretching(geom.V3(factor, factor, factor))(it)...)
	}
}

func side(length float64) float64 {
	return round(geom.Clamp(length, leastSide, tomlfile.Reach), lengthStep)
}

// stretches reports whether an item is a box whose sides can be set one by one.
func (it *item) stretches() bool { return len(it.entry.Get("size").Items()) == 3 }

func stretching(factors geom.Vec3) change {
	return func(it *item) []document.Pair {
		if !it.stretches() {
			return nil
		}
		size := it.entry.Get("size").Numbers()
		return []document.Pair{{Key: "size", Value: document.Numbers(side(size[0]*factors.X), side(size[1]*factors.Y), side(size[2]*factors.Z))}}
	}
}

// Drop stands each selected thing on what is under it: another thing, or else the ground.
func (e *Editor) Drop() {
	e.transform("drop", func(it *item) []document.Pair {
		at, down := it.place.Position, ray{it.box.Centre, geom.Vec3{Z: -1}}
		under := e.stage.cast(down, func(other *item) bool { return e.selected[other.entry.ID] || other.yields() })
		if under.item != nil {
			at.Z += down.at(under.distance).Z - it.box.Bounds().Min.Z
		}
		return []document.Pair{{Key: "position", Value: position(at, under.item == nil)}}
	})
}
