package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	maxNodes = blockSize/2 + 1
	// nodeSpacing is the distance, in metres, below which the shape of the ground is not sampled.
	nodeSpacing = 1.0
	// SkyLevel is the share of the ambient light on an upright surface.
	SkyLevel = 0.75
	// SkyRise is what it gains by facing up, and loses by facing down.
	SkyRise = 0.25
	// mottling is how much the ground's brightness wanders, which hides the repeats of its textures.
	mottling = 0.16
)

// nodes is a value on a coarser grid, whose corners are the block's.
type nodes [maxNodes * maxNodes]float32

// baker holds one worker's working space.
type baker struct {
	*Ground
	low, high geom.Vec2
	texel     float64 // metres
	step      int     // texels between nodes

	canvas                        kernel.Canvas
	brush                         kernel.Brush
	shadowParams                  kernel.ShadowMap
	impostor                      kernel.Impostor
	heightAt, sunAt, skyAt, value nodes
	facingAt                      [2]nodes
	faceCover                     nodes
	steep                         bool                              // whether any node is on a cliff
	lines                         [2][blockSize]float32             // two rows of nodes, blended across
	coarse                        [2 * blockSize * blockSize]uint32 // what a sketch is enlarged from
	found                         []int32
	shadowMap                     shadow.Map
}

func (b *baker) bake(which block) {
	b.low, b.high = which.bounds()
	b.texel = texelSize(which.level)
	b.step = geom.Clamp(int(nodeSpacing/b.texel), 4, 16)
	if low, high := b.relief.Heights(b.low, b.high); b.texel > nodeSpacing || (high-low > b.high.X-b.low.X) && b.step == 4 {
		b.step = 2 // far off or steep, the shape of the ground is all the detail that there is
	}
	b.sampleTerrain()
	if !b.findPatches() {
		b.paintLayers()
	}
	b.paintPatches()
	b.castShadows()
	b.kernels.Light(&b.canvas, &b.lights, b.canvas.Colours[:])
	b.store(which)
}

func (b *baker) nodeCount() int { return blockSize/b.step + 1 }

// eachNode visits the nodes, row by row.
func (b *baker) eachNode(visit func(i int, at geom.Vec2)) {
	count, spacing := b.nodeCount(), float64(b.step)*b.texel
	for y := range count {
		for x := range count {
			visit(y*count+x, b.low.Add(geom.V2(float64(x), float64(y)).Scale(spacing)))
		}
	}
}

// spread fills a field by blending between nodes.
func (b *baker) spread(from *nodes, to *kernel.Field) {
	count, stride := b.nodeCount(), 1/float32(b.step)
	for node := range count {
		line, values := &b.lines[node%2], from[node*count:][:count]
		for x := 0; x < blockSize; values = values[1:] {
			rise := (values[1] - values[0]) * stride
			for value, end := values[0]+rise/2, x+b.step; x < end; x, value = x+1, value+rise {
				line[x%blockSize] = value
			}
		}
		for y := 0; y < b.step && node > 0; y++ {
			b.kernels.Lerp((*[blockSize]float32)(to[((node-1)*b.step+y)*blockSize:]), &b.lines[1-node%2], line, (float32(y)+0.5)*stride)
		}
	}
}

func (b *baker) sampleTerrain() {
	b.steep = false
	toSun, whole := b.casters.direction.Neg(), b.terrain.Bounds
	b.eachNode(func(i int, at geom.Vec2) {
		at = at.At(0).Max(whole.Min).Min(whole.Max).XY()
		height, normal := b.surface(at)
		b.face(i, normal)
		normal, crevice := weather(at.At(height), normal, float64(b.step)*b.texel)
		sun := max(0, normal.Dot(toSun)) * b.casters.hills.At(at)
		brightness := 1 - crevice + mottling*(noise(at.Scale(1.0/37))+0.7*noise(at.Scale(1.0/9))+0.4*noise(at.Scale(1/2.3)))
		b.heightAt[i] = float32(height)
		b.sunAt[i], b.skyAt[i] = float32(sun*brightness), float32((SkyLevel+SkyRise*normal.Z)*brightness)
	})
	b.spread(&b.heightAt, &b.canvas.Height)
	b.spread(&b.sunAt, &b.canvas.Sun)
	b.spread(&b.skyAt, &b.canvas.Sky)
}

// surface returns the height of the ground and its normal, blended between the vertices.
func (g *Ground) surface(at geom.Vec2) (float64, geom.Vec3) {
	i, height, ok := g.terrain.Locate(at)
	if !ok {
		return g.terrain.Bounds.Min.Z, geom.V3(0, 0, 1)
	}
	p, q, r := g.terrain.Corners(i)
	toP, toQ, toR, corners := p.XY().Sub(at), q.XY().Sub(at), r.XY().Sub(at), g.terrain.Triangles[i]
	normal := g.normals[corners[0]].F64().Scale(toQ.Cross(toR)).
		AddScaled(g.normals[corners[1]].F64(), toR.Cross(toP)).AddScaled(g.normals[corners[2]].F64(), toP.Cross(toQ))
	return height, normal.Normalize()
}

// noise wanders smoothly between -1 and 1, about once in a unit.
func noise(p geom.Vec2) float64 {
	x, y := math.Floor(p.X), math.Floor(p.Y)
	corner := func(x, y float64) float64 { return hash(int(x), int(y)) }
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	u, v := ease(p.X-x), ease(p.Y-y)
	return geom.Lerp(geom.Lerp(corner(x, y), corner(x+1, y), u), geom.Lerp(corner(x, y+1), corner(x+1, y+1), u), v)
}

// hash returns a number from -1 to 1 that has nothing to do with its neighbours'.
func hash(x, y int) float64 {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA6B
	return float64(int32((h^h>>15)*0xC2B2AE35)) / (1 << 31)
}

// corner returns the place of a block's first texel in its level.
func (b block) corner() (x, y int) {
	return b.x & (blocksAcross - 1) * blockSize, b.y & (blocksAcross - 1) * blockSize
}

// store writes the canvas to the picture.
func (b *baker) store(which block) {
	level := b.level(which.level)
	x, y := which.corner()
	level.Store(b.pictures.Texels, x, y, blockSize, b.canvas.Colours[:])
}
