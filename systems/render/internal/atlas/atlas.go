// Package atlas keeps every picture that the kernels read in one run of texels, so that a pixel's
// texel is a 32-bit index whichever triangle it shows.
package atlas

import (
	"image/color"
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/jobs"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// maxSide is the most texels kept along a side. Larger pictures are shrunk.
	maxSide = kernel.MaxLevelSide
	// maxSmoothSide is the largest picture whose mask is kept at twice its size, which rounds
	// off the holes when they are seen from close by.
	maxSmoothSide = 512
	// sharpness scales a pixel's footprint in texels before a level is chosen.
	// Lower keeps finer levels for longer, and shimmers more.
	sharpness = 0.9
	// spareShare is the room left, as a fraction of the atlas, for pictures that come later.
	// Its pages take no memory until then, while moving the atlas to make more would take a tenth of a second.
	spareShare = 2
)

// Use is what is to be done with a picture's alpha.
type Use uint8

// The uses of alpha. The first three are those of [asset.Alpha].
const (
	Opaque      = Use(asset.Opaque)
	AlphaTested = Use(asset.Cutout)
	Translucent = Use(asset.Blend)
	// Relief keeps alpha as a height that has no bearing on the colour.
	Relief = Translucent + 1
)

// Picture is a texture's place in the atlas.
type Picture struct {
	Source *asset.Texture
	Use    Use
	// Material is its index among the materials. Backdrop, in a picture from [Atlas.Surface], is that of the same without fog.
	Material, Backdrop uint32
	// First and FirstMask are the finest of its colour and mask levels; Last and LastMask the coarsest.
	First, Last, FirstMask, LastMask uint32
	// Area and MaskArea are the texels in the finest level of each.
	Area, MaskArea float32
	// Finish is that of a picture from [Atlas.Surface], and Bumpy says that it has a bump map.
	Finish kernel.Finish
	Bumpy  bool
}

// Atlas is the pictures of one renderer.
type Atlas struct {
	Texels    []uint32
	Levels    []kernel.Level
	Materials []kernel.Material
	// Maps are named by materials. The first is empty.
	Maps []Maps

	size     int // texels promised, of which Texels holds those flushed
	pictures map[key]*Picture
	surfaces map[surfaceKey]*Picture
	pending  []*Picture
}

type key struct {
	texture *asset.Texture
	colour  color.NRGBA
	use     Use
}

// New returns an empty atlas.
func New() *Atlas {
	return &Atlas{Maps: []Maps{{}}, pictures: map[key]*Picture{}, surfaces: map[surfaceKey]*Picture{}}
}

// Reserve sets texels aside and returns the first. They exist after the next [Atlas.Flush].
func (a *Atlas) Reserve(texels int) int {
	a.size += texels
	return a.size - texels
}

// AddMaterial returns the index of a new material.
func (a *Atlas) AddMaterial(m kernel.Material) uint32 {
	a.Materials = append(a.Materials, m)
	return uint32(len(a.Materials) - 1)
}

// Picture finds or adds a texture; without one, or without its pixels, a flat colour.
// Its texels exist after the next [Atlas.Flush].
func (a *Atlas) Picture(texture *asset.Texture, colour color.NRGBA, use Use) *Picture {
	k := key{texture: texture, use: use}
	if texture == nil {
		k.colour = colour
	} else if texture.Width < 1 || texture.Height < 1 || len(texture.Pix) < 4*texture.Width*texture.Height {
		k = key{colour: texture.Average, use: use}
		k.colour.A = math.MaxUint8
	}
	if p, found := a.pictures[k]; found {
		return p
	}
	p := &Picture{Source: k.texture, Use: use}
	if p.Source == nil {
		p.Source = asset.NewTexture("", 1, 1)
		p.Source.Set(0, 0, k.colour)
	}
	a.place(p)
	a.pictures[k], a.pending = p, append(a.pending, p)
	return p
}

// side returns the power of two that a side is stored at.
func side(texels int) int { return min(maxSide, 1<<bits.Len(uint(texels*3/4))) }

func (a *Atlas) place(p *Picture) {
	width, height := side(p.Source.Width), side(p.Source.Height)
	if p.Source.Width == 1 && p.Source.Height == 1 {
		width, height = 1, 1
	}
	p.Area = float32(width * height)
	p.First, p.Last = a.addLevels(width, height, kernel.NewLevel)
	material := kernel.Material{
		First: p.First, Coarsest: int32(p.Last - p.First),
		SizeU: sharpness * float32(width), SizeV: sharpness * float32(height),
	}
	p.Material = a.AddMaterial(material)
	if p.Use == AlphaTested || p.Use == Translucent {
		if max(width, height) <= maxSmoothSide {
			width, height = 2*width, 2*height
		}
		p.MaskArea = float32(width * height)
		p.FirstMask, p.LastMask = a.addLevels(width, height, kernel.NewMask)
	}
}

func (a *Atlas) addLevels(width, height int, layout func(base, width, height int) (kernel.Level, int)) (first, last uint32) {
	first = uint32(len(a.Levels))
	for ; ; width, height = max(1, width/2), max(1, height/2) {
		level, texels := layout(a.size, width, height)
		a.Reserve(texels)
		a.Levels = append(a.Levels, level)
		if width == 1 && height == 1 {
			return first, uint32(len(a.Levels) - 1)
		}
	}
}

// Flush makes room for all that has been added, and converts the new pictures.
func (a *Atlas) Flush(workers *jobs.Pool) {
	if a.size > cap(a.Texels) {
		room := make([]uint32, a.size+a.size/spareShare)
		preferLargePages(room)
		a.Texels = append(room[:0], a.Texels...)
	}
	a.Texels = a.Texels[:a.size]
	if len(a.pending) > 0 {
		spaces := make([][]uint32, workers.Size())
		workers.Run(len(a.pending), func(worker, job int) { spaces[worker] = a.convert(a.pending[job], spaces[worker]) })
		a.pending = a.pending[:0]
	}
}

// Pack returns a colour as the kernels hold it.
func Pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}
