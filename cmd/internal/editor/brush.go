package editor

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The limits of a brush's radius, in metres.
const (
	LeastRadius = 0.5
	MostRadius  = 100.0
)

const (
	// At full strength, a second of the brush raises the ground by riseRate of its radius, and goes
	// blendRate times the way to its goal in all other uses.
	riseRate, blendRate = 0.4, 12.0
	// A frame counts as from minDab to maxDab seconds, and a click as clickDab.
	minDab, maxDab, clickDab = 0.001, 0.25, 0.1
	// dabSpacing, in radii, is the farthest that one dab is from the next, up to maxDabs a frame.
	dabSpacing, maxDabs = 0.3, 32
	// sculptCell is the side of a cell, in metres, that flat terrain is cut into, up to sculptCells of them.
	sculptCell, sculptCells = 2.0, 384
	// coverCells is the most cells of paint along the terrain's side; up to that, each is a metre.
	coverCells = 2000
)

// Brush is the size and force of the brushes.
type Brush struct {
	Radius   float64 // metres
	Strength float64 // from 0 to 1
}

var defaultBrush = Brush{Radius: 6, Strength: 0.5}

// stroke is one use of a brush, from press to release.
type stroke struct {
	tool    Tool
	gesture *document.Gesture
	// terrain is as it was at the press. The pointer is aimed at that, or a rising hill would creep towards the eye.
	terrain *asset.Terrain
	level   float64
	last    geom.Vec2
	// sheet is what the brush adds to, and covers are the layers of paint above that, which it rubs off.
	sheet  *sheet
	covers []*sheet
}

// Stroke draws the tool's brush through points, staying some seconds at each, as one command.
func (e *Editor) Stroke(seconds float64, reverse bool, points ...geom.Vec2) {
	e.Cancel()
	if len(points) == 0 || !e.Tool.IsBrush() || !e.openStroke(points[0], reverse) {
		return
	}
	for _, at := range points {
		e.brushTo(at, seconds, reverse)
	}
}

func (e *Editor) beginStroke() {
	reverse, seconds := e.pointer.Shift, clickDab
	if !e.openStroke(e.hover.spot.at.XY(), reverse) {
		return
	}
	s := e.stroke
	e.drag = &drag{moved: true, gesture: s.gesture, move: func() {
		r := e.Camera.ray(e.pointer.At)
		distance := r.toTerrain(s.terrain)
		e.hover.spot.at, e.hover.found = r.at(distance), distance < miss
		if e.hover.found {
			e.brushTo(e.hover.spot.at.XY(), seconds, reverse)
		}
		seconds = geom.Clamp(e.pointer.Seconds, minDab, maxDab)
	}}
}

func (e *Editor) openStroke(at geom.Vec2, reverse bool) bool {
	if e.stage.terrain == nil {
		return e.report("", errors.New("the level has no terrain to brush"))
	}
	s := &stroke{tool: e.Tool, gesture: e.File.Begin(strings.ToLower(e.Tool.String())), last: at}
	var err error
	switch e.Tool {
	case Paint:
		err = e.openPaint(s, reverse)
	case Scatter:
		err = e.openScatter(s, reverse)
	default:
		err = s.gesture.Continue(e.refineTerrain)
		e.sync()
		s.sheet = newSculptSheet(&e.stage)
	}
	s.terrain = e.stage.terrain
	s.level, _ = s.terrain.Height(at)
	e.stroke = s
	return e.report(e.Tool.String(), err)
}

// refineTerrain gives flat terrain, which has few cells unless told otherwise, enough to be sculpted.
func (e *Editor) refineTerrain(edit *document.Edit) {
	size := e.stage.land.Bounds.Size().X
	cells := min(math.Floor(size/sculptCell), sculptCells)
	if size/cells >= cellOf(e.stage.land) {
		return
	}
	pair := document.Pair{Key: "cells", Value: document.Number(cells)}
	terrain := e.stage.first(kindTerrain, nil)
	if terrain == nil && e.stage.landText == "" {
		edit.AddSingle(kindTerrain, pair)
	} else if terrain != nil && terrain.entry.Get("cells")+terrain.entry.Get("mesh")+terrain.entry.Get("heightmap") == "" {
		edit.Set(terrain.entry.ID, nil, pair.Key, pair.Value)
	}
}

// coatOf returns a test for the entry of brushed cover that has a value under a key.
func coatOf(key, name string) func(*item) bool {
	return func(it *item) bool {
		brushed := it.entry.Kind == kindPaint || it.entry.Table().Tables(patchKey) != nil
		return brushed && slices.Equal(it.entry.Get(key).Texts(), []string{name})
	}
}

// openPaint finds or adds the layer of the texture. In reverse, the brush rubs off all layers.
func (e *Editor) openPaint(s *stroke, reverse bool) error {
	own := coatOf("texture", e.Texture.Name)
	if !reverse && e.stage.first(kindPaint, own) == nil {
		if err := s.gesture.Continue(func(edit *document.Edit) { edit.Add(kindPaint, e.paintKeys()...) }); err != nil {
			return err
		}
		e.sync()
	}
	for _, it := range e.stage.items {
		switch {
		case it.entry.Kind != kindPaint:
		case reverse || s.sheet != nil:
			s.covers = append(s.covers, newCoverSheet(e.stage.terrain, it.entry))
		case own(it):
			s.sheet = newCoverSheet(e.stage.terrain, it.entry)
		}
	}
	return nil
}

// paintKeys returns those of a new layer. If the level already has its texture, it looks and sounds the same.
func (e *Editor) paintKeys() []document.Pair {
	pairs := []document.Pair{{Key: "texture", Value: document.Text(e.Texture.Name)}}
	for _, layer := range e.snapshots.latest.under {
		if layer.Texture != nil && layer.Texture.Name == e.Texture.Name {
			return append(pairs, document.Pair{Key: "repeat", Value: document.Number(layer.Repeat)}, document.Pair{Key: "material", Value: document.Text(layer.Material)})
		}
	}
	return pairs
}

// openScatter finds or adds the brushed rule of the prefab. In reverse, the brush thins all such rules.
func (e *Editor) openScatter(s *stroke, reverse bool) error {
	if reverse {
		for _, it := range e.stage.items {
			if it.entry.Kind == kindScatter && it.entry.Table().Tables(patchKey) != nil {
				s.covers = append(s.covers, newCoverSheet(e.stage.terrain, it.entry))
			}
		}
		return nil
	}
	if e.Asset.Kind != PrefabAsset {
		return errors.New("only a prefab can be scattered: choose a plant or a rock")
	}
	var id document.ID
	if it := e.stage.first(kindScatter, coatOf("prefab", e.Asset.Name)); it != nil {
		id = it.entry.ID
	} else if err := s.gesture.Continue(func(edit *document.Edit) {
		id = edit.Add(kindScatter, e.scatterKeys()...)
		// A rule without any patch would hold everywhere.
		edit.Push(id, nil, patchKey, document.Pair{Key: "corner", Value: position(s.last.At(0), true)}, document.Pair{Key: "rows", Value: blankRows})
	}); err != nil {
		return err
	}
	e.sync()
	s.sheet = newCoverSheet(e.stage.terrain, e.File.Entry(id))
	return nil
}

// scatterKeys returns those of a new rule, dense enough for its things nearly to touch.
func (e *Editor) scatterKeys() []document.Pair {
	const hectare, least, most, maxChances = 10_000, 20, 4000, 4_000_000
	prefab := document.Pair{Key: "prefab", Value: document.Text(e.Asset.Name)}
	m := e.stage.mouldOf(kindObject, []document.Pair{prefab})
	half, whole := m.box.Half.Scale(m.scale()), e.stage.terrain.Bounds.Size()
	width, side := 2*max(half.X, half.Y), max(whole.X, whole.Y)
	density := min(geom.Clamp(hectare/(width*width), least, most), maxChances*hectare/(side*side))
	pairs := []document.Pair{prefab, {Key: "density", Value: document.Number(math.Ceil(density))}}
	if scale := m.scale(); scale != 1 {
		const spread = 0.2
		pairs = append(pairs, document.Pair{Key: "scale", Value: document.Numbers(scale*(1-spread), scale*(1+spread))})
	}
	return pairs
}

// brushTo spreads some seconds of the brush along the way from where it last was.
func (e *Editor) brushTo(to geom.Vec2, seconds float64, reverse bool) {
	s, radius := e.stroke, geom.Clamp(e.Brush.Radius, LeastRadius, MostRadius)
	dabs := geom.Clamp(int(math.Ceil(s.last.Dist(to)/(dabSpacing*radius))), 1, maxDabs)
	if s.tool < Paint {
		seconds /= float64(dabs)
	} else if dabs > 1 {
		seconds = max(seconds/float64(dabs), clickDab) // a quick sweep still leaves a coat
	}
	for i := range dabs {
		s.dab(e.stage.terrain, s.last.Lerp(to, float64(i+1)/float64(dabs)), radius, seconds*e.Brush.Strength, reverse)
	}
	s.last = to
	e.report(e.Status, s.gesture.Continue(func(edit *document.Edit) {
		for _, sheet := range append([]*sheet{s.sheet}, s.covers...) {
			sheet.write(edit)
		}
	}))
	e.sync()
}

// dab applies the brush at one point. Amount is in seconds at full strength.
func (s *stroke) dab(terrain *asset.Terrain, centre geom.Vec2, radius, amount float64, reverse bool) {
	blend := func(weight float64) float64 { return 1 - math.Exp(-blendRate*amount*weight) }
	for _, cover := range s.covers {
		cover.brush(centre, radius, func(_ geom.Vec2, value, _, weight float64) float64 { return value - blend(weight) })
	}
	s.sheet.brush(centre, radius, func(at geom.Vec2, value, unwritten, weight float64) float64 {
		switch s.tool {
		case Raise, Lower:
			if (s.tool == Lower) != reverse {
				weight = -weight
			}
			return value + riseRate*radius*amount*weight
		case Smooth, Flatten:
			// The terrain is as of the last frame, and lacks the earlier dabs of this one.
			height, over := terrain.Height(at)
			goal := s.level
			if s.tool == Smooth {
				goal = meanRound(terrain, at, s.sheet.spacing, height)
			}
			if !over {
				return value
			}
			return value + (goal-height-unwritten)*blend(weight)
		default:
			return value + blend(weight)
		}
	})
}

// meanRound returns the mean height of a point and its four neighbours.
func meanRound(terrain *asset.Terrain, at geom.Vec2, distance, own float64) float64 {
	sum, count := own, 1.0
	for _, way := range [...]geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if height, over := terrain.Height(at.Add(way.Scale(distance))); over {
			sum, count = sum+height, count+1
		}
	}
	return sum / count
}
