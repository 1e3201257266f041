// Package skylight finds a level's roofed spaces, and how much of the sky's light reaches each point in them.
//
// It knows nothing of how a space was made: a generated building, an imported model, a house of many
// pieces and a cave are all triangles. What it finds does not depend on the sun.
package skylight

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// headroom is how far, in metres, a face must be from the terrain to be a ceiling.
	headroom = 0.8
	// A model is part of a roof if it has minPiece square metres of ceiling, and pieces within joint metres
	// of each other make a room if they have minRoof.
	minPiece, joint, minRoof = 0.5, 0.3, 3.0
	// maxDrop is how far, in metres, a room reaches below its lowest ceiling.
	maxDrop = 40
	// finestCell is a cell's side, in metres, unless a room would have over maxNodes, or all rooms over maxAllNodes.
	finestCell, maxNodes, maxAllNodes = 0.4, 2_500_000, 10_000_000
	// margin is the cells round a room's roof.
	margin = 3
)

// Solid is a fixed model that keeps light out.
type Solid struct {
	Mesh      *mesh.Mesh
	Transform geom.Transform
	Bounds    geom.Bounds
	// Absent says that it has gone, for now.
	Absent bool
}

// eachTriangle visits the opaque triangles, once placed.
func (s *Solid) eachTriangle(at geom.Transform, visit func(a, b, c geom.Vec3, twoSided bool)) {
	axes := at.Rotation.Mat3().Scale(at.Scale)
	corner := func(i uint32) geom.Vec3 { return axes.Apply(mesh.Position(s.Mesh.Blocks, i).F64()).Add(at.Position) }
	for i := range s.Mesh.Parts {
		if part := &s.Mesh.Parts[i]; part.Opaque() {
			for _, t := range part.Triangles {
				visit(corner(t[0]), corner(t[1]), corner(t[2]), part.TwoSided)
			}
		}
	}
}

// Room is the space under one roof, which may have many chambers.
type Room struct {
	// Roofs are the solids that cover it, by index.
	Roofs []int
	// Volume is nil until it is baked, and after that if no part of it is dark.
	Volume *Volume

	// turn lines the cells up with its largest wall, and box is on those axes.
	turn geom.Quat
	box  geom.Bounds
	cell float64
}

// piece is what one solid has of a roof.
type piece struct {
	solid  int
	area   float64
	bounds geom.Bounds
	// wall is the normal of its largest upright face, times twice that face's area.
	wall geom.Vec2
}

// ceiling returns the area in plan of a triangle that may be a ceiling.
func ceiling(a, b, c geom.Vec3, twoSided bool, terrain *asset.Terrain) float64 {
	area := c.Sub(a).XY().Cross(b.Sub(a).XY()) / 2
	if twoSided {
		area = math.Abs(area)
	}
	if !(area > 0) {
		return 0
	}
	middle := a.Add(b).Add(c).Scale(1.0 / 3)
	if height, found := terrain.Height(middle.XY()); found && math.Abs(middle.Z-height) < headroom {
		return 0
	}
	return area
}

// isBoulder reports whether a solid stands in the ground with nearly all its faces turned away from its middle.
// Such a thing has no hollow, and its underside is no ceiling.
func (s *Solid) isBoulder(terrain *asset.Terrain) bool {
	const hollowShare = 0.03 // of its area
	middle := s.Bounds.Centre()
	if height, found := terrain.Height(middle.XY()); !found || s.Bounds.Min.Z > height+headroom || s.Bounds.Max.Z < height {
		return false
	}
	var hollow, whole float64
	s.eachTriangle(s.Transform, func(a, b, c geom.Vec3, twoSided bool) {
		normal := b.Sub(a).Cross(c.Sub(a))
		whole += normal.Len()
		if twoSided || normal.Dot(a.Sub(middle)) <= 0 {
			hollow += normal.Len()
		}
	})
	return hollow <= hollowShare*whole
}

func findPieces(solids []Solid, terrain *asset.Terrain) (pieces []piece) {
	const upright = 0.05 // a slope
	for i := range solids {
		if solids[i].isBoulder(terrain) {
			continue
		}
		p := piece{solid: i, bounds: geom.NoBounds()}
		solids[i].eachTriangle(solids[i].Transform, func(a, b, c geom.Vec3, twoSided bool) {
			if area := ceiling(a, b, c, twoSided, terrain); area > 0 {
				p.area, p.bounds = p.area+area, p.bounds.Include(a).Include(b).Include(c)
			}
			normal := b.Sub(a).Cross(c.Sub(a))
			if wall := normal.XY(); wall.Dot(wall) > p.wall.Dot(p.wall) && math.Abs(normal.Z) < upright*wall.Len() {
				p.wall = wall
			}
		})
		if p.area >= minPiece && geom.Finite(p.area+p.bounds.Size().Len()) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// join groups the pieces that touch.
func join(pieces []piece) (groups [][]piece) {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.bounds.Min.X, b.bounds.Min.X) })
	parents := make([]int, len(pieces))
	root := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	for i := range parents {
		parents[i] = i
	}
	for i := range pieces {
		grown := pieces[i].bounds.Grow(joint)
		for j := i + 1; j < len(pieces) && pieces[j].bounds.Min.X <= grown.Max.X; j++ {
			if grown.Overlaps(pieces[j].bounds) {
				parents[root(j)] = root(i)
			}
		}
	}
	groups = make([][]piece, len(pieces))
	for i, p := range pieces {
		groups[root(i)] = append(groups[root(i)], p)
	}
	return groups
}

// FindRooms returns the spaces that may be dark, not yet baked. The terrain may be nil.
func FindRooms(solids []Solid, terrain *asset.Terrain) (rooms []Room) {
	nodes := 0.0
	for _, group := range join(findPieces(solids, terrain)) {
		if room, large := newRoom(group, solids, terrain); large {
			rooms, nodes = append(rooms, room), nodes+room.nodes()
		}
	}
	for i := range rooms {
		rooms[i].cell *= math.Cbrt(max(1, nodes/maxAllNodes))
	}
	return rooms
}

func (r *Room) nodes() float64 {
	size := r.box.Grow((margin + 1) * r.cell).Size().Scale(1 / r.cell)
	return size.X * size.Y * size.Z
}

func newRoom(group []piece, solids []Solid, terrain *asset.Terrain) (r Room, large bool) {
	var area float64
	var wall geom.Vec2
	for _, p := range group {
		r.Roofs, area = append(r.Roofs, p.solid), area+p.area
		if p.wall.Len() > wall.Len() {
			wall = p.wall
		}
	}
	if area < minRoof {
		return r, false
	}
	r.turn, r.box, r.cell = geom.Yaw(wall.Heading()), geom.NoBounds(), finestCell
	back, floor := r.turn.Inverse().Mat3(), math.Inf(1)
	for _, i := range r.Roofs {
		floor = min(floor, solids[i].Bounds.Min.Z)
		solids[i].eachTriangle(solids[i].Transform, func(a, b, c geom.Vec3, twoSided bool) {
			if ceiling(a, b, c, twoSided, terrain) == 0 {
				return
			}
			for _, corner := range [...]geom.Vec3{a, b, c} {
				r.box = r.box.Include(back.Apply(corner))
				if height, found := terrain.Height(corner.XY()); found {
					floor = min(floor, height)
				} else {
					floor = min(floor, corner.Z-maxDrop/4) // a floor may be another model
				}
			}
		})
	}
	r.box.Min.Z = max(floor, r.box.Min.Z-maxDrop)
	for r.nodes() > maxNodes {
		r.cell *= 1.1
	}
	return r, true
}

// Bake finds the room's light. Different rooms may be baked at the same time.
func (r *Room) Bake(solids []Solid, terrain *asset.Terrain) {
	const offGrid = 0.137 // of a cell, so that walls at round numbers miss the nodes
	box := r.box.Grow((margin + offGrid) * r.cell)
	l := newLattice(geom.Transform{Position: r.turn.Rotate(box.Min), Rotation: r.turn, Scale: r.cell}, box.Size().Scale(1/r.cell))
	reach := box.Box().Transformed(geom.Pose(geom.Vec3{}, r.turn)).Bounds().Grow(r.cell)
	reach.Max.Z = math.Inf(1)
	toLattice := l.frame.Inverse()
	for i := range solids {
		if s := &solids[i]; !s.Absent && s.Bounds.Overlaps(reach) {
			s.eachTriangle(toLattice.Mul(s.Transform), l.cut)
		}
	}
	if terrain != nil {
		for i := range terrain.Within(reach.Min.XY(), reach.Max.XY()) {
			a, b, c := terrain.Corners(i)
			l.cut(toLattice.Apply(a), toLattice.Apply(b), toLattice.Apply(c), false)
		}
	}
	r.Volume = nil
	if l.classify() {
		r.Volume = l.pack(l.illuminate())
	}
}
