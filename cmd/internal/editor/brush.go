package editor

import (
	"errors"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The limits of a brush's radius, in metres.
const (
	MinRadius = 0.5
	MaxRadius = 100.0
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
	Height   float64 // metres; what the [Height] brush levels the ground at
}

// stroke is one use of a brush, from press to release.
type stroke struct {
	Settings // as they were at the press
	scene    *scene
	gesture  *gesture
	reverse  bool
	// terrain is as it was at the press. The pointer is aimed at that, or a rising hill would creep towards the eye.
	terrain *asset.Terrain
	// height is that of the ground at the press, which [Flatten] spreads.
	height      float64
	first, last geom.Vec2
	// layer is what the brush adds to, and covers are the layers of paint above that, which it erases.
	layer  *layer
	covers []*layer
	// unramped holds the sculpting that was under a [Ramp].
	unramped map[geom.Vec2]float64
	// hole is the entry that [Hole] has added, and trail its points.
	hole  document.ID
	trail []geom.Vec2
}

// groundLayers gives the level's layers of ground that were not painted with a brush.
type groundLayers interface{ baseLayers() []asset.GroundLayer }

// openLayers finds or adds the layers that the stroke works on.
func (s *stroke) openLayers(ground groundLayers) (err error) {
	switch {
	case s.scene.terrain == nil:
		return errors.New("the level has no terrain to brush")
	case s.Tool == Paint:
		err = s.openPaint(ground)
	case s.Tool == Scatter:
		err = s.openScatter()
	case s.Tool == Hole:
	default:
		err = s.gesture.apply(s.refineTerrain)
		s.layer = newSculptLayer(s.scene)
	}
	s.terrain = s.scene.terrain
	s.height, _ = s.terrain.Height(s.last)
	if s.Tool == Height {
		s.height = s.Brush.Height
	}
	return err
}

// refineTerrain gives flat terrain, which has few cells unless told otherwise, enough to be sculpted.
func (s *stroke) refineTerrain(edit *document.Edit) {
	size := s.scene.base.Bounds.Size().X
	cells := min(math.Floor(size/sculptCell), sculptCells)
	if size/cells >= cellOf(s.scene.base) {
		return
	}
	pair := document.Pair{Key: "cells", Value: document.Number(cells)}
	terrain := s.scene.first(kindTerrain, nil)
	if terrain == nil && s.scene.baseText == "" {
		edit.AddSingle(kindTerrain, pair)
	} else if terrain != nil && terrain.entry.Get("cells")+terrain.entry.Get("mesh")+terrain.entry.Get("heightmap") == "" {
		edit.Set(terrain.entry.ID, nil, pair.Key, pair.Value)
	}
}

// isBrushLayer returns a test for a layer of paint, or a brushed scatter rule, whose key has one name.
func isBrushLayer(key, name string) func(*item) bool {
	return func(it *item) bool {
		brushed := it.entry.Parent == nil && (it.entry.Kind == kindPaint || it.entry.Table().Tables(patchKey) != nil)
		return brushed && slices.Equal(it.entry.Get(key).Texts(), []string{name})
	}
}

// openPaint finds or adds the layer of the texture. In reverse, the brush rubs off all layers.
func (s *stroke) openPaint(ground groundLayers) error {
	own := isBrushLayer("texture", s.Texture.Name)
	if !s.reverse && s.scene.first(kindPaint, own) == nil {
		if err := s.gesture.apply(func(edit *document.Edit) { edit.Add(kindPaint, s.paintKeys(ground)...) }); err != nil {
			return err
		}
	}
	for _, it := range s.scene.items {
		switch {
		case it.entry.Kind != kindPaint:
		case s.reverse || s.layer != nil:
			s.covers = append(s.covers, newCoverLayer(s.scene.terrain, it.entry))
		case own(it):
			s.layer = newCoverLayer(s.scene.terrain, it.entry)
		}
	}
	return nil
}

// paintKeys returns the keys of a new layer. If the level already has its texture, it looks and sounds the same.
func (s *stroke) paintKeys(ground groundLayers) []document.Pair {
	pairs := []document.Pair{{Key: "texture", Value: document.Text(s.Texture.Name)}}
	for _, layer := range ground.baseLayers() {
		if layer.Texture != nil && layer.Texture.Name == s.Texture.Name {
			return append(pairs, document.Pair{Key: "repeat", Value: document.Number(layer.Repeat)}, document.Pair{Key: "material", Value: document.Text(layer.Material)})
		}
	}
	return pairs
}

// openScatter finds or adds the brushed rule of the prefab. In reverse, the brush thins all such rules.
func (s *stroke) openScatter() error {
	if s.reverse {
		for _, it := range s.scene.items {
			if it.entry.Kind == kindScatter && it.entry.Table().Tables(patchKey) != nil {
				s.covers = append(s.covers, newCoverLayer(s.scene.terrain, it.entry))
			}
		}
		return nil
	}
	if s.Asset.Kind != PrefabAsset {
		return errors.New("only a prefab can be scattered: choose a plant or a rock")
	}
	own := isBrushLayer("prefab", s.Asset.Name)
	if s.scene.first(kindScatter, own) == nil {
		err := s.gesture.apply(func(edit *document.Edit) {
			id := edit.Add(kindScatter, s.scatterKeys()...)
			// A rule without any patch would hold everywhere.
			edit.Push(id, nil, patchKey, document.Pair{Key: "corner", Value: position(s.last.At(0), true)}, document.Pair{Key: "rows", Value: blankRows})
		})
		if err != nil {
			return err
		}
	}
	s.layer = newCoverLayer(s.scene.terrain, s.scene.first(kindScatter, own).entry)
	return nil
}

// scatterKeys returns the keys of a new rule, dense enough for its things nearly to touch.
func (s *stroke) scatterKeys() []document.Pair {
	const hectare, minDensity, maxDensity, maxChances = 10_000, 20, 4000, 4_000_000
	prefab := document.Pair{Key: "prefab", Value: document.Text(s.Asset.Name)}
	m := s.scene.templateOf(kindObject, []document.Pair{prefab})
	half, whole := m.box.Half.Scale(m.scale()), s.scene.terrain.Bounds.Size()
	width, side := 2*max(half.X, half.Y), max(whole.X, whole.Y)
	density := min(geom.Clamp(hectare/(width*width), minDensity, maxDensity), maxChances*hectare/(side*side))
	pairs := []document.Pair{prefab, {Key: "density", Value: document.Number(math.Ceil(density))}}
	if scale := m.scale(); scale != 1 {
		const spread = 0.2
		pairs = append(pairs, document.Pair{Key: "scale", Value: document.Numbers(scale*(1-spread), scale*(1+spread))})
	}
	return pairs
}

// brushTo spreads some seconds of the brush along the way from where it last was.
func (s *stroke) brushTo(to geom.Vec2, brush Brush, seconds float64) error {
	radius := geom.Clamp(brush.Radius, MinRadius, MaxRadius)
	switch s.Tool {
	case Hole:
		return s.holeTo(to, radius)
	case Ramp:
		s.rampTo(to, radius)
	default:
		s.dabTo(to, radius, seconds, brush.Strength)
	}
	s.last = to
	return s.gesture.apply(func(edit *document.Edit) {
		for _, layer := range append([]*layer{s.layer}, s.covers...) {
			layer.write(edit)
		}
	})
}

func (s *stroke) dabTo(to geom.Vec2, radius, seconds, strength float64) {
	dabs := geom.Clamp(int(math.Ceil(s.last.Dist(to)/(dabSpacing*radius))), 1, maxDabs)
	if s.Tool < Paint {
		seconds /= float64(dabs)
	} else if dabs > 1 {
		seconds = max(seconds/float64(dabs), clickDab) // a quick sweep still leaves a coat
	}
	for i := range dabs {
		s.dab(s.scene.terrain, s.last.Lerp(to, float64(i+1)/float64(dabs)), radius, seconds*strength)
	}
}

// dab applies the brush at one point. Amount is in seconds at full strength.
func (s *stroke) dab(terrain *asset.Terrain, centre geom.Vec2, radius, amount float64) {
	blend := func(weight float64) float64 { return 1 - math.Exp(-blendRate*amount*weight) }
	for _, cover := range s.covers {
		cover.brush(centre, radius, func(_ geom.Vec2, value, _, weight float64) float64 { return value - blend(weight) })
	}
	s.layer.brush(centre, radius, func(at geom.Vec2, value, unwritten, weight float64) float64 {
		switch s.Tool {
		case Raise, Lower:
			if (s.Tool == Lower) != s.reverse {
				weight = -weight
			}
			return value + riseRate*radius*amount*weight
		case Smooth, Flatten, Height:
			// The terrain is as of the last frame, and lacks the earlier dabs of this one.
			height, over := terrain.Height(at)
			goal := s.height
			if s.Tool == Smooth {
				goal = neighbourMean(terrain, at, s.layer.spacing, height)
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

// neighbourMean returns the mean height of a point and its four neighbours.
func neighbourMean(terrain *asset.Terrain, at geom.Vec2, distance, own float64) float64 {
	sum, count := own, 1.0
	for _, way := range [...]geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if height, over := terrain.Height(at.Add(way.Scale(distance))); over {
			sum, count = sum+height, count+1
		}
	}
	return sum / count
}
