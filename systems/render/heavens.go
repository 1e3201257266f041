package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// sunDistance, in metres, puts the sun and the moon behind everything.
	sunDistance = 1e6
	// starCount is the number all round, and galaxyShare the share of them that crowd into a band.
	starCount, galaxyShare = 7000, 0.35
	// Stars are as bright as this in a picture whose focal length is starFocal pixels. In a smaller one they are fainter.
	starFocal = 620
)

// glow is one soft disc of the sun or the moon.
type glow struct {
	radius float64 // radians
	// white is how far its colour is turned to white, and alpha how much it hides, out of 255.
	white, alpha float64
}

var (
	afterglow = []glow{{42 * degree, 0.1, 120}}
	sunGlows  = []glow{{14 * degree, 0.35, 130}, {5 * degree, 0.6, 210}, {2.4 * degree, 1, 255}}
	// The moon's face is several discs, which together have a sharp edge.
	moonGlows  = []glow{{13 * degree, 0, 46}, {3.6 * degree, 0.3, 70}, {1.5 * degree, 0.9, 255}, {1.5 * degree, 0.9, 255}, {1.5 * degree, 0.9, 255}, {1.5 * degree, 0.9, 255}}
	moonColour = geom.V3(0.55, 0.68, 1)
)

// addHeavens adds the sun and the moon. A plain sky has them only if it keeps time.
func (o *overlay) addHeavens(look *weather.Look, v *view) {
	if look.Sky.Clouds == nil && !look.Clock.Set {
		return
	}
	o.addGlows(afterglow, look.ToSun, look.SunColour, look.Afterglow, v)
	o.addGlows(sunGlows, look.ToSun, look.SunColour, look.SunDisc, v)
	o.addGlows(moonGlows, look.ToMoon, moonColour, look.MoonDisc, v)
}

func (o *overlay) addGlows(glows []glow, towards, colour geom.Vec3, shown float64, v *view) {
	brightest := max(colour.X, colour.Y, colour.Z)
	if !(brightest > 0 && shown > 0) {
		return
	}
	// A wide disc would swell without end as it neared the side of the eye.
	const aside, ahead = 0.3, 0.6
	for _, g := range glows {
		channel := func(light float64) uint8 {
			return uint8(math.MaxUint8 * geom.Lerp(max(light, 0)/brightest, 1, g.white))
		}
		alpha := g.alpha * shown
		if g.radius > sunGlows[0].radius {
			alpha *= geom.Smoothstep(aside, ahead, towards.Dot(v.forward))
		}
		o.addSprite(Sprite{
			Position: v.eye.AddScaled(towards, sunDistance), Radius: sunDistance * g.radius,
			Colour: color.NRGBA{R: channel(colour.X), G: channel(colour.Y), B: channel(colour.Z), A: uint8(alpha)},
		}, v)
	}
}

// star is a point of light. Its place is a direction at noon or, once it is projected, a pixel.
type star struct {
	place      geom.Vec3
	brightness float64 // 1 fills one pixel
	colour     uint32
}

var allStars = sync.OnceValue(func() []star {
	random, stars := rand.New(rand.NewPCG(1, 1)), make([]star, starCount)
	galaxy := geom.Orient(0.6, 1, 0)
	for i := range stars {
		place, size := geom.V3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()), random.Float64()
		if random.Float64() < galaxyShare {
			place.Z, size = place.Z/9, size*0.7
		}
		warmth := uint8(random.IntN(60))
		stars[i] = star{galaxy.Rotate(place.Normalize()), 0.22 + 0.5*size*size + 2.6*math.Pow(size, 24), atlas.Pack(color.NRGBA{R: 195 + warmth, G: 225, B: 255 - warmth})}
	}
	return stars
})

// projectStars finds the stars in view.
func (r *Renderer) projectStars() {
	v := &r.view
	r.stars.reset(&v.screen)
	if r.look.Stars <= 0 || r.effects.NoStars {
		return
	}
	back := r.look.Heavens.Inverse()
	axes, up := geom.Mat3{X: back.Rotate(v.right), Y: back.Rotate(v.down), Z: back.Rotate(v.forward)}, back.Rotate(geom.Vec3{Z: 1})
	shown := r.look.Stars * min(math.Sqrt(v.focal/starFocal), 1.5)
	for _, s := range allStars() {
		if s.place.Dot(axes.Z)*v.longestRay < 1 || s.place.Dot(up) < 0 {
			continue
		}
		at := v.pixel(axes.Unapply(s.place)).Sub(geom.V2(0.5, 0.5))
		r.stars.add(star{at.At(0), s.brightness * shown, s.colour}, v.pixels(at, at.Add(geom.V2(1, 1))))
	}
}

// drawStars shares each star among four pixels, as far as they show clear sky.
func (r *Renderer) drawStars(t *kernel.Tile, index int, area image.Rectangle) {
	for s := range r.stars.in(index) {
		left, top := math.Floor(s.place.X), math.Floor(s.place.Y)
		for corner := range 4 {
			x, y := left+float64(corner%2), top+float64(corner/2)
			pixel := image.Pt(int(x), int(y))
			if i := kernel.PixelIndex(pixel.X-area.Min.X, pixel.Y-area.Min.Y); pixel.In(area) && t.Depth[i] == 0 {
				share := min(s.brightness*(1-math.Abs(x-s.place.X))*(1-math.Abs(y-s.place.Y)), 1)
				t.Colours[i] = kernel.Mix(t.Colours[i], s.colour, uint32(share*float64(t.Colours[i]>>24)))
			}
		}
	}
}
