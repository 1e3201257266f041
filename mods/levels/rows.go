package levels

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxInRow bounds the things of one [[row]].
const maxInRow = 20_000

// readRows reads every [[row]]: scenery set end to end along straight lines, such as a fence.
// It returns the number of things placed.
func (l *landscape) readRows(s *store.Source) (total int) {
	for _, section := range s.Sections("row") {
		section.Require("prefab", "points", "spacing")
		var things []*asset.Prefab
		for _, name := range section.Strings("prefab") {
			if p, err := assets.Prefabs.Find(s.Store, nil, section.FullName("prefab", name)); section.Check("prefab", err) {
				things = append(things, p)
			}
		}
		places := l.readRowPlaces(section)
		total += len(places)
		if total > maxScattered {
			section.Errorf("spacing", "this takes the level past its limit of %d scattered things", maxScattered)
			s.Skip()
			break
		}
		for first, p := range things[:min(len(things), len(places))] {
			row := asset.Scatter{Prefab: p}
			for i := first; i < len(places); i += len(things) {
				row.Places = append(row.Places, places[i])
			}
			l.level.Scatter = append(l.level.Scatter, row)
		}
	}
	return total
}

func (l *landscape) readRowPlaces(s *store.Source) (places []geom.Transform) {
	points, spacing := s.Points("points"), s.Float("spacing", 1, 0.05, tomlfile.Reach)
	align := s.Float("align", 1, 0, 1)
	if len(points) < 2 {
		if s.Has("points") {
			s.Errorf("points", "a row needs at least two")
		}
		return nil
	}
	for i, to := range points[1:] {
		const slack = 0.02 // of the spacing, which a leg may be too long without gaining a piece
		from := points[i]
		count := math.Ceil(from.Dist(to)/spacing - slack)
		if float64(len(places))+count > maxInRow {
			s.Errorf("spacing", "this makes a row of more than %d things", maxInRow)
			return nil
		}
		for piece := range int(count) {
			a, b := from.Lerp(to, float64(piece)/count), from.Lerp(to, float64(piece+1)/count)
			start, startsOver := l.level.Terrain.Height(a)
			end, endsOver := l.level.Terrain.Height(b)
			if !startsOver || !endsOver {
				s.Errorf("points", "there is no ground near [%.0f, %.0f]", b.X, b.Y)
				return nil
			}
			way := b.Sub(a)
			level, sloping := way.Normalize().At(0), way.At(align*(end-start)).Normalize()
			turn := geom.Between(level, sloping).Mul(geom.Yaw(math.Atan2(way.Y, way.X)))
			middle := geom.Lerp(min(start, end), (start+end)/2, align) // so that neither end is left in the air
			places = append(places, geom.Pose(a.Lerp(b, 0.5).At(middle), turn))
		}
	}
	return places
}
