package jpog

import (
	"encoding/binary"
	"fmt"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// maxTextureSide is in pixels.
const maxTextureSide = 8192

// Format is how a texture's pixels are stored.
type Format uint16

const formatDDS Format = 6

// plainFormat is a format that stores each pixel by itself, from the lowest bit up.
type plainFormat struct {
	name string
	bits [4]int // of red, green, blue and alpha; a channel without any is full
}

var plainFormats = map[Format]plainFormat{
	0: {"RGBA8888", [4]int{8, 8, 8, 8}},
	1: {"RGB888", [4]int{8, 8, 8, 0}},
	2: {"RGBA5551", [4]int{5, 5, 5, 1}},
	7: {"RGBA4444", [4]int{4, 4, 4, 4}},
	9: {"A4", [4]int{0, 0, 0, 4}},
}

// String returns a name such as RGBA5551 or DDS.
func (f Format) String() string {
	if plain, ok := plainFormats[f]; ok {
		return plain.name
	}
	if f == formatDDS {
		return "DDS"
	}
	return fmt.Sprintf("format %d", uint16(f))
}

func decodePixels(c *cursor.Reader, info TextureInfo) *asset.Texture {
	if info.Format == formatDDS {
		return decodeDDS(c)
	}
	plain, ok := plainFormats[info.Format]
	if !ok {
		_ = c.Failf("pixel %v is unknown", info.Format)
		return nil
	}
	checkSides(c, info.Width, info.Height)
	depth := plain.bits[0] + plain.bits[1] + plain.bits[2] + plain.bits[3]
	data := c.Bytes(c.Count("bytes of pixels", uint32((info.Width*info.Height*depth+7)/8), 1))
	if c.Err() != nil {
		return nil
	}
	texture := asset.NewTexture("", info.Width, info.Height)
	var pending, have int // bits read and not yet used
	for i := range texture.Pix {
		bits := plain.bits[i%4]
		if have < bits {
			pending, have, data = pending|int(data[0])<<have, have+8, data[1:]
		}
		texture.Pix[i] = widen(pending, bits)
		pending, have = pending>>bits, have-bits
	}
	return texture
}

func checkSides(c *cursor.Reader, width, height int) {
	if min(width, height) < 1 || max(width, height) > maxTextureSide {
		_ = c.Failf("%d by %d pixels is not within 1 to %d a side", width, height, maxTextureSide)
	}
}

// widen stretches the low bits of v over the range of a byte.
func widen(v, bits int) uint8 {
	full := 1<<bits - 1
	if full == 0 {
		return 255
	}
	return uint8((v&full*255 + full/2) / full)
}

// decodeDDS decodes the top level of a block-compressed DirectDraw surface. See
// https://learn.microsoft.com/windows/win32/direct3ddds/dds-header.
func decodeDDS(c *cursor.Reader) *asset.Texture {
	magic(c, "DDS ")
	c.Skip(8)
	height, width := int(c.U32()), int(c.U32())
	checkSides(c, width, height)
	c.Skip(64)
	kind := cursor.Text(c.Bytes(4))
	blockSize := map[string]int{"DXT1": 8, "DXT3": 16, "DXT5": 16}[kind]
	if blockSize == 0 {
		_ = c.Failf("a DDS must be DXT1, DXT3 or DXT5, not %q", kind)
	}
	c.Skip(40)
	across := (width + 3) / 4
	blocks := c.Count("blocks", uint32(across*((height+3)/4)), blockSize)
	if c.Err() != nil {
		return nil
	}
	texture := asset.NewTexture("", width, height)
	for b := range blocks {
		for i, texel := range decodeBlock(c.Bytes(blockSize), kind) {
			if x, y := b%across*4+i%4, b/across*4+i/4; x < width && y < height {
				texture.Set(x, y, texel)
			}
		}
	}
	return texture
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
			texels[i].A = widen(int(alphas>>(4*i)&15), 4)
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
		return color.NRGBA{R: widen(v>>11, 5), G: widen(v>>5, 6), B: widen(v, 5), A: 255}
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
