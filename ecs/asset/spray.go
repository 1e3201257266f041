package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// Spray is a kind of particle thrown out by a hit.
type Spray struct {
	// Materials are those that give it, in any case. "default" stands for all others.
	Materials []string
	Colour    color.NRGBA
	Count     int
	Speed     float64 // metres a second, at most
	Spread    float64 // radians from the surface's normal
	Seconds   float64
	Radius    float64 // metres
	// Dust swells, slows and hangs in the air; anything else falls.
	Dust bool
}

// SprayForm is a [Spray] as it is typed.
type SprayForm struct {
	Materials []string    `key:"materials" help:"Those that give it. default stands for all others."`
	Colour    color.NRGBA `key:"colour,required" help:"The colour of the particles."`
	Opacity   float64     `key:"opacity" default:"1" range:"0,1" help:"How much they hide what is behind."`
	Count     int         `key:"count" default:"8" range:"1,100" help:"How many a hit throws."`
	Speed     float64     `key:"speed" unit:"metres a second" default:"3" range:"0,100" help:"That of the fastest."`
	Spread    float64     `key:"spread" unit:"degrees" default:"45" range:"0,180" help:"How far they stray from the surface's normal."`
	Seconds   float64     `key:"seconds" unit:"seconds" default:"0.6" range:"0.01,10" help:"How long they last."`
	Radius    float64     `key:"radius" unit:"metres" default:"0.02" range:"0.001,1" help:"Their size."`
	Dust      bool        `key:"dust" help:"They swell, slow and hang in the air, in place of falling."`
}

// Form implements [schema.Form].
func (s Spray) Form() SprayForm {
	return SprayForm{s.Materials, s.Colour, float64(s.Colour.A) / 255, s.Count, s.Speed, s.Spread, s.Seconds, s.Radius, s.Dust}
}

// SetForm implements [schema.Form].
func (s *Spray) SetForm(f SprayForm) {
	f.Colour.A = uint8(255*f.Opacity + 0.5)
	*s = Spray{f.Materials, f.Colour, f.Count, f.Speed, f.Spread, f.Seconds, f.Radius, f.Dust}
}

// Complete demands a colour, which the opacity alone would seem to give.
func (f *SprayForm) Complete(given schema.Keys) {
	if !given.Has("colour") {
		given.Errorf("colour", "must be set")
	}
}
