package assets

import (
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// Prefabs are those in prefabs/NAME.toml.
var Prefabs = &store.Kind[*asset.Prefab]{Folder: store.Folder{Noun: "prefab", Path: "prefabs"}}

func init() { Prefabs.Read = readPrefabFile }

// ReadParts reads the lists that make a prefab an assembly. They are a level's, so package levels supplies it.
var ReadParts func(s *store.Source, body *asset.Prefab) *asset.Assembly

// readPrefabFile reads prefabs/NAME.toml.
func readPrefabFile(s *store.Source) *asset.Prefab {
	ReadLabel(s)
	isPart := func(light *tomlfile.Table) bool { return light.Sets(store.NameKey) }
	var lights []*tomlfile.Table
	if s.Sets(store.LightList) {
		lights = s.Tables(store.LightList)
	}
	if !s.Uses(store.AssemblyLists) && !slices.ContainsFunc(lights, isPart) {
		return ReadPrefab(s)
	}
	if !slices.ContainsFunc(bodyKeys, s.Sets) && !s.Sets("solid") {
		s.Set("solid", false) // it is only its parts
	}
	// A light with a name is a part, and the others are the body's own lamp.
	parts := slices.DeleteFunc(slices.Clone(lights), func(light *tomlfile.Table) bool { return !isPart(light) })
	showLights := func(these []*tomlfile.Table) {
		if len(these) > 0 {
			s.SetTables(store.LightList, these)
		} else if len(lights) > 0 {
			s.Delete(store.LightList)
		}
	}
	showLights(slices.DeleteFunc(slices.Clone(lights), isPart))
	body := ReadPrefab(s)
	whole := *body
	showLights(parts)
	whole.Parts = ReadParts(s, body)
	showLights(lights)
	return &whole
}

// bodyKeys are those of which a prefab needs one.
var bodyKeys = []string{"generator", "model", "box", "occluder"}

// geometry is what a generator or a model file gives a prefab to start from.
type geometry struct {
	Name  string
	Model *asset.Model
	Boxes []asset.Collider
	Tiles []tile // in place of Model
}

// ReadPrefab reads the body of a prefab, from its own file or from the same keys in a level.
func ReadPrefab(s *store.Source) *asset.Prefab {
	if !slices.ContainsFunc(bodyKeys, s.Has) && s.Bool("solid", true) {
		s.Errorf("", "a prefab needs a model, a generator or a [[box]]")
	}
	start := &geometry{Name: s.Name}
	if s.Has("generator") {
		generatePrefab(s, start)
	}
	var fitted *asset.Model
	if s.Has("model") {
		start.Model, start.Boxes = ReadModel(s, "model"), nil
		fitted = start.Model
		if start.Model != nil && !start.Model.Bounds().Empty() {
			box := start.Model.Bounds().Box()
			box.Half = box.Half.Max(geom.V3(MinSide, MinSide, MinSide))
			start.Boxes = []asset.Collider{{Box: box}}
		}
	}
	readLooks(s, start)

	p := &asset.Prefab{Name: s.Name}
	Decode(s, p)
	given := asset.Bundle{
		ecs.Drawings.With(asset.Drawing{}), ecs.Colliders.With(asset.Shape{Boxes: start.Boxes, Model: fitted, Friction: asset.DefaultFriction}),
	}
	if start.Model != nil && len(start.Model.Lights) > 0 {
		given = append(given, ecs.Lamps.With(asset.Lamp{Lights: start.Model.Lights}))
	}
	p.Components, _ = readComponents(s, given)
	setModel(p, start.Model)
	settle(s, p)
	if start.Tiles != nil {
		assembleTiles(s, p, start.Tiles)
	}
	return p
}

// setModel gives a new prefab its finished model, in place of the file that its key names.
func setModel(p *asset.Prefab, model *asset.Model) {
	var drawing asset.Drawing
	if typed := ecs.Drawings.In(p); typed != nil {
		drawing = *typed
	}
	drawing.Model = model
	p.Components = p.Components.With(asset.Component{Name: ecs.Drawings.Name, Value: &drawing, Off: model == nil})
}

// ReadSurface returns a surface with the table's "texture" or, without one, its "colour".
func ReadSurface(s *store.Source) *asset.Surface {
	grey := color.NRGBA{R: 150, G: 146, B: 138, A: 255}
	surface := &asset.Surface{Name: s.Name, Texture: ReadTextureAt(s, "texture"), Colour: s.Colour("colour", grey), Unlit: s.Bool("glow", false)}
	if s.Bool("cutout", false) {
		surface.Alpha = asset.Cutout
	}
	if opacity := s.Float("opacity", 1, 0, 1); opacity < 1 {
		surface.Alpha, surface.Colour.A = asset.Blend, uint8(255*opacity)
	}
	return surface
}

// PrefabKind returns the kind that a name belongs to: [Prefabs], or [SpeciesKind] if only that has it.
func PrefabKind(c *store.Store, name string) *store.Kind[*asset.Prefab] {
	if !c.Has(Prefabs.Folder, name) && c.Has(SpeciesKind.Folder, name) {
		return SpeciesKind
	}
	return Prefabs
}
