package trespassertest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Props are properties. A value is a bool, byte, int, float64, string or Props.
type Props map[string]any

// Placement is one thing in a .grf. A zero scale stands for 1, and a nil mesh for a cube.
type Placement struct {
	Name             string
	Position, Angles geom.Vec3
	Scale            float64
	Mesh             *Mesh
	Props            Props
}

// Mesh is a mesh in either form. A point's X and Y serve as its texture coordinates.
type Mesh struct {
	Plain    bool
	Points   []geom.Vec3
	Faces    []Face
	Slots    []Slot
	Fallback [3]int // red, green, blue
}

// Face is a convex polygon. A slot beyond the last means the fallback colour.
type Face struct {
	Points []int
	Slot   int
}

// Slot is one surface.
type Slot struct {
	Texture, Bump string
	Colour        [3]int
}

// Box returns a cuboid with the given half size, whose six faces all have slot 0.
func Box(half geom.Vec3, slots ...Slot) *Mesh {
	corners := geom.Box{Rotation: geom.IdentityQuat(), Half: half}.Corners()
	m := &Mesh{Points: corners[:], Slots: slots}
	for _, face := range [][]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Faces = append(m.Faces, Face{Points: face})
	}
	return m
}

// Square returns a level square, 2 a side, that faces up.
func Square(slots ...Slot) *Mesh {
	points := []geom.Vec3{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	return &Mesh{Points: points, Faces: []Face{{Points: []int{0, 1, 2, 3}}}, Slots: slots}
}

// GRF returns a level file.
func GRF(placements ...Placement) []byte {
	var c Container
	var values valueTable
	c.Add(".header", 0x1, Bytes{}.U32(0x0ACEBABE, 0x8000000F))
	cube, objects := Box(geom.V3(1, 1, 1)), map[*Mesh]uint32{}
	region := Bytes{}.Ints(len(placements))
	for _, p := range placements {
		if p.Mesh == nil {
			p.Mesh = cube
		}
		if p.Scale == 0 {
			p.Scale = 1
		}
		if objects[p.Mesh] == 0 {
			geometry, mapping := p.Mesh.add(&c)
			objects[p.Mesh] = c.Add(p.Name, 0x4, Bytes{}.U32(c.Symbol(p.Name), geometry, mapping).PadTo(28))
		}
		id := 0
		if p.Props != nil {
			id = values.add(p.Name, p.Props)
		}
		region = region.U32(objects[p.Mesh], c.Symbol(p.Name)).Vec3(p.Position, p.Angles).F32(p.Scale).Ints(id, 1)
	}
	c.Add(".region", 0x2, region.U32(c.Add(".valuetable", 0x2000, values.bytes())))
	return c.Bytes()
}

func (m *Mesh) add(c *Container) (geometry, mapping uint32) {
	material := uint32(0)
	if len(m.Slots) > 0 {
		var textures, opacities, bumps, colours Bytes
		for _, s := range m.Slots {
			textures, opacities = textures.U32(c.Symbol(s.Texture)), opacities.U32(c.Symbol(""))
			bumps, colours = bumps.U32(c.Symbol(s.Bump)), colours.Ints(s.Colour[:]...)
		}
		material = c.Add(".material", 0x20, slices.Concat(Bytes{}.Ints(len(m.Slots)), textures, opacities, bumps, colours, make(Bytes, 20)))
	}
	if !m.Plain {
		return c.Add(".geometry", 0x8, m.heap(material)), 0
	}
	var indices, slots, normals, uvs Bytes
	for _, f := range m.Faces {
		for k := 2; k < len(f.Points); k++ {
			indices, slots, normals = indices.Ints(f.Points[0], f.Points[k-1], f.Points[k]), slots.Ints(f.Slot), normals.Vec3(m.normal(f))
		}
	}
	for _, p := range m.Points {
		uvs = uvs.F32(p.X, p.Y)
	}
	count := len(slots) / 4
	body := slices.Concat(make(Bytes, 12).Ints(len(m.Points), count, 3*count, 0).Ints(m.Fallback[:]...).Vec3(m.Points...), indices, normals)
	for normal := range slices.Chunk(normals, 12) {
		body = append(body, slices.Repeat(normal, 3)...)
	}
	return c.Add(".geometry", 0x8, body), c.Add(".mapping", 0x10, slices.Concat(Bytes{}.U32(material).Ints(len(m.Points), count), uvs, indices, slots))
}

func (m *Mesh) heap(material uint32) Bytes {
	// The first vertex is left over and points nowhere, as many do in real files.
	vertices, count := Bytes{}.Ints(-1).PadTo(32), 0
	var corners, polygons Bytes
	for _, f := range m.Faces {
		polygons = polygons.Ints(len(f.Points), count).Vec3(m.normal(f)).Ints(0, f.Slot, 0, 0, 0)
		for _, point := range f.Points {
			count++
			vertices, corners = vertices.Ints(point).Vec3(m.normal(f)).F32(m.Points[point].X, m.Points[point].Y, 0, 0), corners.Ints(count)
		}
	}
	header := Bytes{}.U32(material, 1).Ints(m.Fallback[0]<<16|m.Fallback[1]<<8|m.Fallback[2], 0, 0, 0, len(m.Points), count+1, count, 1, len(m.Faces))
	return slices.Concat(header.Vec3(m.Points...), vertices, corners, polygons).Vec3(m.Points[0])
}

func (m *Mesh) normal(f Face) geom.Vec3 {
	a := m.Points[f.Points[0]]
	return m.Points[f.Points[1]].Sub(a).Cross(m.Points[f.Points[2]].Sub(a)).Normalize()
}

// valueTable gives each record a word of its own, and numbers both from 1.
type valueTable struct {
	words, records Bytes
	count          int
}

func (t *valueTable) add(name string, value any) (id int) {
	var kind byte
	var payload Bytes
	switch v := value.(type) {
	case bool:
		kind, payload = 1, (Bytes{0})
		if v {
			payload[0] = 1
		}
	case byte:
		kind, payload = 2, Bytes{v}
	case int:
		kind, payload = 3, payload.Ints(v)
	case float64:
		kind, payload = 4, payload.F32(v)
	case string:
		kind, payload = 5, payload.Text(v)
	case Props:
		kind, payload = 6, payload.Ints(len(v))
		for _, member := range slices.Sorted(maps.Keys(v)) {
			payload = payload.Ints(t.add(member, v[member]), 1)
		}
	default:
		panic(fmt.Sprintf("property %q cannot be a %T", name, value))
	}
	t.count++
	t.words = t.words.Text(name).Ints(t.count, 1)
	t.records = append(append(t.records, kind, 1, 0).Ints(t.count, 1, t.count, 1, 0, 0), payload...).Ints(t.count, 1)
	return t.count
}

func (t *valueTable) bytes() []byte {
	return slices.Concat(make(Bytes, 16).Ints(t.count), t.words, make(Bytes, 14).Ints(t.count), t.records)
}
