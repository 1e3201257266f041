package props

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// showFireball draws a blast of an age in seconds: a flash, billows that cool from white through red to smoke, and sparks.
func showFireball(scene *render.Scene, e ecs.Explosion, age float64) {
	const (
		billows, sparks = 30, 28
		flashSeconds    = 0.12
		drag, rise      = 9.0, 0.14 // a rate, and radii a second
		// Its light starts at glowStrength, glowHeight metres above it, and reaches glowReach radii.
		glowSeconds, glowStrength, glowHeight, glowReach = 0.6, 4, 0.5, 3
	)
	chance := dice(uint64(e.Tick), math.Float64bits(e.Point.X+e.Point.Y))
	swell := 1 - math.Exp(-drag*age)
	for range billows {
		way, life, size := inBall(chance), smokeSeconds*geom.Lerp(0.4, 1, chance.Float64()), geom.Lerp(0.09, 0.17, chance.Float64())
		way.Z = math.Abs(way.Z)
		if spent := age / life; spent < 1 {
			scene.Sprites = append(scene.Sprites, render.Sprite{
				Position: e.Point.AddScaled(way, 0.33*e.Radius*swell).Add(geom.Vec3{Z: rise * e.Radius * age * (0.5 + way.Z)}),
				Radius:   size * e.Radius * (0.4 + 0.6*swell + spent), Colour: flameColour(spent),
			})
		}
	}
	for range sparks {
		velocity, life := inBall(chance).Add(geom.Vec3{Z: loft}).Scale(2*e.Radius), geom.Lerp(0.4, 1.2, chance.Float64())
		if age < life {
			scene.Sprites = append(scene.Sprites, render.Sprite{
				Position: e.Point.AddScaled(velocity, age).Add(geom.Vec3{Z: -ecs.Gravity * age * age / 2}), Radius: 0.045, Colour: flameColour(0.15 * age / life),
			})
		}
	}
	if left := 1 - age/glowSeconds; left > 0 {
		scene.Lights = append(scene.Lights, render.Light{
			Position: e.Point.Add(geom.Vec3{Z: glowHeight}), Colour: color.NRGBA{R: 255, G: 170, B: 90, A: 255},
			Strength: glowStrength * left * left, Range: glowReach * e.Radius,
		})
	}
	if age < flashSeconds {
		scene.Sprites = append(scene.Sprites, render.Sprite{
			Position: e.Point, Radius: e.Radius / 2, Colour: color.NRGBA{R: 255, G: 240, B: 200, A: uint8(255 * (1 - age/flashSeconds))},
		})
	}
}

// flameColours are those of a billow, at shares of its life.
var flameColours = []struct {
	spent  float64
	colour color.NRGBA
}{
	{0, color.NRGBA{255, 250, 215, 255}}, {0.04, color.NRGBA{255, 205, 70, 245}}, {0.11, color.NRGBA{240, 105, 20, 230}},
	{0.21, color.NRGBA{52, 42, 38, 205}}, {0.55, color.NRGBA{72, 70, 68, 110}}, {1, color.NRGBA{110, 110, 110, 0}},
}

func flameColour(spent float64) color.NRGBA {
	i := 1
	for i < len(flameColours)-1 && flameColours[i].spent < spent {
		i++
	}
	from, to := flameColours[i-1], flameColours[i]
	mix := func(a, b uint8) uint8 {
		return uint8(geom.Lerp(float64(a), float64(b), geom.Clamp((spent-from.spent)/(to.spent-from.spent), 0, 1)))
	}
	a, b := from.colour, to.colour
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
