package gltf

import (
	"fmt"
	"regexp"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// The names of nodes that collide and are not drawn, as Unreal and Godot have them. Blender numbers a copy as in ".001".
var (
	hullName = regexp.MustCompile(`(?i)^UCX_`)
	meshName = regexp.MustCompile(`(?i)-colonly([._]?\d+)?$`)
)

// collision reads the nodes that only collide, each with all below it, and returns the rest. Parents must come first.
func (r *reader) collision(scene []int) (meshes []asset.CollisionMesh, drawn []int, err error) {
	if !r.mayFit(scene) {
		return nil, nil, errTooLarge
	}
	convex := map[int]bool{} // by node, for those that only collide
	for _, i := range scene {
		isHull, hidden := convex[r.nodes[i].parent]
		if name := r.doc.Nodes[i].Name; hullName.MatchString(name) || meshName.MatchString(name) {
			isHull, hidden = hullName.MatchString(name), true
		}
		if !hidden {
			drawn = append(drawn, i)
			continue
		}
		convex[i] = isHull
		if r.doc.Nodes[i].Mesh == nil {
			continue
		}
		mesh := &asset.Mesh{}
		r.doc.Nodes[i].Skin = nil // it collides in its default pose
		if err := r.addNode(mesh, i); err != nil {
			return nil, nil, fmt.Errorf("node %d %q: %w", i, r.doc.Nodes[i].Name, err)
		}
		meshes = append(meshes, asset.CollisionMesh{Mesh: mesh, Convex: isHull})
	}
	return meshes, drawn, nil
}
