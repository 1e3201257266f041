package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	blockTexels = blockSize * blockSize
	maxNodes    = blockSize/2 + 1
	// nodeSpacing is the distance, in metres, below which the shape of the ground is not sampled.
	nodeSpacing = 0.25
	// SkyLevel and SkyRise give the share of the ambient light on a surface: SkyLevel plus
	// SkyRise times the upward part of its normal.
	SkyLevel, SkyRise = 0.75, 0.25
	// mottling is how much the ground's brightness wanders, which hides the repeats of its textures.
	mottling = 0.16
	// Hills cast shadows from as far as hillReach metres, and their edge is hillSoftness wide in slope.
	hillReach, hillSoftness = 400.0, 0.12
)

// field is a value for each texel of a block.
type field [blockTexels]float32

// nodes is a value on a coarser grid, whose corners are the block's.
type nodes [maxNodes * maxNodes]float32

// baker holds one worker's working space.
type baker struct {
	*Ground
	low, high geom.Vec2
	texel     float64 // metres
	step      int     // texels between nodes

	colours                       [blockTexels]uint32
	height, sun, sky, shade, work field
	heightAt, sunAt, skyAt, value nodes
	found                         []int32
	plate                         shadow.Plate
}

func (b *baker) bake(which block) {
	b.low, b.high = which.bounds()
	b.texel = texelSize(which.level)
	b.step = geom.Clamp(int(nodeSpacing/b.texel), 4, 16)
	if b.texel >= 1 {
		b.step = 2
	}
	b.sampleTerrain()
	b.paintLayers()
	b.paintDecals()
	b.castShadows()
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
func (b *baker) spread(from *nodes, to *field) {
	count, stride := b.nodeCount(), 1/float32(b.step)
	for y := range blockSize {
		upper, lower := from[y/b.step*count:][:count], from[(y/b.step+1)*count:][:count]
		down := (float32(y%b.step) + 0.5) * stride
		row, left := to[y*blockSize:][:blockSize], upper[0]+(lower[0]-upper[0])*down
		for node := 1; node < count; node++ {
			right := upper[node] + (lower[node]-upper[node])*down
			rise := (right - left) * stride
			value := left + rise/2
			for i := range row[:b.step] {
				row[i] = value
				value += rise
			}
			row, left = row[b.step:], right
		}
	}
}

func (b *baker) sampleTerrain() {
	toSun, whole := b.light.direction.Neg(), b.terrain.Bounds
	b.eachNode(func(i int, at geom.Vec2) {
		at = at.At(0).Max(whole.Min).Min(whole.Max).XY()
		height, normal := b.surface(at)
		sun := max(0, normal.Dot(toSun))
		if sun > 0 {
			sun *= b.pastHills(at.At(height))
		}
		brightness := 1 + mottling*(noise(at.Scale(1.0/37))+0.7*noise(at.Scale(1.0/9))+0.4*noise(at.Scale(1/2.3)))
		b.heightAt[i] = float32(height)
		b.sunAt[i], b.skyAt[i] = float32(sun*brightness), float32((SkyLevel+SkyRise*normal.Z)*brightness)
	})
	b.spread(&b.heightAt, &b.height)
	b.spread(&b.sunAt, &b.sun)
	b.spread(&b.skyAt, &b.sky)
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
	return height, normal.Unit()
}

// pastHills returns how much of the sun is seen from a point on the ground.
func (g *Ground) pastHills(p geom.Vec3) float64 {
	drift := g.casters.sun.Drift
	run, towards := drift.Len(), drift.Unit().Scale(-1)
	seen := 1.0
	// Nearer ground is the slope itself, which the normal already accounts for.
	for distance := 8.0; distance < hillReach && distance < (g.terrain.Bounds.Max.Z-p.Z)*run*1.5; distance *= 1.6 {
		slope := (g.relief.Middle(p.XY().Add(towards.Scale(distance))) - p.Z) / distance
		if clear := 0.5 + (1/run-slope)/(2*hillSoftness); clear < seen {
			seen = clear
		}
	}
	return max(seen, 0)
}

// noise wanders smoothly between -1 and 1, about once in a unit.
func noise(p geom.Vec2) float64 {
	x, y := math.Floor(p.X), math.Floor(p.Y)
	corner := func(x, y float64) float64 {
		h := uint32(int32(x))*0x9E3779B1 ^ uint32(int32(y))*0x85EBCA6B
		return float64(int32((h^h>>15)*0xC2B2AE35)) / (1 << 31)
	}
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	u, v := ease(p.X-x), ease(p.Y-y)
	return geom.Lerp(geom.Lerp(corner(x, y), corner(x+1, y), u), geom.Lerp(corner(x, y+1), corner(x+1, y+1), u), v)
}

// store lights the colours and writes them to the picture, with the sun's share as their alpha.
func (b *baker) store(which block) {
	texels := b.pictures.Texels[b.base+which.level*kernel.GroundArea:][:kernel.GroundArea]
	x0, y0 := which.x&(blocksAcross-1)*blockSize, which.y&(blocksAcross-1)*blockSize
	sunR, sunG, sunB := float32(b.light.sun.R), float32(b.light.sun.G), float32(b.light.sun.B)
	skyR, skyG, skyB := float32(b.light.ambient.R), float32(b.light.ambient.G), float32(b.light.ambient.B)
	lit := func(channel uint32, light float32) uint32 {
		return min(uint32(float32(channel&0xFF)*light), math.MaxUint8)
	}
	for y := range blockSize {
		row := texels[(y0+y)*kernel.GroundStride:][:kernel.GroundStride]
		for x := range blockSize {
			i := y*blockSize + x
			c, sun, sky := b.colours[i], b.sun[i]*b.shade[i], b.sky[i]
			red := sunR*sun + skyR*sky
			share := uint32(math.MaxUint8 * sunR * sun / (red + kernel.LeastW))
			row[x0+x] = lit(c, red) | lit(c>>8, sunG*sun+skyG*sky)<<8 | lit(c>>16, sunB*sun+skyB*sky)<<16 | share<<24
		}
		if x0 == 0 {
			row[kernel.GroundSize] = row[0]
		}
	}
	if y0 == 0 {
		extra := texels[kernel.GroundSize*kernel.GroundStride:]
		copy(extra[x0:], texels[x0:][:blockSize])
		if x0 == 0 {
			extra[kernel.GroundSize] = texels[0]
		}
	}
}
