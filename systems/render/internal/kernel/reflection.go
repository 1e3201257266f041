package kernel

import "math"

// Probes are the shares of the way from a pixel of water to where its mirrored ray vanishes at which scenery is looked for.
var Probes = [...]float32{0.1, 0.3, 0.6, 1}

const (
	// ProbeSlack is the least share of a probe's W that the scenery must have where the ray should meet it.
	ProbeSlack = 0.8
	// A ripple's slope lifts a mirrored ray by MirrorTilt, and by MirrorStretch of its own rise.
	MirrorTilt, MirrorStretch = 0.035, 0.3
	// LeastAhead is the least that a mirrored ray is taken to go along the view, for each metre that its own ray does.
	LeastAhead = 0.1
	// MirrorColumns and MirrorRows are the blocks of a mirror, which has a pixel for each block of a tile.
	MirrorColumns, MirrorRows = BlockColumns / BlockWidth, BlockRows / BlockHeight
)

// Sight is what one block of the screen shows: one over its depth, and its opaque colour. It is zero for sky and water.
type Sight struct {
	W      float32
	Colour uint32
}

// Reflection finds, on the screen, the scenery that the water of one tile mirrors. Places are in blocks.
type Reflection struct {
	// Scenery is the screen's, in rows that are Stride long.
	Scenery []Sight
	Stride  int32
	// X and Y are the tile's first block. The rows above it may be read as far as column LastX, and of its own rows only its own part.
	X, Y, LastX float32
	// Fall is that of a block's ray in a metre of depth, and Nearness one over the height of the eye above the water.
	Fall     Gradient
	Nearness float32
	// As a ray is lifted, the place where it vanishes moves by Across and Up, over one plus Ahead for each unit of lift.
	Across, Up Gradient
	Ahead      float32
	// Sway is what a ripple's slope adds to Across.
	Sway float32
	// Strength, out of 256, is how much of the sky scenery hides for each block that it is below the top of the screen.
	Strength float32
}

func (r *Reflection) sight(x, y float32) Sight {
	left, right := float32(0), r.LastX
	if y = atMost(atLeast(y, 0), r.Y+(BlockRows-1)); !(y < r.Y) {
		left, right = r.X, r.X+(BlockColumns-1)
	}
	return r.Scenery[int32(y)*r.Stride+int32(atMost(atLeast(x, left), right))]
}

// mirrorScenery works by proposals. What a probe finds at some depth would be met at one place on the ray's
// line, and is taken if the screen shows something as near there. The nearest of those is mirrored.
func mirrorScenery(mirror, water *Tile, r *Reflection) {
	for block := range tileBlocks {
		column, row := block%BlockColumns, block/BlockColumns
		x, y, slope := float32(column), float32(row), float32(0)
		if water.IDs[block*Lanes] != 0 {
			slope = float32(channel(water.Colours[block*Lanes], 3)*(1.0/256)) - 0.5
		}
		fall := r.Fall.at(x, y)
		w, lift := float32(fall*r.Nearness), atLeast(fall+fall+float32(slope*(float32(fall*(2*MirrorStretch))+MirrorTilt)), 0)
		reach := lift / atLeast(float32(lift*r.Ahead)+1, LeastAhead)
		dx, dy := float32((r.Across.at(x, y)+float32(slope*r.Sway))*reach), float32(r.Up.at(x, y)*reach)
		x, y = x+r.X+0.5, y+r.Y+0.5
		along := func(share float32) Sight { return r.sight(x+float32(dx*share), y+float32(dy*share)) }

		depth, nearest := 1/w, float32(0)
		for _, share := range Probes {
			probed := along(share).W
			if met := along(1 - float32(probed*depth)).W; probed > 0 && probed < w && met < w && met > float32(probed*ProbeSlack) {
				nearest = atLeast((probed+met)*0.5, nearest)
			}
		}
		if share := 1 - float32(nearest*depth); nearest > 0 {
			seen, i := along(share).Colour, PixelIndex(column, row)
			weight := uint32(atLeast(atMost((y+float32(dy*share))*r.Strength, 256), 0))
			mirror.Colours[i] = Mix(mirror.Colours[i], seen, weight&uint32(int32(seen)>>31))
		}
	}
}

// NoteScenery writes a tile's part of what water may mirror, to rows that are stride long. Ws are its nearest surfaces, which may be water.
func NoteScenery(t *Tile, ws *Depths, out []Sight, stride int) {
	for row := range BlockRows {
		sights := (*[BlockColumns]Sight)(out[row*stride:])
		for column := range sights {
			i := (row*BlockColumns + column) * Lanes
			sights[column] = Sight{}
			if w := t.Depth[i]; w > 0 && w == ws[i] {
				sights[column] = Sight{w, t.Colours[i] | math.MaxUint8<<24}
			}
		}
	}
}
