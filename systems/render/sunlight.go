package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// knownSunlightBits is the logarithm of the number of places whose sunlight a worker remembers.
const knownSunlightBits = 9

// sunQuery is all on which a thing's share of the sun depends.
type sunQuery struct {
	centre  geom.Vec3
	size    float64
	version uint32
}

// knownSunlight spares the rays to the sun of things that lie still.
type knownSunlight [1 << knownSunlightBits]struct {
	query sunQuery
	share float32
}

// sunVersion changes whenever any thing's share of the sun may. It is never zero.
func (r *Renderer) sunVersion() uint32 {
	if r.ground == nil {
		return 1
	}
	return r.ground.Version<<1 | r.sunSites.inUse
}

// sunlight returns how much of the sun reaches a model.
func (r *Renderer) sunlight(w *worker, d *draw) float32 {
	if d.instance != nil || r.ground == nil {
		return r.instanceSunlight(w, d.instance)
	}
	const mixer = 0x9E3779B97F4A7C15
	query := sunQuery{d.transform.Apply(d.model.Bounds.Centre()), d.model.Size * d.transform.Scale, r.sunVersion()}
	known := &w.sunlight[(math.Float64bits(query.centre.X)*mixer+math.Float64bits(query.centre.Y+query.centre.Z))*mixer>>(64-knownSunlightBits)]
	if known.query != query {
		known.query, known.share = query, r.ground.Sunlight(w.index, query.centre, query.size)
	}
	return known.share
}

func (r *Renderer) instanceSunlight(w *worker, s *instance) float32 {
	if r.ground == nil {
		return 1
	}
	known, version := s.sunlight.Load(), uint64(r.sunVersion())
	if known>>32 != version {
		share := r.ground.Sunlight(w.index, s.transform.Apply(s.model.Bounds.Centre()), r.shadedSize(s))
		known = version<<32 | uint64(math.Float32bits(share))
		s.sunlight.Store(known)
	}
	return math.Float32frombits(uint32(known))
}
