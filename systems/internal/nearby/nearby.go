// Package nearby finds the walkers round a point, in an order that depends only on where they are.
package nearby

import (
	"iter"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// side is the number of cells after which the grid repeats in each direction.
const side = 32

// Walker is the player or a creature, as it stood when the grid was filled.
type Walker struct {
	*ecs.Walker
	ID       ecs.ID
	Position geom.Vec3
	next     int32 // one more than the index of the next in its cell
}

// Grid sorts walkers into square cells.
type Grid struct {
	// Cell is the width of a cell, in metres.
	Cell    float64
	walkers []Walker
	first   [side * side]int32
}

// Fill takes in every walker of a world.
func (g *Grid) Fill(w *ecs.World) {
	g.walkers = g.walkers[:0]
	clear(g.first[:])
	for id, walker := range ecs.Walkers.All(w) {
		at := ecs.Transforms.Get(w, id).Position
		first := &g.first[slot(g.line(at.X), g.line(at.Y))]
		g.walkers = append(g.walkers, Walker{walker, id, at, *first})
		*first = int32(len(g.walkers))
	}
}

func (g *Grid) line(metres float64) int { return int(math.Floor(metres / g.Cell)) }

func slot(x, y int) int { return y&(side-1)*side + x&(side-1) }

// Within yields each walker within a level distance of a point, with that distance.
func (g *Grid) Within(centre geom.Vec2, radius float64) iter.Seq2[*Walker, float64] {
	return func(yield func(*Walker, float64) bool) {
		west, south := g.line(centre.X-radius), g.line(centre.Y-radius)
		east, north := min(g.line(centre.X+radius), west+side-1), min(g.line(centre.Y+radius), south+side-1)
		for y := south; y <= north; y++ {
			for x := west; x <= east; x++ {
				for i := g.first[slot(x, y)]; i != 0; i = g.walkers[i-1].next {
					walker := &g.walkers[i-1]
					offset := walker.Position.XY().Sub(centre)
					if square := offset.Dot(offset); square <= radius*radius && !yield(walker, math.Sqrt(square)) {
						return
					}
				}
			}
		}
	}
}
