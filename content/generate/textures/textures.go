// Package textures paints the ground, bark, leaves, building materials and skies of generated levels.
package textures

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// Recipe describes a texture. Start from [Default].
type Recipe struct {
	Generator string
	Size      int // texels along the longer side: a power of two, at least 16
	Seed      paint.Noise
	// Colour is the main colour, and Accent that of details such as stones, moss or young tips.
	Colour, Accent paint.Colour
	// Amount is how plentiful those details are, from 0 to 1.
	Amount float64
	// Text is what a sign says, and Aspect its width over its height.
	Text   string
	Aspect float64
	// Font is that of a sign. Nil is a bold one.
	Font *typeset.Font
	// Depth is that of its bump map, as a share of its width. Zero gives it none.
	Depth float64
}

type generator struct {
	paint          func(Recipe) *paint.Canvas
	size           int
	colour, accent uint32
}

var generators = map[string]generator{
	"grass":      {grass, 256, 0x4a6430, 0x748444},
	"dirt":       {dirt, 256, 0x716046, 0x777163},
	"litter":     {litter, 256, 0x625438, 0x566e36},
	"sand":       {sand, 256, 0x9f9270, 0x8c877c},
	"rock":       {rock, 256, 0x77726a, 0x5d6a3e},
	"bark":       {bark, 256, 0x93694a, 0x74804a},
	"scales":     {scales, 128, 0x8a7350, 0xab9468},
	"planks":     {planks, 256, 0x96744c, 0x8a8578},
	"crate":      {crate, 256, 0x94794f, 0x7d6442},
	"concrete":   {concrete, 256, 0xa09d94, 0x6b6e58},
	"metal":      {metal, 256, 0x6f7c80, 0x7d4c2c},
	"enamel":     {enamel, 128, 0xc9c6b4, 0x7d4c2c},
	"steel":      {steel, 128, 0x666e7e, 0xb4bac4},
	"grain":      {grain, 256, 0x96602f, 0x3e2212},
	"chequer":    {chequer, 64, 0x55575c, 0x1c1d20},
	"corrugated": {corrugated, 128, 0x8c9490, 0x8a5230},
	"stripes":    {stripes, 64, 0xd8b030, 0x2c2a26},
	"sign":       {sign, 256, 0xd8d2bc, 0x2c2a26},
	"netting":    {netting, 256, 0x9aa09c, 0x7d5c3c},
	"creeper":    {creeper, 256, 0x40692f, 0x86a444},
	"footprint":  {footprint, 64, 0x30271c, 0x7d6c50},
	"clouds":     {clouds, 512, 0x4f8bd6, 0xfffdf6},
	"needles":    {needles, 256, 0x406636, 0x7a9a48},
	"leaves":     {leaves, 256, 0x48702c, 0x8aa83e},
	"frond":      {frond, 256, 0x40692f, 0x7a9c46},
	"pinnate":    {pinnate, 256, 0x37662e, 0x7ba242},
	"blades":     {blades, 256, 0x4a6630, 0x8c9c4c},
}

// depths are those of the generators that have a bump map by default.
var depths = map[string]float64{"rock": 0.035, "bark": 0.025, "scales": 0.05}

// Generators returns the names of all generators, in order.
func Generators() []string { return slices.Sorted(maps.Keys(generators)) }

// Default returns the usual recipe of one of the [Generators].
func Default(name string) Recipe {
	g := generators[name]
	return Recipe{Generator: name, Size: g.size, Colour: paint.Hex(g.colour), Accent: paint.Hex(g.accent), Amount: 0.5, Aspect: 1, Depth: depths[name]}
}

// Paint makes the texture. Foliage is a cut-out that grows up from the middle of the bottom edge.
// All else tiles, and holds its relief in alpha.
func (r Recipe) Paint(name string) *asset.Texture {
	canvas := generators[r.Generator].paint(r)
	defer canvas.Release()
	var texture *asset.Texture
	if canvas.Wraps {
		texture = canvas.Relief(name)
	} else {
		texture = canvas.Cutout(name)
	}
	if r.Depth > 0 {
		texture.Normals = paint.NormalMap(name+" normals", canvas.Width, canvas.Height, r.Depth, func(i int) float64 { return canvas.Texels[i].Height })
	}
	return texture
}

// filled returns a square canvas that tiles.
func (r Recipe) filled(at func(u, v float64) (paint.Colour, float64)) *paint.Canvas {
	c := paint.NewCanvas(r.Size, r.Size)
	c.Fill(at)
	return c
}

// speckle returns a brightness that differs from texel to texel by up to spread.
func (r Recipe) speckle(u, v, spread float64) float64 {
	return 1 + spread*(2*r.Seed.White(int(u*float64(r.Size)), int(v*float64(r.Size)))-1)
}
