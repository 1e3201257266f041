package kernel

import "math"

// Lamps, the sky's visibility and the sun's shadows on models are worked out for samples. Each block
// has one at its first pixel. Where two surfaces share it, it has another at the pixel least like that,
// and every pixel takes the light of the one most like it.

const (
	// SampleRun is the number that samples are rounded up to, for the widest vectors.
	SampleRun = 2 * Lanes
	// sampleRoom is more than a tile can have, which sets the arrays apart as a [Tile]'s are.
	sampleRoom = 2*tileBlocks + 2*SampleRun
	// RunBlocks is the number of blocks whose samples are sure to fit one vector.
	RunBlocks = Lanes / 2
	// LikenessShift drops the bits in which the depths of like pixels differ. A step of what is left is about 1%.
	LikenessShift = exponentShift - 6
	// OtherFace is the steps of depth that it counts as to show another face.
	OtherFace = 6
	// Unlike is the steps by which a pixel must differ from the first of its block, to have a sample of its own.
	Unlike = 3
	// SlopeSlack is how many times its own triangle's steepest step a neighbouring pixel of ground may be away.
	SlopeSlack = 2
	// Tiny keeps a squared length above zero.
	Tiny = 1e-30
)

// Finish is how a material takes the light that is worked out for samples.
type Finish uint32

// The finishes. Those from Flat on need samples even under an even light.
const (
	Matt Finish = iota
	// Leaf is lit from either side, and takes no shadow from a [SunMap].
	Leaf
	// Soft has a little light of its own, as skin does.
	Soft
	// Flat is lit by the normal of its face and by the whole of the sun, so its share of sunlight is known exactly.
	Flat
	// Glowing keeps its colour.
	Glowing
	// Distant and DistantGlowing are Matt and Glowing without fog.
	Distant
	DistantGlowing
)

// Samples is the working space for relighting one tile. It is quickest at the start of a cache line.
type Samples struct {
	Gains
	// Pixel is each sample's index in the tile, and ID and W are that pixel's. Those of sample zero are never written.
	Pixel, ID [sampleRoom]uint32
	Finish    [sampleRoom]Finish
	W         [sampleRoom]float32
	// Steps are those of W to the right and down. For the ground they are W itself at the neighbours in the block.
	Steps [2][sampleRoom]float32

	// Position is from the eye. It and Normal are on the world's axes.
	Position, Normal [3][sampleRoom]float32
	// Through is the least share of a lamp that the sample takes, whichever way it faces.
	Depth, Through [sampleRoom]float32
	// Lamps is the red, green and blue that they give. Sky and Sun are the shares of those that arrive.
	Lamps    [3][sampleRoom]float32
	Sky, Sun [sampleRoom]float32
	// Scratch is working space for the assembly.
	Scratch [8][sampleRoom]uint32
	// Count is a multiple of SampleRun. The last few may be left over from another tile.
	Count uint32
}

// SeeSky reports whether any sample of a face does.
func (s *Samples) SeeSky() bool {
	for i, sky := range s.Sky[:s.Count] {
		if sky > 0 && int32(s.ID[i]) > 0 {
			return true
		}
	}
	return false
}

// Choice says which of a tile's pixels need samples. A run of blocks with none of them has only sample zero, which nothing local reaches.
type Choice struct {
	// Their W is between these, and their id, as a signed number, between those. Only First is included.
	Farthest, Nearest float32
	First, After      int32
	// Faces from FirstLeaf on are alpha-tested.
	FirstLeaf int32
}

func (c *Choice) wants(t *Tile, run int) bool {
	for i := run * RunBlocks * Lanes; i < (run+1)*RunBlocks*Lanes; i++ {
		if id, w := int32(t.IDs[i]), t.Depth[i]; w > c.Farthest && w < c.Nearest && id >= c.First && id < c.After {
			return true
		}
	}
	return false
}

// Lens places samples in the world.
type Lens struct {
	Right, Down, Forward [3]float32
	// Left and Top are the centre of the screen's first pixel, in pixels from the middle.
	Left, Top, Focal float32
	// Lift is how far a sample is moved off its surface for each metre of depth, since a coarse mesh may dip under the one that casts shadows.
	Lift float32
	// Through is by finish.
	Through [Lanes]float32
}

// DepthRange holds, for each lane of a tile's blocks, the bits of the greatest W, and one less than those of the least above zero.
type DepthRange struct{ Nearest, Farthest [Lanes]int32 }

// Depths returns the least and greatest depth, in metres, and whether the tile has any but the sky's.
func (r *DepthRange) Depths() (near, far float32, solid bool) {
	nearest, farthest := int32(0), int32(math.MaxInt32)
	for lane := range Lanes {
		nearest, farthest = max(nearest, r.Nearest[lane]), min(farthest, r.Farthest[lane])
	}
	return 1 / math.Float32frombits(uint32(nearest)), 1 / math.Float32frombits(uint32(farthest)+1), nearest > 0
}

func findDepthRange(t *Tile, r *DepthRange) {
	for lane := range Lanes {
		nearest, farthest := int32(0), int32(math.MaxInt32)
		for i := lane; i < tilePixels; i += Lanes {
			w := int32(math.Float32bits(t.Depth[i]))
			nearest, farthest = max(nearest, w), min(farthest, (w-1)&math.MaxInt32)
		}
		r.Nearest[lane], r.Farthest[lane] = nearest, farthest
	}
}

// unlikeness returns how much each pixel of a block differs from one of them. All ground counts as one face, and so do all leaves.
func unlikeness(ids *[Lanes]uint32, ws *[Lanes]float32, from int, firstLeaf int32) (steps [Lanes]int32) {
	face := func(lane int) int32 { return min(int32(ids[lane])|int32(ids[lane])>>31, firstLeaf) }
	for lane := range steps {
		gap := int32(math.Float32bits(ws[lane]) - math.Float32bits(ws[from]))
		steps[lane] = int32(uint32(max(gap, -gap)) >> LikenessShift)
		if face(lane) != face(from) {
			steps[lane] += OtherFace
		}
	}
	return steps
}

func chooseSamples(t *Tile, faces []Face, c *Choice, materials []Material, s *Samples) {
	count, firstLeaf := 1, c.FirstLeaf
	for block := range tileBlocks {
		run := block / RunBlocks
		if block%RunBlocks == 0 {
			s.Runs[run] = 0
			if c.wants(t, run) {
				s.Runs[run] = uint32(count)
			}
		}
		if s.Runs[run] == 0 {
			clear(s.Picks[block*Lanes:][:Lanes])
			continue
		}
		first := block * Lanes
		ids, ws := (*[Lanes]uint32)(t.IDs[first:]), (*[Lanes]float32)(t.Depth[first:])
		fromFirst, second := unlikeness(ids, ws, 0, firstLeaf), 0
		for lane, steps := range fromFirst {
			if steps >= fromFirst[second] {
				second = lane
			}
		}
		picks, lanes := (*[Lanes]uint32)(s.Picks[first:]), []int{0, second}
		for lane := range picks {
			picks[lane] = uint32(count) - s.Runs[run]
		}
		if fromFirst[second] < Unlike {
			lanes = lanes[:1]
		} else {
			for lane, steps := range unlikeness(ids, ws, second, firstLeaf) {
				if fromFirst[lane] > steps {
					picks[lane]++
				}
			}
		}
		for _, lane := range lanes {
			i, face := count, &faces[max(int32(ids[lane]), 0)]
			s.Pixel[i], s.ID[i], s.W[i], s.Finish[i] = uint32(first+lane), ids[lane], ws[lane], materials[face.Origin.Material].Finish
			s.Steps[0][i], s.Steps[1][i] = face.Right.W, face.Down.W
			if ids[lane]&groundID != 0 {
				s.Steps[0][i], s.Steps[1][i] = ws[lane^1], ws[lane^BlockWidth]
			}
			count++
		}
	}
	s.Pixel[count] = 0 // so that the last does not blend into one that is left over
	s.Count = uint32(count+SampleRun-1) &^ (SampleRun - 1)
}

type triple [3]float32

func (a triple) dot(b triple) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

func tripleAt(from *[3][sampleRoom]float32, i int) triple {
	return triple{from[0][i], from[1][i], from[2][i]}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// slopes returns the steps in W at a sample. They are not known where a neighbour of the ground shows something else.
func (s *Samples) slopes(i int) (steps [2]float32, known bool) {
	steps, known = [2]float32{s.Steps[0][i], s.Steps[1][i]}, true
	if s.ID[i]&groundID == 0 {
		return steps, true
	}
	for axis, bit := range [...]uint32{1, BlockWidth} {
		if s.Pixel[i]&bit == 0 {
			steps[axis] -= s.W[i]
		} else {
			steps[axis] = s.W[i] - steps[axis]
		}
		known = known && !(math.Float32frombits(magnitude(steps[axis])) > math.Float32frombits(s.ID[i]&^groundID)*SlopeSlack)
	}
	return steps, known
}

func placeSamples(t *Tile, l *Lens, s *Samples) {
	for i := range int(s.Count) {
		pixel, w := s.Pixel[i], atLeast(s.W[i], MinW)
		x := float32(pixel/Lanes%BlockColumns*BlockWidth+pixel%BlockWidth) + t.Column + l.Left
		y := float32(pixel/rowPixels*BlockHeight+pixel/BlockWidth%BlockHeight) + t.Row + l.Top
		// W is linear in a pixel's ray, and its gradient is the normal of the face.
		normal := triple{0, 0, 1}
		if steps, known := s.slopes(i); known {
			local := triple{steps[0] * l.Focal, steps[1] * l.Focal, w - float32(steps[0]*x) - float32(steps[1]*y)}
			scale := -1 / sqrt(local.dot(local)+Tiny)
			for k := range normal {
				normal[k] = local.dot(triple{l.Right[k], l.Down[k], l.Forward[k]}) * scale
			}
		}
		depth, ray := 1/w, triple{x / l.Focal, y / l.Focal, 1}
		for k, n := range normal {
			along := float32(ray[0]*l.Right[k]) + float32(ray[1]*l.Down[k]) + l.Forward[k]
			s.Position[k][i], s.Normal[k][i], s.Lamps[k][i], s.Toward[k][i] = (along+float32(n*l.Lift))*depth, n, 0, 0
		}
		s.Depth[i], s.Through[i], s.Sky[i], s.Sun[i] = depth, l.Through[s.Finish[i]%Lanes], 1, 1
	}
}
