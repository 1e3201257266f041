package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// One step of preparing for a sun takes this many casters, or rows of the hills' shadows, or one impostor.
	castersPerStep, rowsPerStep = 1024, 4
	// A frame takes one step, and one more for each stepLag radians that the shadows are behind, up to maxSteps.
	stepLag, maxSteps = 0.02, 12
	// leap is a move of the sun, in radians, after which shadows that are on their way are not worth finishing.
	leap = 0.35
)

// survey prepares, a step at a time, all that depends on where the sun is.
type survey struct {
	casters
	underWay bool
	// These count what is done.
	placed, rows, outlined int
	shadowMap              shadow.Map
	mask                   shadow.Mask
}

// followSun starts on the shadows of a new sun, and takes them up once they are ready.
func (g *Ground) followSun(direction geom.Vec3) {
	if !direction.Finite() {
		direction = geom.V3(0, 0, -1)
	}
	s := &g.coming
	g.sunDirection, g.steps = direction, 0
	if direction == g.casters.direction && g.Version > 0 {
		s.underWay = false
		return
	}
	if !s.underWay || s.direction != direction && (!g.hurry || s.direction.Dist(direction) > leap) {
		s.start(g, direction)
	}
	lag := direction.Dist(g.casters.direction)
	switch {
	case !g.hurry:
		s.advance(g, math.MaxInt)
	case !s.done():
		g.steps = min(1+int(lag/stepLag), maxSteps)
		return
	case g.behind && lag < leap: // let the last sun's shadows be finished first
		return
	}
	g.casters, s.casters, s.underWay = s.casters, g.casters, false
	g.Version++
}

func (s *survey) start(g *Ground, direction geom.Vec3) {
	s.underWay, s.placed, s.rows, s.outlined = true, 0, 0, 0
	s.direction, s.sun = direction, shadow.NewSun(direction)
	if s.lookup == nil {
		s.areas, s.impostors, s.hills = make([]area, len(s.all)), newImpostors(s.leafy), newHills(g.terrain.Bounds)
		s.lookup = &index{areas: s.areas, whole: g.terrain.Bounds}
	}
	s.lookup.clear()
}

func (s *survey) done() bool {
	return s.placed == len(s.all) && s.rows*s.hills.Columns == len(s.hills.Values) && s.outlined == len(s.leafy)
}

func (s *survey) advance(g *Ground, steps int) {
	for ; steps > 0 && !s.done(); steps-- {
		switch {
		case s.placed < len(s.all):
			for end := min(s.placed+castersPerStep, len(s.all)); s.placed < end; s.placed++ {
				s.place(g, s.placed)
			}
		case s.outlined < len(s.leafy):
			model := s.leafy[s.outlined]
			s.impostors[model].draw(&s.shadowMap, &s.mask, g.pictures, s.sun, model)
			s.outlined++
		default:
			for end := min(s.rows+rowsPerStep, len(s.hills.Values)/s.hills.Columns); s.rows < end; s.rows++ {
				g.mapHills(&s.casters, s.rows)
			}
		}
	}
}
