package kernel

// Probes are the shares of the way from a pixel of water to where its mirrored ray vanishes at which scenery is looked for.
var Probes = [...]float32{0.1, 0.3, 0.6, 1}

const (
	// ProbeSlack is the least share of a probe's W that the scenery must have where the ray should meet it.
	ProbeSlack = 0.8
	// MirrorTilt is how far a ripple's slope lifts a mirrored ray.
	MirrorTilt = 0.035
	// MirrorStretch is the share of the ray's own rise by which it lifts it further.
	MirrorStretch = 0.3
	// CalmWater is a colour whose alpha is the slope of level water.
	CalmWater = 128 << 24
	// GrazingFall is the fall of a ray from which scenery gives way to sky.
	GrazingFall = 0.1
	// SteepFall is where it is gone. From higher up, the screen shows the tops of things and not the sides that water mirrors.
	SteepFall = 0.3
	// LeastAhead is the least that a mirrored ray is taken to go along the view, for each metre that its own ray does.
	LeastAhead = 0.1
	// MirrorColumns is the blocks across a mirror, which has a pixel for each block of a tile.
	MirrorColumns = BlockColumns / BlockWidth
	// MirrorRows is the blocks down it.
	MirrorRows = BlockRows / BlockHeight
)

// Sight is what one block of the screen shows: one over its depth, and its colour. W is zero for sky and water.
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
	// Strength, out of 256, is how much of the sky scenery hides for each block that it is below the row Top.
	// That may be above the screen, whose first row then stands in for the rest.
	Strength, Top float32
}

func (r *Reflection) sight(x, y float32) Sight {
	left, right := float32(0), r.LastX
	if y = atMost(atLeast(y, 0), r.Y+(BlockRows-1)); !(y < r.Y) {
		left, right = r.X, r.X+(BlockColumns-1)
	}
	return r.Scenery[int32(y)*r.Stride+int32(atMost(atLeast(x, left), right))]
}

// mirrored is the line on the screen of a block's mirrored ray: its start, and the way to where it vanishes.
// It starts in the block above, so that water at a far shore does not find itself. W is the water's, and most the greatest weight of scenery.
type mirrored struct{ x, y, dx, dy, w, most float32 }

func (r *Reflection) ray(column, row, slope float32) mirrored {
	fall := r.Fall.at(column, row)
	lift := atLeast(fall+fall+float32(slope*(float32(fall*(2*MirrorStretch))+MirrorTilt)), 0)
	reach := lift / atLeast(float32(lift*r.Ahead)+1, LeastAhead)
	return mirrored{
		x: column + r.X + 0.5, y: row + r.Y - 0.25, w: float32(fall * r.Nearness),
		most: atMost((SteepFall-fall)*(256/(SteepFall-GrazingFall)), 256),
		dx:   float32((r.Across.at(column, row) + float32(slope*r.Sway)) * reach), dy: float32(r.Up.at(column, row) * reach),
	}
}

func (r *Reflection) along(m *mirrored, share float32) Sight {
	return r.sight(m.x+float32(m.dx*share), m.y+float32(m.dy*share))
}

// nearest returns the W of the scenery that a ray meets, or zero. What a probe finds at some depth would be met
// at one place on the ray's line, and is taken if the screen shows something as near there.
func (r *Reflection) nearest(m *mirrored) (w float32) {
	for _, share := range Probes {
		probed := r.along(m, share).W
		if met := r.along(m, 1-probed/m.w).W; probed > 0 && probed < m.w && met < m.w && met > float32(probed*ProbeSlack) {
			w = atLeast((probed+met)*0.5, w)
		}
	}
	return w
}

// mirrorScenery finds a depth for each square of 2x2 blocks, as if the water were calm. Each block then looks
// at that depth along its own rippled ray.
func mirrorScenery(mirror, water *Tile, r *Reflection) {
	var depths [BlockRows / 2][BlockColumns / 2]float32
	for row := range depths {
		for column := range depths[row] {
			calm := r.ray(float32(2*column)+0.5, float32(2*row)+0.5, 0)
			depths[row][column] = r.nearest(&calm)
		}
	}
	for block := range tileBlocks {
		column, row, own := block%BlockColumns, block/BlockColumns, uint32(CalmWater)
		wet := water.IDs[block*Lanes] != 0
		if wet {
			own = water.Colours[block*Lanes]
		}
		m := r.ray(float32(column), float32(row), float32(channel(own, 3)*(1.0/256))-0.5)
		share := 1 - depths[row/2][column/2]/m.w
		seen, i := r.along(&m, share), PixelIndex(column, row)
		if !(seen.W < m.w) { // what is mirrored there is hidden, so it shows neither that nor the sky
			seen.Colour = own
		}
		if seen.W > 0 && m.w > 0 && (wet || seen.W < m.w) {
			mirror.Colours[i] = Mix(mirror.Colours[i], seen.Colour, uint32(atLeast(atMost((m.y+float32(m.dy*share)-r.Top)*r.Strength, m.most), 0)))
		}
	}
}

func noteScenery(t *Tile, ws *Depths, out []Sight, stride int) {
	for block := range tileBlocks {
		seen := Sight{Colour: t.Colours[block*Lanes]}
		if w := t.Depth[block*Lanes]; !(ws[block*Lanes] > w) {
			seen.W = w
		}
		out[block/BlockColumns*stride+block%BlockColumns] = seen
	}
}
