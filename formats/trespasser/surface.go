package trespasser

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/pid"
)

const (
	// defaultFrameInterval is the time for which a frame of an animated texture shows, in seconds.
	defaultFrameInterval = 0.04
	// occluderTexture is the name that the game reserves for faces that only hide things.
	occluderTexture = "Soccludet2"
)

// slotProperties returns the group that lights a slot: its own if it has one, or else the mesh's.
func (t *placed) slotProperties(slot int) *grf.Group {
	if own := t.props.Group(fmt.Sprintf("SubMaterial%02d", slot+1)); own != nil {
		return own
	}
	return t.props
}

// findRaster returns the entry, packed or loose, for a picture as one of the thing's slots shows it, or nil.
func (t *placed) findRaster(slot int, picture, bump string) *pid.Raster {
	if !t.props.Bool("Bumpmaps", true) {
		bump = ""
	}
	diffuse := t.slotProperties(slot).Real("Diffuse", 1)
	return t.textures.find(picture, t.textures.directory.Find(pid.TextureID(picture, bump, float32(diffuse))))
}

// raster returns the directory's entry for a slot of the thing's own mesh, or nil.
func (t *placed) raster(slot int) *pid.Raster {
	if slot == grf.NoSlot || t.stored.Mesh.Slots[slot].Texture == "" {
		return nil
	}
	s := t.stored.Mesh.Slots[slot]
	return t.findRaster(slot, s.Texture, s.Bump)
}

// occludes reports whether the polygons of a slot hide things instead of being drawn.
func (t *placed) occludes(slot int) bool {
	if raster := t.raster(slot); raster != nil {
		return raster.Occluder
	}
	return slot != grf.NoSlot && strings.EqualFold(stem(t.stored.Mesh.Slots[slot].Texture), occluderTexture)
}

func (im *importer) surface(m *mesh, slot int) *asset.Surface {
	owner := m.owner
	s := &asset.Surface{Name: owner.name, Colour: owner.stored.Mesh.Fallback, Unlit: owner.props.Bool("Unlit", false)}
	if tint, ok := im.tint(owner); ok {
		s.Colour, s.Alpha = tint, asset.Blend
		return s
	}
	if slot == grf.NoSlot {
		return s
	}
	s.Colour = owner.stored.Mesh.Slots[slot].Colour
	raster := owner.raster(slot)
	if raster == nil {
		return s
	}
	texture := im.texture(owner.textures, raster, owner.stored.Mesh.Slots[slot].Texture)
	if texture.Average.A == 0 {
		texture.Average = m.pieceColour(raster, slot)
	}
	s.Colour = texture.Average
	if !owner.props.Bool("Texture", true) {
		return s
	}
	s.Name, s.Texture = texture.Name, texture
	if raster.HasAlpha() {
		s.Alpha = asset.Blend
	} else if raster.Transparent {
		s.Alpha = asset.Cutout
	}
	im.addFrames(s, owner, slot)
	return s
}

// addFrames gives a surface the flip-book and the scrolling of its mesh, if those apply to its slot.
func (im *importer) addFrames(s *asset.Surface, owner *placed, slot int) {
	if only := owner.props.Int("AnimSubMaterial", 0); only > 0 && only != slot+1 {
		return
	}
	const fastestScroll = 100 // repeats a second
	scroll := func(name string) float32 {
		return float32(geom.Clamp(owner.props.Real(name, 0), -fastestScroll, fastestScroll))
	}
	s.Scroll = asset.UV{U: scroll("DeltaX"), V: scroll("DeltaY")}
	folder := `Map\` + owner.textures.level + `\`
	for i, picture := range grf.List[string](owner.props, "Anim") {
		bump := owner.props.Text(fmt.Sprintf("AnimB%02d", i), "")
		if bump != "" {
			bump = folder + bump
		}
		frame := s.Texture
		if raster := owner.findRaster(slot, folder+picture, bump); raster != nil {
			frame = im.texture(owner.textures, raster, picture)
			if frame.Average.A == 0 {
				frame.Average = s.Texture.Average
			}
		}
		s.Frames = append(s.Frames, frame)
	}
	// The player's frames show health, so they do not play.
	if len(s.Frames) > 0 && !owner.is("Player") {
		s.Interval = max(0, owner.props.Real("Interval", defaultFrameInterval))
	}
}

// builtInTints are the game's own values of AlphaChannel: a colour, and an opacity for each number that has it.
var builtInTints = []struct {
	colour    color.NRGBA
	opacities []float64
}{
	{color.NRGBA{R: 201, G: 221, B: 255}, []float64{0.4, 0.2, 0.1, 0.05}},
	{color.NRGBA{R: 255, G: 255, B: 237}, []float64{0.2, 0.1, 0.05}},
	{color.NRGBA{R: 224, G: 255, B: 255}, []float64{0.2, 0.1, 0.05}},
	{color.NRGBA{R: 255, G: 255, B: 255}, []float64{0.2, 0.1, 0.05}},
	{color.NRGBA{R: 128, G: 128, B: 0}, []float64{0.5, 0.5, 0.5}},
}

// tint returns the translucent colour of the thing's AlphaChannel: that of a Settings object, or else the game's own.
func (im *importer) tint(t *placed) (color.NRGBA, bool) {
	channel, ok := grf.Get[int](t.props, "AlphaChannel")
	if !ok || channel < 0 {
		return color.NRGBA{}, false
	}
	with := func(tint color.NRGBA, opacity float64) color.NRGBA {
		tint.A = uint8(255 * geom.Clamp(opacity, 0, 1))
		return tint
	}
	for settings := range im.ofClass("Settings") {
		if n, ok := grf.Get[int](settings.props, "AlphaChannel"); ok && n == channel {
			return with(colour(settings.props, color.NRGBA{}), settings.props.Real("Alpha", 0)), true
		}
	}
	for _, tint := range builtInTints {
		if channel < len(tint.opacities) {
			return with(tint.colour, tint.opacities[channel]), true
		}
		channel -= len(tint.opacities)
	}
	return color.NRGBA{}, false
}

// firstSurface returns the surface of the first polygon that a thing draws, or nil.
func (im *importer) firstSurface(t *placed) *asset.Surface {
	if m := im.mesh(t.meshOwner, t.meshOwner); len(m.Parts) > 0 {
		return m.Parts[0].Surface
	}
	return nil
}
