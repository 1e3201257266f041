package ui

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"

	"github.com/cycad-engine/cycad/ecs/geom"
)

var bark = color.NRGBA{R: 196, G: 150, B: 96, A: 255}

// Emblem draws Cycad's mark, a crown of fronds on a scaly trunk, in a square of the given side.
func Emblem(side int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	var shapes vector.Rasterizer
	// Places are shares of the side, from the top left.
	polygon := func(corners ...geom.Vec2) {
		shapes.MoveTo(float32(corners[0].X*float64(side)), float32(corners[0].Y*float64(side)))
		for _, corner := range corners[1:] {
			shapes.LineTo(float32(corner.X*float64(side)), float32(corner.Y*float64(side)))
		}
		shapes.ClosePath()
	}
	paint := func(colour color.NRGBA, outlines func()) {
		shapes.Reset(side, side)
		outlines()
		shapes.Draw(picture, picture.Rect, image.NewUniform(colour), image.Point{})
	}
	crown := geom.V2(0.5, 0.6)
	paint(bark, func() { trunk(crown, polygon) })
	for _, lean := range []float64{-74, 74, -47, 47, -23, 23, 0} {
		paint(Leaf, func() { frond(crown, geom.Radians(lean), polygon) })
	}
	return picture
}

// trunk outlines rows of diamonds under the crown.
func trunk(crown geom.Vec2, polygon func(...geom.Vec2)) {
	const rows, pitch, half = 8, 0.066, 0.028
	for row := range rows {
		count := 2 + row%2 + 2*(row/(rows-2)) // it flares at the foot
		for i := range count {
			at := crown.Add(geom.V2(pitch*(float64(i)-float64(count-1)/2), 0.045+0.62*pitch*float64(row)))
			polygon(at.Add(geom.V2(0, -1.15*half)), at.Add(geom.V2(half, 0)), at.Add(geom.V2(0, 1.15*half)), at.Add(geom.V2(-half, 0)))
		}
	}
}

// frond outlines a rib that leans from the upright and droops further, with a pair of leaflets at each step.
func frond(at geom.Vec2, lean float64, polygon func(...geom.Vec2)) {
	const steps, stride, droop, leaflet, sweep, rib = 13, 0.042, 0.062, 0.07, 0.85, 0.005
	towards := func(angle float64) geom.Vec2 { return geom.V2(math.Sin(angle), -math.Cos(angle)) }
	pace := stride * (1 - 0.1*math.Abs(lean))
	for step := range steps {
		angle := lean * (1 + droop*float64(step))
		along, across := towards(angle), towards(angle+math.Pi/2).Scale(rib)
		next := at.Add(along.Scale(pace))
		polygon(at.Sub(across), next.Sub(across), next.Add(across), at.Add(across))
		if length := leaflet * math.Sin(math.Pi*math.Pow(float64(step)/(steps+0.5), 1.25)); step > 1 {
			base := at.Add(along.Scale(0.75 * pace))
			polygon(at, at.Add(towards(angle-sweep).Scale(length+pace/2)), base)
			polygon(at, base, at.Add(towards(angle+sweep).Scale(length+pace/2)))
		}
		at = next
	}
}
