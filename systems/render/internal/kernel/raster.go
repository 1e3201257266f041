package kernel

import "math/bits"

// Plane is one term of each value that varies across a face. It has the layout of a [Vertex].
type Plane struct {
	Material uint32  // in a face's Origin only
	Stretch  float32 // likewise: the texels in a pixel at a depth of one metre, which Shade works out
	W, U, V  float32
	R, G, B  float32
}

// Face is a triangle that shows in a tile: its values at the tile's first pixel,
// and their steps to the right and down.
type Face struct{ Origin, Right, Down Plane }

// EdgeLimit bounds an edge function at the tile's first pixel. No step across a tile comes near
// it, so an edge that is clamped keeps its sign throughout.
const EdgeLimit = 1 << 30

// edge is a function of a pixel's column and row that is not negative on the inner side.
type edge struct{ right, down, origin int32 }

// setup is a triangle made ready for one tile.
type setup struct {
	edges          [3]edge
	x0, y0, x1, y1 int32 // the pixels that it may cover, both ends included
	nearest        float32
	gaps           uint32
}

func (s *setup) prepare(t *Tile, a, b, c *Vertex, face *Face) bool {
	xs := [4]int32{a.X - t.X, b.X - t.X, c.X - t.X, a.X - t.X}
	ys := [4]int32{a.Y - t.Y, b.Y - t.Y, c.Y - t.Y, a.Y - t.Y}
	s.x0 = max((min(xs[0], xs[1], xs[2])+Subpixels-1)>>SubpixelBits, 0)
	s.y0 = max((min(ys[0], ys[1], ys[2])+Subpixels-1)>>SubpixelBits, 0)
	s.x1 = min(max(xs[0], xs[1], xs[2])>>SubpixelBits, TileWidth-1)
	s.y1 = min(max(ys[0], ys[1], ys[2])>>SubpixelBits, TileHeight-1)
	s.nearest = atLeast(atLeast(a.W, b.W), c.W)
	if !s.mayShow(t) {
		return false
	}
	var exact [3]int64
	for i := range s.edges {
		e := &s.edges[i]
		e.right, e.down = ys[i]-ys[i+1], xs[i+1]-xs[i]
		exact[i] = int64(xs[i])*int64(ys[i+1]) - int64(ys[i])*int64(xs[i+1])
		// A pixel centre exactly on an edge belongs to the triangle on its right or below it.
		origin := exact[i]
		if e.right < 0 || (e.right == 0 && e.down <= 0) {
			origin--
		}
		e.origin = int32(max(-EdgeLimit, min(EdgeLimit, origin>>SubpixelBits)))
	}
	// The edge opposite a corner, over the area, is the weight of that corner.
	scale := 1 / float32(float64(exact[0]+exact[1]+exact[2]))
	step := scale * Subpixels
	face.Origin = weigh(a, b, c, float32(float64(exact[2]))*scale, float32(float64(exact[0]))*scale)
	face.Origin.add(a)
	face.Right = weigh(a, b, c, float32(s.edges[2].right)*step, float32(s.edges[0].right)*step)
	face.Down = weigh(a, b, c, float32(s.edges[2].down)*step, float32(s.edges[0].down)*step)
	return true
}

// mayShow is the hierarchical Z test.
func (s *setup) mayShow(t *Tile) bool {
	if s.x0 > s.x1 || s.y0 > s.y1 {
		return false
	}
	for y := s.y0 / CellSize; y <= s.y1/CellSize; y++ {
		for x := s.x0 / CellSize; x <= s.x1/CellSize; x++ {
			if s.nearest > t.HiZ[y*CellColumns+x] {
				return true
			}
		}
	}
	return false
}

func weigh(a, b, c *Vertex, ofB, ofC float32) Plane {
	mix := func(a, b, c float32) float32 { return float32((b-a)*ofB) + float32((c-a)*ofC) }
	return Plane{
		W: mix(a.W, b.W, c.W), U: mix(a.U, b.U, c.U), V: mix(a.V, b.V, c.V),
		R: mix(a.R, b.R, c.R), G: mix(a.G, b.G, c.G), B: mix(a.B, b.B, c.B),
	}
}

func (p *Plane) add(v *Vertex) {
	p.W, p.U, p.V, p.R, p.G, p.B = p.W+v.W, p.U+v.U, p.V+v.V, p.R+v.R, p.G+v.G, p.B+v.B
}

// span returns the columns of row y that are inside all three edges.
func (s *setup) span(y int32) (first, last int) {
	x0, x1 := s.x0, s.x1
	for i := range s.edges {
		e := &s.edges[i]
		value := e.origin + e.down*y
		atFirst, atLast := value+e.right*x0, value+e.right*x1
		switch {
		case atFirst < 0 && atLast < 0:
			return 0, -1
		case atFirst < 0:
			x0 = x1 - atLast/e.right
		case atLast < 0:
			x1 = x0 - atFirst/e.right
		}
	}
	return int(x0), int(x1)
}

func rasterOpaque(t *Tile, vertices []Vertex, packets []Packet, bin []Ref, faces []Face, count int) int {
	return rasterAlphaTested(t, vertices, packets, bin, faces, count, nil)
}

func rasterTerrain(t *Tile, packets []Packet, bin []Ref) {
	var s setup
	var face Face
	for _, ref := range bin {
		p := &packets[ref>>Lanes]
		for lanes := uint8(ref); lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros8(lanes) % Lanes
			corner := func(i int) *Vertex { return &Vertex{X: p.X[i][lane], Y: p.Y[i][lane], W: p.W[i][lane]} }
			if s.prepare(t, corner(0), corner(1), corner(2), &face) {
				id := groundID | max(magnitude(face.Right.W), magnitude(face.Down.W))&^cliffMarks | p.Material&cliffMarks
				for y := s.y0; y <= s.y1; y++ {
					s.opaqueRow(t, &face, id, y)
				}
			}
		}
	}
}

// rasterAlphaTested draws solid triangles when shading is nil.
func rasterAlphaTested(t *Tile, vertices []Vertex, packets []Packet, bin []Ref, faces []Face, count int, shading *Shading) int {
	var s setup
	for _, ref := range bin {
		p := &packets[ref>>Lanes]
		for lanes := uint8(ref); lanes != 0; lanes &= lanes - 1 {
			lane, face := bits.TrailingZeros8(lanes)%Lanes, &faces[count]
			if !s.prepare(t, &vertices[p.Corners[0][lane]], &vertices[p.Corners[1][lane]], &vertices[p.Corners[2][lane]], face) {
				continue
			}
			face.Origin.Material, s.gaps = p.Material, p.Stipple
			shows := false
			for y := s.y0; y <= s.y1; y++ {
				if shading == nil {
					shows = s.opaqueRow(t, face, uint32(count), y) || shows
				} else {
					shows = s.alphaTestedRow(t, face, uint32(count), y, &shading.Levels[p.Masks[lane]], shading.Texels) || shows
				}
			}
			if shows {
				count++
			}
		}
	}
	return count
}

// nextInRow returns the index of the pixel to the right of another in a tile. The carry is made to
// skip the bit that tells a block's rows apart.
func nextInRow(i uint) uint { return ((i|BlockWidth)+1)&^BlockWidth | i&BlockWidth }

func (s *setup) opaqueRow(t *Tile, face *Face, id uint32, y int32) (shows bool) {
	first, last := s.span(y)
	row, slope, nearest := face.Origin.W+float32(face.Down.W*float32(y)), face.Right.W, s.nearest
	put := func(depth *float32, name *uint32, x float32) {
		// Held to the nearest corner, a depth cannot pass where the coarse test said it would fail.
		if w := atMost(row+float32(slope*x), nearest); w > *depth {
			*depth, *name, shows = w, id, true
		}
	}
	for x, end, i := float32(first), float32(last), uint(PixelIndex(first, int(y))); x <= end; x, i = x+1, nextInRow(i) {
		for ; i%BlockWidth == 0 && x+BlockWidth <= end && s.gaps == 0; x, i = x+BlockWidth, i+Lanes {
			start := i % tilePixels &^ (BlockWidth - 1)
			depths, ids := (*[BlockWidth]float32)(t.Depth[start:]), (*[BlockWidth]uint32)(t.IDs[start:])
			put(&depths[0], &ids[0], x)
			put(&depths[1], &ids[1], x+1)
			put(&depths[2], &ids[2], x+2)
			put(&depths[3], &ids[3], x+3)
		}
		if s.gaps>>(i%Lanes)&1 == 0 {
			put(&t.Depth[i%tilePixels], &t.IDs[i%tilePixels], x)
		}
	}
	return shows
}

func (s *setup) alphaTestedRow(t *Tile, face *Face, id uint32, y int32, mask *Level, texels []uint32) (shows bool) {
	first, last := s.span(y)
	if first > last {
		return false
	}
	o, d, r, fy, holes := &face.Origin, &face.Down, &face.Right, float32(y), texels[mask.Base:]
	rowW, rowU, rowV := o.W+float32(d.W*fy), o.U+float32(d.U*fy), o.V+float32(d.V*fy)
	for x, end, i := float32(first), float32(last), uint(PixelIndex(first, int(y))); x <= end; x, i = x+1, nextInRow(i) {
		w := atMost(rowW+float32(r.W*x), s.nearest)
		if !(w > t.Depth[i%tilePixels]) || s.gaps>>(i%Lanes)&1 != 0 {
			continue
		}
		depth := 1 / w
		bit := mask.offset(int32((rowU+float32(r.U*x))*depth*mask.ScaleU), int32((rowV+float32(r.V*x))*depth*mask.ScaleV))
		if holes[bit/32]<<(bit%32)>>31 != 0 {
			t.Depth[i%tilePixels], t.IDs[i%tilePixels], shows = w, id, true
		}
	}
	return shows
}

// row returns the face's values at the start of row y.
func (f *Face) row(y float32) Plane {
	o, d := &f.Origin, &f.Down
	return Plane{
		W: o.W + float32(d.W*y), U: o.U + float32(d.U*y), V: o.V + float32(d.V*y),
		R: o.R + float32(d.R*y), G: o.G + float32(d.G*y), B: o.B + float32(d.B*y),
	}
}

// Moved returns the face as a tile has it whose first pixel is x and y further on.
func (f *Face) Moved(x, y float32) Face {
	moved := Face{Origin: f.row(y), Right: f.Right, Down: f.Right}
	moved.Origin, moved.Down = moved.row(x), f.Down
	moved.Origin.Material = f.Origin.Material
	return moved
}
