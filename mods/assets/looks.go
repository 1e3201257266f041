package assets

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxCorners bounds the corners of an occluder.
const maxCorners = 256

// readLooks reads what a prefab adds to its model: simpler meshes, a shadow, occluders and changes of surface.
func readLooks(s *store.Source, p *geometry) {
	if !slices.ContainsFunc([]string{"detail", "shadow_model", "occluder", "surface"}, s.Has) {
		return
	}
	model := asset.Model{Name: p.Name}
	if p.Model != nil {
		model = *p.Model // a copy, since the model is shared
		model.Name = p.Name
	}
	if s.Has("detail") {
		readDetails(s, &model)
	}
	if shadow := ReadRigidMesh(s, "shadow_model"); shadow != nil {
		model.Shadow = shadow
	}
	for _, section := range s.Sections("occluder") {
		model.Occluders = slices.Concat(model.Occluders, ReadOccluder(section))
	}
	if s.Has("surface") {
		restyle(s.Section("surface"), &model)
	}
	p.Model = &model
}

// ReadRigidMesh returns the finest mesh of the model that key names, without its bindings, or nil.
func ReadRigidMesh(s *store.Source, key string) *asset.Mesh {
	model := ReadModel(s, key)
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
func readDetails(s *store.Source, model *asset.Model) {
	if len(model.Details) == 0 {
		if !s.Failed() {
			s.Errorf("detail", "needs a model or a generator to be the finest")
		}
		return
	}
	size, nearest := model.Bounds().Size().Len(), 0.0
	model.Details = slices.Clone(model.Details[:1])
	for _, section := range s.Sections("detail") {
		section.Require("model", "beyond")
		beyond := section.Float("beyond", tomlfile.Reach, 0.01, tomlfile.Reach)
		if beyond < nearest {
			section.Errorf("beyond", "must be further than that of the [[detail]] before, which is %g", nearest)
		}
		nearest = beyond
		if mesh := ReadRigidMesh(section, "model"); mesh != nil {
			model.Details = append(model.Details, asset.Detail{Mesh: mesh, Below: size / beyond})
		}
	}
}

// PolygonForm is an [[occluder]] that is given by its corners.
type PolygonForm struct {
	Corners []float64 `key:"corners" unit:"metres" range:"-100000,100000" help:"The x, y and z of each corner in turn."`
}

// ReadOccluder reads a polygon by its corners, or a wall that hides from both sides by its size and place.
func ReadOccluder(s *store.Source) [][]geom.Vec3 {
	if s.Has("corners") == s.Has("size") {
		s.Errorf("", "give either corners or a size")
		s.Skip()
		return nil
	}
	var corners []geom.Vec3
	if s.Has("corners") {
		var form PolygonForm
		Decode(s, &form)
		numbers := form.Corners
		if len(numbers)%3 != 0 || len(numbers) < 3*3 || len(numbers) > 3*maxCorners {
			s.Errorf("corners", "must be x, y and z of each of 3 to %d corners", maxCorners)
			return nil
		}
		for n := range slices.Chunk(numbers, 3) {
			corners = append(corners, geom.V3(n[0], n[1], n[2]))
		}
		return [][]geom.Vec3{corners}
	}
	place, size := readOffset(s), s.Floats("size", MinSide, MaxSide, 2)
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

// restyle reads a table for each surface that is to change, by its name, and gives the model copies of its meshes.
func restyle(s *store.Source, model *asset.Model) {
	changed, names := map[*asset.Surface]*asset.Surface{}, map[string]bool{}
	model.Details = slices.Clone(model.Details)
	for i, detail := range model.Details {
		mesh := *detail.Mesh
		mesh.Parts, model.Details[i].Mesh = slices.Clone(mesh.Parts), &mesh
		for k, part := range mesh.Parts {
			names[store.Fold(part.Surface.Name)] = true
			at := slices.IndexFunc(s.Keys(), func(key string) bool { return store.Fold(key) == store.Fold(part.Surface.Name) })
			if at < 0 {
				continue
			}
			if changed[part.Surface] == nil {
				changed[part.Surface] = readStyle(s.Section(s.Keys()[at]), *part.Surface)
			}
			mesh.Parts[k].Surface = changed[part.Surface]
		}
	}
	for _, key := range s.Keys() {
		if known := slices.Sorted(maps.Keys(names)); !names[store.Fold(key)] && (len(known) > 0 || !s.Failed()) {
			s.Errorf(key, "the model has no such surface, only %q%s", known, tomlfile.Suggest(key, known))
		}
	}
}

func readStyle(s *store.Source, surface asset.Surface) *asset.Surface {
	const fastestScroll = 100 // repeats a second
	if s.Has("texture") || s.Has("colour") {
		surface.Texture, surface.Colour, surface.Frames = ReadTextureAt(s, "texture"), s.Colour("colour", surface.Colour), nil
	}
	alphas := []string{asset.Opaque: "opaque", asset.Cutout: "cutout", asset.Blend: "blend"}
	surface.Alpha = asset.Alpha(slices.Index(alphas, s.Choice("alpha", alphas[surface.Alpha], alphas...)))
	surface.TwoSided, surface.Unlit, surface.Soft = s.Bool("two_sided", surface.TwoSided), s.Bool("unlit", surface.Unlit), s.Bool("soft", surface.Soft)
	if s.Has("frame") {
		surface.Frames = nil
	}
	for i, frame := range s.Sections("frame") {
		frame.Require("texture")
		surface.Frames = append(surface.Frames, ReadTextureAt(frame, "texture"))
		if i == 0 {
			surface.Texture = surface.Frames[0]
		}
	}
	plain := asset.NewTexture(surface.Name, 1, 1)
	plain.Set(0, 0, surface.Colour)
	if mapped := readMaps(s, cmp.Or(surface.Texture, plain)); mapped != plain {
		surface.Texture = mapped
	}
	surface.Interval = s.Float("interval", surface.Interval, 0, LongestWait)
	if scroll := s.Floats("scroll", -fastestScroll, fastestScroll, 2); scroll != nil {
		surface.Scroll = asset.UV{U: float32(scroll[0]), V: float32(scroll[1])}
	}
	return &surface
}

// ReadOwnShape lets one [[object]] take its vertices from another file, and keep its prefab's surfaces.
func ReadOwnShape(s *store.Source, o *asset.Object) {
	shape, usual := ReadModel(s, "shape"), ecs.ModelOf(o.Prefab)
	if shape == nil || usual == nil && s.Failed() {
		return
	}
	sameParts := func(a, b asset.Detail) bool { return len(a.Mesh.Parts) == len(b.Mesh.Parts) }
	if usual == nil || len(usual.Joints)+len(shape.Joints) > 0 || !slices.EqualFunc(usual.Details, shape.Details, sameParts) {
		s.Errorf("shape", "must have as many levels of detail and surfaces as the prefab's model, and neither may have joints")
		return
	}
	model := *usual
	model.Name, model.Details = o.Name, slices.Clone(usual.Details)
	for i, detail := range shape.Details {
		mesh := *detail.Mesh
		mesh.Parts, model.Details[i].Mesh = slices.Clone(mesh.Parts), &mesh
		for k := range mesh.Parts {
			mesh.Parts[k].Surface = usual.Details[i].Mesh.Parts[k].Surface
		}
	}
	o.Prefab = o.Prefab.With()
	setModel(o.Prefab, &model)
}
