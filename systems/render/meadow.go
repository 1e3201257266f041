package render

import (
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
	// plotsKept is how many a meadow holds along each side. One more than are looked at lets the eye cross a line and come back.
	plotsKept = 2*plotsRound + 2
	// traySize is the number of plants in a tray, and minTrays the fewest that are made at once.
	traySize, minTrays = 16, 1024
)

// meadow is scatter that is sown in square plots as the eye comes near them. A plot takes the
// place of the one that is plotsKept away, which the eye has left behind.
type meadow struct {
	*asset.Scatter
	model   *mesh.Model
	nursery *nursery
	plots   [plotsKept][plotsKept]plot
}

type plotIndex struct{ x, y int32 }

type plot struct {
	at     plotIndex
	sown   bool
	plants int
	trays  *tray
	bounds geom.Bounds
}

// tray is some of a plot's plants.
type tray struct {
	stills [traySize]still
	places [traySize]geom.Transform
	count  int
	next   *tray
}

// nursery holds the memory that all meadows share, so that walking through them allocates nothing.
type nursery struct {
	places []geom.Transform
	free   *tray
	trays  int
}

func (n *nursery) take() *tray {
	if n.free == nil {
		made := make([]tray, max(minTrays, n.trays))
		for i := range made {
			n.giveBack(&made[i])
		}
		n.trays += len(made)
	}
	t := n.free
	n.free, t.next = t.next, nil
	return t
}

// giveBack takes a tray, which may be nil, and all that follow it.
func (n *nursery) giveBack(t *tray) {
	for t != nil {
		next := t.next
		n.free, t.next = t, n.free
		t = next
	}
}

func newMeadows(level *asset.Level, models *mesh.Library) (meadows []meadow) {
	shared := &nursery{}
	for i := range level.Scatter {
		s := &level.Scatter[i]
		if s.Sower == nil || s.Prefab.Model == nil || !(s.Prefab.Range > 0) {
			continue
		}
		if model := models.Model(s.Prefab.Model); len(model.Details) > 0 {
			meadows = append(meadows, meadow{Scatter: s, model: model, nursery: shared})
		}
	}
	return meadows
}

func (m *meadow) plotSide() float64 { return m.Prefab.Range / plotsPerRange }

// corner returns the south-west corner of a plot.
func (m *meadow) corner(x, y int32) geom.Vec2 {
	return geom.V2(float64(x), float64(y)).Scale(m.plotSide())
}

func (m *meadow) plot(at plotIndex) *plot {
	wrap := func(i int32) int32 { return (i%plotsKept + plotsKept) % plotsKept }
	p := &m.plots[wrap(at.y)][wrap(at.x)]
	if !p.sown || p.at != at {
		m.sow(p, at)
	}
	return p
}

func (m *meadow) sow(p *plot, at plotIndex) {
	n := m.nursery
	n.giveBack(p.trays)
	n.places = m.Sower.Sow(n.places[:0], m.corner(at.x, at.y), m.corner(at.x+1, at.y+1))
	*p = plot{at: at, sown: true, plants: len(n.places), bounds: geom.NoBounds()}
	last := &p.trays
	for rest := n.places; len(rest) > 0; {
		t := n.take()
		t.count = copy(t.places[:], rest)
		for i := range t.count {
			t.stills[i] = newStill(m.model, m.Prefab, &t.places[i], true)
			p.bounds = p.bounds.Union(t.stills[i].bounds)
		}
		*last, last, rest = t, &t.next, rest[t.count:]
	}
}

func (r *culler) cullMeadow(m *meadow) {
	side, eye := m.plotSide(), r.view.eye.XY()
	index := func(metres float64) int32 {
		return int32(geom.Clamp(math.Floor(metres/side), math.MinInt32/2, math.MaxInt32/2))
	}
	own := plotIndex{index(eye.X), index(eye.Y)}
	for y := own.y - plotsRound; y <= own.y+plotsRound; y++ {
		for x := own.x - plotsRound; x <= own.x+plotsRound; x++ {
			// Within a circle, plots come into reach one by one and not a row in one frame.
			low := m.corner(x, y)
			nearest := geom.V2(geom.Clamp(eye.X, low.X, low.X+side), geom.Clamp(eye.Y, low.Y, low.Y+side))
			if nearest.Dist(eye) <= plotsRound*side {
				r.cullPlot(m.plot(plotIndex{x, y}), m.Prefab.Range)
			}
		}
	}
}

func (r *culler) cullPlot(p *plot, reach float64) {
	if p.plants == 0 || r.view.distanceTo(&p.bounds) > reach {
		r.stats.Culled += p.plants
		return
	}
	seen := r.view.sees(&p.bounds)
	if seen == unseen {
		r.stats.Culled += p.plants
		return
	}
	for t := p.trays; t != nil; t = t.next {
		for i := range t.count {
			r.cullStill(&t.stills[i], seen)
		}
	}
}
