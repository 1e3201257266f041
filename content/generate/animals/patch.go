package animals

import (
	"image"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// point is a place on the fine surface, with all that decides its colour.
type point struct {
	position, normal geom.Vec3
	binding          asset.Binding
	dorsal           float64 // from 1 on the back to -1 on the belly
	along            float64 // metres from the tail tip, which stripes go by
	shade            float64 // how much darker it is, from 0 to 1; below 0 is lighter
	accent           float64 // how much of the display colour it has
	line             float64 // how much of the pale line along the flank it has
	faded            float64 // how much of the pattern it lacks
	// bare is how far the scaly hide gives way to cover: horn, claw, eye or mouth.
	bare  float64
	cover paint.Colour
}

// lay paints over a point with something that has no scales.
func (p *point) lay(colour paint.Colour, amount float64) {
	if amount > 0 {
		p.bare += (1 - p.bare) * amount
		p.cover = p.cover.Mix(colour, amount/p.bare)
	}
}

// form says how a patch is closed, mirrored and simplified.
type form struct {
	half   bool // its columns run from the middle plane round to it again, and its mirror image completes it
	single bool // it has no mirror image
	bends  bool // it needs rows even where it is straight
	vital  bool // it is kept however small it is
	fine   bool // it is in the finest level however small it is
	sides  int  // the fewest strips between columns
	// weight is how much errors in its shape count. The eye goes to the head, so that has more.
	weight float64
	// prominence is how much larger it counts in deciding whether it is too small to keep.
	prominence float64
}

// patch is one part of the body as a fine grid of points.
type patch struct {
	form
	rows, columns int
	points        []point
	inverted      bool            // rows and columns run so that its triangles must be turned over
	cell          image.Rectangle // of the texture
	// rowRanks and columnRanks are the error, in metres, of leaving out each line.
	rowRanks, columnRanks []float64
	extent                float64 // in metres
	edge                  [2]int  // a row and column along a sharp edge, which every level keeps
	pinned                [2]int  // a row and column that a detail sits on, which the finest level keeps
}

func newPatch(rows, columns int, f form, place func(row, column int, p *point)) *patch {
	p := &patch{form: f, rows: rows, columns: columns, points: make([]point, rows*columns)}
	p.each(place)
	p.findNormals()
	return p
}

func (p *patch) at(row, column int) *point { return &p.points[row*p.columns+column] }

func (p *patch) each(visit func(row, column int, p *point)) {
	for row := range p.rows {
		for column := range p.columns {
			visit(row, column, p.at(row, column))
		}
	}
}

// share returns how far through a count of lines the i-th is, from 0 to 1.
func share(i, count int) float64 { return float64(i) / float64(max(count-1, 1)) }

// findNormals works out the normals from the positions, and points them away from the patch's middle.
func (p *patch) findNormals() {
	var middle geom.Vec3
	for i := range p.points {
		middle = middle.AddScaled(p.points[i].position, 1/float64(len(p.points)))
	}
	if p.half {
		middle.X = 0
	}
	outwards := 0.0
	p.each(func(row, column int, pt *point) {
		row = geom.Clamp(row, 1, p.rows-2) // the first and last may have shrunk to a point
		pt.normal = p.at(row+1, column).position.Sub(p.at(row-1, column).position).Cross(p.across(row, column))
		outwards += pt.normal.Dot(pt.position.Sub(middle))
	})
	p.inverted = outwards < 0
	for i := range p.points {
		n := &p.points[i].normal
		*n = n.Normalize()
		if p.inverted {
			*n = n.Neg()
		}
	}
}

// across returns the direction in which a row runs at a column.
func (p *patch) across(row, column int) geom.Vec3 {
	last := p.columns - 1
	if column > 0 && column < last {
		return p.at(row, column+1).position.Sub(p.at(row, column-1).position)
	}
	second, lastButOne := p.at(row, 1).position, p.at(row, last-1).position
	switch {
	case !p.half:
		return second.Sub(lastButOne)
	case column == 0:
		return second.Sub(second.MirrorX())
	default:
		return lastButOne.MirrorX().Sub(lastButOne)
	}
}

// transform takes a patch from the space that it was made in, and ties it to the skeleton.
func (p *patch) transform(t geom.Transform, binding asset.Binding) *patch {
	for i := range p.points {
		pt := &p.points[i]
		pt.position, pt.normal, pt.binding = t.Apply(pt.position), t.Rotation.Rotate(pt.normal), binding
	}
	return p
}

// faceTowards turns an open sheet so that it is seen from one side.
func (p *patch) faceTowards(way geom.Vec3) {
	sum := 0.0
	p.each(func(row, column int, pt *point) {
		row, column = geom.Clamp(row, 1, p.rows-3), geom.Clamp(column, 1, p.columns-2)
		pt.normal = p.at(row+1, column).position.Sub(p.at(row-1, column).position).Cross(p.across(row, column)).Normalize()
		sum += pt.normal.Dot(way)
	})
	p.inverted = sum < 0
	if p.inverted {
		p.each(func(_, _ int, pt *point) { pt.normal = pt.normal.Neg() })
	}
}
