package plants

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// shadeCells is the number of cells along each side of the box round a crown.
	shadeCells = 10
	// leafOpacity is the share of the light that a card stops, allowing for its holes and its slant.
	leafOpacity = 0.3
	// deepestShade is the brightness of a leaf that sees no sky.
	deepestShade = 0.5
)

// shade is the density of a crown's leaves, from which it works out how much sky each point sees.
type shade struct {
	bounds  geom.Bounds
	cell    geom.Vec3
	density [shadeCells][shadeCells][shadeCells]float64 // square metres of leaf in a cubic metre
}

// skyward are the directions in which the sky is looked for.
var skyward = func() (directions [8]geom.Vec3) {
	for i := range directions {
		up := (float64(i) + 0.7) / float64(len(directions))
		directions[i] = geom.Facing(float64(i) * goldenAngle).Scale(math.Sqrt(1 - up*up)).At(up)
	}
	return directions
}()

func newShade(sprays []spray) *shade {
	samples := []float64{0.2, 0.4, 0.6, 0.8}
	s := &shade{bounds: geom.NoBounds()}
	for _, leaf := range sprays {
		tip, _ := leaf.at(1)
		middle, _ := leaf.at(0.5)
		s.bounds = s.bounds.Include(leaf.base).Include(middle).Include(tip)
	}
	s.bounds = s.bounds.Grow(0.05*s.bounds.Size().Len() + 0.01)
	s.cell = s.bounds.Size().Scale(1.0 / shadeCells)
	for _, leaf := range sprays {
		for _, along := range samples {
			at, _ := leaf.at(along)
			if cell := s.cellAt(at); cell != nil {
				*cell += leaf.length * leaf.width / float64(len(samples)) / (s.cell.X * s.cell.Y * s.cell.Z)
			}
		}
	}
	return s
}

// cellAt returns nil outside the crown.
func (s *shade) cellAt(p geom.Vec3) *float64 {
	p = p.Sub(s.bounds.Min)
	x, y, z := p.X/s.cell.X, p.Y/s.cell.Y, p.Z/s.cell.Z
	if x < 0 || y < 0 || z < 0 || x >= shadeCells || y >= shadeCells || z >= shadeCells {
		return nil
	}
	return &s.density[int(x)][int(y)][int(z)]
}

// at returns the brightness at a point, from deepestShade to 1.
func (s *shade) at(p geom.Vec3) float64 {
	const steps = 8
	step, sky := s.bounds.Size().X/steps, 0.0
	for _, direction := range skyward {
		crossed := 0.0
		for i := range steps {
			if cell := s.cellAt(p.AddScaled(direction, step*(float64(i)+0.7))); cell != nil {
				crossed += *cell * step
			}
		}
		sky += math.Exp(-leafOpacity*crossed) / float64(len(skyward))
	}
	return geom.Lerp(deepestShade, 1, sky*sky)
}
