package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

// vertices is a primitive's attributes. One that it lacks is empty.
type vertices struct {
	positions, normals, uvs, colours table
	joints, weights                  [2]table
}

func (r *reader) vertices(p *spec.Primitive, uvSet int) (v vertices, err error) {
	read := func(name string, widths ...int) (t table) {
		index, ok := p.Attributes[name]
		if !ok || err != nil {
			return t
		}
		t, err = r.table(index, widths...)
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		} else if name != spec.POSITION && t.len() != v.positions.len() {
			err = fmt.Errorf("%s has %d elements for %d positions", name, t.len(), v.positions.len())
		}
		return t
	}
	v.positions = read(spec.POSITION, 3)
	v.normals = read(spec.NORMAL, 3)
	v.uvs = read(fmt.Sprint("TEXCOORD_", uvSet), 2)
	v.colours = read(spec.COLOR_0, 3, 4)
	for set := range v.joints {
		v.joints[set], v.weights[set] = read(fmt.Sprint("JOINTS_", set), 4), read(fmt.Sprint("WEIGHTS_", set), 4)
	}
	return v, err
}

func (r *reader) addPrimitive(out *asset.Mesh, p *spec.Primitive, place placement, last *batch) error {
	look, err := r.look(p)
	if err != nil {
		return err
	}
	_, smooth := p.Attributes[spec.NORMAL]
	if smooth && len(p.Targets) == 0 && maps.Equal(p.Attributes, last.attributes) && look.mapping == last.mapping && look.wrap == last.wrap {
		return r.addTriangles(out, p, look.surface, last)
	}
	v, err := r.vertices(p, look.mapping.TexCoord)
	if err == nil {
		err = r.morph(v, p, place.morphs)
	}
	if err != nil || v.positions.len() == 0 {
		return err
	}
	triangles, err := r.triangles(p, v.positions.len())
	if err != nil || len(triangles) == 0 {
		return err
	}
	if len(out.Positions)+max(v.positions.len(), len(triangles)) > maxVertices {
		return errTooLarge
	}
	*last = batch{attributes: p.Attributes, mapping: look.mapping, wrap: look.wrap, first: len(out.Positions), count: v.positions.len()}
	for _, i := range sourceVertices(v, triangles) {
		binding, matrix, err := place.bind(v, i)
		if err != nil {
			return err
		}
		if err := addVertex(out, v, i, matrix, look); err != nil {
			return err
		}
		if len(r.joints) > 0 {
			out.Bindings = append(out.Bindings, binding)
		}
		last.mirrored = matrix.mirrors()
	}
	triangles = last.join(triangles)
	if v.normals.len() == 0 {
		flatten(out, triangles)
	}
	addPart(out, look.surface, triangles)
	return nil
}

// addTriangles adds a primitive whose vertices are already in the mesh.
func (r *reader) addTriangles(out *asset.Mesh, p *spec.Primitive, surface *asset.Surface, vertices *batch) error {
	triangles, err := r.triangles(p, vertices.count)
	if err != nil || len(triangles) == 0 {
		return err
	}
	r.shared += len(triangles)
	if r.shared > maxVertices {
		return errTooLarge
	}
	addPart(out, surface, vertices.join(triangles))
	return nil
}

// sourceVertices lists the vertices to copy. Without normals a primitive is flat shaded,
// so each corner gets a vertex of its own and the triangles are renumbered to suit.
func sourceVertices(v vertices, triangles []asset.Triangle) []int {
	var sources []int
	if v.normals.len() > 0 {
		for i := range v.positions.len() {
			sources = append(sources, i)
		}
		return sources
	}
	for i := range triangles {
		for corner, source := range triangles[i] {
			triangles[i][corner] = uint32(len(sources))
			sources = append(sources, int(source))
		}
	}
	return sources
}

func addVertex(out *asset.Mesh, v vertices, i int, matrix affine, look *look) error {
	position := matrix.apply(v.positions.vec3(i))
	normal, uv, colour := geom.Vec3{}, asset.UV{}, white
	if v.normals.len() > 0 {
		normal = matrix.normal(v.normals.vec3(i))
	}
	if !inRange(position) || !normal.Finite() {
		return fmt.Errorf("vertex %d is at %v, out of range", i, position)
	}
	if v.uvs.len() > 0 {
		uv = look.mapping.apply(v.uvs.row(i))
	}
	if v.colours.len() > 0 {
		c := [4]float64{3: 1}
		copy(c[:], v.colours.row(i))
		colour = picture.FromLinear(c)
	}
	out.Positions = append(out.Positions, position.F32())
	out.Normals = append(out.Normals, normal.F32())
	out.UVs = append(out.UVs, uv)
	out.Colours = append(out.Colours, colour)
	return nil
}

func flatten(out *asset.Mesh, triangles []asset.Triangle) {
	for _, t := range triangles {
		a, b, c := out.Positions[t[0]].F64(), out.Positions[t[1]].F64(), out.Positions[t[2]].F64()
		normal := b.Sub(a).Cross(c.Sub(a)).Normalize().F32()
		out.Normals[t[0]], out.Normals[t[1]], out.Normals[t[2]] = normal, normal, normal
	}
}

func addPart(out *asset.Mesh, surface *asset.Surface, triangles []asset.Triangle) {
	if i := slices.IndexFunc(out.Parts, func(p asset.Part) bool { return p.Surface == surface }); i >= 0 {
		out.Parts[i].Triangles = append(out.Parts[i].Triangles, triangles...)
		return
	}
	out.Parts = append(out.Parts, asset.Part{Surface: surface, Triangles: triangles})
}

// bind returns a vertex's four strongest joints, and the matrix that takes it to the default pose.
// A vertex without weights follows the joint above its node, or else the first.
func (p placement) bind(v vertices, i int) (asset.Binding, affine, error) {
	type pull struct {
		joint  int
		weight float64
	}
	pulls := make([]pull, 0, 8)
	for set, joints := range v.joints {
		if len(p.joints) == 0 || joints.len() == 0 || v.weights[set].len() == 0 {
			continue
		}
		for slot, weight := range v.weights[set].row(i) {
			if weight > 0 {
				pulls = append(pulls, pull{int(joints.row(i)[slot]), weight})
			}
		}
	}
	if len(pulls) == 0 {
		if len(p.joints) > 0 && v.weights[0].len() > 0 {
			return asset.Binding{Joints: [4]uint16{p.joints[0]}, Weights: [4]float32{1}}, p.matrices[0], nil
		}
		return asset.Binding{Joints: [4]uint16{uint16(max(p.node.joint, 0))}, Weights: [4]float32{1}}, p.node.world, nil
	}
	slices.SortStableFunc(pulls, func(a, b pull) int { return cmp.Compare(b.weight, a.weight) })
	var binding asset.Binding
	pulls = pulls[:min(len(pulls), len(binding.Joints))]
	total := 0.0
	for _, pull := range pulls {
		total += pull.weight
	}
	var matrix affine
	for slot, pull := range pulls {
		if pull.joint < 0 || pull.joint >= len(p.joints) {
			return binding, matrix, fmt.Errorf("vertex %d is bound to joint %d of %d", i, pull.joint, len(p.joints))
		}
		binding.Joints[slot], binding.Weights[slot] = p.joints[pull.joint], float32(pull.weight/total)
		matrix = matrix.addScaled(p.matrices[pull.joint], pull.weight/total)
	}
	return binding, matrix, nil
}

func (r *reader) triangles(p *spec.Primitive, vertexCount int) ([]asset.Triangle, error) {
	corners, err := r.corners(p, vertexCount)
	if err != nil {
		return nil, err
	}
	var triangles []asset.Triangle
	for i := 0; i+2 < len(corners); i++ {
		switch p.Mode {
		case spec.PrimitiveTriangles:
			triangles = append(triangles, asset.Triangle(corners[i:]))
			i += 2
		case spec.PrimitiveTriangleStrip:
			triangles = append(triangles, asset.Triangle{corners[i], corners[i+1+i%2], corners[i+2-i%2]})
		case spec.PrimitiveTriangleFan:
			triangles = append(triangles, asset.Triangle{corners[0], corners[i+1], corners[i+2]})
		default:
			r.warn("points and lines are left out")
			return nil, nil
		}
	}
	return triangles, nil
}

func (r *reader) corners(p *spec.Primitive, vertexCount int) ([]uint32, error) {
	var corners []uint32
	if p.Indices == nil {
		for i := range uint32(vertexCount) {
			corners = append(corners, i)
		}
		return corners, nil
	}
	indices, err := r.table(*p.Indices, 1)
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	for _, index := range indices.values {
		if index < 0 || index >= float64(vertexCount) {
			return nil, fmt.Errorf("a triangle uses vertex %.0f of %d", index, vertexCount)
		}
		corners = append(corners, uint32(index))
	}
	return corners, nil
}

// morph adds a primitive's morph targets to its vertices, at their default weights.
func (r *reader) morph(v vertices, p *spec.Primitive, weights []float64) error {
	for i, target := range p.Targets[:min(len(p.Targets), len(weights))] {
		for k, name := range [...]string{spec.POSITION, spec.NORMAL} {
			into := [...]table{v.positions, v.normals}[k]
			accessor, moves := target[name]
			if !moves || weights[i] == 0 || into.len() == 0 {
				continue
			}
			shifts, err := r.table(accessor, 3)
			if err != nil {
				return fmt.Errorf("morph target %d: %w", i, err)
			}
			if shifts.len() != into.len() {
				return fmt.Errorf("morph target %d has %d elements for %d positions", i, shifts.len(), into.len())
			}
			for n, shift := range shifts.values {
				into.values[n] += weights[i] * shift
			}
		}
	}
	return nil
}
