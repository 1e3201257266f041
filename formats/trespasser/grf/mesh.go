package grf

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

const (
	// NoSlot is the slot of a polygon that takes its mesh's fallback colour.
	NoSlot = -1
	// maxCorners is the most corners that a polygon may have. The demo's largest has 16.
	maxCorners = 256
	smoothFlag = 4
)

// Mesh is a mesh of either stored form. Its largest coordinate is normally 1.
type Mesh struct {
	Heap     bool // stored as polygons, ready for the game's memory, and not as plain triangles
	Points   []geom.Vec3
	Polygons []Polygon
	Slots    []Slot
	Fallback color.NRGBA
	Pivot    geom.Vec3   // in mesh units if Heap, otherwise in metres
	Wrap     []geom.Vec3 // a coarse hull
	// Vertices is the number of vertex records of a heap mesh, unused ones included.
	Vertices int
}

// Polygon is a flat, convex face whose corners run anticlockwise as seen from the front.
type Polygon struct {
	Corners []Corner
	Normal  geom.Vec3f
	Slot    int  // index into Slots, or NoSlot
	Smooth  bool // lit by the corners' normals and not by its own
}

// Corner is one corner of a polygon.
type Corner struct {
	Point  uint32 // index into Points
	Normal geom.Vec3f
	UV     asset.UV
}

// Slot is one surface of a mesh. An absent map has an empty name.
type Slot struct {
	Texture, Opacity, Bump string
	Colour                 color.NRGBA // used when there is no texture
}

// Triangles returns the number of triangles that the polygons divide into.
func (m *Mesh) Triangles() int {
	count := 0
	for _, p := range m.Polygons {
		count += len(p.Corners) - 2
	}
	return count
}

// Extent returns the largest absolute coordinate on each axis.
func (m *Mesh) Extent() geom.Vec3 {
	var extent geom.Vec3
	for _, p := range m.Points {
		extent = extent.Max(p.Abs())
	}
	return extent
}

// isHeap tells the two forms apart by the only sign there is: whether the counts add up to the size.
func isHeap(r cursor.Reader) bool {
	size := uint64(r.Left())
	r.Skip(24)
	need := uint64(44)
	for _, recordSize := range []uint64{12, 32, 4, 12, 40} {
		need += recordSize * uint64(r.U32())
	}
	return r.Err() == nil && need == size
}

func (d *decoder) readHeap(r *cursor.Reader, m *Mesh) (err error) {
	m.Slots, err = d.readMaterial(r)
	if err != nil {
		return err
	}
	r.Skip(4) // whether any polygon uses the fallback colour
	m.Fallback = color.NRGBA{B: r.U8(), G: r.U8(), R: r.U8(), A: 255}
	r.Skip(1)
	m.Pivot = readLoose(r)
	points, vertexCount, cornerCount, wraps, polygons := r.U32(), r.U32(), r.U32(), r.U32(), r.U32()
	m.Points, m.Vertices = readPoints(r, points), int(vertexCount)
	vertices := make([]Corner, vertexCount)
	for i := range vertices {
		vertices[i] = Corner{Point: r.U32(), Normal: readNormal(r), UV: readUV(r)}
		r.Skip(8)
	}
	// Unused vertices and corners may hold anything, so indices are checked from the polygons.
	corners := make([]Corner, cornerCount)
	for i := range corners {
		corners[i].Point = points
		if v := r.U32(); v < vertexCount {
			corners[i] = vertices[v]
		}
	}
	m.Polygons = make([]Polygon, polygons)
	for i := range m.Polygons {
		n, first := uint64(r.U32()), uint64(r.U32())
		if n < 3 || n > maxCorners {
			return r.Failf("polygon %d has %d corners, and must have from 3 to %d", i, n, maxCorners)
		}
		if first+n > uint64(cornerCount) {
			return r.Failf("polygon %d has %d corners from entry %d of %d", i, n, first, cornerCount)
		}
		p := &m.Polygons[i]
		p.Corners, p.Normal = corners[first:first+n], readNormal(r)
		r.Skip(4) // the plane's distance
		p.Slot, p.Smooth = m.slot(r.U32()), r.U32()&smoothFlag != 0
		r.Skip(8)
		for _, c := range p.Corners {
			if c.Point >= points {
				return r.Failf("polygon %d uses a vertex or point that does not exist", i)
			}
		}
	}
	m.Wrap = readWrap(r, wraps)
	return r.Err()
}

func readPlain(r *cursor.Reader, m *Mesh) error {
	size := uint64(r.Left())
	m.Pivot = readLoose(r)
	points, triangles, normals, wraps := r.U32(), r.U32(), r.U32(), r.U32()
	if need := 40 + 12*uint64(points) + 24*uint64(triangles) + 12*uint64(normals) + 12*uint64(wraps); need != size {
		return r.Failf("its counts fit neither form of mesh in %d bytes", size)
	}
	m.Fallback = readColour(r)
	m.Points = readPoints(r, points)
	corners := make([]Corner, 3*triangles)
	for i := range corners {
		corners[i].Point = r.U32()
		if corners[i].Point >= points {
			return r.Failf("triangle %d uses point %d of %d", i/3, corners[i].Point, points)
		}
	}
	m.Polygons = make([]Polygon, triangles)
	for i := range m.Polygons {
		m.Polygons[i] = Polygon{Corners: corners[3*i : 3*i+3], Normal: readNormal(r), Slot: NoSlot, Smooth: true}
	}
	for i := range int(normals) {
		if normal := readNormal(r); i < len(corners) {
			corners[i].Normal = normal
		}
	}
	m.Wrap = readWrap(r, wraps)
	return r.Err()
}

func (d *decoder) readMapping(r *cursor.Reader, m *Mesh) (err error) {
	m.Slots, err = d.readMaterial(r)
	if err != nil {
		return err
	}
	uvCount, mapped := r.U32(), r.U32()
	uvs := make([]asset.UV, r.Count("texture coordinates", uvCount, 8))
	for i := range uvs {
		uvs[i] = readUV(r)
	}
	if r.Count("mapped triangles", mapped, 16) > len(m.Polygons) || r.Err() != nil {
		return r.Failf("it maps %d triangles, but the mesh has %d", mapped, len(m.Polygons))
	}
	for i, p := range m.Polygons[:mapped] {
		for k := range p.Corners {
			if index := r.U32(); index < uvCount {
				p.Corners[k].UV = uvs[index]
			} else if uvCount > 0 {
				return r.Failf("triangle %d uses texture coordinate %d of %d", i, index, uvCount)
			}
		}
	}
	for i := range mapped {
		m.Polygons[i].Slot = m.slot(r.U32())
	}
	return r.Err()
}

// readMaterial reads a handle from the owner and returns the slots that it leads to.
func (d *decoder) readMaterial(owner *cursor.Reader) ([]Slot, error) {
	handle := owner.U32()
	if slots, known := d.materials[handle]; known || handle == 0 {
		return slots, nil
	}
	r, err := d.follow(owner, handle, groff.Material, "a material")
	if err != nil {
		return nil, err
	}
	slots := make([]Slot, r.Count("slots", r.U32(), 24))
	for i := range slots {
		slots[i].Texture = d.file.Symbols[r.U32()]
	}
	for i := range slots {
		slots[i].Opacity = d.file.Symbols[r.U32()]
	}
	for i := range slots {
		slots[i].Bump = d.file.Symbols[r.U32()]
	}
	for i := range slots {
		slots[i].Colour = readColour(r)
	}
	d.materials[handle] = slots
	return slots, r.Err()
}

func (m *Mesh) slot(stored uint32) int {
	if uint64(stored) >= uint64(len(m.Slots)) {
		return NoSlot
	}
	return int(stored)
}

func readPoints(r *cursor.Reader, count uint32) []geom.Vec3 {
	points := make([]geom.Vec3, count)
	for i := range points {
		points[i] = r.Vec3()
	}
	return points
}

func readWrap(r *cursor.Reader, count uint32) []geom.Vec3 {
	points := make([]geom.Vec3, count)
	for i := range points {
		points[i] = readLoose(r)
	}
	return points
}

// orZero reads a float that a level can do without: exporters leave rubbish in degenerate faces.
func orZero(r *cursor.Reader) float32 {
	if v := r.F32(); cursor.Sane(float64(v)) {
		return v
	}
	return 0
}

func readNormal(r *cursor.Reader) geom.Vec3f {
	return geom.Vec3f{X: orZero(r), Y: orZero(r), Z: orZero(r)}
}

func readLoose(r *cursor.Reader) geom.Vec3 { return readNormal(r).F64() }

func readUV(r *cursor.Reader) asset.UV { return asset.UV{U: orZero(r), V: orZero(r)} }

func readColour(r *cursor.Reader) color.NRGBA {
	channel := func() uint8 { return uint8(min(r.U32(), 255)) }
	return color.NRGBA{R: channel(), G: channel(), B: channel(), A: 255}
}
