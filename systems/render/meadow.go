package render

import (
	"maps"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// plotsPerRange is how many plots lie between the eye and the end of a meadow's range.
	// More spread the sowing over more frames, and take longer to look through.
	plotsPerRange = 3
	// plotsRound is how many are looked at on each side of the eye's own. One is spare, as things stray from their plots.
	plotsRound = plotsPerRange + 1
	// mostPlots is the number that a meadow holds before it forgets those that are out of range.
	mostPlots = 2 * (2*plotsRound + 1) * (2*plotsRound + 1)
)

// meadow is scatter that is sown in square plots as the eye comes near them.
type meadow struct {
	*asset.Scatter
	model *mesh.Model
	plots map[plotIndex]*plot
}

type plotIndex struct{ x, y int32 }

type plot struct {
	stills []still
	bounds geom.Bounds
}

func newMeadows(level *asset.Level, models *mesh.Library) (meadows []meadow) {
	for i := range level.Scatter {
		s := &level.Scatter[i]
		if s.Sower == nil || s.Prefab.Model == nil || !(s.Prefab.Range > 0) {
			continue
		}
		if model := models.Model(s.Prefab.Model); len(model.Details) > 0 {
			meadows = append(meadows, meadow{s, model, map[plotIndex]*plot{}})
		}
	}
	return meadows
}

func (m *meadow) plotSide() float64 { return m.Prefab.Range / plotsPerRange }

func (m *meadow) plot(at plotIndex) *plot {
	if p := m.plots[at]; p != nil {
		return p
	}
	corner := func(x, y int32) geom.Vec2 { return geom.V2(float64(x), float64(y)).Scale(m.plotSide()) }
	places := m.Sower.Sow(corner(at.x, at.y), corner(at.x+1, at.y+1))
	p := &plot{stills: make([]still, len(places)), bounds: geom.NoBounds()}
	for i := range places {
		p.stills[i] = newStill(m.model, m.Prefab, &places[i], true)
		p.bounds = p.bounds.Union(p.stills[i].bounds)
	}
	m.plots[at] = p
	return p
}

func (r *culler) cullMeadow(m *meadow) {
	index := func(metres float64) int32 {
		return int32(geom.Clamp(math.Floor(metres/m.plotSide()), math.MinInt32/2, math.MaxInt32/2))
	}
	eye := plotIndex{index(r.view.eye.X), index(r.view.eye.Y)}
	if len(m.plots) > mostPlots {
		maps.DeleteFunc(m.plots, func(at plotIndex, _ *plot) bool {
			return max(at.x-eye.x, eye.x-at.x, at.y-eye.y, eye.y-at.y) > plotsRound
		})
	}
	for y := eye.y - plotsRound; y <= eye.y+plotsRound; y++ {
		for x := eye.x - plotsRound; x <= eye.x+plotsRound; x++ {
			r.cullPlot(m.plot(plotIndex{x, y}), m.Prefab.Range)
		}
	}
}

func (r *culler) cullPlot(p *plot, reach float64) {
	if len(p.stills) == 0 || r.view.distanceTo(&p.bounds) > reach {
		r.stats.Culled += len(p.stills)
		return
	}
	seen := r.view.sees(&p.bounds)
	if seen == unseen {
		r.stats.Culled += len(p.stills)
		return
	}
	for i := range p.stills {
		r.cullStill(&p.stills[i], seen)
	}
}
