package gltf

import (
	"fmt"
	"image/color"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// maxVertices bounds the merged mesh.
const maxVertices = 1 << 23

var errTooLarge = fmt.Errorf("the model is over the limit of %d vertices or triangles", maxVertices)

// mayFit goes by the counts that a document states, so that a small file which places one mesh
// again and again is refused before any of it is read. What is malformed counts as nothing here.
func (r *reader) mayFit(shown []int) bool {
	count := func(accessor int) int {
		if a, err := item("accessor", r.doc.Accessors, accessor); err == nil {
			return min(max(a.Count, 0), maxNumbers)
		}
		return 0
	}
	sizes, total := make([]int, len(r.doc.Meshes)), 0
	for i, mesh := range r.doc.Meshes {
		if mesh == nil {
			continue
		}
		last := -1
		for _, p := range mesh.Primitives {
			if p == nil {
				continue
			}
			positions, placed := p.Attributes[spec.POSITION]
			if _, smooth := p.Attributes[spec.NORMAL]; !smooth && p.Indices != nil {
				sizes[i] += count(*p.Indices)
			} else if placed && (!smooth || positions != last) {
				sizes[i] += count(positions)
			}
			last = positions
		}
	}
	for _, i := range shown {
		if mesh := r.doc.Nodes[i].Mesh; mesh != nil && *mesh >= 0 && *mesh < len(sizes) {
			total += min(sizes[*mesh], maxVertices+1) * r.instanceCount(r.doc.Nodes[i])
		}
	}
	return total <= maxVertices
}

// mesh merges the meshes of the shown nodes, with one part for each material.
func (r *reader) mesh(shown []int) (*asset.Mesh, error) {
	if !r.mayFit(shown) {
		return nil, errTooLarge
	}
	out := &asset.Mesh{}
	for _, i := range shown {
		if r.doc.Nodes[i].Mesh == nil {
			continue
		}
		if err := r.addNode(out, i); err != nil {
			return nil, fmt.Errorf("node %d %q: %w", i, r.doc.Nodes[i].Name, err)
		}
	}
	out, err := r.bake(out)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(out.Colours, func(c color.NRGBA) bool { return c != white }) {
		out.Colours = nil
	}
	return out, nil
}

// placement takes a node's vertices to the model's space.
type placement struct {
	node     node
	joints   []uint16  // of the model, for each of the skin's
	matrices []affine  // for each of the skin's joints
	morphs   []float64 // the weight of each morph target
}

// batch is the vertices that a primitive added to the mesh. The next may use the very same ones.
type batch struct {
	attributes   spec.PrimitiveAttributes
	mapping      mapping
	wrap         [2]spec.WrappingMode
	first, count int
	mirrored     bool
}

// join renumbers a primitive's triangles to suit the mesh.
func (b *batch) join(triangles []asset.Triangle) []asset.Triangle {
	for i, t := range triangles {
		if b.mirrored {
			t[1], t[2] = t[2], t[1]
		}
		triangles[i] = asset.Triangle{t[0] + uint32(b.first), t[1] + uint32(b.first), t[2] + uint32(b.first)}
	}
	return triangles
}

func (r *reader) addNode(out *asset.Mesh, index int) error {
	n := r.doc.Nodes[index]
	mesh, err := item("mesh", r.doc.Meshes, *n.Mesh)
	if err == nil {
		err = r.place(max(1, len(mesh.Primitives)) * r.instanceCount(n))
	}
	if err != nil {
		return err
	}
	place, err := r.placement(index)
	if err != nil {
		return err
	}
	place.morphs = mesh.Weights
	if len(n.Weights) > 0 {
		place.morphs = n.Weights
	}
	instances, err := r.instances(n)
	if err != nil {
		return err
	}
	for _, instance := range instances {
		if place.node.world = r.nodes[index].world.mul(instance); n.Skin == nil && place.node.world.vanishes() {
			continue
		}
		if err := r.addMesh(out, mesh, place); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addMesh(out *asset.Mesh, mesh *spec.Mesh, place placement) error {
	var last batch
	for i := range mesh.Primitives {
		primitive, err := item("primitive", mesh.Primitives, i)
		if err == nil {
			err = r.addPrimitive(out, primitive, place, &last)
		}
		if err != nil {
			return fmt.Errorf("primitive %d: %w", i, err)
		}
	}
	return nil
}

func (r *reader) placement(index int) (placement, error) {
	place := placement{node: r.nodes[index]}
	if r.doc.Nodes[index].Skin == nil {
		return place, nil
	}
	skin := r.doc.Skins[*r.doc.Nodes[index].Skin]
	for _, j := range skin.Joints {
		place.joints = append(place.joints, uint16(r.nodes[j].joint))
		place.matrices = append(place.matrices, r.nodes[j].world)
	}
	if skin.InverseBindMatrices == nil {
		return place, nil
	}
	inverses, err := r.table(*skin.InverseBindMatrices, 16)
	if err != nil {
		return place, err
	}
	if inverses.len() < len(skin.Joints) {
		return place, fmt.Errorf("the skin has %d joints but %d inverse bind matrices", len(skin.Joints), inverses.len())
	}
	for i, world := range place.matrices {
		place.matrices[i] = world.mul(columns(inverses.row(i)))
	}
	return place, nil
}
