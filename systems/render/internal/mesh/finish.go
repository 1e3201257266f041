package mesh

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func finishOf(mode lighting, source *asset.Mesh, part *asset.Part) kernel.Finish {
	// The back of a face is lit as its front is, which its normal does not tell.
	if mode == lit && (part.Surface == nil || !part.Surface.TwoSided && part.Surface.Alpha == asset.Opaque) && faceted(source, part) {
		return kernel.Flat
	}
	return [lightings]kernel.Finish{lit: kernel.Matt, leafy: kernel.Leaf, soft: kernel.Soft, unlit: kernel.Glowing}[mode]
}

// faceted reports whether nearly all of a part's area has the normals of its faces, as walls do.
func faceted(source *asset.Mesh, part *asset.Part) bool {
	const alike, nearlyAll = 0.98, 0.9 // a cosine, and a share
	if len(source.Bindings) > 0 {
		return false
	}
	var flat, whole float64
	for _, t := range part.Triangles {
		if int(max(t[0], t[1], t[2])) >= min(len(source.Positions), len(source.Normals)) {
			continue
		}
		first := source.Positions[t[0]].F64()
		face := source.Positions[t[1]].F64().Sub(first).Cross(source.Positions[t[2]].F64().Sub(first))
		area := face.Len()
		whole += area
		if min(face.Dot(source.Normals[t[0]].F64()), face.Dot(source.Normals[t[1]].F64()), face.Dot(source.Normals[t[2]].F64())) > alike*area {
			flat += area
		}
	}
	return flat > nearlyAll*whole
}

// Opaque reports whether a part stops all light.
func (p *Part) Opaque() bool { return p.Pictures[0].Use == atlas.Opaque }

// Share returns the share of a mesh's triangles that have a finish.
func (m *Mesh) Share(finish kernel.Finish) float64 {
	count := 0
	for i := range m.Parts {
		if m.Parts[i].Pictures[0].Finish == finish {
			count += len(m.Parts[i].Triangles)
		}
	}
	return float64(count) / float64(max(m.Triangles, 1))
}

// Built reports whether a mesh looks like a building and not a rock: most of it is flat-sided, or two-sided as modellers export walls.
func (m *Mesh) Built() bool {
	count := 0
	for i := range m.Parts {
		if part := &m.Parts[i]; part.Pictures[0].Finish == kernel.Flat || part.TwoSided && part.Opaque() {
			count += len(part.Triangles)
		}
	}
	return 2*count > m.Triangles
}

// Blocker returns the mesh that stands in the way of light that falls on models. For a solid it is
// the one that is drawn close by, since a coarser one would shade that where it bulges.
func (m *Model) Blocker() *Mesh {
	if m.Source.Shadow != nil || m.Leafy && m.Source.Sway != 0 {
		return m.Shadow
	}
	return m.Details[0]
}

func (m *Model) measureBreadth() {
	const slender, airy = 4, 0.5 // its height over its width; its opaque area over that of its box's largest side
	size, finest, area := m.Bounds.Size(), m.Details[0], 0.0
	if m.Source.Sway != 0 || size.Z > slender*max(size.X, size.Y) || finest.Share(kernel.Leaf) > airy && size.Z > max(size.X, size.Y) {
		return
	}
	for i := range finest.Parts {
		for k := 0; k < len(finest.Parts[i].Triangles) && finest.Parts[i].Opaque(); k++ {
			t := finest.Parts[i].Triangles[k]
			first := Position(finest.Blocks, t[0]).F64()
			area += Position(finest.Blocks, t[1]).F64().Sub(first).Cross(Position(finest.Blocks, t[2]).F64().Sub(first)).Len() / 2
		}
	}
	longest := max(size.X, size.Y, size.Z)
	if middle := size.X + size.Y + size.Z - longest - min(size.X, size.Y, size.Z); area >= airy*longest*middle {
		m.Breadth = middle
	}
}
