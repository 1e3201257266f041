package mods

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

var prefabs = &kind[*asset.Prefab]{folder: folder{"prefab", "prefabs"}}

func init() { prefabs.read = readPrefab }

// readPrefab reads prefabs/NAME.toml, or the same keys typed in a level.
func readPrefab(s *source) *asset.Prefab {
	p := &asset.Prefab{Name: s.name}
	if !s.Has("generator") && !s.Has("model") && !s.Has("box") && !s.Has("occluder") && s.Bool("solid", true) {
		s.Errorf("", "a prefab needs a model, a generator or a [[box]]")
	}
	if s.Has("generator") {
		generatePrefab(s, p)
	} else if p.Model = readModel(s, "model"); p.Model != nil && !p.Model.Bounds().Empty() {
		box := p.Model.Bounds().Box()
		box.Half = box.Half.Max(geom.V3(minSide, minSide, minSide))
		p.Boxes = []asset.Collider{{Box: box}}
	}
	p.UsualScale = s.Float("usual_scale", 0, minScale, maxScale)
	readPrefabTopics(s, p)
	checkExtent(s, "", p, 1)
	return p
}

func readDrawing(s *source, p *asset.Prefab) {
	p.NoShadow = !s.Bool("shadow", true)
	p.Range = s.Float("range", 0, 0, tomlfile.Reach)
	p.ShadowRange = s.Float("shadow_range", 0, 0, tomlfile.Reach)
	p.FaceCamera, p.Backdrop = s.Bool("face_camera", false), s.Bool("backdrop", false)
}

// readSurface returns a surface with the table's "texture" or, without one, its "colour".
func readSurface(s *source) *asset.Surface {
	grey := color.NRGBA{R: 150, G: 146, B: 138, A: 255}
	surface := &asset.Surface{Name: s.name, Texture: readTextureAt(s, "texture"), Colour: s.Colour("colour", grey), Unlit: s.Bool("glow", false)}
	if s.Bool("cutout", false) {
		surface.Alpha = asset.Cutout
	}
	return surface
}
