package propulsion

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// sprayTicks is the longest that spray shows, and maxSprays how many bursts of it show at once.
const sprayTicks, maxSprays = 2 * ecs.TickRate, 96

// spray is a burst of white water. The paths of its drops follow from it and its age.
type spray struct {
	At geom.Vec3 `cbor:"At"`
	// Radius is that of what made it, in metres, and Speed how fast it throws its drops, in metres a second.
	Radius float64 `cbor:"Radius"`
	Speed  float64 `cbor:"Speed"`
	Drops  uint8   `cbor:"Drops"`
	Tick   int64   `cbor:"Tick"`
}

// throwSpray throws up some drops if a part of the body is at the surface of water, and reports where that surface is.
func (c *creature) throwSpray(point geom.Vec3, speed float64, drops uint8) (geom.Vec3, bool) {
	const reach = 1.6 // girths
	level, wet := c.physics.Water(point.XY())
	if !wet || math.Abs(point.Z-level) > reach*c.girth() {
		return geom.Vec3{}, false
	}
	burst := spray{point.XY().At(level), c.body.flank * c.at.Scale, speed, drops, c.world.Tick()}
	c.sprays = append(slices.Delete(c.sprays, 0, max(0, len(c.sprays)+1-maxSprays)), burst)
	return burst.At, true
}

// splashAt makes a splash, to be seen and heard, if a part of the body is at the surface of water.
func (c *creature) splashAt(point geom.Vec3) {
	const share, drops, rebound = 0.1, 70, 0.55 // of its mass that is behind it, and the share of its speed that they get
	speed := c.walker.Velocity.Len() + 2*c.girth()/c.beat
	if at, wet := c.throwSpray(point, rebound*speed, drops); wet {
		ecs.Splashes.Send(c.world, ecs.Splash{ID: c.id, Point: at, Speed: speed, Mass: share * c.walker.Mass, Size: 2 * c.girth()})
	}
}

// wake leaves white water behind a swimmer whose shoulders and tail cut the surface.
func (c *creature) wake() {
	const ticks, drops, bow = 5, 12, 0.3 // between bursts, in each, and the share of its speed that they get
	if speed := c.activity.Speed; c.due(ticks) && speed > c.pace(c.build.WalkSpeed)/3 {
		k := &c.skeleton
		c.throwSpray(c.at.Apply(k.places[k.neck[0]]), bow*speed, drops)
		c.throwSpray(c.at.Apply(k.tailTip()), bow*speed, drops/2)
	}
}

// showSpray adds the spray to a scene.
func (p *propulsion) showSpray(scene *render.Scene) {
	const (
		foamEvery  = 3          // drops, of which one is a patch of foam
		drop, foam = 0.11, 0.22 // radii, as shares of that of the burst
		drift      = 0.9        // radii a second at which foam spreads
	)
	var source rand.PCG
	chance := rand.New(&source)
	for _, s := range p.sprays {
		source.Seed(uint64(s.Tick), math.Float64bits(s.At.X+s.At.Y))
		age := float64(p.world.Tick()-s.Tick+1) * dt
		left := max(0, 1-age/(sprayTicks*dt))
		for i := range s.Drops {
			out, size, force := geom.Facing(2*math.Pi*chance.Float64()), 0.5+chance.Float64(), 0.3+0.7*chance.Float64()
			sprite := render.Sprite{Colour: color.NRGBA{R: 236, G: 244, B: 246, A: 190}}
			if i%foamEvery == 0 {
				sprite.Position = s.At.AddScaled(out.At(0), s.Radius*(1+drift*force*age))
				sprite.Radius, sprite.Colour.A = foam*s.Radius*size*(1+age/2), uint8(130*left*left)
			} else {
				sprite.Position = s.At.AddScaled(out.At(0), s.Radius*size*0.8+0.4*s.Speed*size*age)
				sprite.Position.Z += force*s.Speed*age - ecs.Gravity*age*age/2
				sprite.Radius = drop * s.Radius * size
				if i%foamEvery == 1 {
					sprite.Radius, sprite.Colour.A = sprite.Radius*(1+s.Speed*(1+age)), uint8(110*left) // mist
				}
			}
			if sprite.Position.Z >= s.At.Z {
				scene.Sprites = append(scene.Sprites, sprite)
			}
		}
	}
}
