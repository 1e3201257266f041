// Package skylight finds a level's roofed spaces, and how much of the sky's light reaches each point in them.
//
// It knows nothing of how a space was made: a generated building, an imported model, a house of many
// pieces and a cave are all triangles. What it finds does not depend on the sun.
package skylight

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A room reaches at most maxDrop metres below its lowest ceiling, and usualDrop where there is no terrain to be its floor.
	maxDrop, usualDrop = 40, 10
	// finestCell is a cell's side, in metres, unless a room would have over maxNodes, or all rooms over maxAllNodes.
	finestCell, maxNodes, maxAllNodes = 0.4, 2_500_000, 8_000_000
	// margin is the cells round a room's roof.
	margin = 3
	// offGrid is the share of a cell by which grids are moved, so that walls at round numbers miss their points.
	offGrid = 0.137
)

// Room is the space under one roof, which may have many chambers.
type Room struct {
	// Roofs are the solids that cover it, by index.
	Roofs []int
	// Volume is nil until it is baked, and after that if no part of it is dark.
	Volume *Volume

	plan   *roofPlan
	number int
	// turn lines the cells up with its largest wall, and box is on those axes.
	turn geom.Quat
	box  geom.Bounds
	cell float64
}

// FindRooms returns the spaces that may be dark, not yet baked. The terrain may be nil.
func FindRooms(solids []Solid, terrain *asset.Terrain) (rooms []Room) {
	for i := range solids {
		solids[i].measureRuns()
	}
	plan, nodes := newRoofPlan(solids, terrain), 0.0
	for i, plots := range plan.divide() {
		room := Room{plan: plan, number: i + 1, cell: finestCell}
		room.fit(plots, solids, terrain)
		rooms, nodes = append(rooms, room), nodes+room.nodes()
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

// fit lays the room's box and cells over its plots.
func (r *Room) fit(plots []*plot, solids []Solid, terrain *asset.Terrain) {
	whole, floor := geom.NoBounds(), math.Inf(1)
	for _, p := range plots {
		r.Roofs, whole = append(r.Roofs, p.solids...), whole.Union(p.bounds)
		height, found := terrain.Height(p.bounds.Centre().XY())
		if !found || height > p.bounds.Min.Z {
			height = p.bounds.Min.Z - usualDrop
		}
		floor = min(floor, height)
	}
	slices.Sort(r.Roofs)
	r.Roofs = slices.Compact(r.Roofs)
	for _, i := range r.Roofs {
		floor = min(floor, solids[i].Bounds.Min.Z)
	}
	r.turn, r.box = geom.Yaw(r.largestWall(solids, whole.Grow(r.plan.spacing)).Heading()), geom.NoBounds()
	back := geom.Pose(geom.Vec3{}, r.turn.Inverse())
	for _, p := range plots {
		r.box = r.box.Union(p.bounds.Box().Transformed(back).Bounds())
	}
	r.box = r.box.Grow(r.plan.spacing / 2)
	r.box.Min.Z = max(floor, whole.Min.Z-maxDrop)
	for r.nodes() > maxNodes {
		r.cell *= 1.1
	}
}

// largestWall returns the normal of the largest upright face that the room's roofs have in a box, or zero.
func (r *Room) largestWall(solids []Solid, box geom.Bounds) (largest geom.Vec2) {
	const upright = 0.05 // a slope
	for _, i := range r.Roofs {
		solids[i].eachTriangle(solids[i].Transform, &box, func(a, b, c geom.Vec3, _ bool) {
			normal := b.Sub(a).Cross(c.Sub(a))
			if wall := normal.XY(); wall.Dot(wall) > largest.Dot(largest) && math.Abs(normal.Z) < upright*wall.Len() && geom.Finite(wall.Len()) &&
				box.Overlaps(geom.Bounds{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}) {
				largest = wall
			}
		})
	}
	return largest
}

// Bake finds the room's light. Different rooms may be baked at the same time.
func (r *Room) Bake(solids []Solid, terrain *asset.Terrain) {
	box := r.box.Grow((margin + offGrid) * r.cell)
	l := newLattice(geom.Transform{Position: r.turn.Rotate(box.Min), Rotation: r.turn, Scale: r.cell}, box.Size().Scale(1/r.cell))
	reach := box.Box().Transformed(geom.Pose(geom.Vec3{}, r.turn)).Bounds().Grow(r.cell)
	reach.Max.Z = math.Inf(1)
	toLattice := l.frame.Inverse()
	for i := range solids {
		if s := &solids[i]; !s.Absent && s.Bounds.Overlaps(reach) {
			s.eachTriangle(toLattice.Mul(s.Transform), &reach, l.cut)
		}
	}
	if terrain != nil {
		for i := range terrain.Within(reach.Min.XY(), reach.Max.XY()) {
			a, b, c := terrain.Corners(i)
			l.cut(toLattice.Apply(a), toLattice.Apply(b), toLattice.Apply(c), false)
		}
	}
	r.Volume = nil
	if !l.classify() {
		return
	}
	// The lattice may cut through another room, whose light it cannot know.
	light := l.illuminate()
	for column := range l.size[0] * l.size[1] {
		if !r.plan.belongs(l.frame.Apply(vectorOf([3]int{column / l.size[1], column % l.size[1]})).XY(), r.number) {
			for z := range l.size[2] {
				light[column*l.size[2]+z] = 1
			}
		}
	}
	r.Volume = l.pack(light)
}
