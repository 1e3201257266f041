package ecs

import (
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Layers is a set of the kinds of thing that a physical query can find.
type Layers uint8

// The kinds of thing that collide.
const (
	TerrainLayer Layers = 1 << iota
	FixedLayer          // scenery, scattered or placed
	LooseLayer          // things with a [Body], whether or not they are frozen
	WalkerLayer         // the segments of walkers, each as a box
)

// Filter narrows a physical query. Its zero value finds everything.
type Filter struct {
	Skip Layers
	// Ignore lists entities to pass through. [None] in it has no effect.
	Ignore [3]ID
	// Through makes a ray or a sweep go through the materials that let any of these pass.
	Through asset.Passage
}

// Ignoring returns a filter that passes through as many as three entities.
func Ignoring(ids ...ID) Filter {
	var f Filter
	copy(f.Ignore[:], ids)
	return f
}

// Hit is where a ray, sweep or probe met a surface.
type Hit struct {
	ID ID `cbor:"ID"`
	// Part indexes the thing's boxes or the walker's segments.
	Part   int       `cbor:"Part"`
	Layer  Layers    `cbor:"Layer"`
	Point  geom.Vec3 `cbor:"Point"`
	Normal geom.Vec3 `cbor:"Normal"`
	// Distance is how far the ray or shape had gone, in metres.
	Distance float64 `cbor:"Distance"`
	Material string  `cbor:"Material"`
}

// Solid is one piece of a collider, in the world. For a piece that is no box, such as a hull or one triangle of a mesh, Box holds it.
type Solid struct {
	ID       ID
	Part     int
	Layer    Layers
	Box      geom.Box
	Material string
	// Awake is set for a walker and for a loose thing that is being simulated.
	Awake bool
}

// Passes returns what goes through a material. A name that is no mod's, such as one of Trespasser's,
// says only how a thing sounds, and lets nothing through.
func (w *World) Passes(material string) asset.Passage {
	if library, ok := w.Catalogue.(asset.SoundLibrary); ok && strings.Contains(material, ":") {
		if found, err := library.Material(material); err == nil {
			return found.Passes
		}
	}
	return 0
}
