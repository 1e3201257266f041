// Package pid reads Trespasser's texture directory (.pid) and the pixels that it points to
// in a swap file (.swp).
package pid

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	// Version is the only directory version that is read. File names carry it as "-130".
	Version = 0x130
	// maxSide is the most texels that a raster may have along a side. The game's limit is 256.
	maxSide = 4096
	// maxRecords bounds the rasters of a directory, and its palettes. The demo has 5156 and 13.
	maxRecords        = 1 << 19
	rasterSize        = 56
	paletteHeaderSize = 12
	none              = 0xFFFFFFFF
)

// Directory lists a level's textures.
type Directory struct {
	Palettes []Palette
	Rasters  []Raster
	// Skipped says what is wrong with each entry that has been left out.
	Skipped []error

	fullSize map[uint32]*Raster
}

// Palette is the colours that texels index.
type Palette []color.NRGBA

// Raster is one picture: a texture, a smaller copy of one, or a piece cut out for one polygon.
type Raster struct {
	ID            uint32
	Mip           uint32 // 0 for the full-size picture
	Width, Height int
	Bits          int         // for each texel: 8 or 16
	Offset        int64       // of the first texel in the swap file
	Stride        int64       // bytes from one row to the next
	Average       color.NRGBA // zero, alpha included, if it is unknown
	Transparent   bool
	Bump          bool
	Occluder      bool
	Palette       Palette // nil for direct colour
}

// Parse reads a directory. The name is for errors.
func Parse(name string, data []byte) (*Directory, error) {
	r := cursor.New(name, "header", data, 0)
	if len(data) == 0 {
		return nil, r.Failf("the file is empty")
	}
	if version := r.U32(); version != Version {
		return nil, r.Failf("this is not a Trespasser texture directory: its version is %#x, not %#x", version, Version)
	}
	r.Skip(4) // bits in a bump texel
	rastersAt, rasters, palettesAt, palettes := r.U32(), r.U32(), r.U32(), r.U32()
	r.MoveTo("palettes", uint64(palettesAt))
	d := &Directory{Palettes: make([]Palette, r.CountUpTo("palettes", palettes, paletteHeaderSize, maxRecords)), fullSize: map[uint32]*Raster{}}
	for i := range d.Palettes {
		d.Palettes[i] = readPalette(r)
	}
	r.MoveTo("raster entries", uint64(rastersAt))
	for range r.CountUpTo("entries", rasters, rasterSize, maxRecords) {
		at := r.Offset()
		if raster, odd := d.readRaster(r); odd == nil {
			d.Rasters = append(d.Rasters, raster)
		} else {
			d.Skipped = append(d.Skipped, fmt.Errorf("%s: raster entries, offset %d: %w", name, at, odd))
		}
	}
	for i := range d.Rasters {
		raster := &d.Rasters[i]
		if raster.Mip == 0 && d.fullSize[raster.ID] == nil {
			d.fullSize[raster.ID] = raster
		}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return d, nil
}

func readPalette(r *cursor.Reader) Palette {
	size, colours := r.U32(), r.U32()
	r.Skip(4) // tag
	palette := make(Palette, r.Count("colours", colours, 4))
	for i := range palette {
		palette[i] = fromBGR(r.U32())
	}
	skipRest(r, size, paletteHeaderSize+4*len(palette))
	return palette
}

// readRaster also returns what is odd about an entry, which does not keep the next from being read.
func (d *Directory) readRaster(r *cursor.Reader) (t Raster, odd error) {
	size := r.U32()
	t = Raster{Offset: int64(r.U32()), Width: r.I32(), Height: r.I32(), Stride: int64(r.U32()), Bits: r.I32()}
	if average := r.U32(); average != none {
		t.Average = fromBGR(average)
	}
	t.Transparent, t.Bump, t.Occluder = r.U32() != 0, r.U32() != 0, r.U32() != 0
	palette := r.U32()
	r.Skip(4)
	t.ID, t.Mip = r.U32(), r.U32()
	switch {
	case min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > maxSide:
		odd = fmt.Errorf("texture %08X is %d by %d, but a side must be from 1 to %d", t.ID, t.Width, t.Height, maxSide)
	case t.Bits != 8 && t.Bits != 16:
		odd = fmt.Errorf("texture %08X has %d bits to a texel, not 8 or 16", t.ID, t.Bits)
	case t.Stride < int64(t.Width*t.Bits/8):
		odd = fmt.Errorf("texture %08X has rows %d bytes apart, too close for %d texels", t.ID, t.Stride, t.Width)
	case palette != none && uint64(palette) >= uint64(len(d.Palettes)):
		odd = fmt.Errorf("texture %08X uses palette %d of %d", t.ID, palette, len(d.Palettes))
	case palette != none:
		t.Palette = d.Palettes[palette]
	}
	skipRest(r, size, rasterSize)
	return t, odd
}

// skipRest goes to the end of a record that gives its own size.
func skipRest(r *cursor.Reader, size uint32, read int) {
	if uint64(size) < uint64(read) {
		_ = r.Failf("a record gives its size as %d bytes, but holds %d", size, read)
	}
	r.Skip(int(size) - read)
}

func fromBGR(word uint32) color.NRGBA {
	return color.NRGBA{R: uint8(word >> 16), G: uint8(word >> 8), B: uint8(word), A: 255}
}

// Find returns the full-size raster with an id, or nil. A nil directory holds none.
func (d *Directory) Find(id uint32) *Raster {
	if d == nil {
		return nil
	}
	return d.fullSize[id]
}

// TextureID returns the id of the texture that the game made from a picture, a bump map,
// which may be empty, and the Diffuse property, whose default is 1.
func TextureID(texture, bump string, diffuse float32) uint32 {
	key := cursor.FoldPath(texture + bump)
	return crc32.ChecksumIEEE(binary.LittleEndian.AppendUint32(key, math.Float32bits(diffuse)))
}
