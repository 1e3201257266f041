package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// coverSpacing is the cells between the places of a patch that are tried for cover.
const coverSpacing = 8

// coverIn returns the hidden place of a patch that is nearest to where the body comes into it.
func (s *searcher) coverIn(entry place, p patch) (best place, found bool) {
	if s.hidden(entry) {
		return entry, true
	}
	from, least := s.point(entry.spot()), math.Inf(1)
	columns, rows := (p.high.X-p.low.X)/coverSpacing+1, (p.high.Y-p.low.Y)/coverSpacing+1
	for i := range columns * rows {
		x, y := (2*(i%columns)+1)*(p.high.X-p.low.X+1)/(2*columns), (2*(i/columns)+1)*(p.high.Y-p.low.Y+1)/(2*rows)
		candidate := s.inPatch(entry, p.low.add(cell{x, y}))
		at := s.point(candidate.spot())
		if at.Dist(from) < least && at.XY().Dist(s.Request.From.XY()) <= s.goal.Within && avoids(s.Request.Avoid, from, at) && s.hidden(candidate) {
			best, found, least = candidate, true, at.Dist(from)
		}
	}
	return best, found
}

// hidden reports whether a body that stood at a place would be out of sight from the goal's point: its head, and each flank.
func (s *searcher) hidden(p place) bool {
	eye, feet := s.goal.At, s.point(p.spot())
	way := feet.Sub(eye).XY().Normalize()
	flank := geom.V2(way.Y, -way.X).Scale(max(s.size.Radius, s.body.Snout/2))
	for _, offset := range [...]geom.Vec3{{Z: s.size.Height}, flank.At(s.body.Hip), flank.Scale(-1).At(s.body.Hip)} {
		s.work += rayWork
		if _, blocked := s.physics.Ray(eye, feet.Add(offset), ecs.Filter{Skip: ecs.WalkerLayer, Through: asset.PassesSight}); !blocked {
			return false
		}
	}
	return true
}
