package wtd

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mesher triangulates patches: the leaves, and the split cells that have only leaves below them.
type mesher struct {
	file      *File
	indices   map[point]uint32
	positions []geom.Vec3f
	triangles []asset.Triangle
}

// Terrain returns the surface on which the original game collides. It has no cracks.
func (f *File) Terrain() *asset.Terrain {
	m := &mesher{file: f, indices: make(map[point]uint32, len(f.values))}
	patches := f.root.appendPatches(nil)
	for _, n := range patches {
		for _, corner := range n.corners() {
			m.addVertex(corner)
		}
		spans := n.spans()
		for _, s := range spans[:3] {
			if s.detail != 0 {
				m.addVertex(s.from.midway(s.to))
			}
		}
	}
	for _, n := range patches {
		switch c := n.corners(); {
		case n.centre != 0:
			m.fan(c)
		case n.rising():
			m.zip(c[0], c[1], c[2])
			m.zip(c[2], c[3], c[0])
		default:
			m.zip(c[3], c[0], c[1])
			m.zip(c[1], c[2], c[3])
		}
	}
	return asset.NewTerrain(m.positions, m.triangles)
}

func (n *node) appendPatches(patches []*node) []*node {
	if n.children == nil || !slices.ContainsFunc(n.children[:], func(c node) bool { return c.children != nil }) {
		return append(patches, n)
	}
	for i := range n.children {
		patches = n.children[i].appendPatches(patches)
	}
	return patches
}

func (m *mesher) addVertex(p point) {
	if _, known := m.indices[p]; known {
		return
	}
	f := m.file
	m.indices[p] = uint32(len(m.positions))
	at := f.Origin.Add(geom.V2(float64(p.x)*f.Spacing.X, float64(p.y)*f.Spacing.Y))
	m.positions = append(m.positions, at.At(float64(f.values[p])*f.HeightUnit).F32())
}

// appendEdge appends the vertices on an edge after from, up to and including to.
func (m *mesher) appendEdge(list []uint32, from, to point) []uint32 {
	middle := from.midway(to)
	if _, known := m.indices[middle]; !known || middle == from || middle == to {
		return append(list, m.indices[to])
	}
	return m.appendEdge(m.appendEdge(list, from, middle), middle, to)
}

// fan joins a patch's centre to its whole outline.
func (m *mesher) fan(corners [4]point) {
	outline := []uint32{m.indices[corners[3]]}
	for i, corner := range corners {
		outline = m.appendEdge(outline, corners[(i+3)%4], corner)
	}
	centre := m.indices[corners[0].midway(corners[2])]
	for i := 1; i < len(outline); i++ {
		m.triangles = append(m.triangles, asset.Triangle{centre, outline[i-1], outline[i]})
	}
}

// zip fills half of a patch from its right angle outwards, stepping along each leg in turn.
func (m *mesher) zip(before, corner, after point) {
	a, b := m.appendEdge(nil, corner, after), m.appendEdge(nil, corner, before)
	m.triangles = append(m.triangles, asset.Triangle{b[0], m.indices[corner], a[0]})
	for len(a) > 1 || len(b) > 1 {
		if len(b) > 1 {
			m.triangles, b = append(m.triangles, asset.Triangle{b[1], b[0], a[0]}), b[1:]
		}
		if len(a) > 1 {
			m.triangles, a = append(m.triangles, asset.Triangle{b[0], a[0], a[1]}), a[1:]
		}
	}
}
