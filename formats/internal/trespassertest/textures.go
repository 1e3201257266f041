package trespassertest

import (
	"hash/crc32"
	"slices"
	"strings"
)

// Palette is the only palette of the directories that [Textures] builds, as 0xrrggbb.
var Palette = []uint32{0x0000ff, 0xff0000, 0x00ff00, 0x808080}

// Raster is one texture.
type Raster struct {
	ID            uint32
	Width, Height int
	// Texels are in rows. They are repeated if there are too few, and zero if there are none.
	Texels []uint16
	// Wide texels have 16 bits. Unless they are bumps, they hold their own colour.
	Wide, Bump            bool
	Transparent, Occluder bool
	Average               uint32 // 0xrrggbb, or all ones for unknown
}

// TextureID returns the id of a picture's name, with its bump map's joined to it.
func TextureID(names string, diffuse float64) uint32 {
	return crc32.ChecksumIEEE(Bytes(strings.ToLower(strings.ReplaceAll(names, `\`, "/"))).F32(diffuse))
}

// Textures returns a .pid and its .swp. Other bytes lie between the rows, as they do in real files.
func Textures(rasters ...Raster) (directory, swap []byte) {
	flag := func(set bool, value int) int {
		if set {
			return value
		}
		return 0
	}
	palette := Bytes{}.Ints(16+4*len(Palette), len(Palette), 77).U32(Palette...).U32(0)
	var entries Bytes
	for _, r := range rasters {
		size := 1 + flag(r.Wide, 1)
		const gap = 6
		entries = entries.Ints(56, len(swap), r.Width, r.Height, r.Width*size+gap, 8*size).U32(r.Average).
			Ints(flag(r.Transparent, 8), flag(r.Bump, 16), flag(r.Occluder, 0x02000000), flag(r.Wide && !r.Bump, -1), 0x55).U32(r.ID, 0)
		for i := range r.Width * r.Height {
			if i%r.Width == 0 && i > 0 {
				swap = append(swap, slices.Repeat([]byte{0xEE}, gap)...)
			}
			texel := uint16(0)
			if len(r.Texels) > 0 {
				texel = r.Texels[i%len(r.Texels)]
			}
			swap = append(swap, []byte{byte(texel), byte(texel >> 8)}[:size]...)
		}
	}
	return slices.Concat(Bytes{}.Ints(0x130, 16, 32+len(palette), len(rasters), 32, 1, 0, 0), palette, entries), swap
}
