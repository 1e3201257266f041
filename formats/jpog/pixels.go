package jpog

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/picture"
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

func decodePixels(c *cursor.Reader, info TextureInfo, pixels *picture.Budget) *asset.Texture {
	spend := func(width, height int) {
		if err := pixels.Spend(width, height); err != nil {
			_ = c.Failf("%v", err)
		}
	}
	if info.Format == formatDDS {
		ahead := *c
		if size, err := picture.Size("", ahead.Bytes(ahead.Left())); err == nil { // ReadDDS reports a bad header, with its offset
			spend(size.X, size.Y)
		}
		decoded := picture.ReadDDS(c)
		if decoded == nil {
			return nil
		}
		return asset.TextureOf("", decoded)
	}
	plain, ok := plainFormats[info.Format]
	if !ok {
		_ = c.Failf("pixel %v is unknown", info.Format)
		return nil
	}
	checkSides(c, info.Width, info.Height)
	depth := plain.bits[0] + plain.bits[1] + plain.bits[2] + plain.bits[3]
	data := c.Bytes(c.Count("bytes of pixels", uint32((info.Width*info.Height*depth+7)/8), 1))
	if c.Err() == nil {
		spend(info.Width, info.Height)
	}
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
		texture.Pix[i] = picture.Widen(pending, bits)
		pending, have = pending>>bits, have-bits
	}
	return texture
}

func checkSides(c *cursor.Reader, width, height int) {
	if min(width, height) < 1 || max(width, height) > maxTextureSide {
		_ = c.Failf("%d by %d pixels is not within 1 to %d a side", width, height, maxTextureSide)
	}
}
