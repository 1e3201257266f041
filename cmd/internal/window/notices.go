package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// pictureLines is the height, in pixels, of a view in which an overlaid picture has its own size.
const pictureLines = 720

type notices struct {
	mission  func() ecs.Mission
	bindings *Bindings
	overlay  func() asset.ShowPicture
	// picture holds the pixels of texture.
	texture *asset.Texture
	picture *ebiten.Image
}

// Notices returns a layer that shows what the level tells the player: texts at the top of the view,
// and the picture that overlay returns.
func Notices(mission func() ecs.Mission, bindings *Bindings, overlay func() asset.ShowPicture) Layer {
	n := &notices{mission: mission, bindings: bindings, overlay: overlay}
	return Layer{Draw: func(target *ebiten.Image) {
		n.drawPicture(target)
		n.drawText(target)
	}}
}

func (n *notices) drawText(target *ebiten.Image) {
	const widthShare = 0.8
	mission := n.mission()
	if len(mission.Notices) == 0 {
		return
	}
	notice, size, letters := mission.Notices[0], extent(target), proseSize(target)
	across := float64(geom.Clamp(notice.Side, -1, 1)+1) / 2
	label := Label{Text: n.bindings.Fill(notice.Text), Size: letters, Width: widthShare * size.X, Anchor: geom.V2(across, 0), Colour: notice.Colour}
	label.Draw(target, geom.V2(geom.Lerp(letters, size.X-letters, across), letters))
}

func (n *notices) drawPicture(target *ebiten.Image) {
	shown := n.overlay()
	texture := shown.Picture
	if texture == nil || len(texture.Pix) == 0 {
		return
	}
	if texture != n.texture {
		n.texture, n.picture = texture, ebiten.NewImageFromImage(texture.Picture())
	}
	view, size := extent(target), extent(n.picture)
	scale := min(view.Y/pictureLines, view.X/size.X, view.Y/size.Y)
	corner := view.Sub(size.Scale(scale)).Scale(0.5)
	if shown.At != nil {
		corner = geom.V2(shown.At.X*view.X, shown.At.Y*view.Y)
	}
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(corner.X, corner.Y)
	target.DrawImage(n.picture, options)
}
