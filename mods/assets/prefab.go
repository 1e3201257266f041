package assets

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

var Prefabs = &store.Kind[*asset.Prefab]{Folder: store.Folder{Noun: "prefab", Path: "prefabs"}}

func init() { Prefabs.Read = ReadPrefab }

// ReadPrefab reads prefabs/NAME.toml, or the same keys typed in a level.
func ReadPrefab(s *store.Source) *asset.Prefab {
	p := &asset.Prefab{Name: s.Name}
	if !s.Has("generator") && !s.Has("model") && !s.Has("box") && !s.Has("occluder") && s.Bool("solid", true) {
		s.Errorf("", "a prefab needs a model, a generator or a [[box]]")
	}
	if s.Has("generator") {
		generatePrefab(s, p)
	} else if p.Model = ReadModel(s, "model"); p.Model != nil && !p.Model.Bounds().Empty() {
		box := p.Model.Bounds().Box()
		box.Half = box.Half.Max(geom.V3(MinSide, MinSide, MinSide))
		p.Boxes = []asset.Collider{{Box: box}}
	}
	p.UsualScale = s.Float("usual_scale", 0, MinScale, MaxScale)
	readPrefabTopics(s, p)
	CheckExtent(s, "", p, 1)
	return p
}

func readDrawing(s *store.Source, p *asset.Prefab) {
	p.NoShadow = !s.Bool("shadow", true)
	p.Range = s.Float("range", 0, 0, tomlfile.Reach)
	p.ShadowRange = s.Float("shadow_range", 0, 0, tomlfile.Reach)
	p.FaceCamera, p.Backdrop = s.Bool("face_camera", false), s.Bool("backdrop", false)
}

// ReadSurface returns a surface with the table's "texture" or, without one, its "colour".
func ReadSurface(s *store.Source) *asset.Surface {
	grey := color.NRGBA{R: 150, G: 146, B: 138, A: 255}
	surface := &asset.Surface{Name: s.Name, Texture: ReadTextureAt(s, "texture"), Colour: s.Colour("colour", grey), Unlit: s.Bool("glow", false)}
	if s.Bool("cutout", false) {
		surface.Alpha = asset.Cutout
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

// readPrefabTopics fills in a prefab whose model and default boxes are already made.
func readPrefabTopics(s *store.Source, p *asset.Prefab) {
	readLooks(s, p)
	readDrawing(s, p)
	readPhysical(s, p)
	readHandling(s, p)
	readGunSounds(s, p)
}

// readSpeciesTopics fills in the prefab of a species, whose Species is set but empty.
func readSpeciesTopics(s *store.Source, p *asset.Prefab) {
	readDrawing(s, p)
	readSpeciesVitals(s, p)
	readSpeciesMind(s, p)
	readVoice(s, p)
	readFoot(s, p)
}
