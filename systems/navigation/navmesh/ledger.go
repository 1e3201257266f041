package navmesh

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
)

const (
	// maxTiles is the most built tiles that are kept, of about 15 KB each, and keepTicks the longest that one lies unused.
	maxTiles, keepTicks = 2048, 60 * ecs.TickRate
)

// Ledger lists the tiles whose work has been paid for. It decides how soon a search ends, so it is part of a save.
type Ledger struct {
	Layers []paidLayer `cbor:"Layers"`
	Job    job         `cbor:"Job"`
}

type paidLayer struct {
	Size  Size       `cbor:"Size"`
	Tiles []paidTile `cbor:"Tiles"`
}

type paidTile struct {
	_     struct{} `cbor:",toarray"`
	X, Y  int32
	Stamp uint64
	Used  int64
}

func (s Size) compare(o Size) int {
	minds := func(s Size) float64 {
		if s.KeepsOut {
			return 1
		}
		return 0
	}
	return slices.Compare(
		[]float64{s.Radius, s.Height, s.Step, s.Wade, s.Gradient, s.Mass, minds(s)},
		[]float64{o.Radius, o.Height, o.Step, o.Wade, o.Gradient, o.Mass, minds(o)})
}

// Ledger returns what has been paid for, in a fixed order.
func (m *Mesh) Ledger() Ledger {
	var ledger Ledger
	if m.job.Bands > 0 {
		ledger.Job = m.job
	}
	for _, size := range slices.SortedFunc(maps.Keys(m.layers), Size.compare) {
		var tiles []paidTile
		for key, t := range m.layers[size].tiles {
			if t.paid {
				tiles = append(tiles, paidTile{X: key.X, Y: key.Y, Stamp: t.stamp, Used: t.used})
			}
		}
		slices.SortFunc(tiles, func(a, b paidTile) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
		if len(tiles) > 0 {
			ledger.Layers = append(ledger.Layers, paidLayer{size, tiles})
		}
	}
	return ledger
}

// Restore forgets every tile, and takes those of a ledger as paid for.
func (m *Mesh) Restore(ledger Ledger) error {
	count, valid := 0, ledger.Job.Bands <= 0 || ledger.Job.Size.valid()
	for _, paid := range ledger.Layers {
		count, valid = count+len(paid.Tiles), valid && paid.Size.valid()
	}
	if !valid || count > 2*maxTiles {
		return errors.New("the navigation mesh has too many tiles, or some for a body that is out of range")
	}
	clear(m.layers)
	m.job, m.builder.job = ledger.Job, job{}
	for _, paid := range ledger.Layers {
		l := m.layerFor(paid.Size)
		for _, t := range paid.Tiles {
			l.tiles[cell{t.X, t.Y}] = &tile{paid: true, stamp: t.Stamp, used: t.Used}
		}
	}
	return nil
}

// Warm builds the tiles of a restored ledger all at once, so that no search has to. It changes no result.
func (m *Mesh) Warm() {
	for _, l := range m.layers {
		for key, t := range l.tiles {
			if !t.paid || t.first != nil {
				continue
			}
			if survey := m.physics.Survey(l.region(key, border), l.size.Mass); survey.Stamp == t.stamp {
				l.rebuild(key, t, survey)
			}
		}
	}
}

// Trim forgets the tiles that have lain unused for longest. Call it about once a second.
func (m *Mesh) Trim() {
	var used []int64
	for _, l := range m.layers {
		for _, t := range l.tiles {
			if t.paid {
				used = append(used, t.used)
			}
		}
	}
	stale := m.world.Tick() - keepTicks
	if len(used) > maxTiles {
		slices.Sort(used)
		stale = max(stale, used[len(used)-maxTiles-1])
	}
	for size, l := range m.layers {
		maps.DeleteFunc(l.tiles, func(_ cell, t *tile) bool { return !t.paid || t.used <= stale })
		if len(l.tiles) == 0 {
			delete(m.layers, size)
		}
	}
}
