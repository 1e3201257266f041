package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

// overlays draws a scene's overlays at the window's own size, so that text stays sharp when the picture is scaled.
type overlays struct {
	shown      []hud.Overlay
	rasterizer hud.Rasterizer
	// textures holds what was drawn in the last frame, and spare is an empty map for the next.
	textures, spare map[*image.RGBA]*ebiten.Image
}

// take moves the overlays out of a scene, so that the renderer leaves them alone.
func (o *overlays) take(scene *render.Scene) {
	o.shown, scene.Overlays = append(o.shown[:0], scene.Overlays...), scene.Overlays[:0]
}

func (o *overlays) draw(target *ebiten.Image) {
	if o.textures == nil {
		o.textures, o.spare = map[*image.RGBA]*ebiten.Image{}, map[*image.RGBA]*ebiten.Image{}
	}
	for _, placed := range o.rasterizer.Layout(o.shown, target.Bounds().Size()) {
		if o.textures[placed.Image] == nil {
			o.textures[placed.Image] = ebiten.NewImageFromImage(placed.Image)
		}
		o.spare[placed.Image] = o.textures[placed.Image]
		options := &ebiten.DrawImageOptions{}
		options.GeoM.Translate(float64(placed.Corner.X), float64(placed.Corner.Y))
		target.DrawImage(o.textures[placed.Image], options)
	}
	for pixels, texture := range o.textures {
		if o.spare[pixels] == nil {
			texture.Deallocate()
		}
	}
	clear(o.textures)
	o.textures, o.spare = o.spare, o.textures
}
