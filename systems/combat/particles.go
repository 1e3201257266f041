package combat

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// burstTicks is the longest that a particle lives, and maxBursts how many bursts show at once.
	burstTicks, maxBursts = 2 * ecs.TickRate, 48
	// widestParticle is the radius, in radians, at which a particle has faded away. Nearer the eye, it would be a disc over the picture.
	widestParticle = 0.15
)

type burstKind uint8

const (
	hitBurst burstKind = iota
	dustBurst
	smokeBurst
)

// burst is the particles of one hit. Their paths follow from it and its age, so nothing is kept for each.
type burst struct {
	Kind     burstKind `cbor:"Kind"`
	Point    geom.Vec3 `cbor:"Point"`
	Normal   geom.Vec3 `cbor:"Normal"`
	Material string    `cbor:"Material"`
	Tick     int64     `cbor:"Tick"`
}

func dust(r, g, b uint8) asset.Spray {
	return asset.Spray{Colour: color.NRGBA{R: r, G: g, B: b, A: 120}, Count: 6, Speed: 2.2, Spread: 0.7, Seconds: 0.9, Radius: 0.07, Dust: true}
}

func chips(r, g, b uint8, speed float64) asset.Spray {
	return asset.Spray{Colour: color.NRGBA{R: r, G: g, B: b, A: 255}, Count: 12, Speed: speed, Spread: 0.9, Seconds: 0.55, Radius: 0.018}
}

var (
	gunSmoke   = asset.Spray{Colour: color.NRGBA{R: 215, G: 215, B: 215, A: 36}, Count: 3, Speed: 2.5, Spread: 0.2, Seconds: 0.5, Radius: 0.03, Dust: true}
	groundDust = asset.Spray{Colour: color.NRGBA{R: 168, G: 154, B: 128, A: 70}, Count: 6, Speed: 2.5, Spread: 1.5, Seconds: 1.1, Radius: 0.14, Dust: true}
	earth      = [2]asset.Spray{dust(160, 142, 112), chips(84, 66, 46, 4)}

	// defaultSprays are chosen by the first word that a material's name holds.
	defaultSprays = []struct {
		words  []string
		sprays [2]asset.Spray
	}{
		{[]string{flesh, "blood"}, [2]asset.Spray{dust(130, 14, 14), chips(140, 10, 12, 3)}},
		{[]string{water}, [2]asset.Spray{dust(225, 236, 240), chips(225, 238, 245, 4.5)}},
		{[]string{"metal", "steel", "iron", "alum"}, [2]asset.Spray{dust(150, 150, 150), chips(255, 222, 130, 7)}},
		{[]string{"wood", "crate", "tree"}, [2]asset.Spray{dust(190, 165, 120), chips(214, 178, 120, 4)}},
		{[]string{"stone", "rock", "concrete", "cement", "glass"}, [2]asset.Spray{dust(196, 194, 186), chips(130, 128, 122, 5)}},
	}
)

func (c *Combat) spray(point, normal geom.Vec3, material string) {
	c.addBurst(burst{Point: point, Normal: normal, Material: strings.ToLower(material)})
}

func (c *Combat) raiseDust(point, normal geom.Vec3) {
	c.addBurst(burst{Kind: dustBurst, Point: point, Normal: normal})
}

func (c *Combat) addBurst(b burst) {
	b.Tick = c.world.Tick()
	c.state.Bursts = append(c.state.Bursts, b)
	c.state.Bursts = slices.Delete(c.state.Bursts, 0, max(0, len(c.state.Bursts)-maxBursts))
}

func (c *Combat) ageBursts() {
	c.state.Bursts = slices.DeleteFunc(c.state.Bursts, func(b burst) bool { return c.world.Tick()-b.Tick > burstTicks })
}

// sprays returns what a burst throws out: the level's own spray for the material if it has one.
func (c *Combat) sprays(b burst) [2]asset.Spray {
	switch b.Kind {
	case smokeBurst:
		return [2]asset.Spray{gunSmoke}
	case dustBurst:
		return [2]asset.Spray{groundDust}
	case hitBurst:
	}
	defaults := earth
	for _, entry := range slices.Backward(defaultSprays) {
		if slices.ContainsFunc(entry.words, func(word string) bool { return strings.Contains(b.Material, word) }) {
			defaults = entry.sprays
		}
	}
	names := []string{b.Material, "default"}
	if b.Material == flesh || b.Material == water {
		names = names[:1]
	}
	for _, name := range names {
		for _, own := range c.world.Level.Start.Avatar.Sprays {
			if !slices.ContainsFunc(own.Materials, func(m string) bool { return strings.EqualFold(m, name) }) {
				continue
			}
			if own.Dust {
				return [2]asset.Spray{own, defaults[1]}
			}
			return [2]asset.Spray{defaults[0], own}
		}
	}
	return defaults
}

func (c *Combat) showBursts(scene *render.Scene) {
	for _, b := range c.state.Bursts {
		c.rng.Seed(uint64(b.Tick), math.Float64bits(b.Point.X+b.Point.Z))
		chance := rand.New(&c.rng)
		for _, spray := range c.sprays(b) {
			showSpray(scene, c.recoloured(spray, b.Material), b, float64(c.world.Tick()-b.Tick+1)*ecs.TickSeconds, chance)
		}
	}
}

func showSpray(scene *render.Scene, spray asset.Spray, b burst, age float64, chance *rand.Rand) {
	const drag, swell, rise = 5.0, 3.0, 0.15 // of dust: a rate, a multiple of its radius, and metres a second
	frame := geom.Between(geom.V3(0, 1, 0), b.Normal)
	for range spray.Count {
		off, round := spray.Spread*math.Sqrt(chance.Float64()), geom.Facing(2*math.Pi*chance.Float64())
		velocity := frame.Rotate(geom.V3(round.X*math.Sin(off), math.Cos(off), round.Y*math.Sin(off))).Scale(spray.Speed * (0.3 + 0.7*chance.Float64()))
		size := spray.Radius * (0.6 + 0.8*chance.Float64())
		spent := age / (min(spray.Seconds, burstTicks*ecs.TickSeconds) * (0.5 + 0.5*chance.Float64()))
		if spent >= 1 {
			continue
		}
		sprite := render.Sprite{Radius: size, Colour: spray.Colour}
		if spray.Dust {
			sprite.Position = b.Point.AddScaled(velocity, (1-math.Exp(-drag*age))/drag).Add(geom.V3(0, 0, rise*age))
			sprite.Radius *= 1 + swell*math.Sqrt(spent)
			sprite.Colour.A = uint8(float64(sprite.Colour.A) * (1 - spent))
		} else {
			sprite.Position = b.Point.AddScaled(velocity, age).Add(geom.V3(0, 0, -ecs.Gravity*age*age/2))
			sprite.Colour.A = uint8(float64(sprite.Colour.A) * (1 - spent*spent*spent))
		}
		near := geom.Smoothstep(widestParticle, widestParticle/3, sprite.Radius/sprite.Position.Dist(scene.Camera.Eye))
		sprite.Colour.A = uint8(float64(sprite.Colour.A) * near)
		if sprite.Colour.A > 0 {
			scene.Sprites = append(scene.Sprites, sprite)
		}
	}
}
