package gltf_test

import "testing"

func TestNamedNodesCollideAndAreNotDrawn(t *testing.T) {
	model, _, err := load("a.glb", glb(`{"asset":{"version":"2.0"},
"nodes":[{"name":"Wall","mesh":0},{"name":"UCX_Wall_00","mesh":0,"translation":[5,0,0]},{"name":"Floor-colonly.001","children":[3]},{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":100}],"buffers":[{"byteLength":100}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if drawn := model.Details[0].Mesh.TriangleCount(); drawn != 1 || len(model.Collision) != 2 {
		t.Fatalf("%d triangles are drawn and %d meshes collide", drawn, len(model.Collision))
	}
	if hull, mesh := model.Collision[0], model.Collision[1]; !hull.Convex || mesh.Convex || hull.Mesh.Bounds().Min.X != 5 {
		t.Errorf("the colliders are %v", model.Collision)
	}
}
