package human

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// tattooFrames is the number of pictures from unhurt to dead.
const tattooFrames = 11

var (
	inkColour   = geom.V3(34, 42, 62)
	bloodColour = geom.V3(196, 20, 32)
	deadColour  = geom.V3(96, 10, 22)
	leafColour  = geom.V3(58, 110, 78)
)

// Tattoo returns copies of a picture of skin with a heart on them, which is empty in the first and
// fills with red in those that follow. The function place takes a texel to the heart's own space,
// in which it is upright and reaches about 1 from the origin.
func Tattoo(skin *asset.Texture, place func(x, y int) geom.Vec2) []*asset.Texture {
	const line, blur, bottom, top = 0.055, 0.025, -0.72, 0.7
	frames := make([]*asset.Texture, tattooFrames)
	for i := range frames {
		frames[i] = &asset.Texture{
			Name: fmt.Sprint(skin.Name, "-", i), Width: skin.Width, Height: skin.Height, Pix: slices.Clone(skin.Pix),
		}
	}
	within := func(distance float64) float64 { return geom.Smoothstep(blur, -blur, distance) }
	for y := range skin.Height {
		for x := range skin.Width {
			p := place(x, y)
			heart, leaf := heartDistance(p), leafDistance(p)
			if min(heart, leaf) > line+blur {
				continue
			}
			outside := 1 - within(heart)
			for i, frame := range frames {
				level, red := geom.Lerp(bottom, top, float64(i)/(tattooFrames-1)), bloodColour
				if i == tattooFrames-1 {
					red = deadColour
				}
				if i > 0 {
					stain(frame, x, y, red, 0.92*within(heart)*within(p.Y-level-0.02*math.Sin(7*p.X)))
				}
				stain(frame, x, y, leafColour, 0.75*outside*within(leaf))
				stain(frame, x, y, inkColour, 0.88*max(within(math.Abs(heart)-line), outside*within(math.Abs(leaf)-line/4)))
			}
		}
	}
	return frames
}

// heartDistance is negative inside a heart made of two discs and the square between them.
func heartDistance(p geom.Vec2) float64 {
	const side, tip = 1.03, -0.86
	// Turned so that the square's lower right edge lies along X.
	q := geom.V2(math.Abs(p.X), p.Y-tip).Rotate(-math.Pi / 4)
	if q.X > side {
		return q.Dist(geom.V2(side, side/2)) - side/2
	}
	return max(-q.Y, -q.Dist(geom.V2(side, side)))
}

// leafDistance is negative inside the leaflets of the two fronds that cup the heart.
func leafDistance(p geom.Vec2) float64 {
	const leaflets, length, halfWidth = 4, 0.21, 0.06
	p.X = math.Abs(p.X)
	nearest := math.Inf(1)
	for i := range leaflets {
		t := float64(i) / (leaflets - 1)
		q := p.Sub(geom.V2(geom.Lerp(0.36, 1.08, t), geom.Lerp(-0.8, -0.04, t))).Rotate(geom.Lerp(0.35, -0.35, t))
		nearest = min(nearest, math.Abs(q.Y)-halfWidth*(1-q.X*q.X/(length*length)))
	}
	return nearest
}
