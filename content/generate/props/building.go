package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Block is one cuboid of a building.
type Block struct {
	Box     geom.Box
	Surface *asset.Surface
	Repeat  float64 // metres covered by one repeat of the texture; 0 fits it once to each face
}

// Opening is a doorway, window or breach in a wall.
type Opening struct {
	At, Width   float64 // of its middle, from the start of the wall
	Bottom, Top float64
}

// Wall stands on height 0 between two points.
type Wall struct {
	From, To          geom.Vec2
	Height, Thickness float64
	Openings          []Opening
}

// Boxes returns what is left of a wall round its openings. Of two that overlap, the first is cut whole.
func (w Wall) Boxes() (boxes []geom.Box) {
	const sliver = 0.002 // metres
	along, length := w.To.Sub(w.From).Normalize(), w.From.Dist(w.To)
	add := func(from, to, bottom, top float64) {
		if to-from > sliver && top-bottom > sliver {
			boxes = append(boxes, geom.Box{
				Centre:   w.From.Add(along.Scale((from + to) / 2)).At((bottom + top) / 2),
				Rotation: geom.Yaw(math.Atan2(along.Y, along.X)), Half: geom.V3(to-from, w.Thickness, top-bottom).Scale(0.5),
			})
		}
	}
	// Each end runs almost through the wall that it meets, which fills the corner but shares no face.
	done, end := sliver-w.Thickness/2, length+w.Thickness/2-sliver
	for _, o := range slices.SortedStableFunc(slices.Values(w.Openings), func(a, b Opening) int { return cmp.Compare(a.At, b.At) }) {
		from := geom.Clamp(o.At-o.Width/2, done, end)
		to := geom.Clamp(o.At+o.Width/2, from, end)
		add(done, from, 0, w.Height)
		add(from, to, 0, min(o.Bottom, w.Height))
		add(from, to, max(o.Top, 0), w.Height)
		done = to
	}
	add(done, end, 0, w.Height)
	return boxes
}

// Building returns a model of blocks that stand on height 0. Its corners and nooks are
// darkened, and its textures run on from one block to the next.
// Its larger walls are occluders.
func Building(name string, blocks []Block) *asset.Model {
	const panel = 1.4 // metres between shaded points
	sky := newSkylight(blocks)
	fine, coarse := &asset.Mesh{}, &asset.Mesh{}
	for _, block := range blocks {
		for _, side := range faces(block.Box.Half) {
			block.addFace(fine, side, panel, sky)
			block.addFace(coarse, side, 4*panel, sky)
		}
	}
	return &asset.Model{Name: name, Details: []asset.Detail{{Mesh: fine}, {Mesh: coarse, Below: 0.4}}, Shadow: coarse, Occluders: occluders(blocks)}
}

// occluders returns both sides of a sheet through the middle of each broad, upright, opaque block.
func occluders(blocks []Block) (sheets [][]geom.Vec3) {
	const minSide, upright = 2, 0.99 // metres; a cosine
	for _, b := range blocks {
		half, axes := b.Box.Half, b.Box.Rotation.Mat3()
		along, up := axes.X.Scale(half.X), axes.Z.Scale(half.Z)
		if half.Y > half.X {
			along = axes.Y.Scale(half.Y)
		}
		if b.Surface.Alpha != asset.Opaque || axes.Z.Z < upright || 2*min(along.Len(), half.Z) < minSide {
			continue
		}
		foot, head := b.Box.Centre.Sub(up), b.Box.Centre.Add(up)
		for _, right := range []geom.Vec3{along, along.Neg()} {
			sheets = append(sheets, []geom.Vec3{foot.Sub(right), foot.Add(right), head.Add(right), head.Sub(right)})
		}
	}
	return sheets
}

func (b Block) addFace(m *asset.Mesh, side face, panel float64, sky skylight) {
	const maxPanels, inset = 16, 0.97 // along a side; how near its edge a face is sampled
	turn := b.Box.Rotation
	centre, right, up, normal := b.Box.Centre.Add(turn.Rotate(side.centre)), turn.Rotate(side.right), turn.Rotate(side.up), turn.Rotate(side.centre.Normalize())
	if normal.Z < -0.99 && centre.Z < 0.01 {
		return // it lies on the ground
	}
	if len(m.Parts) == 0 || m.Parts[len(m.Parts)-1].Surface != b.Surface {
		m.Parts = append(m.Parts, asset.Part{Surface: b.Surface})
	}
	part := &m.Parts[len(m.Parts)-1]
	columns, rows := int(geom.Clamp(math.Round(2*right.Len()/panel), 1, maxPanels)), int(geom.Clamp(math.Round(2*up.Len()/panel), 1, maxPanels))
	for i := range (columns + 1) * (rows + 1) {
		column, row := i%(columns+1), i/(columns+1)
		x, y := 2*float64(column)/float64(columns)-1, 2*float64(row)/float64(rows)-1
		at, uv := centre.AddScaled(right, x).AddScaled(up, y), geom.V2(1+x, 1-y).Scale(0.5)
		if b.Repeat > 0 {
			uv = geom.V2(at.Dot(right.Normalize()), -at.Dot(up.Normalize())).Scale(1 / b.Repeat)
		}
		tint := sky.at(centre.AddScaled(right, inset*x).AddScaled(up, inset*y), normal)
		m.Positions, m.Normals = append(m.Positions, at.F32()), append(m.Normals, normal.F32())
		m.UVs = append(m.UVs, asset.UV{U: float32(uv.X), V: float32(uv.Y)})
		m.Colours = append(m.Colours, tint.NRGBA())
		if here := uint32(len(m.Positions) - 1); column > 0 && row > 0 {
			below := here - uint32(columns+1)
			part.Triangles = append(part.Triangles, asset.Triangle{below - 1, below, here}, asset.Triangle{below - 1, here, here - 1})
		}
	}
}

// skylight finds how much light reaches points among some boxes.
type skylight struct {
	shades []shade
	rays   []geom.Vec3
}

// shade is a box, ready for rays.
type shade struct {
	centre geom.Vec3
	axes   [3]geom.Vec3
	half   [3]float64
}

func newSkylight(blocks []Block) (sky skylight) {
	const rays, minFace = 28, 0.5 // square metres; smaller blocks shade nothing
	for _, b := range blocks {
		if h, m := b.Box.Half, b.Box.Rotation.Mat3(); b.Surface.Alpha == asset.Opaque && 4*max(h.X*h.Y, h.Y*h.Z, h.X*h.Z) > minFace {
			sky.shades = append(sky.shades, shade{b.Box.Centre, [3]geom.Vec3{m.X, m.Y, m.Z}, [3]float64{h.X, h.Y, h.Z}})
		}
	}
	for i := range rays {
		z := 1 - (2*float64(i)+1)/rays
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		sky.rays = append(sky.rays, geom.V2(cos, sin).Scale(math.Sqrt(1-z*z)).At(z))
	}
	return sky
}

// at returns the tint of a point on a face.
func (s skylight) at(point, normal geom.Vec3) paint.Colour {
	const lift, nook = 0.03, 1.6 // metres: off the face, and within which a neighbour darkens it further
	const inRoom, inCorner, fromGround = 0.74, 0.22, 0.92
	point = point.AddScaled(normal, lift)
	light, total := 0.0, 0.0
	for _, ray := range s.rays {
		weight := ray.Dot(normal)
		if weight <= 0 {
			continue
		}
		nearest, far := math.Inf(1), 1.0
		for i := range s.shades {
			if distance, hit := s.shades[i].entry(point, ray); hit && distance < nearest {
				nearest, far = distance, inRoom
			}
		}
		if ray.Z < 0 {
			nearest, far = min(nearest, max(0, point.Z)/-ray.Z), min(far, fromGround)
		}
		light, total = light+weight*geom.Lerp(inCorner, far, min(1, nearest/nook)), total+weight
	}
	gloom := paint.Colour{R: 0.13, G: 0.13, B: 0.09}
	return gloom.Mix(paint.Grey(1), light/total)
}

// entry returns how far along a ray it enters the box. One that starts inside does not hit.
func (s *shade) entry(from, along geom.Vec3) (distance float64, hit bool) {
	from = from.Sub(s.centre)
	enter, leave := math.Inf(-1), math.Inf(1)
	for i, axis := range s.axes {
		rate := along.Dot(axis)
		middle, reach := -from.Dot(axis)/rate, s.half[i]/math.Abs(rate)
		if middle-reach > enter {
			enter = middle - reach
		}
		if middle+reach < leave {
			leave = middle + reach
		}
		if leave < enter || leave < 0 {
			return 0, false
		}
	}
	return enter, enter > 0
}
