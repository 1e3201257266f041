package pid

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// End returns the offset of the byte after the raster's last in the swap file.
func (t *Raster) End() int64 { return t.Offset + int64(t.Height-1)*t.Stride + int64(t.Width*t.Bits/8) }

// HasAlpha reports whether texels hold their own colour and sixteen levels of opacity.
func (t *Raster) HasAlpha() bool { return t.Bits == 16 && !t.Bump }

// Decode cuts the raster out of an expanded swap file, whose name is for errors. Rows keep
// their stored order. Holes take the mean colour of the rest, so that filtering leaves no fringe.
func (t *Raster) Decode(name string, swap []byte) (*asset.Texture, error) {
	if t.End() > int64(len(swap)) {
		return nil, fmt.Errorf("%s: offset %d: texture %08X ends at %d, but the file is cut short at %d",
			name, t.Offset, t.ID, t.End(), len(swap))
	}
	texture := asset.NewTexture(fmt.Sprintf("%08X", t.ID), t.Width, t.Height)
	var solid mean
	for y := range t.Height {
		row := swap[t.Offset+int64(y)*t.Stride:]
		for x := range t.Width {
			if c := t.texel(row, x); c.A > 0 {
				texture.Set(x, y, c)
				solid.add(c)
			}
		}
	}
	texture.Average = solid.colour()
	if t.Bump && t.Bits == 16 {
		texture.Normals = t.normals(texture.Name+" normals", swap)
	}
	for p := texture.Pix; len(p) > 0; p = p[4:] {
		if p[3] == 0 {
			p[0], p[1], p[2] = texture.Average.R, texture.Average.G, texture.Average.B
		}
	}
	return texture, nil
}

// bumpColours has the texel of a normal map for the low ten bits of each bump texel. V runs down the picture.
var bumpColours = sync.OnceValue(func() (colours [1 << 10]color.NRGBA) {
	for i := range colours {
		n := BumpNormal(uint16(i))
		part := func(v float64) uint8 { return uint8(math.Round(127*v) + 128) }
		colours[i] = color.NRGBA{R: part(n.X), G: part(-n.Y), B: part(n.Z), A: 255}
	}
	return colours
})

func (t *Raster) normals(name string, swap []byte) *asset.Texture {
	normals, colours := asset.NewTexture(name, t.Width, t.Height), bumpColours()
	for y := range t.Height {
		row := swap[t.Offset+int64(y)*t.Stride:]
		for x := range t.Width {
			normals.Set(x, y, colours[int(binary.LittleEndian.Uint16(row[2*x:]))%len(colours)])
		}
	}
	return normals
}

func (t *Raster) texel(row []byte, x int) color.NRGBA {
	index := int(row[x])
	if t.Bits == 16 {
		word := binary.LittleEndian.Uint16(row[2*x:])
		if !t.Bump {
			nibble := func(shift int) uint8 { return uint8(word>>shift&15) * 17 }
			return color.NRGBA{A: nibble(12), R: nibble(8), G: nibble(4), B: nibble(0)}
		}
		index = int(word >> 10)
	}
	switch {
	case index == 0 && t.Transparent:
		return color.NRGBA{}
	case index >= len(t.Palette):
		return color.NRGBA{A: 255}
	default:
		return t.Palette[index]
	}
}

// BumpNormal returns the unit normal that a bump texel holds, along u, v and outwards.
func BumpNormal(texel uint16) geom.Vec3 {
	direction, elevation := 2*math.Pi*float64(texel>>4&63)/64, math.Pi/2*float64(texel&15)/15
	return geom.Facing(direction).Scale(math.Cos(elevation)).At(math.Sin(elevation))
}

// Mean returns the mean of the colours after the first, which stands for holes.
func (p Palette) Mean() color.NRGBA {
	var sum mean
	for _, c := range p[min(1, len(p)):] {
		sum.add(c)
	}
	return sum.colour()
}

type mean struct{ r, g, b, count int }

func (m *mean) add(c color.NRGBA) {
	*m = mean{m.r + int(c.R), m.g + int(c.G), m.b + int(c.B), m.count + 1}
}

func (m *mean) colour() color.NRGBA {
	if m.count == 0 {
		return color.NRGBA{R: 128, G: 128, B: 128, A: 255}
	}
	return color.NRGBA{R: uint8(m.r / m.count), G: uint8(m.g / m.count), B: uint8(m.b / m.count), A: 255}
}

// PieceID returns the id of the piece that the game cut from a bump map for one smooth polygon.
// The polygon is given by its index in its mesh and by its three or more corners.
func (t *Raster) PieceID(polygon int, points []geom.Vec3f, uvs []asset.UV) uint32 {
	hundredths := func(v float32) uint32 { return uint32(int32(float64(v) * 100)) }
	low, high := uvs[0], uvs[0]
	for _, uv := range uvs {
		low = asset.UV{U: min(low.U, uv.U), V: min(low.V, uv.V)}
		high = asset.UV{U: max(high.U, uv.U), V: max(high.V, uv.V)}
	}
	w, h := float32(t.Width), float32(t.Height)
	words := []uint32{
		t.ID, hundredths(low.U * w), hundredths(low.V * h), hundredths(high.U * w), hundredths(high.V * h),
		uint32(polygon+1) * t.ID, uint32(len(points)) * t.ID,
	}
	for _, p := range points[:3] {
		words = append(words, hundredths(p.X), hundredths(p.Y), hundredths(p.Z))
	}
	var key []byte
	for _, word := range words {
		key = binary.LittleEndian.AppendUint32(key, word)
	}
	return crc32.ChecksumIEEE(key)
}
