package ecs

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// headroom is the least clear height, in metres, that makes a room. Under less, as under a table, nothing is stood.
	headroom = 1.2
	// wallAspect is the ratio of height to thickness above which a tall box is a wall or a trunk, and no floor.
	wallAspect = 3.0
	// floorMargin is how far, in metres, a floor must reach beyond a fixed thing on every side to bear it.
	// So walls that are flush with a slab, or cross each other, stay on the ground.
	floorMargin = 0.02
	// floorCell is the side, in metres, of the squares by which floors are indexed. One that spans
	// more than maxFloorCells is tried everywhere.
	floorCell, maxFloorCells = 8.0, 256
)

// Floors is a set of fixed solids, on which things placed with two numbers stand. The zero value is empty.
type Floors struct {
	cells map[[2]int][]*floorSolid
	vast  []*floorSolid
}

type floorSolid struct {
	shape  *asset.Shape
	at     geom.Transform
	bounds geom.Bounds
}

// span is the heights between which an upright line is in a solid.
type span struct{ bottom, top float64 }

func floorCellOf(p geom.Vec2) [2]int {
	return [2]int{int(math.Floor(p.X / floorCell)), int(math.Floor(p.Y / floorCell))}
}

// Add takes in a fixed solid. The shape may be nil.
func (f *Floors) Add(shape *asset.Shape, at geom.Transform) {
	if shape.Bounds().Empty() {
		return
	}
	solid := &floorSolid{shape, at, shape.Bounds().Box().Transformed(at).Bounds()}
	if size := solid.bounds.Size(); !((size.X/floorCell+1)*(size.Y/floorCell+1) <= maxFloorCells) {
		f.vast = append(f.vast, solid)
		return
	}
	if f.cells == nil {
		f.cells = map[[2]int][]*floorSolid{}
	}
	low, high := floorCellOf(solid.bounds.Min.XY()), floorCellOf(solid.bounds.Max.XY())
	for x := range high[0] - low[0] + 1 {
		for y := range high[1] - low[1] + 1 {
			cell := [2]int{low[0] + x, low[1] + y}
			f.cells[cell] = append(f.cells[cell], solid)
		}
	}
}

// Height returns the lowest surface, from a point on the ground upwards, that has headroom.
func (f *Floors) Height(ground geom.Vec3) float64 {
	floor := ground.Z
	for _, s := range f.spans(ground.XY(), ground.Z, math.Inf(1)) {
		if s.bottom < floor+headroom {
			floor = max(floor, s.top)
		}
	}
	return floor
}

// Below returns the highest surface that is no higher than a point.
func (f *Floors) Below(point geom.Vec3) (floor float64, found bool) {
	floor = math.Inf(-1)
	for _, s := range f.spans(point.XY(), floor, point.Z) {
		if s.top <= point.Z+floorMargin {
			floor, found = max(floor, s.top), true
		}
	}
	return floor, found
}

// spans returns, from the lowest, where an upright line is in those solids that reach between two heights.
func (f *Floors) spans(place geom.Vec2, low, high float64) (spans []span) {
	for _, solids := range [2][]*floorSolid{f.cells[floorCellOf(place)], f.vast} {
		for _, solid := range solids {
			if solid.bounds.Overlaps(geom.Bounds{Min: place.At(low), Max: place.At(high)}) {
				spans = solid.appendSpans(spans, place)
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.bottom, b.bottom) })
	return spans
}

func (s *floorSolid) appendSpans(spans []span, place geom.Vec2) []span {
	meshes := s.shape.Meshes(false)
	for _, m := range meshes {
		spans = appendMeshSpans(spans, m.Mesh, s.at, place)
	}
	if meshes != nil {
		return spans
	}
	for _, c := range s.shape.Primitives() {
		box := c.Box.Transformed(s.at)
		bottom, top, met := box.Cross(place.At(0), geom.Vec3{Z: 1})
		thickness := 2 * min(box.Half.X, box.Half.Y, box.Half.Z)
		if wall := top-bottom > max(headroom, wallAspect*thickness); met && !wall {
			spans = append(spans, span{bottom, top})
		}
	}
	return spans
}

// appendMeshSpans gives a span for each face over a place that looks up. It reaches down to the next face, if that looks down.
func appendMeshSpans(spans []span, mesh *asset.Mesh, at geom.Transform, place geom.Vec2) []span {
	type crossing struct{ height, facing float64 }
	var crossings []crossing
	from, up := at.Unapply(place.At(0)), at.Rotation.Inverse().Rotate(geom.Vec3{Z: 1 / at.Scale})
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := mesh.Positions[t[0]].F64().Sub(from), mesh.Positions[t[1]].F64().Sub(from), mesh.Positions[t[2]].F64().Sub(from)
			u, v, w := b.Cross(c).Dot(up), c.Cross(a).Dot(up), a.Cross(b).Dot(up)
			if facing := u + v + w; facing != 0 && (min(u, v, w) >= 0 || max(u, v, w) <= 0) {
				crossings = append(crossings, crossing{b.Cross(c).Dot(a) / facing, facing})
			}
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.height, b.height) })
	for i, c := range crossings {
		switch {
		case c.facing < 0:
		case i > 0 && crossings[i-1].facing < 0:
			spans = append(spans, span{crossings[i-1].height, c.height})
		default:
			spans = append(spans, span{c.height, c.height})
		}
	}
	return spans
}

// Raise takes a copy of a prefab that [Place] has stood on the terrain, and stands it on the floor that is there, if any.
func (f *Floors) Raise(prefab *asset.Prefab, at geom.Transform, terrain *asset.Terrain) geom.Transform {
	thing := footingOf(prefab)
	floor, found := f.under(thing, at, terrain)
	if !found {
		return at
	}
	if thing.loose { // it lay along the slope, and a floor is taken to be level
		at.Rotation = geom.Between(terrain.Normal(at.Position.XY()), geom.Vec3{Z: 1}).Mul(at.Rotation)
	}
	return thing.standAt(at, floor)
}

// under returns the height of the floor that bears a thing, if that is not the terrain.
func (f *Floors) under(thing footing, at geom.Transform, terrain *asset.Terrain) (floor float64, found bool) {
	ground := terrain.Resolve(geom.OnGround(at.Position.X, at.Position.Y))
	if terrain.InHole(ground.XY()) {
		return f.Below(ground)
	}
	floor = f.Height(ground)
	if floor <= ground.Z || !thing.fixed() || thing.shape.Bounds().Empty() {
		return floor, floor > ground.Z
	}
	footprint := thing.shape.Bounds().Grow(floorMargin / at.Scale).Box().Transformed(at)
	for _, corner := range footprint.Corners() {
		if math.Abs(f.Height(terrain.Resolve(geom.OnGround(corner.X, corner.Y)))-floor) > floorMargin {
			return 0, false
		}
	}
	return floor, true
}
