package mesh

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
)

// Model is an asset's meshes, converted.
type Model struct {
	Source  *asset.Model
	Details []*Mesh
	// Shadow is the mesh that casts the shadow, or nil if there is nothing to draw.
	Shadow *Mesh
	// Occluder is nil if the model hides nothing.
	Occluder *Occluder
	// Bounds hold every detail in the bind pose; Size is the diagonal of the finest.
	Bounds geom.Bounds
	Size   float64
	// Leafy says that some part has holes.
	Leafy bool
	// Breadth is the middle of its three sizes, or zero if it is a plant, a pole or mostly air.
	Breadth float64
	// Bumpy says that some part has a bump map.
	Bumpy bool
	// unbind undoes each joint's bind pose, and reach is how far from it the vertices it moves lie.
	unbind []geom.Transform
	reach  []float64
}

// Library converts each model once.
type Library struct {
	pictures *atlas.Atlas
	models   map[*asset.Model]*Model
	meshes   map[*asset.Mesh]*Mesh
	// leases has the frame in which each leased model was last asked for.
	leases map[*asset.Model]int
	frame  int
}

// NewLibrary returns a library that puts its pictures in the given atlas.
func NewLibrary(pictures *atlas.Atlas) *Library {
	return &Library{pictures: pictures, models: map[*asset.Model]*Model{}, meshes: map[*asset.Mesh]*Mesh{}, leases: map[*asset.Model]int{}}
}

// Model finds or converts a model. Flush the atlas before drawing it.
func (l *Library) Model(source *asset.Model) *Model {
	if m, found := l.models[source]; found {
		return m
	}
	m := &Model{Source: source, Bounds: geom.NoBounds()}
	l.models[source] = m
	for _, detail := range source.Details {
		m.Details = append(m.Details, l.mesh(detail.Mesh))
		m.Bounds = m.Bounds.Union(detail.Mesh.Bounds())
	}
	if m.Bounds.Empty() {
		m.Details, m.Bounds = nil, geom.Bounds{}
		return m
	}
	m.Size = source.Bounds().Size().Len()
	// The finest mesh is more than a shadow needs, and the coarsest may be only flat cards.
	m.Shadow = m.Details[(len(m.Details)-1)/2]
	if source.Shadow != nil {
		m.Shadow = l.mesh(source.Shadow)
	}
	for _, part := range m.Details[0].Parts {
		m.Leafy = m.Leafy || part.Pictures[0].Use == atlas.AlphaTested
		m.Bumpy = m.Bumpy || part.Pictures[0].Bumpy
	}
	m.measureJoints()
	m.measureBreadth()
	m.Occluder = newOccluder(m)
	return m
}

func (l *Library) mesh(source *asset.Mesh) *Mesh {
	if l.meshes[source] == nil {
		l.meshes[source] = convert(source, l.pictures)
	}
	return l.meshes[source]
}

// dissolveBand is the share of the size at which a detail level takes over, above which it starts to show.
const dissolveBand = 0.1

// Detail returns the level for a model whose scale over its distance from the eye is given,
// and how far, from 0 to 1, it has dissolved into the next.
func (m *Model) Detail(scaleOverDistance float64) (level int, dissolved float64) {
	size := m.Size * scaleOverDistance
	for ; level+1 < len(m.Details); level++ {
		if below := m.Source.Details[level+1].Below; size >= below {
			return level, geom.Clamp(1-(size/below-1)/dissolveBand, 0, 1)
		}
	}
	return level, 0
}

// CoarsestFrom returns the distance beyond which a model of some scale shows only its last detail level.
func (m *Model) CoarsestFrom(scale float64) (distance float64) {
	for _, detail := range m.Source.Details[1:] {
		distance = max(distance, m.Size*scale/detail.Below)
	}
	return distance
}

func (m *Model) measureJoints() {
	joints := m.Source.Joints
	m.reach = make([]float64, len(joints))
	for _, joint := range joints {
		m.unbind = append(m.unbind, joint.Bind.Inverse())
	}
	for _, detail := range m.Details {
		for i, binding := range detail.Bindings {
			at := Position(detail.Blocks, uint32(i)).F64()
			for k, joint := range binding.Joints {
				if binding.Weights[k] > 0 && int(joint) < len(joints) {
					m.reach[joint] = max(m.reach[joint], m.unbind[joint].Apply(at).Len())
				}
			}
		}
	}
}

// Posed reports whether a pose fits the model's skeleton.
func (m *Model) Posed(pose []geom.Transform) bool { return len(pose) > 0 && len(pose) == len(m.unbind) }

// PosedBounds returns a box that holds the model in a pose.
func (m *Model) PosedBounds(pose []geom.Transform) geom.Bounds {
	if !m.Posed(pose) {
		return m.Bounds
	}
	bounds := geom.NoBounds()
	for i, joint := range pose {
		if m.reach[i] > 0 {
			bounds = bounds.Union(geom.Bounds{Min: joint.Position, Max: joint.Position}.Grow(m.reach[i] * joint.Scale))
		}
	}
	if bounds.Empty() {
		return m.Bounds
	}
	return bounds
}
