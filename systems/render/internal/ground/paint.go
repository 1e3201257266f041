package ground

import (
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// layerContrast is how sharply one layer gives way to the next, where its relief decides between them.
const layerContrast = 2.5

// bare is the colour of ground that has no paint.
var bare = color.NRGBA{R: 104, G: 112, B: 72, A: 255}

// paint is the level's layers and decals, with their pictures.
type paint struct {
	layers  []layer
	patches []patch
	index   *index
}

type layer struct {
	picture *atlas.Picture
	repeat  float64
	cover   *asset.Grid
}

// patch is one triangle of a decal.
type patch struct {
	picture *atlas.Picture
	corners [3]geom.Vec2 // anticlockwise
	mapping
}

// mapping gives the texture's position, in repeats, at a point on the ground.
type mapping struct{ origin, east, north geom.Vec2 }

func newPaint(level *asset.Level, pictures *atlas.Atlas) paint {
	var p paint
	for _, l := range level.Ground.Layers {
		p.layers = append(p.layers, layer{pictures.Picture(l.Texture, bare, atlas.Relief), max(l.Repeat, 0.01), l.Cover})
	}
	var areas []area
	for _, decal := range level.Ground.Decals {
		if decal.Unpainted || decal.Mesh == nil {
			continue
		}
		for _, part := range decal.Mesh.Parts {
			use := atlas.Translucent
			if part.Surface.Alpha == asset.Opaque {
				use = atlas.Solid
			}
			picture := pictures.Picture(part.Surface.Texture, part.Surface.Colour, use)
			for _, triangle := range part.Triangles {
				if made, bounds, ok := newPatch(&decal, triangle); ok {
					made.picture = picture
					p.patches, areas = append(p.patches, made), append(areas, areaOf(bounds))
				}
			}
		}
	}
	p.index = newIndex(level.Terrain.Bounds, areas)
	return p
}

func newPatch(decal *asset.Decal, triangle asset.Triangle) (p patch, bounds geom.Bounds, ok bool) {
	var uvs [3]geom.Vec2
	bounds = geom.NoBounds()
	for corner, i := range triangle {
		at := decal.Transform.Apply(decal.Mesh.Positions[i].F64())
		p.corners[corner], bounds = at.XY(), bounds.Include(at)
		if len(decal.Mesh.UVs) > 0 {
			uvs[corner] = geom.V2(float64(decal.Mesh.UVs[i].U), float64(decal.Mesh.UVs[i].V))
		}
	}
	a, ab, ac := p.corners[0], p.corners[1].Sub(p.corners[0]), p.corners[2].Sub(p.corners[0])
	size := ab.Cross(ac)
	toB, toC := uvs[1].Sub(uvs[0]).Scale(1/size), uvs[2].Sub(uvs[0]).Scale(1/size)
	p.east, p.north = toB.Scale(ac.Y).Sub(toC.Scale(ab.Y)), toC.Scale(ab.X).Sub(toB.Scale(ac.X))
	p.origin = uvs[0].Sub(p.east.Scale(a.X)).Sub(p.north.Scale(a.Y))
	if size < 0 {
		p.corners[1], p.corners[2] = p.corners[2], p.corners[1]
	}
	return p, bounds, p.origin.At(size).Finite()
}

// brush steps through a picture along the rows of a block, in subtexels.
type brush struct {
	level               *kernel.Level
	origin, east, north geom.Vec2
}

func (b *baker) brush(picture *atlas.Picture, m mapping) brush {
	east, north := m.east.Scale(b.texel), m.north.Scale(b.texel)
	level := &b.pictures.Levels[min(picture.First+atlas.Coarser(float32(east.Cross(north))*picture.Area), picture.Last)]
	origin := m.origin.Add(m.east.Scale(b.low.X)).Add(m.north.Scale(b.low.Y)).Add(east.Lerp(north, 0.5))
	origin = geom.V2(origin.X-math.Floor(origin.X), origin.Y-math.Floor(origin.Y))
	scaled := func(v geom.Vec2) geom.Vec2 { return geom.V2(v.X*float64(level.ScaleU), v.Y*float64(level.ScaleV)) }
	return brush{level, scaled(origin), scaled(east), scaled(north)}
}

func (r *brush) at(texels []uint32, x, y int) uint32 {
	fx, fy := float64(x), float64(y)
	return r.level.Sample(texels, int32(r.origin.X+r.east.X*fx+r.north.X*fy), int32(r.origin.Y+r.east.Y*fx+r.north.Y*fy))
}

// paintLayers works from the top layer down, so that no hidden texel is sampled.
func (b *baker) paintLayers() {
	left := &b.shade // the share of each texel that no layer has taken yet
	for i := range left {
		left[i], b.colours[i] = 1, atlas.Pack(bare)
	}
	if b.findPatches() {
		return
	}
	for _, l := range slices.Backward(b.paint.layers) {
		least, most := b.sampleCover(l.cover)
		if most == 0 {
			continue
		}
		if least < 1 {
			b.spread(&b.value, &b.work)
		}
		brush := b.brush(l.picture, mapping{east: geom.V2(1/l.repeat, 0), north: geom.V2(0, 1/l.repeat)})
		for i, free := range left {
			cover := float32(1)
			if least < 1 {
				cover = b.work[i]
			}
			if free == 0 || cover == 0 {
				continue
			}
			texel := brush.at(b.pictures.Texels, i%blockSize, i/blockSize)
			taken := free * shown(cover, texel)
			if left[i] = free - taken; taken > 0 {
				b.colours[i] = kernel.Mix(b.colours[i], texel, uint32(256*taken/(1-left[i])+0.5))
			}
		}
		if least == 1 {
			return
		}
	}
}

// shown returns how much a layer's texel hides what is below: more than its cover where it stands high.
func shown(cover float32, texel uint32) float32 {
	relief := float32(texel>>24)/math.MaxUint8 - 0.5
	share := 0.5 + layerContrast*(cover-0.5+relief*3*cover*(1-cover))
	switch {
	case share < 0:
		return 0
	case share > 1:
		return 1
	default:
		return share
	}
}

func (b *baker) sampleCover(cover *asset.Grid) (least, most float32) {
	if cover == nil {
		return 1, 1
	}
	least = 1
	b.eachNode(func(i int, at geom.Vec2) {
		b.value[i] = float32(cover.At(at))
		least, most = min(least, b.value[i]), max(most, b.value[i])
	})
	return least, most
}

// findPatches lists the patches that show in the block, and reports whether the first hides all below it.
func (b *baker) findPatches() bool {
	b.found = b.paint.index.find(b.found[:0], b.low, b.high)
	slices.Sort(b.found)
	for k, i := range slices.Backward(b.found) {
		p := &b.paint.patches[i]
		full := func(row int) bool {
			first, last := b.span(p, row)
			return first == 0 && last == blockSize-1
		}
		if p.picture.Use == atlas.Solid && full(0) && full(blockSize-1) {
			b.found = slices.Delete(b.found, 0, k)
			return true
		}
	}
	return false
}

// span returns the texels of a row whose centres are in a patch.
func (b *baker) span(p *patch, row int) (first, last int) {
	start := b.low.Add(geom.V2(0.5, float64(row)+0.5).Scale(b.texel))
	from, to := 0.0, blockSize-1.0
	for i, corner := range p.corners {
		edge := p.corners[(i+1)%3].Sub(corner)
		inside, slope := edge.Cross(start.Sub(corner)), -edge.Y*b.texel
		switch {
		case slope > 0:
			from = max(from, -inside/slope)
		case slope < 0:
			to = min(to, -inside/slope)
		case inside < 0:
			return 0, -1
		}
	}
	if from > to {
		return 0, -1
	}
	const overlap = 1e-6 // texels, so that rounding leaves no gap between two patches
	return int(math.Ceil(from - overlap)), int(to + overlap)
}

func (b *baker) paintDecals() {
	for _, i := range b.found {
		p, bounds := &b.paint.patches[i], b.paint.index.areas[i]
		brush := b.brush(p.picture, p.mapping)
		rowAt := func(y float32) int { return int(geom.Clamp((float64(y)-b.low.Y)/b.texel, 0, blockSize-1)) }
		for y := rowAt(bounds.low.Y); y <= rowAt(bounds.high.Y); y++ {
			first, last := b.span(p, y)
			for x := first; x <= last; x++ {
				texel, under := brush.at(b.pictures.Texels, x, y), &b.colours[y*blockSize+x]
				*under = kernel.Mix(*under, texel, texel>>24+texel>>31)
			}
		}
	}
}
