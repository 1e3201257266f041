package venom

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// Show adds gobs and splats to a scene, and smears the view of a player who has been hit.
func (v *Venom) Show(scene *render.Scene) {
	for _, g := range v.state.Gobs {
		showGob(scene, g, v.age(g.Tick))
	}
	for _, g := range v.state.Splats {
		showSplat(scene, g, v.age(g.Tick))
	}
	if _, viewer := ecs.ViewOf(v.world); ecs.Alive(v.world, viewer) {
		if blindness := ecs.Blindnesses.Get(v.world, viewer); blindness != nil {
			smear(scene, blindness, v.age(blindness.Since))
		}
	}
}

func (v *Venom) age(tick int64) float64 { return float64(v.world.Tick()-tick) * ecs.TickSeconds }

// shade returns a colour at some brightness and opacity.
func shade(c color.NRGBA, light, opacity float64) color.NRGBA {
	lit := func(v uint8) uint8 { return uint8(min(255, float64(v)*light)) }
	return color.NRGBA{R: lit(c.R), G: lit(c.G), B: lit(c.B), A: uint8(255 * geom.Clamp(opacity, 0, 1))}
}

func chanceOf(tick int64, id ecs.ID) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(tick), uint64(id)))
}

// showGob draws a blob with a dark rim, so that it shows against sky and leaves alike, and a string of drops behind it.
func showGob(scene *render.Scene, g gob, age float64) {
	const drops, lag, scatter = 14, 0.007, 0.8 // seconds between drops, and the metres a second at which they stray
	chance := chanceOf(g.Tick, g.From)
	for i := range drops {
		ago := min(lag*float64(i+1), age)
		stray := geom.V3(chance.Float64()-0.5, chance.Float64()-0.5, chance.Float64()-0.8).Scale(scatter * ago)
		scene.Sprites = append(scene.Sprites, render.Sprite{
			Position: g.At.AddScaled(g.Velocity, -ago).Add(stray), Radius: radius * (0.2 + 0.6/(1+0.4*float64(i))), Colour: shade(g.Colour, 0.6+0.6*chance.Float64(), 0.9),
		})
	}
	scene.Sprites = append(scene.Sprites,
		render.Sprite{Position: g.At, Radius: 1.1 * radius, Colour: shade(g.Colour, 0.3, 1)},
		render.Sprite{Position: g.At.AddScaled(g.Velocity.Normalize(), radius/2), Radius: 0.7 * radius, Colour: shade(g.Colour, 0.85, 1)})
}

// showSplat draws the drops that a gob throws up, and the stain that it leaves.
func showSplat(scene *render.Scene, g gob, age float64) {
	const drops, blots, speed, flying = 16, 9, 2.6, 0.45 // metres a second, and seconds
	chance, frame := chanceOf(g.Tick, g.From), geom.Between(geom.Vec3{Z: 1}, g.Normal)
	for range drops {
		velocity := frame.Rotate(geom.Facing(2 * math.Pi * chance.Float64()).At(0.7)).Scale(speed * (0.3 + 0.7*chance.Float64()))
		if age < flying {
			scene.Sprites = append(scene.Sprites, render.Sprite{
				Position: g.At.AddScaled(velocity, age).Sub(geom.Vec3{Z: ecs.Gravity * age * age / 2}), Radius: radius / 4, Colour: shade(g.Colour, 1, 1-age/flying/2),
			})
		}
	}
	for i := 0; g.Stains && i < blots; i++ {
		out := chance.Float64()
		scene.Sprites = append(scene.Sprites, render.Sprite{
			Position: g.At.Add(frame.Rotate(geom.Facing(2 * math.Pi * chance.Float64()).Scale(2.2 * radius * out).At(radius / 4))),
			Radius:   radius * (1.1 - 0.7*out), Colour: shade(g.Colour, 0.6, 2*(1-age/(splatTicks*ecs.TickSeconds))),
		})
	}
}

// smear tints the view and covers it with blots, which run down it and thin as the venom clears.
func smear(scene *render.Scene, b *ecs.Blindness, age float64) {
	const (
		blots, arms, drops, trail = 13, 5, 3, 10
		opacity                   = 0.8
		distance                  = 0.3     // metres before the eye
		clearing, tint            = 3, 0.45 // seconds over which it fades, and the opacity of the tint
		running                   = 0.07    // of the distance, in a second
	)
	strength := geom.Smoothstep(0, clearing, b.Seconds)
	if veil := shade(b.Colour, 0.45, tint*strength); veil.A > scene.Flash.A {
		scene.Flash = veil
	}
	chance, eye := chanceOf(b.Since, ecs.None), geom.Pose(scene.Camera.Eye, scene.Camera.Rotation)
	for range blots {
		at := geom.V3(0.45*chance.NormFloat64(), 1+0.2*chance.Float64(), 0.1+0.28*chance.NormFloat64())
		size, light, run := 0.06+0.2*chance.Float64(), 0.25+0.45*chance.Float64(), running*age*(0.3+chance.Float64())
		blob := func(offset geom.Vec2, radius float64) {
			scene.Sprites = append(scene.Sprites, render.Sprite{
				Position: eye.Apply(at.Add(geom.V3(offset.X, 0, offset.Y)).Scale(distance)), Radius: distance * radius,
				Colour: shade(b.Colour, light, opacity*strength), FollowsView: true,
			})
		}
		// A blot is a core, strings of drops that were flung from it, and one that runs down.
		blob(geom.Vec2{}, size)
		for range arms {
			way := geom.Facing(2 * math.Pi * chance.Float64()).Scale(size * (0.35 + 0.35*chance.Float64()))
			for i := range drops {
				blob(way.Scale(math.Sqrt(float64(i+1))*1.5), size*0.5/float64(i+1))
			}
		}
		for i := range trail {
			blob(geom.Vec2{Y: -size/2 - run*float64(i+1)/trail}, size*0.3)
		}
	}
}
