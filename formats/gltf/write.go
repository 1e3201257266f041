package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

// Encode returns a model as a GLB file that holds its own textures, each as png returns it.
// [Library.Load] gives back all of the model but its occluders, collision meshes and lights.
func Encode(model *asset.Model, png func(*asset.Texture) ([]byte, error)) ([]byte, error) {
	if len(model.Details) == 0 || model.Details[0].Mesh.TriangleCount() == 0 {
		return nil, errors.New("the model has no triangles")
	}
	w := &writer{png: png, materials: map[*asset.Surface]int{}, textures: map[*asset.Texture]int{}}
	w.doc = spec.Document{Asset: spec.Asset{Version: "2.0", Generator: "Cycad"}, Scene: new(0), Scenes: []*spec.Scene{{Name: model.Name}}}
	w.addSkeleton(model)
	w.addMeshes(model)
	for _, clip := range model.Clips {
		w.addClip(clip, model.Joints)
	}
	if w.err != nil {
		return nil, w.err
	}
	w.doc.Buffers = []*spec.Buffer{{ByteLength: len(w.data), Data: w.data}}
	var file bytes.Buffer
	err := spec.NewEncoder(&file).Encode(&w.doc)
	return file.Bytes(), err
}

// writer holds a document while it is made of a model.
type writer struct {
	doc       spec.Document
	data      []byte
	png       func(*asset.Texture) ([]byte, error)
	materials map[*asset.Surface]int
	textures  map[*asset.Texture]int
	err       error // the first
}

func (w *writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// push appends an item and returns its index.
func push[T any](list *[]*T, item T) int {
	*list = append(*list, &item)
	return len(*list) - 1
}

func (w *writer) use(extension string) {
	if !slices.Contains(w.doc.ExtensionsUsed, extension) {
		w.doc.ExtensionsUsed = append(w.doc.ExtensionsUsed, extension)
	}
}

func (w *writer) view(data []byte, target spec.Target) int {
	view := spec.BufferView{ByteOffset: len(w.data), ByteLength: len(data), Target: target}
	w.data = append(append(w.data, data...), make([]byte, -len(data)&3)...)
	return push(&w.doc.BufferViews, view)
}

// accessor stores a flat list of numbers.
func accessor[T float32 | uint16 | uint32](w *writer, values []T, shape spec.AccessorType, target spec.Target) int {
	a := spec.Accessor{Type: shape, Count: len(values) / shape.Components()}
	switch values := any(values).(type) {
	case []uint16:
		a.ComponentType = spec.ComponentUshort
	case []uint32:
		a.ComponentType = spec.ComponentUint
	case []float32:
		a.ComponentType = spec.ComponentFloat
		if slices.ContainsFunc(values, func(v float32) bool { return !geom.Finite(float64(v)) }) {
			w.fail(errors.New("the model holds a number that is not finite"))
		}
	}
	data, err := binary.Append(nil, binary.LittleEndian, values)
	w.fail(err)
	a.BufferView = new(w.view(data, target))
	return push(&w.doc.Accessors, a)
}

// bounded stores numbers with their least and greatest, which positions and times must have.
func (w *writer) bounded(values []float32, shape spec.AccessorType, target spec.Target) int {
	index, width := accessor(w, values, shape, target), shape.Components()
	a := w.doc.Accessors[index]
	a.Min, a.Max = slices.Repeat([]float64{math.Inf(1)}, width), slices.Repeat([]float64{math.Inf(-1)}, width)
	for i, v := range values {
		a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], float64(v)), max(a.Max[i%width], float64(v))
	}
	return index
}

func (w *writer) addMeshes(model *asset.Model) {
	finest := w.addNode(model.Name, model.Details[0].Mesh)
	w.doc.Scenes[0].Nodes = append(w.doc.Scenes[0].Nodes, finest)
	var simpler detailNodes
	for i, detail := range model.Details[1:] {
		node := w.addNode(fmt.Sprintf("%s detail %d", model.Name, i+1), detail.Mesh)
		w.doc.Nodes[node].Extras, simpler.IDs = extras[nodeExtras]{nodeExtras{Below: detail.Below}}, append(simpler.IDs, node)
	}
	if len(simpler.IDs) > 0 {
		w.use(detailExtension)
		w.doc.Nodes[finest].Extensions = spec.Extensions{detailExtension: simpler}
	}
	own := nodeExtras{Sway: model.Sway}
	if model.Shadow != nil {
		own.Shadow = new(w.addNode(model.Name+" shadow", model.Shadow))
	}
	if own != (nodeExtras{}) {
		w.doc.Nodes[finest].Extras = extras[nodeExtras]{own}
	}
}

// addNode adds a node that shows a mesh. Its parts share their vertices, which so keep their order.
func (w *writer) addNode(name string, mesh *asset.Mesh) int {
	node := spec.Node{Name: name}
	if mesh.TriangleCount() == 0 {
		return push(&w.doc.Nodes, node)
	}
	attributes := w.attributes(mesh)
	if len(mesh.Bindings) > 0 && len(w.doc.Skins) > 0 {
		node.Skin = new(0)
		attributes[spec.JOINTS_0], attributes[spec.WEIGHTS_0] = w.bindings(mesh.Bindings)
	}
	out := spec.Mesh{Name: name}
	for _, part := range mesh.Parts {
		if len(part.Triangles) == 0 {
			continue
		}
		primitive := &spec.Primitive{Attributes: attributes, Material: w.material(part.Surface)}
		if len(mesh.Positions) < math.MaxUint16 {
			primitive.Indices = new(indices[uint16](w, part.Triangles))
		} else {
			primitive.Indices = new(indices[uint32](w, part.Triangles))
		}
		out.Primitives = append(out.Primitives, primitive)
	}
	node.Mesh = new(push(&w.doc.Meshes, out))
	return push(&w.doc.Nodes, node)
}

func indices[T uint16 | uint32](w *writer, triangles []asset.Triangle) int {
	flat := make([]T, 0, 3*len(triangles))
	for _, t := range triangles {
		flat = append(flat, T(t[0]), T(t[1]), T(t[2]))
	}
	return accessor(w, flat, spec.AccessorScalar, spec.TargetElementArrayBuffer)
}

func (w *writer) attributes(mesh *asset.Mesh) spec.PrimitiveAttributes {
	var positions, normals, colours []float32
	uvs := make([]float32, 2*len(mesh.Positions))
	for i, p := range mesh.Positions {
		normal := geom.Vec3f{Z: 1}
		if i < len(mesh.Normals) && mesh.Normals[i].F64().Normalize() != (geom.Vec3{}) {
			normal = mesh.Normals[i].F64().Normalize().F32()
		}
		positions, normals = append(positions, p.X, p.Z, -p.Y), append(normals, normal.X, normal.Z, -normal.Y)
	}
	for i, uv := range mesh.UVs {
		uvs[2*i], uvs[2*i+1] = uv.U, uv.V
	}
	for _, c := range mesh.Colours {
		linear := picture.ToLinear(c)
		colours = append(colours, float32(linear[0]), float32(linear[1]), float32(linear[2]))
	}
	attributes := spec.PrimitiveAttributes{
		spec.POSITION:   w.bounded(positions, spec.AccessorVec3, spec.TargetArrayBuffer),
		spec.NORMAL:     accessor(w, normals, spec.AccessorVec3, spec.TargetArrayBuffer),
		spec.TEXCOORD_0: accessor(w, uvs, spec.AccessorVec2, spec.TargetArrayBuffer),
	}
	if len(colours) > 0 {
		attributes[spec.COLOR_0] = accessor(w, colours, spec.AccessorVec3, spec.TargetArrayBuffer)
	}
	return attributes
}

func (w *writer) material(s *asset.Surface) *int {
	if s == nil {
		return nil
	}
	if index, known := w.materials[s]; known {
		return &index
	}
	pbr := &spec.PBRMetallicRoughness{MetallicFactor: new(0.0)}
	own := materialExtras{Soft: s.Soft, Interval: s.Interval, Scroll: [2]float64{float64(s.Scroll.U), float64(s.Scroll.V)}}
	if s.Texture == nil {
		pbr.BaseColorFactor = new(picture.ToLinear(s.Colour))
	} else {
		pbr.BaseColorTexture, own.Colour = &spec.TextureInfo{Index: w.texture(s.Texture)}, &[4]uint8{s.Colour.R, s.Colour.G, s.Colour.B, s.Colour.A}
	}
	for _, frame := range s.Frames {
		own.Frames = append(own.Frames, w.texture(frame))
	}
	m := spec.Material{Name: s.Name, PBRMetallicRoughness: pbr, DoubleSided: s.TwoSided, Extras: extras[materialExtras]{own}}
	m.AlphaMode = [...]spec.AlphaMode{asset.Opaque: spec.AlphaOpaque, asset.Cutout: spec.AlphaMask, asset.Blend: spec.AlphaBlend}[s.Alpha]
	if s.Texture != nil && s.Texture.Normals != nil {
		m.NormalTexture = &spec.NormalTexture{Index: new(w.texture(s.Texture.Normals))}
	}
	if s.Texture != nil && s.Texture.Glow != nil {
		m.EmissiveFactor, m.EmissiveTexture = [3]float64{1, 1, 1}, &spec.TextureInfo{Index: w.texture(s.Texture.Glow)}
	}
	if s.Unlit {
		w.use(unlitExtension)
		m.Extensions = spec.Extensions{unlitExtension: struct{}{}}
	}
	w.materials[s] = push(&w.doc.Materials, m)
	return new(w.materials[s])
}

func (w *writer) texture(t *asset.Texture) int {
	if _, known := w.textures[t]; !known {
		data, err := w.png(t)
		w.fail(err)
		image := push(&w.doc.Images, spec.Image{Name: t.Name, MimeType: "image/png", BufferView: new(w.view(data, spec.TargetNone))})
		w.textures[t] = push(&w.doc.Textures, spec.Texture{Source: &image})
	}
	return w.textures[t]
}
