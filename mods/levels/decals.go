package levels

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readDecals reads every [[decal]].
func readDecals(s *store.Source, level *asset.Level) {
	for i, section := range s.Sections("decal") {
		section.Require("position")
		position, _ := readPosition(section, level.Terrain)
		decal := asset.Decal{
			Name: section.String("name", fmt.Sprintf("decal #%d", i+1)), Mesh: readDecalMesh(section), Unpainted: !section.Bool("painted", true),
			Transform: geom.Transform{Position: position, Rotation: section.Rotation(), Scale: section.Float("scale", 1, assets.MinScale, assets.MaxScale)},
			Material:  assets.AnyMaterial(section), Friction: section.Float("friction", 0, 0, 10),
		}
		if decal.Mesh != nil {
			level.Ground.Decals = append(level.Ground.Decals, decal)
		}
	}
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

// readSheet reads the triangles of a water that has its own shape.
func readSheet(s *store.Source) (triangles [][3]geom.Vec2) {
	points := s.Points("triangles")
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
		level.Scatter = append(level.Scatter, asset.Scatter{Prefab: &asset.Prefab{Name: model.Name, Model: model}, Places: []geom.Transform{geom.Identity()}})
	}
}
