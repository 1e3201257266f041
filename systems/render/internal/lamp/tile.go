package lamp

import (
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// faint is the light below which a pixel tells little of its surface's colour. Ground under less tends to darkGround.
	faint, darkGround = 0.01, 90
	// brightest is the light that many lamps together tend to.
	brightest = 4
	// sameSlope is the share by which the depths of four pixels may differ, if they are to be lit as one.
	sameSlope = 0.04
	// mostSun caps the share of the ground's light that is taken to be the sun's.
	mostSun = 0.95
)

// Frame is what all the tiles of a picture share.
type Frame struct {
	Kernels *kernel.Set
	// Shading is how the tiles were shaded.
	Shading *kernel.Shading
	// CentreX and CentreY are the middle of the picture, and Focal its focal length, all in pixels.
	CentreX, CentreY, Focal float32
	// Up is the world's, in the view's space.
	Up [3]float32
	// Sun and Sky are the environment's lights, where 1 shows a texel's own colour.
	Sun, Sky [3]float32
}

// Painter lights tiles. It holds the working space of one goroutine.
type Painter struct {
	// Sources are those that may reach the next tile.
	Sources []*Source

	frame     *Frame
	tile      *kernel.Tile
	faces     []kernel.Face
	firstLeaf uint32
	// near holds the sources that reach the cell in hand.
	near []*Source
	// bare holds the tile's colours with no fog, and with no light but what is baked into the ground.
	bare      [kernel.TileWidth * kernel.TileHeight]uint32
	bareFaces []kernel.Face
	bareKnown bool
	shading   kernel.Shading
}

// Paint adds the sources' light to a shaded tile. Its faces from firstLeaf on are alpha-tested.
func (p *Painter) Paint(frame *Frame, t *kernel.Tile, faces []kernel.Face, firstLeaf int) {
	p.frame, p.tile, p.faces, p.firstLeaf, p.bareKnown = frame, t, faces, uint32(firstLeaf), false
	for top := 0; top < kernel.TileHeight; top += kernel.CellSize {
		for left := 0; left < kernel.TileWidth; left += kernel.CellSize {
			if !p.findNear(left, top) {
				continue
			}
			for y := top; y < top+kernel.CellSize; y += 2 {
				for x := left; x < left+kernel.CellSize; x += 2 {
					p.paintQuad(x, y)
				}
			}
		}
	}
}

// ray returns the step, for each metre of depth, through a place in the tile, where pixels' centres are whole.
func (p *Painter) ray(x, y float32) vec {
	f := p.frame
	return vec{(p.tile.Column + x + 0.5 - f.CentreX) / f.Focal, (p.tile.Row + y + 0.5 - f.CentreY) / f.Focal, 1}
}

// findNear lists the sources that reach the box round what a cell shows, and reports whether there are any.
func (p *Painter) findNear(left, top int) bool {
	// Depths are not negative, so their bits order as they do. Taking one away puts the sky last.
	nearest, farthest := uint32(0), uint32(math.MaxUint32)
	for y := top; y < top+kernel.CellSize; y += kernel.BlockHeight {
		for _, w := range p.tile.Depth[kernel.PixelIndex(left, y):][:kernel.CellSize*kernel.BlockHeight] {
			nearest, farthest = max(nearest, math.Float32bits(w)), min(farthest, math.Float32bits(w)-1)
		}
	}
	if nearest == 0 {
		return false
	}
	front, back := 1/math.Float32frombits(nearest), 1/math.Float32frombits(farthest+1)
	from, to := p.ray(float32(left), float32(top)), p.ray(float32(left+kernel.CellSize), float32(top+kernel.CellSize))
	low, high := vec{min(from.x*front, from.x*back), min(from.y*front, from.y*back), front}, vec{max(to.x*front, to.x*back), max(to.y*front, to.y*back), back}
	p.near = p.near[:0]
	for _, s := range p.Sources {
		if s.touches(low, high) {
			p.near = append(p.near, s)
		}
	}
	return len(p.near) > 0
}

// quad has the offsets of a square of four pixels from its first.
var quad = [4]int{0, 1, kernel.BlockWidth, kernel.BlockWidth + 1}

func isGround(id uint32) bool { return int32(id) < 0 }

// paintQuad lights four pixels, working out the light once for each surface that they show.
func (p *Painter) paintQuad(x, y int) {
	first := kernel.PixelIndex(x, y)
	ids, ws := p.tile.IDs[first:][:kernel.BlockWidth+2], p.tile.Depth[first:][:kernel.BlockWidth+2]
	var done uint
	for k, offset := range quad {
		id, w := ids[offset], ws[offset]
		if id == 0 || done>>k&1 != 0 {
			continue
		}
		alike := uint(1) << k
		for j := k + 1; j < len(quad); j++ {
			if other := ids[quad[j]]; other == id && !isGround(id) || isGround(id&other) && abs(ws[quad[j]]-w) < sameSlope*w {
				alike |= 1 << j
			}
		}
		alike &^= done
		done |= alike
		column, row := float32(x+k%2), float32(y+k/2)
		ray := p.ray(column, row)
		normal := vec{p.frame.Up[0], p.frame.Up[1], p.frame.Up[2]}
		if !isGround(id) {
			normal = p.normal(ray, w, p.faces[id].Right.W, p.faces[id].Down.W)
		} else if isGround(ids[0] & ids[1] & ids[kernel.BlockWidth]) {
			normal = p.normal(ray, w, ws[1]-ws[0], ws[kernel.BlockWidth]-ws[0])
		}
		if light := p.light(ray, 1/w, normal, !isGround(id) && id >= p.firstLeaf); light != (vec{}) {
			p.add(first, alike, light, id, column, row, w)
		}
	}
}

// normal returns that of a plane, towards the eye, from one over its depth along a ray and the steps in that between pixels.
func (p *Painter) normal(ray vec, w, right, down float32) vec {
	n := vec{right * p.frame.Focal, down * p.frame.Focal, 0}
	n.z = w - n.dot(ray)
	scale := -1 / sqrt(n.dot(n))
	return vec{n.x * scale, n.y * scale, n.z * scale}
}

// light returns what the sources give a point, less what the fog takes on the way to the eye.
func (p *Painter) light(ray vec, depth float32, normal vec, leaf bool) (sum vec) {
	point := vec{float32(ray.x * depth), float32(ray.y * depth), depth}
	for _, s := range p.near {
		if share := s.shine(point, normal, leaf); share > 0 {
			sum = sum.plus(s.colour, share)
		}
	}
	if sum == (vec{}) {
		return sum
	}
	scale := p.frame.Shading.Clarity(depth) / (1 + float32((sum.x+sum.y+sum.z)*(1.0/3/brightest)))
	return vec{sum.x * scale, sum.y * scale, sum.z * scale}
}

// add puts a light on those of a quad's pixels that have a bit set. They show one face, or the ground.
//
// A surface's own colour is not kept, so it is found by dividing out the sun and the sky.
// That leaves a face's tint, which is a part of the light at its vertices.
func (p *Painter) add(first int, pixels uint, light vec, id uint32, x, y, w float32) {
	if !p.bareKnown {
		p.shadeBare()
	}
	sun, sky := &p.frame.Sun, &p.frame.Sky
	var sunlit, floor float32
	tint := vec{1, 1, 1}
	if isGround(id) {
		share := atMost(float32(p.bare[first+quad[bits.TrailingZeros(pixels)]]>>24)/math.MaxUint8, mostSun)
		sunlit, floor = atMost(sky[0]*share/((1-share)*(sun[0]+kernel.MinW)), 1), faint*darkGround
	} else {
		lit := p.faces[id].Moved(x, y).Origin
		tint = vec{}.plus(vec{lit.R, lit.G, lit.B}, 1/(w*kernel.FullLight))
		if tint.x > sky[0] {
			sunlit = (tint.x - sky[0]) / (sun[0] + kernel.MinW)
		}
		tint = vec{tint.x + faint, tint.y + faint, tint.z + faint}
	}
	had := vec{sky[0] + faint, sky[1] + faint, sky[2] + faint}.plus(vec{sun[0], sun[1], sun[2]}, sunlit)
	gain := vec{light.x * tint.x / had.x, light.y * tint.y / had.y, light.z * tint.z / had.z}
	channel := func(colour, bare uint32, gain float32) uint32 {
		return uint32(min(int32(colour&0xFF)+max(int32((float32(int32(bare&0xFF))+floor)*gain), 0), math.MaxUint8))
	}
	for k, offset := range quad {
		if pixels>>k&1 != 0 {
			colour, bare := p.tile.Colours[first+offset], p.bare[first+offset]
			p.tile.Colours[first+offset] = colour&^0xFF_FF_FF |
				channel(colour, bare, gain.x) | channel(colour>>8, bare>>8, gain.y)<<8 | channel(colour>>16, bare>>16, gain.z)<<16
		}
	}
}

// shadeBare shades the tile again, with no fog and with every face under a light that shows its texels as they are.
func (p *Painter) shadeBare() {
	p.bareFaces = append(p.bareFaces[:0], p.faces...)
	for i := range p.bareFaces {
		face := &p.bareFaces[i]
		for _, plane := range [...]*kernel.Plane{&face.Origin, &face.Right, &face.Down} {
			full := plane.W * kernel.FullLight
			plane.R, plane.G, plane.B = full, full, full
		}
	}
	p.shading = *p.frame.Shading
	p.shading.FogBase, p.shading.FogSlope = [kernel.FogSteps]float32{}, [kernel.FogSteps]float32{}
	shaded := p.tile.Colours
	p.frame.Kernels.Shade(p.tile, p.bareFaces, &p.shading)
	p.bare, p.tile.Colours, p.bareKnown = p.tile.Colours, shaded, true
}
