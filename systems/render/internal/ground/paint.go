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
				use = atlas.Opaque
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

// setBrush makes the brush paint a picture over the whole block. Density is the repeats in a square metre.
func (b *baker) setBrush(picture *atlas.Picture, m mapping, density float64) {
	east, north := m.east.Scale(b.texel), m.north.Scale(b.texel)
	level := b.pictures.Levels[min(picture.First+kernel.Coarser(float32(density*b.texel*b.texel)*picture.Area), picture.Last)]
	origin := m.origin.Add(m.east.Scale(b.low.X)).Add(m.north.Scale(b.low.Y)).Add(east.Lerp(north, 0.5))
	gradient := func(origin, east, north float64, scale float32) kernel.Gradient {
		return kernel.Gradient{Origin: float32(origin-math.Floor(origin)) * scale, East: float32(east) * scale, North: float32(north) * scale}
	}
	b.brush = kernel.Brush{
		Level: level, End: blockSize,
		U: gradient(origin.X, east.X, north.X, level.ScaleU), V: gradient(origin.Y, east.Y, north.Y, level.ScaleV),
	}
}

// paintLayers starts from the highest layer that hides all below it.
func (b *baker) paintLayers() {
	first, hidden := len(b.paint.layers), false
	for first > 0 && !hidden {
		first--
		low, _ := coverRange(b.paint.layers[first].cover, b.low, b.high)
		hidden = low == math.MaxUint8
	}
	for i := 0; i < len(b.canvas.Colours) && !hidden; i++ {
		b.canvas.Colours[i] = atlas.Pack(bare)
	}
	for _, l := range b.paint.layers[first:] {
		if b.sampleCover(l.cover) {
			b.spread(&b.value, &b.canvas.Cover)
			b.setBrush(l.picture, mapping{east: geom.V2(1/l.repeat, 0), north: geom.V2(0, 1/l.repeat)}, 1/(l.repeat*l.repeat))
			b.brush.Layered = true
			b.kernels.Paint(&b.canvas, &b.brush, b.pictures.Texels)
			b.paintFaces(l)
		}
	}
}

// sampleCover sets the nodes' value to a layer's cover, and reports whether there is any.
func (b *baker) sampleCover(cover *asset.Grid) bool {
	low, high := coverRange(cover, b.low, b.high)
	if float64(high) <= kernel.MinCover*math.MaxUint8 {
		return false
	}
	count := b.nodeCount()
	if low == high {
		for i := range count * count {
			b.value[i] = float32(low) / math.MaxUint8
		}
		return true
	}
	// This is [asset.Grid.At], with what the nodes of a column or a row share worked out once.
	type between struct {
		first, second int
		share         float64
	}
	find := func(node int, from, origin float64, samples int) between {
		at := geom.Clamp((from+float64(node*b.step)*b.texel-origin)/cover.Spacing, 0, float64(samples-1))
		return between{int(at), min(int(at)+1, samples-1), at - float64(int(at))}
	}
	var columns [maxNodes]between
	for x := range count {
		columns[x] = find(x, b.low.X, cover.Origin.X, cover.Columns)
	}
	for y := range count {
		row := find(y, b.low.Y, cover.Origin.Y, len(cover.Values)/cover.Columns)
		south, north := cover.Values[row.first*cover.Columns:], cover.Values[row.second*cover.Columns:]
		for x, c := range columns[:count] {
			across := func(values []uint8) float64 {
				return geom.Lerp(float64(values[c.first]), float64(values[c.second]), c.share)
			}
			b.value[y*count+x] = float32(geom.Lerp(across(south), across(north), row.share) * (1.0 / math.MaxUint8))
		}
	}
	return true
}

// coverRange returns the least and greatest of the samples that bear on a rectangle.
// Once it is plain that they show and differ, or over more than are worth looking at, it returns the widest range.
func coverRange(g *asset.Grid, from, to geom.Vec2) (low, high uint8) {
	if g == nil {
		return math.MaxUint8, math.MaxUint8
	}
	rows := len(g.Values) / g.Columns
	index := func(metres float64, count int) int { return int(geom.Clamp(metres/g.Spacing, 0, float64(count-1))) }
	x0, x1 := index(from.X-g.Origin.X, g.Columns), index(to.X-g.Origin.X+g.Spacing, g.Columns)
	y0, y1 := index(from.Y-g.Origin.Y, rows), index(to.Y-g.Origin.Y+g.Spacing, rows)
	if x1-x0 > 2*blockSize {
		return 0, math.MaxUint8
	}
	low = math.MaxUint8
	for y := y0; y <= y1; y++ {
		for _, value := range g.Values[y*g.Columns:][x0 : x1+1] {
			low, high = min(low, value), max(high, value)
		}
		if low != high && float64(high) > kernel.MinCover*math.MaxUint8 {
			return 0, math.MaxUint8
		}
	}
	return low, high
}

// findPatches lists the patches that may show in the block, and reports whether the first hides all below it.
func (b *baker) findPatches() bool {
	b.found = b.paint.index.find(b.found[:0], b.low, b.high)
	slices.Sort(b.found)
	for k, i := range slices.Backward(b.found) {
		p := &b.paint.patches[i]
		if _, _, all := b.edges(p); all && p.picture.Use == atlas.Opaque {
			b.found = slices.Delete(b.found, 0, k)
			return true
		}
	}
	return false
}

// edges returns how far inside each of a patch's edges a texel is, and whether some or all may be inside them all.
func (b *baker) edges(p *patch) (edges [3]kernel.Gradient, some, all bool) {
	const overlap = 0.01 // texels, so that rounding leaves no gap between two patches
	first := b.low.Add(geom.V2(0.5, 0.5).Scale(b.texel))
	some, all = true, true
	for i, corner := range p.corners {
		along := p.corners[(i+1)%3].Sub(corner).Normalize()
		origin, east, north := along.Cross(first.Sub(corner))/b.texel+overlap, -along.Y, along.X
		edges[i] = kernel.Gradient{Origin: float32(origin), East: float32(east), North: float32(north)}
		middle, reach := origin+(east+north)*blockSize/2, (math.Abs(east)+math.Abs(north))*blockSize/2
		some, all = some && middle+reach >= 0, all && middle-reach > 0
	}
	return edges, some, all
}

func (b *baker) paintPatches() {
	row := func(y float32) int32 { return int32(geom.Clamp((float64(y)-b.low.Y)/b.texel, 0, blockSize-1)) }
	for _, i := range b.found {
		p, bounds := &b.paint.patches[i], b.paint.index.areas[i]
		if edges, some, _ := b.edges(p); some {
			b.setBrush(p.picture, p.mapping, p.east.Cross(p.north))
			b.brush.Edges, b.brush.First, b.brush.End = edges, row(bounds.low.Y), row(bounds.high.Y)+1
			b.kernels.Paint(&b.canvas, &b.brush, b.pictures.Texels)
		}
	}
}
