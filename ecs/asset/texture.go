package asset

import "image/color"

// Texture is a picture that repeats in both directions.
// Row 0 is at v = 0, and column 0 at u = 0.
type Texture struct {
	Name          string
	Width, Height int
	// Pix holds red, green, blue and alpha bytes, row by row, not premultiplied.
	// It is nil when the source describes the texture but lacks its pixels.
	Pix []uint8
	// Average is the mean colour, holes left out. Only a texture without pixels needs it.
	Average color.NRGBA
	// Normals, if set, is its bump map, of any size. Red, green and blue are a normal's parts to the
	// right, up the picture and out of it, from 0 for -1 to 255 for 1.
	Normals *Texture
	// Glow, if set, is its emissive map: colour that shows without any light.
	Glow *Texture
}

// NewTexture returns a transparent black texture.
func NewTexture(name string, width, height int) *Texture {
	return &Texture{Name: name, Width: width, Height: height, Pix: make([]uint8, 4*width*height)}
}

// At returns the texel in column x of row y.
func (t *Texture) At(x, y int) color.NRGBA {
	p := t.Pix[4*(y*t.Width+x):]
	return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
}

// Set changes the texel in column x of row y.
func (t *Texture) Set(x, y int, c color.NRGBA) {
	p := t.Pix[4*(y*t.Width+x):]
	p[0], p[1], p[2], p[3] = c.R, c.G, c.B, c.A
}

// Alpha says what a surface does with its alpha channel.
type Alpha uint8

// The uses of alpha.
const (
	Opaque Alpha = iota // ignored
	Cutout              // a texel under half is a hole
	Blend               // translucent
)

// Surface is how a set of triangles looks.
type Surface struct {
	Name    string
	Texture *Texture
	Colour  color.NRGBA // drawn when there is no texture
	Alpha   Alpha
	// TwoSided draws the backs of triangles too, lit like their fronts.
	TwoSided bool
	// Soft lets some light round to the shaded side, as skin and cloth do.
	Soft bool
	// Unlit ignores the sun and the ambient light.
	Unlit bool
	// Frames are pictures that can take the place of Texture. With an Interval, in seconds,
	// they play in a loop; without one, the thing drawn chooses.
	Frames   []*Texture
	Interval float64
	// Scroll slides the texture, in repeats a second.
	Scroll UV
}
