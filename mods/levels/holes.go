package levels

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxHoles is the limit on a level's holes, where each stretch between two points counts as one.
	maxHoles = 1024
	// holeSides is the number of sides of a round hole.
	holeSides = 16
)

// HoleForm is a [[hole]].
type HoleForm struct {
	Name     string      `key:"name" help:"What a level that extends this one calls it."`
	Position *geom.Vec2  `key:"position" unit:"metres" help:"Where its middle is."`
	Points   []geom.Vec2 `key:"points" unit:"metres" help:"In place of a position, a line along which it runs."`
	Radius   float64     `key:"radius" unit:"metres" default:"2" range:"0.05,1000" help:"Half its width."`
	Size     *geom.Vec2  `key:"size" unit:"metres" help:"In place of a radius, the width and length of a rectangle."`
	Heading  float64     `key:"heading" unit:"degrees" help:"The way that the rectangle's length lies, anticlockwise from +Y."`
}

// Holes returns the convex outlines that the form stands for.
func (f *HoleForm) Holes() []asset.Hole {
	switch {
	case f.Position != nil && f.Size != nil:
		corner := func(x, y float64) geom.Vec2 {
			return f.Position.Add(geom.V2(x*f.Size.X/2, y*f.Size.Y/2).Rotate(f.Heading))
		}
		return []asset.Hole{{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}}
	case f.Position != nil:
		return []asset.Hole{slot(*f.Position, *f.Position, f.Radius)}
	}
	var holes []asset.Hole
	for i, to := range f.Points {
		if i > 0 || len(f.Points) == 1 {
			holes = append(holes, slot(f.Points[max(0, i-1)], to, f.Radius))
		}
	}
	return holes
}

// slot returns the outline of all that is within a radius of a line.
func slot(from, to geom.Vec2, radius float64) (outline asset.Hole) {
	along := to.Sub(from)
	right := math.Atan2(along.Y, along.X) - math.Pi/2
	for end, centre := range [2]geom.Vec2{to, from} {
		for i := range holeSides/2 + 1 {
			if i < holeSides/2 || from != to {
				outline = append(outline, centre.Add(geom.V2(radius, 0).Rotate(right+math.Pi*(float64(end)+2*float64(i)/holeSides))))
			}
		}
	}
	return outline
}

// cutHoles reads every [[hole]], and returns the terrain with them cut.
func cutHoles(s *store.Source, terrain *asset.Terrain) *asset.Terrain {
	var holes []asset.Hole
	for _, section := range s.Sections("hole") {
		switch form := decode[HoleForm](section); {
		case (form.Position == nil) == (len(form.Points) == 0):
			section.Errorf("", "needs either a position or points")
		case form.Size != nil && (form.Position == nil || section.Has("radius")):
			section.Errorf("size", "a rectangle has a position, and neither points nor a radius")
		case form.Size != nil && min(form.Size.X, form.Size.Y) <= 0:
			section.Errorf("size", "both sides must be more than 0")
		case len(holes)+max(1, len(form.Points)-1) > maxHoles:
			section.Errorf("", "a level may have at most %d holes, counting each stretch between two points", maxHoles)
			return terrain
		default:
			holes = append(holes, form.Holes()...)
		}
	}
	cut, err := terrain.Cut(holes)
	s.Check("hole", err)
	return cut
}
