package picture

import (
	"image"
	"image/color"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// The kinds of pixels in a TGA, and the flag that adds run-length coding to any of them.
const (
	tgaPaletted, tgaColour, tgaGrey = 1, 2, 3
	tgaRuns                         = 8
)

// Bits of a TGA's image descriptor.
const (
	tgaAlphaBits   = 0x0f
	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
)

// tga is the header of a Truevision TGA file.
type tga struct {
	kind, depth, descriptor               uint8
	firstColour, colours, colourDepth     int
	width, height, commentSize, pixelSize int
}

func readTGAHeader(c *cursor.Reader) (h tga) {
	h.commentSize = int(c.U8())
	hasPalette := c.U8() != 0
	h.kind = c.U8()
	h.firstColour, h.colours, h.colourDepth = int(c.U16()), int(c.U16()), int(c.U8())
	if !hasPalette {
		h.colours = 0
	}
	c.Skip(4)
	h.width, h.height, h.depth, h.descriptor = int(c.U16()), int(c.U16()), c.U8(), c.U8()
	h.pixelSize = (int(h.depth) + 7) / 8
	isColour := func(depth int) bool { return depth == 15 || depth == 16 || depth == 24 || depth == 32 }
	switch kind := h.kind &^ tgaRuns; {
	case h.colours > 0 && !isColour(h.colourDepth):
		_ = c.Failf("a palette of %d-bit colours is not read", h.colourDepth)
	case kind == tgaColour && !isColour(int(h.depth)), kind != tgaColour && h.depth != 8 && h.depth != 16:
		_ = c.Failf("pixels of %d bits are not read", h.depth)
	}
	return h
}

func tgaSize(name string, data []byte) (image.Point, error) {
	c := cursor.New(name, "TGA header", data, 0)
	h := readTGAHeader(c)
	return image.Pt(h.width, h.height), c.Err()
}

func decodeTGA(name string, data []byte) (image.Image, error) {
	c := cursor.New(name, "TGA", data, 0)
	h := readTGAHeader(c)
	c.Skip(h.commentSize)
	var palette []color.NRGBA
	colourSize := (h.colourDepth + 7) / 8
	for range c.Count("colours", uint32(h.colours), max(colourSize, 1)) {
		palette = append(palette, h.colour(c.Bytes(colourSize)))
	}
	pixels := h.unpack(c)
	if c.Err() != nil {
		return nil, c.Err()
	}
	picture, seen := image.NewNRGBA(image.Rect(0, 0, h.width, h.height)), false
	for i := range h.width * h.height {
		pixel, x, y := pixels[i*h.pixelSize:][:h.pixelSize], i%h.width, i/h.width
		var colour color.NRGBA
		switch h.kind &^ tgaRuns {
		case tgaPaletted:
			index := int(littleEndian(pixel)) - h.firstColour
			if index < 0 || index >= len(palette) {
				return nil, c.Failf("pixel %d has colour %d of %d", i, index, len(palette))
			}
			colour = palette[index]
		case tgaGrey:
			colour = color.NRGBA{R: pixel[0], G: pixel[0], B: pixel[0], A: 255}
			if len(pixel) == 2 {
				colour.A = pixel[1]
			}
		default:
			colour = h.colour(pixel)
		}
		if h.descriptor&tgaRightToLeft != 0 {
			x = h.width - 1 - x
		}
		if h.descriptor&tgaTopDown == 0 {
			y = h.height - 1 - y
		}
		picture.SetNRGBA(x, y, colour)
		seen = seen || colour.A != 0
	}
	if !seen { // some programs write a fourth byte and leave it zero
		for i := 3; i < len(picture.Pix); i += 4 {
			picture.Pix[i] = 255
		}
	}
	return picture, nil
}

// unpack returns the pixels' bytes, with any runs written out.
func (h tga) unpack(c *cursor.Reader) []byte {
	const isRun = 0x80
	size := h.width * h.height * h.pixelSize
	if h.kind&tgaRuns == 0 {
		return c.Bytes(c.Count("bytes of pixels", uint32(size), 1))
	}
	var pixels []byte
	for len(pixels) < size && c.Err() == nil {
		packet := int(c.U8())
		count := packet&^isRun + 1
		if packet&isRun == 0 {
			pixels = append(pixels, c.Bytes(count*h.pixelSize)...)
			continue
		}
		pixel := c.Bytes(h.pixelSize)
		for range count {
			pixels = append(pixels, pixel...)
		}
	}
	return pixels
}

// colour decodes two, three or four bytes, blue first.
func (h tga) colour(b []byte) color.NRGBA {
	switch len(b) {
	case 4:
		return color.NRGBA{R: b[2], G: b[1], B: b[0], A: b[3]}
	case 3:
		return color.NRGBA{R: b[2], G: b[1], B: b[0], A: 255}
	}
	v := int(littleEndian(b))
	return color.NRGBA{R: Widen(v>>10, 5), G: Widen(v>>5, 5), B: Widen(v, 5), A: Widen(v>>15, min(1, int(h.descriptor&tgaAlphaBits)))}
}

func littleEndian(b []byte) (v uint32) {
	for i, part := range b {
		v |= uint32(part) << (8 * i)
	}
	return v
}

// Widen stretches the low bits of v over the range of a byte. A channel of no bits is full.
func Widen(v, bits int) uint8 {
	full := 1<<bits - 1
	if full == 0 {
		return 255
	}
	return uint8((v&full*255 + full/2) / full)
}
