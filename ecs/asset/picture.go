package asset

import (
	"image"
	"image/draw"
)

// TextureOf returns a picture as a texture. It takes over the pixels of one that is already in
// that form, and so keeps the colour of its holes, which shows where texels are blended.
func TextureOf(name string, picture image.Image) *Texture {
	size := picture.Bounds().Size()
	texels, ready := picture.(*image.NRGBA)
	if solid, ok := picture.(*image.RGBA); ok && solid.Opaque() {
		texels, ready = (*image.NRGBA)(solid), true
	}
	if !ready || len(texels.Pix) != 4*size.X*size.Y {
		texels = image.NewNRGBA(image.Rectangle{Max: size})
		draw.Draw(texels, texels.Rect, picture, picture.Bounds().Min, draw.Src)
	}
	return &Texture{Name: name, Width: size.X, Height: size.Y, Pix: texels.Pix}
}

// Picture returns a picture that shares the texture's pixels. One without any gives a dot of its mean colour.
func (t *Texture) Picture() *image.NRGBA {
	if t.Pix == nil {
		dot := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		dot.SetNRGBA(0, 0, t.Average)
		return dot
	}
	return &image.NRGBA{Pix: t.Pix, Stride: 4 * t.Width, Rect: image.Rect(0, 0, t.Width, t.Height)}
}
