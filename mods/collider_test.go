package mods

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/gltf"
)

// modelFile returns a .glb of some triangles.
func modelFile(t *testing.T, corners ...geom.Vec3f) string {
	t.Helper()
	mesh := &asset.Mesh{Positions: corners, Parts: []asset.Part{{Surface: &asset.Surface{}}}}
	for i := uint32(0); int(i) < len(corners); i += 3 {
		mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{i, i + 1, i + 2})
	}
	mesh.SmoothNormals()
	data, err := gltf.Encode(asset.NewModel("m", mesh), nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAColliderIsFittedToTheModelUnlessBoxesAreStated(t *testing.T) {
	files := tree{
		"mod.toml": manifestOf("a", "1", ""), "m.glb": modelFile(t, geom.Vec3f{}, geom.Vec3f{X: 4, Y: 1}, geom.Vec3f{X: 4, Z: 1}),
		"prefabs/plain.toml": "format = 1\nmodel = \"../m.glb\"\n",
		"prefabs/boxed.toml": "format = 1\nmodel = \"../m.glb\"\ncollider = \"hull\"\nbox = [{ size = [1, 1, 2] }]\n",
		"levels/l.toml": `format = 1
object = [
  { prefab = "plain", position = [9, 9] },
  { prefab = "plain", position = [9, 9], loose = true },
  { prefab = "boxed", position = [9, 9], collider = "mesh" },
  { prefab = "boxed", position = [9, 9] },
  { prefab = "plain", position = [9, 9], collider = "box" },
  { prefab = "plain", position = [9, 9], collider = "cylinder" },
  { prefab = "plain", position = [9, 9], box = [{ shape = "sphere", size = [2, 2, 2] }] },
]` + plainSky,
	}
	objects := opened(t, loaded(t, Options{Paths: []string{files.folder(t)}}), "a:l").Objects
	for i, convex := range []bool{false, true, false} {
		p := objects[i].Prefab
		// A save knows a thing by the number of its boxes, among other things, so that must not change.
		if meshes := ecs.Colliders.In(p).Meshes(ecs.Bodies.In(p) != nil); len(meshes) != 1 || meshes[0].Convex != convex || len(ecs.BoxesOf(p)) != 1 {
			t.Errorf("object %d has the meshes %v", i, meshes)
		}
	}
	for i, volume := range []float64{2, 4, math.Pi, 4 * math.Pi / 3} {
		shape := ecs.Colliders.In(objects[3+i].Prefab)
		if shape.Meshes(false) != nil {
			t.Errorf("object %d has a mesh", 3+i)
		}
		wantNear(t, "the volume", shape.Volume(), volume)
	}
}
