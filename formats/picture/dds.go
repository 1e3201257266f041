package picture

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/bits"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Flags of a DDS's pixel format.
const (
	ddsHasAlpha  = 0x1
	ddsOnlyAlpha = 0x2
	ddsColour    = 0x40
	ddsGrey      = 0x20000
)

// dds is the header of a DirectDraw surface. See https://learn.microsoft.com/windows/win32/direct3ddds/dds-header.
type dds struct {
	width, height int
	// blocks is "DXT1", "DXT3" or "DXT5", or empty if each pixel is stored by itself in pixelSize bytes.
	blocks    string
	pixelSize int
	masks     [4]uint32 // of red, green, blue and alpha
}

func readDDSHeader(c *cursor.Reader) (h dds) {
	if signature := c.Bytes(4); string(signature) != "DDS " {
		_ = c.Failf("it begins with %q, not \"DDS \"", signature)
	}
	c.Skip(8)
	h.height, h.width = int(c.U32()), int(c.U32())
	if min(h.width, h.height) < 1 || max(h.width, h.height) > MaxSide {
		_ = c.Failf("%d by %d pixels is not within 1 to %d a side", h.width, h.height, MaxSide)
	}
	c.Skip(60)
	flags, kind := c.U32(), cursor.Text(c.Bytes(4))
	h.pixelSize, h.masks = int(c.U32()/8), [4]uint32{c.U32(), c.U32(), c.U32(), c.U32()}
	c.Skip(20)
	switch {
	case flags&(ddsColour|ddsGrey|ddsOnlyAlpha) != 0:
		if flags&ddsGrey != 0 {
			h.masks[1], h.masks[2] = h.masks[0], h.masks[0]
		}
		if flags&(ddsHasAlpha|ddsOnlyAlpha) == 0 {
			h.masks[3] = 0
		}
		if h.pixelSize < 1 || h.pixelSize > 4 {
			_ = c.Failf("pixels of %d bytes are not read; convert it to PNG", h.pixelSize)
		}
		return h
	case kind == "DX10":
		kind = h.fromDXGI(c.U32())
		c.Skip(16)
	}
	switch kind {
	case "DXT1", "DXT3", "DXT5":
		h.blocks = kind
	case plainPixels:
	default:
		_ = c.Failf("a DDS must be DXT1, DXT3, DXT5 or uncompressed, not %q; convert it to PNG", kind)
	}
	return h
}

const plainPixels = "uncompressed"

// fromDXGI names a format of Direct3D 10, and sets the masks of an uncompressed one.
func (h *dds) fromDXGI(number uint32) string {
	switch number {
	case 27, 28, 29:
		h.pixelSize, h.masks = 4, [4]uint32{0xff, 0xff00, 0xff0000, 0xff000000}
		return plainPixels
	case 87, 90, 91:
		h.pixelSize, h.masks = 4, [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}
		return plainPixels
	case 70, 71, 72:
		return "DXT1"
	case 73, 74, 75:
		return "DXT3"
	case 76, 77, 78:
		return "DXT5"
	case 97, 98, 99:
		return "BC7"
	}
	return fmt.Sprint("DXGI format ", number)
}

func ddsSize(name string, data []byte) (image.Point, error) {
	c := cursor.New(name, "DDS header", data, 0)
	h := readDDSHeader(c)
	return image.Pt(h.width, h.height), c.Err()
}

func decodeDDS(name string, data []byte) (image.Image, error) {
	c := cursor.New(name, "DDS", data, 0)
	if picture := ReadDDS(c); picture != nil {
		return picture, nil
	}
	return nil, c.Err()
}

// ReadDDS decodes the top level of a DirectDraw surface that lies inside another file. It is nil after a failure.
func ReadDDS(c *cursor.Reader) *image.NRGBA {
	h := readDDSHeader(c)
	if c.Err() != nil {
		return nil
	}
	if h.blocks == "" {
		return h.readPixels(c)
	}
	blockSize, across := 16, (h.width+3)/4
	if h.blocks == "DXT1" {
		blockSize = 8
	}
	blocks := c.Count("blocks", uint32(across*((h.height+3)/4)), blockSize)
	if c.Err() != nil {
		return nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, h.width, h.height))
	for b := range blocks {
		for i, texel := range decodeBlock(c.Bytes(blockSize), h.blocks) {
			picture.SetNRGBA(b%across*4+i%4, b/across*4+i/4, texel)
		}
	}
	return picture
}

func (h dds) readPixels(c *cursor.Reader) *image.NRGBA {
	count := c.Count("pixels", uint32(h.width*h.height), h.pixelSize)
	if c.Err() != nil {
		return nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, h.width, h.height))
	for i := range count {
		v := littleEndian(c.Bytes(h.pixelSize))
		for channel, mask := range h.masks {
			picture.Pix[4*i+channel] = Widen(int(v>>bits.TrailingZeros32(mask)), bits.OnesCount32(mask))
		}
	}
	return picture
}

func decodeBlock(block []byte, kind string) (texels [16]color.NRGBA) {
	colours := binary.LittleEndian.Uint64(block[len(block)-8:])
	palette := colourPalette(uint16(colours), uint16(colours>>16), kind == "DXT1")
	for i := range texels {
		texels[i] = palette[colours>>(32+2*i)&3]
	}
	switch alphas := binary.LittleEndian.Uint64(block); kind {
	case "DXT3":
		for i := range texels {
			texels[i].A = Widen(int(alphas>>(4*i)&15), 4)
		}
	case "DXT5":
		ramp := alphaRamp(block[0], block[1])
		for i := range texels {
			texels[i].A = ramp[alphas>>(16+3*i)&7]
		}
	}
	return texels
}

func colourPalette(first, second uint16, mayHaveHoles bool) [4]color.NRGBA {
	unpack := func(v int) color.NRGBA {
		return color.NRGBA{R: Widen(v>>11, 5), G: Widen(v>>5, 6), B: Widen(v, 5), A: 255}
	}
	a, b := unpack(int(first)), unpack(int(second))
	blend := func(step, steps int) color.NRGBA {
		return color.NRGBA{R: between(a.R, b.R, step, steps), G: between(a.G, b.G, step, steps), B: between(a.B, b.B, step, steps), A: 255}
	}
	if mayHaveHoles && first <= second {
		return [4]color.NRGBA{a, b, blend(1, 2), {}}
	}
	return [4]color.NRGBA{a, b, blend(1, 3), blend(2, 3)}
}

func alphaRamp(a, b uint8) [8]uint8 {
	ramp, steps := [8]uint8{0: a, 1: b, 7: 255}, 5
	if a > b {
		steps = 7
	}
	for step := 1; step < steps; step++ {
		ramp[step+1] = between(a, b, step, steps)
	}
	return ramp
}

func between(a, b uint8, step, steps int) uint8 {
	return uint8((int(a)*(steps-step) + int(b)*step) / steps)
}
