package gltf

import (
	"fmt"

	spec "github.com/qmuntal/gltf"
)

const instancingExtension = "EXT_mesh_gpu_instancing"

type instancing struct{ Attributes map[string]int }

// instanceCount returns how many times a node says that it places its mesh.
func (r *reader) instanceCount(n *spec.Node) int {
	count := 1
	if loose, ok := n.Extensions[instancingExtension]; ok {
		for _, accessor := range recast[instancing](loose).Attributes {
			if a, err := item("accessor", r.doc.Accessors, accessor); err == nil {
				count = max(count, min(a.Count, maxPlaced))
			}
		}
	}
	return count
}

// instances returns the transform of each copy of a node's mesh, in the node's space.
func (r *reader) instances(n *spec.Node) ([]affine, error) {
	loose, ok := n.Extensions[instancingExtension]
	if !ok {
		return []affine{identity}, nil
	}
	count, attributes := r.instanceCount(n), recast[instancing](loose).Attributes
	var tables [3]table
	for i, name := range [...]string{"TRANSLATION", "ROTATION", "SCALE"} {
		accessor, given := attributes[name]
		if !given {
			continue
		}
		t, err := r.table(accessor, 3+i%2)
		if err != nil {
			return nil, fmt.Errorf("instances: %s: %w", name, err)
		}
		if t.len() != count {
			return nil, fmt.Errorf("instances: %s has %d elements for %d instances", name, t.len(), count)
		}
		tables[i] = t
	}
	copies := make([]affine, count)
	for i := range copies {
		local := spec.Node{Matrix: spec.DefaultMatrix, Rotation: spec.DefaultRotation, Scale: spec.DefaultScale}
		for k, into := range [...][]float64{local.Translation[:], local.Rotation[:], local.Scale[:]} {
			if tables[k].len() > 0 {
				copy(into, tables[k].row(i))
			}
		}
		copies[i] = localOf(&local)
	}
	return copies, nil
}
