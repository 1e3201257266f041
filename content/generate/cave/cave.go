// Package cave generates tunnels, caverns and shafts. Passages are joined into a signed distance field, which is
// roughened by noise and meshed by surface nets, in tiles that can be culled one by one.
package cave

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// tileCells is the side of a tile. Smaller tiles are culled more closely, and repeat more of each other's samples.
	tileCells = 20
	// margin is how many cells beyond its edge a tile samples, so that its shading matches its neighbour's.
	margin = 4
	// maxTiles and maxWork bound a cave. Work counts samples and points, for each passage that is near a column.
	maxTiles, maxWork = 2000, 60_000_000
)

// Point is a cross-section of a passage.
type Point struct {
	Floor          geom.Vec3 // the middle of its floor
	Radius, Height float64
}

// Passage is a hollow with a level floor and a vaulted roof, along straight lines between its points.
// With one point it is a round chamber. It may pass over another, but not over itself.
type Passage struct {
	Points []Point
	Rough  float64 // from 0, as if bored, to 1
	Open   bool    // it has no roof: its walls rise to its height and end there
}

// Pillar is a column of rock that is left standing from floor to roof.
type Pillar struct {
	At     geom.Vec2
	Radius float64 // at its waist
}

// Cave is hollows in endless rock. It is seen only from within.
type Cave struct {
	Seed       paint.Noise
	Passages   []Passage
	Pillars    []Pillar
	Cell       float64 // metres between vertices
	Dripstones float64 // how thickly they hang, from 0 to 1
	Surface    *asset.Surface
	Repeat     float64 // metres covered by one repeat of the texture
}

// Piece is one tile of a cave. Its mesh is in metres from Origin.
type Piece struct {
	Origin geom.Vec3
	Mesh   *asset.Mesh
}

// Make returns the pieces of a cave, which meet without cracks. It fails if the cave is too large for its cells.
func (c *Cave) Make() ([]Piece, error) {
	tiles, err := c.tiles()
	if err != nil {
		return nil, err
	}
	var pieces []Piece
	for _, t := range tiles {
		mesh := c.mesh(c.sample(t))
		if mesh.TriangleCount() == 0 {
			continue
		}
		// Whole metres subtract exactly, so neighbours' vertices still coincide.
		centre := mesh.Bounds().Centre()
		origin := geom.V3(math.Round(centre.X), math.Round(centre.Y), math.Round(centre.Z))
		for i, p := range mesh.Positions {
			mesh.Positions[i] = p.F64().Sub(origin).F32()
		}
		pieces = append(pieces, Piece{origin, mesh})
	}
	return pieces, nil
}

// tile is a square of the plan, with the passages that come near it.
type tile struct {
	x, y      int     // in tiles
	low, high float64 // the heights between which they lie
	passages  []*Passage
}

// tiles returns those that any passage touches, from south-west to north-east.
func (c *Cave) tiles() ([]*tile, error) {
	tooLarge := fmt.Errorf("this cave is too large for cells of %g m; use larger cells, or split it", c.Cell)
	found, side := map[[2]int]*tile{}, tileCells*c.Cell
	for i := range c.Passages {
		p := &c.Passages[i]
		for k, a := range p.Points {
			b := p.Points[min(k+1, len(p.Points)-1)]
			reach := max(a.Radius, b.Radius) + skin + margin*c.Cell
			box := geom.NoBounds().Include(a.Floor).Include(b.Floor).Grow(reach)
			west, south := math.Floor(box.Min.X/side), math.Floor(box.Min.Y/side)
			columns, rows := math.Floor(box.Max.X/side)-west+1, math.Floor(box.Max.Y/side)-south+1
			if columns*rows > maxTiles || len(found) > maxTiles {
				return nil, tooLarge
			}
			for n := range int(columns * rows) {
				key := [2]int{int(west) + n%int(columns), int(south) + n/int(columns)}
				if found[key] == nil {
					found[key] = &tile{x: key[0], y: key[1], low: math.Inf(1), high: math.Inf(-1)}
				}
				found[key].include(p, a, b)
			}
		}
	}
	work := 0.0
	for _, t := range found {
		for _, p := range t.passages {
			work += gridSide * gridSide * ((t.high-t.low)/c.Cell + 2*margin + float64(len(p.Points)))
		}
	}
	if work > maxWork {
		return nil, tooLarge
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *tile) int { return cmp.Or(a.y-b.y, a.x-b.x) }), nil
}

// include adds the stretch of a passage between two of its points.
func (t *tile) include(p *Passage, a, b Point) {
	t.low = min(t.low, a.Floor.Z, b.Floor.Z)
	t.high = max(t.high, max(a.Floor.Z, b.Floor.Z)+max(a.Height, b.Height)+skin)
	if !slices.Contains(t.passages, p) {
		t.passages = append(t.passages, p)
	}
}
