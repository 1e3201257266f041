package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readDecals reads every [[decal]].
func (y *layout) readDecals() {
	ground, imported := &y.level.Ground, named(y.imported.Ground.Decals, func(_ int, d *asset.Decal) string { return d.Name })
	for _, e := range pair(y, "decal", imported, y.parts.decals) {
		if e.section == nil {
			ground.Decals = append(ground.Decals, *e.was)
			continue
		}
		form, s := schema.Default[DecalForm](), e.section
		form.Name = e.name
		var mesh *asset.Mesh
		if e.was != nil {
			s.InheritDocument(decalKeys(e.was))
			mesh = e.was.Mesh
		}
		assets.Decode(s, &form)
		if mesh == nil || s.Sets("model") || s.Sets("size") {
			mesh = readDecalMesh(s)
		}
		at := geom.Transform{Position: resolve(s, form.Position, y.level.Terrain), Rotation: form.Rotation, Scale: form.Scale}
		if mesh != nil {
			ground.Decals = append(ground.Decals,
				asset.Decal{Name: form.Name, Mesh: mesh, Unpainted: form.Unpainted, Material: form.Material, Friction: form.Friction, Transform: at})
		}
	}
}

func decalKeys(d *asset.Decal) schema.Document {
	return keysOf(DecalForm{Placement: PlacementOf(d.Transform), Unpainted: d.Unpainted, Material: d.Material, Friction: d.Friction})
}

// readDecalMesh returns a model's mesh, or a rectangle that one repeat of a texture covers.
func readDecalMesh(s *store.Source) *asset.Mesh {
	if s.Has("model") {
		return assets.ReadRigidMesh(s, "model")
	}
	if !s.Has("size") {
		s.Errorf("", "needs a model, or a size and a texture")
	}
	surface, size := assets.ReadSurface(s), s.Floats("size", assets.MinSide, assets.MaxSide, 1, 2)
	if size == nil {
		return nil
	}
	surface.Alpha = asset.Blend
	x, y := float32(size[0]/2), float32(size[len(size)-1]/2)
	return &asset.Mesh{
		Positions: []geom.Vec3f{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}},
		Normals:   slices.Repeat([]geom.Vec3f{{Z: 1}}, 4),
		UVs:       []asset.UV{{V: 1}, {U: 1, V: 1}, {U: 1}, {}},
		Parts:     []asset.Part{{Surface: surface, Triangles: []asset.Triangle{{0, 1, 2}, {0, 2, 3}}}},
	}
}
