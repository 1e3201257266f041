package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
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

// sheetOf returns the triangles of a water that has its own shape.
func sheetOf(s *store.Source, points []geom.Vec2) (triangles [][3]geom.Vec2) {
	if len(points) == 0 || len(points)%3 != 0 {
		s.Errorf("triangles", "must be three points for each triangle, not %d points", len(points))
		return nil
	}
	for corners := range slices.Chunk(points, 3) {
		triangles = append(triangles, [3]geom.Vec2(corners))
	}
	return triangles
}

// readOccluders reads a level's own [[occluder]] tables. They are scenery, with nothing to draw.
func readOccluders(s *store.Source, level *asset.Level) {
	model := &asset.Model{Name: "occluders"}
	for _, section := range s.Sections("occluder") {
		model.Occluders = append(model.Occluders, assets.ReadOccluder(section)...)
	}
	if len(model.Occluders) > 0 {
		level.Scatter = append(level.Scatter, asset.Scatter{Prefab: asset.NewPrefab(model.Name, ecs.Drawings.With(asset.Drawing{Model: model})), Places: []geom.Transform{geom.Identity()}})
	}
}
