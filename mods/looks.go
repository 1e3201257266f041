package mods

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxCorners is the most that an occluder may have.
const maxCorners = 256

// readLooks reads what a prefab adds to its model: simpler meshes, a shadow, occluders and changes of surface.
func readLooks(s *source, p *asset.Prefab) {
	if !slices.ContainsFunc([]string{"detail", "shadow_model", "occluder", "surface"}, s.Has) {
		return
	}
	model := asset.Model{Name: p.Name}
	if p.Model != nil {
		model = *p.Model // that is shared
	}
	if s.Has("detail") {
		readDetails(s, &model)
	}
	if shadow := readRigidMesh(s, "shadow_model"); shadow != nil {
		model.Shadow = shadow
	}
	for _, section := range s.sections("occluder") {
		model.Occluders = slices.Concat(model.Occluders, readOccluder(section))
	}
	if s.Has("surface") {
		restyle(s.section("surface"), &model)
	}
	p.Model = &model
}

// readRigidMesh returns the finest mesh of the model that key names, without its bindings, or nil.
func readRigidMesh(s *source, key string) *asset.Mesh {
	model := readModel(s, key)
	if model == nil {
		return nil
	}
	if len(model.Joints) == 0 {
		return model.Details[0].Mesh
	}
	mesh := *model.Details[0].Mesh
	mesh.Bindings = nil
	return &mesh
}

// readDetails puts the [[detail]] tables in place of a model's own simpler meshes.
func readDetails(s *source, model *asset.Model) {
	if len(model.Details) == 0 {
		if !s.Failed() {
			s.Errorf("detail", "needs a model or a generator to be the finest")
		}
		return
	}
	size, nearest := model.Bounds().Size().Len(), 0.0
	model.Details = slices.Clone(model.Details[:1])
	for _, section := range s.sections("detail") {
		section.Require("model", "beyond")
		beyond := section.Float("beyond", tomlfile.Reach, 0.01, tomlfile.Reach)
		if beyond < nearest {
			section.Errorf("beyond", "must be further than that of the [[detail]] before, which is %g", nearest)
		}
		nearest = beyond
		if mesh := readRigidMesh(section, "model"); mesh != nil {
			model.Details = append(model.Details, asset.Detail{Mesh: mesh, Below: size / beyond})
		}
	}
}

// readOccluder reads a polygon by its corners, or a wall that hides from both sides by its size and place.
func readOccluder(s *source) [][]geom.Vec3 {
	if s.Has("corners") == s.Has("size") {
		s.Errorf("", "give either corners or a size")
		s.Skip()
		return nil
	}
	var corners []geom.Vec3
	if s.Has("corners") {
		numbers := s.Floats("corners", -tomlfile.Reach, tomlfile.Reach)
		if len(numbers)%3 != 0 || len(numbers) < 3*3 || len(numbers) > 3*maxCorners {
			s.Errorf("corners", "must be x, y and z of each of 3 to %d corners", maxCorners)
			return nil
		}
		for n := range slices.Chunk(numbers, 3) {
			corners = append(corners, geom.V3(n[0], n[1], n[2]))
		}
		return [][]geom.Vec3{corners}
	}
	place, size := readOffset(s), s.Floats("size", minSide, maxSide, 2)
	if size == nil {
		return nil
	}
	for _, corner := range [...]geom.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corners = append(corners, place.Apply(geom.V3(corner.X*size[0]/2, 0, corner.Y*size[1]/2)))
	}
	back := slices.Clone(corners)
	slices.Reverse(back)
	return [][]geom.Vec3{corners, back}
}

// readOccluders reads a level's own [[occluder]] tables. They are scenery, with nothing to draw.
func readOccluders(s *source, level *asset.Level) {
	model := &asset.Model{Name: "occluders"}
	for _, section := range s.sections("occluder") {
		model.Occluders = append(model.Occluders, readOccluder(section)...)
	}
	if len(model.Occluders) > 0 {
		level.Scatter = append(level.Scatter, asset.Scatter{Prefab: &asset.Prefab{Name: model.Name, Model: model}, Places: []geom.Transform{geom.Identity()}})
	}
}

// restyle reads a table for each surface that is to change, by its name, and gives the model copies of its meshes.
func restyle(s *source, model *asset.Model) {
	changed, names := map[*asset.Surface]*asset.Surface{}, map[string]bool{}
	model.Details = slices.Clone(model.Details)
	for i, detail := range model.Details {
		mesh := *detail.Mesh
		mesh.Parts, model.Details[i].Mesh = slices.Clone(mesh.Parts), &mesh
		for k, part := range mesh.Parts {
			names[fold(part.Surface.Name)] = true
			at := slices.IndexFunc(s.Keys(), func(key string) bool { return fold(key) == fold(part.Surface.Name) })
			if at < 0 {
				continue
			}
			if changed[part.Surface] == nil {
				changed[part.Surface] = readStyle(s.section(s.Keys()[at]), *part.Surface)
			}
			mesh.Parts[k].Surface = changed[part.Surface]
		}
	}
	for _, key := range s.Keys() {
		if known := slices.Sorted(maps.Keys(names)); !names[fold(key)] && (len(known) > 0 || !s.Failed()) {
			s.Errorf(key, "the model has no such surface, only %q%s", known, tomlfile.Suggest(key, known))
		}
	}
}

func readStyle(s *source, surface asset.Surface) *asset.Surface {
	const fastestScroll = 100 // repeats a second
	if s.Has("texture") || s.Has("colour") {
		surface.Texture, surface.Colour, surface.Frames = readTextureAt(s, "texture"), s.Colour("colour", surface.Colour), nil
	}
	alphas := []string{asset.Opaque: "opaque", asset.Cutout: "cutout", asset.Blend: "blend"}
	surface.Alpha = asset.Alpha(slices.Index(alphas, s.Choice("alpha", alphas[surface.Alpha], alphas...)))
	surface.TwoSided, surface.Unlit, surface.Soft = s.Bool("two_sided", surface.TwoSided), s.Bool("unlit", surface.Unlit), s.Bool("soft", surface.Soft)
	if s.Has("frame") {
		surface.Frames = nil
	}
	for i, frame := range s.sections("frame") {
		frame.Require("texture")
		if surface.Frames = append(surface.Frames, readTextureAt(frame, "texture")); i == 0 {
			surface.Texture = surface.Frames[0]
		}
	}
	surface.Interval = s.Float("interval", surface.Interval, 0, longestWait)
	if scroll := s.Floats("scroll", -fastestScroll, fastestScroll, 2); scroll != nil {
		surface.Scroll = asset.UV{U: float32(scroll[0]), V: float32(scroll[1])}
	}
	return &surface
}

// readOwnShape lets one [[object]] take its vertices from another file, and keep its prefab's surfaces.
func readOwnShape(s *source, o *asset.Object) {
	shape, usual := readModel(s, "shape"), o.Prefab.Model
	if shape == nil || usual == nil && s.Failed() {
		return
	}
	sameParts := func(a, b asset.Detail) bool { return len(a.Mesh.Parts) == len(b.Mesh.Parts) }
	if usual == nil || len(usual.Joints)+len(shape.Joints) > 0 || !slices.EqualFunc(usual.Details, shape.Details, sameParts) {
		s.Errorf("shape", "must have as many levels of detail and surfaces as the prefab's model, and neither may have joints")
		return
	}
	prefab, model := *o.Prefab, *usual
	model.Details = slices.Clone(usual.Details)
	for i, detail := range shape.Details {
		mesh := *detail.Mesh
		mesh.Parts, model.Details[i].Mesh = slices.Clone(mesh.Parts), &mesh
		for k := range mesh.Parts {
			mesh.Parts[k].Surface = usual.Details[i].Mesh.Parts[k].Surface
		}
	}
	prefab.Model, o.Prefab = &model, &prefab
}
