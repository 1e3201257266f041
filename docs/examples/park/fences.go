package main

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Fences stand on a grid that is counted in half bays. A post is at two even numbers, the middle of a bay
// at one odd number, and the middle of a square of ground at two.
const (
	halfBay    = 2.5 // metres
	gridRadius = 32  // half bays from the middle of the park to its edge
	parkRadius = gridRadius * halfBay
)

// fenceQuery finds what was bought and is no animal.
var fenceQuery = ecs.NewQuery(exhibits).Without(ecs.Builds)

func placeOf(p image.Point) geom.Vec2 { return geom.V2(float64(p.X), float64(p.Y)).Scale(halfBay) }

// snap returns the nearest point of the grid whose numbers are multiples of a step.
func snap(at geom.Vec2, step int) image.Point {
	round := func(metres float64) int { return step * int(math.Round(metres/halfBay/float64(step))) }
	return image.Pt(round(at.X), round(at.Y))
}

func nearestPost(at geom.Vec2) image.Point { return snap(at, 2) }

func squareAt(at geom.Vec2) image.Point {
	return nearestPost(at.Sub(geom.V2(halfBay, halfBay))).Add(image.Pt(1, 1))
}

// fences returns the fence in each bay that has one.
func (p park) fences() map[image.Point]ecs.ID {
	bays := map[image.Point]ecs.ID{}
	for id := range fenceQuery.All(p.world) {
		bays[snap(ecs.Transforms.Get(p.world, id).Position.XY(), 1)] = id
	}
	return bays
}

// emptyBays returns those without a fence round the rectangle between two posts.
func (p park) emptyBays(from, to image.Point) (bays []image.Point) {
	r, taken := image.Rectangle{Min: from, Max: to}.Canon(), p.fences()
	for y := r.Min.Y; y <= r.Max.Y; y++ {
		for x := r.Min.X; x <= r.Max.X; x++ {
			bay := image.Pt(x, y)
			onEdge := x == r.Min.X || x == r.Max.X || y == r.Min.Y || y == r.Max.Y
			if onEdge && (x+y)%2 != 0 && taken[bay] == ecs.None {
				bays = append(bays, bay)
			}
		}
	}
	return bays
}

func (p park) fenceTransform(bay image.Point) geom.Transform {
	at := geom.At(p.onGround(placeOf(bay)))
	if bay.X%2 == 0 {
		at.Rotation = geom.Yaw(math.Pi / 2)
	}
	return at
}

// penned returns a test of whether a place is fenced in. It floods the grid from outside the park.
func (p park) penned() func(geom.Vec2) bool {
	fences := p.fences()
	grid := image.Rect(-gridRadius-1, -gridRadius-1, gridRadius+2, gridRadius+2)
	outside := map[image.Point]bool{grid.Min: true}
	for queue := []image.Point{grid.Min}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			bay, next := queue[0].Add(step), queue[0].Add(step.Mul(2))
			if next.In(grid) && !outside[next] && fences[bay] == ecs.None {
				outside[next] = true
				queue = append(queue, next)
			}
		}
	}
	return func(at geom.Vec2) bool { return squareAt(at).In(grid) && !outside[squareAt(at)] }
}
