// Package ground bakes the terrain's paint, light and static shadows into a picture round the eye.
//
// The picture is a clipmap: levels of equal size, each with texels twice as large as the last and so
// reaching twice as far. A level wraps round, so as the eye moves only the blocks that come into
// reach are baked. The terrain then costs one texture look-up a pixel, however many decals and
// trees there are, and its look does not depend on how it is cut into triangles.
package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

const (
	// texelsPerMetre is the detail of the finest level.
	texelsPerMetre = 64
	// blockSize is the side, in texels, of the squares that are baked.
	blockSize    = kernel.CanvasSize
	blocksAcross = kernel.GroundSize / blockSize
	// maxReach is the farthest from the eye, in texels, that a level is used. It leaves a row of blocks spare,
	// to be baked a few at a time before they are needed.
	maxReach = kernel.GroundSize/2 - blockSize - filterReach
	// filterReach is the texels past a pixel's own that it may read.
	filterReach = 2
	// reachPerFocal gives a picture 720 high, with a view of 60°, the whole of that reach.
	reachPerFocal = 0.72
	// maxLevels reach 14 km.
	maxLevels = 12
	// sharpness scales a pixel's footprint before a level is chosen. The ground is mostly seen edge
	// on, where the longer side of the footprint alone would blur it too soon.
	sharpness = 0.55
)

// Ground is the baked picture of one level's terrain.
type Ground struct {
	// Version changes whenever the shadows do. It is never zero once the light is set.
	Version uint32

	terrain  *asset.Terrain
	relief   *land.HeightPyramid
	normals  []geom.Vec3f
	pictures *atlas.Atlas
	kernels  *kernel.Set
	paint    paint
	casters  casters

	lights kernel.Lights // as they are baked
	tint   kernel.GroundTint
	tinted bool
	// sunDirection is that of the frame. The casters may lag behind it, while those that are coming take some steps.
	sunDirection geom.Vec3
	coming       survey
	steps        int
	// hurry limits the frame's work, priming marks the first of such frames, and behind says that the last left some undone.
	hurry, priming, behind bool

	reach    float64 // texels
	base     int     // the first texel in the atlas
	slots    [][blocksAcross * blocksAcross]slot
	due      []block
	spare    []spare
	wanted   []wanted
	sketches []sketch
	eye      geom.Vec2 // as last planned for
	bakers   []*baker
}

// block names one square of a level.
type block struct{ level, x, y int }

// slot says which block a square of the picture holds.
type slot struct {
	x, y  int
	state state
	sun   geom.Vec3 // the direction that it was baked for
	from  int       // the level that it was sketched from
}

// state is how good a slot's picture is.
type state uint8

const (
	empty state = iota
	sketched
	outdated // by a change to its paint or its casters
	baked
)

func (s *slot) holds(b block) bool { return s.state != empty && s.x == b.x && s.y == b.y }

// texelSize returns the side of a level's texels in metres.
func texelSize(level int) float64 { return float64(int(1)<<level) / texelsPerMetre }

func (b block) bounds() (low, high geom.Vec2) {
	size := blockSize * texelSize(b.level)
	low = geom.V2(float64(b.x), float64(b.y)).Scale(size)
	return low, low.Add(geom.V2(size, size))
}

// New prepares a level's ground, to be baked under some lights by a number of workers. Flush the atlas before baking.
func New(level *asset.Level, lights kernel.Lights, relief *land.HeightPyramid, pictures *atlas.Atlas, stills []Caster, kernels *kernel.Set, workers int) *Ground {
	g := &Ground{pictures: pictures, kernels: kernels}
	g.Reshape(level.Terrain, relief)
	g.paint = newPaint(level, pictures)
	g.casters, g.lights = newCasters(stills), bakeable(lights)
	g.coming.casters = g.casters
	for range workers {
		g.bakers = append(g.bakers, &baker{Ground: g})
	}
	levels := g.levelsFor(math.Inf(1))
	g.slots = make([][blocksAcross * blocksAcross]slot, levels)
	g.base = pictures.Reserve(levels * kernel.GroundArea)
	return g
}

// levelsFor returns how many levels a view of some metres needs. The last must reach its end, or hold the whole terrain.
func (g *Ground) levelsFor(view float64) int {
	extent, levels := g.terrain.Bounds.Size(), 1
	for levels < maxLevels && maxReach*texelSize(levels-1) < min(view, max(extent.X, extent.Y)) {
		levels++
	}
	return levels
}

// SetView chooses the levels in use, for a view of some metres.
func (g *Ground) SetView(distance float64) {
	g.slots = g.slots[:min(g.levelsFor(distance), cap(g.slots))]
}

// SetCasting says whether static instance i casts its shadow.
func (g *Ground) SetCasting(i int, casting bool) {
	g.casters.absent[i] = !casting
	g.Version++
	g.outdate(g.casters.areas[i])
}

// outdate has the blocks in an area baked again.
func (g *Ground) outdate(changed area) {
	all := g.slots[:cap(g.slots)]
	for level := range all {
		for i := range all[level] {
			if s := &all[level][i]; s.state == baked && changed.overlaps(block{level, s.x, s.y}.bounds()) {
				s.state = outdated
			}
		}
	}
}

func (g *Ground) slot(b block) *slot {
	return &g.slots[b.level][b.y&(blocksAcross-1)*blocksAcross+b.x&(blocksAcross-1)]
}

// Aim returns the picture as the kernels see it from the eye that it was last planned for. Ray is
// the first pixel's step for a metre of depth; right and down are its change from pixel to pixel.
func (g *Ground) Aim(eye geom.Vec2, ray, right, down geom.Vec3) kernel.Ground {
	span := g.reach / 2 / texelsPerMetre
	gradient := func(origin, east, north float64) kernel.Gradient {
		return kernel.Gradient{Origin: float32(origin / span), East: float32(east / span), North: float32(north / span)}
	}
	eye = eye.Scale(texelsPerMetre * kernel.Subtexels)
	return kernel.Ground{
		U: gradient(ray.X, right.X, down.X), V: gradient(ray.Y, right.Y, down.Y), EyeU: int32(int64(eye.X)), EyeV: int32(int64(eye.Y)),
		First: uint32(g.base), Coarsest: int32(len(g.slots) - 1), Stretch: sharpness * texelsPerMetre, Span: float32(g.reach / 2 * kernel.Subtexels),
	}
}

// Bake does job i of the due and spare ones that are planned. Different workers may do so at the same time.
func (g *Ground) Bake(worker, i int) {
	if i == len(g.due) {
		g.coming.advance(g, g.steps)
	} else {
		g.bakers[worker].bake(g.due[i])
	}
}

// LevelAt returns the finest level that holds the ground at an offset from the eye.
func (g *Ground) LevelAt(offset geom.Vec2) int {
	level := 0
	for level < len(g.slots)-1 && max(math.Abs(offset.X), math.Abs(offset.Y)) > g.reach*texelSize(level) {
		level++
	}
	return level
}

// level describes one of the picture's levels.
func (g *Ground) level(i int) kernel.Level {
	level, _ := kernel.NewLevel(g.base+i*kernel.GroundArea, kernel.GroundSize, kernel.GroundSize)
	return level
}

// Export returns a level as an ordinary texture, and the metres after which it repeats.
func (g *Ground) Export(level int) (*asset.Texture, float64) {
	texture := asset.NewTexture("ground", kernel.GroundSize, kernel.GroundSize)
	picture := g.level(level)
	for i := range kernel.GroundSize * kernel.GroundSize {
		c := picture.At(g.pictures.Texels, i%kernel.GroundSize, i/kernel.GroundSize)
		copy(texture.Pix[4*i:], []byte{g.lit(c, 0), g.lit(c, 1), g.lit(c, 2), math.MaxUint8})
	}
	return texture, kernel.GroundSize * texelSize(level)
}
