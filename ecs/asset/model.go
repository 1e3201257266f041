package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// UV is a place on a texture, in repeats.
type UV struct{ U, V float32 }

// Triangle holds three vertex indices, anticlockwise as seen from the front.
type Triangle [3]uint32

// Binding ties a vertex to as many as four joints. The weights add up to 1.
type Binding struct {
	Joints  [4]uint16
	Weights [4]float32
}

// MainJoint returns the joint that moves the vertex most, and whether any moves it at all.
func (b *Binding) MainJoint() (joint int, bound bool) {
	slot := 0
	for i, weight := range b.Weights {
		if weight > b.Weights[slot] {
			slot = i
		}
	}
	return int(b.Joints[slot]), b.Weights[slot] > 0
}

// Mesh is a set of triangles. Each list of vertex values is as long as Positions, or empty if optional.
type Mesh struct {
	Positions []geom.Vec3f
	Normals   []geom.Vec3f
	UVs       []UV          // optional
	Colours   []color.NRGBA // optional; they multiply the light, and alpha is unused
	Bindings  []Binding     // optional
	Parts     []Part
}

// Part is the triangles of a mesh that share a surface.
type Part struct {
	Surface   *Surface
	Triangles []Triangle
}

// TriangleCount returns the number of triangles in all parts.
func (m *Mesh) TriangleCount() int {
	count := 0
	for _, part := range m.Parts {
		count += len(part.Triangles)
	}
	return count
}

// Bounds returns the box round all vertices, in the bind pose.
func (m *Mesh) Bounds() geom.Bounds {
	bounds := geom.NoBounds()
	for _, p := range m.Positions {
		bounds = bounds.Include(p.F64())
	}
	return bounds
}

// SmoothNormals sets each normal to the mean of the faces that use the vertex, weighted by area.
func (m *Mesh) SmoothNormals() {
	sums := make([]geom.Vec3, len(m.Positions))
	for _, part := range m.Parts {
		for _, t := range part.Triangles {
			a, b, c := m.Positions[t[0]].F64(), m.Positions[t[1]].F64(), m.Positions[t[2]].F64()
			face := b.Sub(a).Cross(c.Sub(a))
			for _, i := range t {
				sums[i] = sums[i].Add(face)
			}
		}
	}
	m.Normals = make([]geom.Vec3f, len(sums))
	for i, sum := range sums {
		m.Normals[i] = sum.Normalize().F32()
	}
}

// Model is everything that is drawn of one kind of thing.
type Model struct {
	Name string
	// Details lists the meshes, finest first. A model that only occludes has none.
	Details []Detail
	// Shadow, if set, casts the shadow in place of the meshes.
	Shadow *Mesh
	// Collision, if it has any meshes, collides in place of the finest detail.
	Collision []CollisionMesh
	// Occluders are flat, convex, undrawn polygons that hide whatever is wholly behind them,
	// as seen from the side on which their corners run anticlockwise.
	Occluders [][]geom.Vec3
	// Lights are those that its file holds. A prefab's [Lamp] starts from them.
	Lights []Bulb
	// Joints is the skeleton that Bindings refer to. It is empty for a rigid model.
	Joints []Joint
	Clips  []Clip
	// Sway is how far the wind bends the top, as a fraction of the model's height.
	Sway float64
}

// Detail is one level of detail.
type Detail struct {
	Mesh *Mesh
	// Below is the size at which this mesh takes over from the one before: the diagonal of the
	// first mesh's bounds over its distance from the eye. The first detail does not use it.
	Below float64
	// FaceCamera turns this mesh of a fixed thing about Z, so that its -Y side faces the eye.
	FaceCamera bool
}

// NewModel returns a rigid model with one level of detail.
func NewModel(name string, mesh *Mesh) *Model {
	return &Model{Name: name, Details: []Detail{{Mesh: mesh}}}
}

// Bounds returns the box round the finest mesh, in the bind pose.
func (m *Model) Bounds() geom.Bounds {
	if len(m.Details) == 0 {
		return geom.NoBounds()
	}
	return m.Details[0].Mesh.Bounds()
}
