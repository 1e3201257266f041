package gltf

import (
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

// alphaSteps is how many bands an alpha that varies between vertices is cut into.
const alphaSteps = 8

// bake builds into a mesh what the renderer has no setting for: textures that are clamped, and the alpha of vertices.
func (r *reader) bake(mesh *asset.Mesh) (*asset.Mesh, error) {
	var parts []asset.Part
	vertices := len(mesh.Positions)
	for _, part := range mesh.Parts {
		l := r.lookOf[part.Surface]
		for axis, wrap := range l.wrap {
			if wrap == spec.WrapClampToEdge {
				part.Triangles = clamp(mesh, part, axis)
			}
		}
		bands, err := r.fade(mesh, part, l)
		if err != nil {
			return nil, err
		}
		parts = append(parts, bands...)
	}
	mesh.Parts = parts
	for i := range mesh.Colours {
		mesh.Colours[i].A = white.A
	}
	if len(mesh.Positions) > vertices {
		mesh = remesh.Filter(mesh, func(asset.Triangle) bool { return true })
	}
	return mesh, nil
}

// clamp keeps a part's vertices between the middles of the first and last texels along one axis. Triangles that
// reach well beyond are first cut there, so that the picture on the rest of them stays where it was.
func clamp(mesh *asset.Mesh, part asset.Part, axis int) []asset.Triangle {
	const unnoticed = 1.0 / 128 // repeats
	coordinate := func(v uint32) *float32 { return [...]*float32{&mesh.UVs[v].U, &mesh.UVs[v].V}[axis] }
	inset := 0.5 / float32([...]int{part.Surface.Texture.Width, part.Surface.Texture.Height}[axis])
	var within, beyond []asset.Triangle
	for _, t := range part.Triangles {
		if slices.ContainsFunc(t[:], func(v uint32) bool { return min(*coordinate(v), 1-*coordinate(v)) < inset-unnoticed }) {
			beyond = append(beyond, t)
		} else {
			within = append(within, t)
		}
	}
	for _, edge := range [...]float32{inset, 1 - inset} {
		below, above := remesh.Cut(mesh, beyond, func(v uint32) float64 { return float64(*coordinate(v) - edge) })
		beyond = slices.Concat(below, above)
	}
	triangles := slices.Concat(within, beyond)
	for _, t := range triangles {
		for _, v := range t {
			*coordinate(v) = max(inset, min(1-inset, *coordinate(v)))
		}
	}
	return triangles
}

// fade divides a part into bands of one vertex alpha each, and leaves out those that cannot be seen.
func (r *reader) fade(mesh *asset.Mesh, part asset.Part, l *look) (bands []asset.Part, err error) {
	alpha := func(v uint32) float64 { return float64(mesh.Colours[v].A) / 255 }
	least, most := 1.0, 0.0
	for _, t := range part.Triangles {
		for _, v := range t {
			least, most = min(least, alpha(v)), max(most, alpha(v))
		}
	}
	switch {
	case part.Surface.Alpha == asset.Opaque || least == 1:
		return []asset.Part{part}, nil
	case part.Surface.Alpha == asset.Cutout && part.Surface.Texture == nil:
		_, part.Triangles = remesh.Cut(mesh, part.Triangles, func(v uint32) float64 { return alpha(v)*float64(l.tint.A)/255 - l.cutoff })
		return slices.DeleteFunc([]asset.Part{part}, func(p asset.Part) bool { return len(p.Triangles) == 0 }), nil
	}
	rest := part.Triangles
	for step := 0; len(rest) > 0; step++ {
		band, level := rest, least+(most-least)*float64(step)/(alphaSteps-1)
		if rest = nil; most > least && step < alphaSteps-1 {
			band, rest = remesh.Cut(mesh, band, func(v uint32) float64 { return alpha(v) - level - (most-least)/(2*(alphaSteps-1)) })
		}
		if len(band) == 0 || level == 0 {
			continue
		}
		surface := *part.Surface
		if err := r.paint(&surface, l, level); err != nil {
			return nil, err
		}
		bands = append(bands, asset.Part{Surface: &surface, Triangles: band})
	}
	return bands, nil
}

// mirrored returns a texture with its mirror image beside it, along one axis or both.
func mirrored(t *asset.Texture, across, down int) *asset.Texture {
	out := asset.NewTexture(t.Name, across*t.Width, down*t.Height)
	for y := range out.Height {
		for x := range out.Width {
			out.Set(x, y, t.At(min(x, 2*t.Width-1-x), min(y, 2*t.Height-1-y)))
		}
	}
	return out
}
