package asset

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Gun makes a thing shoot, along its own +Y. Its points are in the model's space.
type Gun struct {
	Muzzle    geom.Vec3 `cbor:"Muzzle" key:"muzzle" unit:"metres" help:"Where bullets leave it."`
	Rounds    int       `cbor:"Rounds" key:"rounds" default:"6" range:"0,100000" help:"What it starts with."`
	Capacity  int       `cbor:"Capacity" key:"capacity" range:"0,100000" help:"What it holds when full. Left out, it is the rounds."`
	Rate      float64   `cbor:"Rate" key:"rate" unit:"shots a second" default:"2" range:"0.01,60" help:"How fast it fires while the trigger is held."`
	Automatic bool      `cbor:"Automatic" key:"automatic" help:"Makes it sound as one burst, and not as separate shots."`
	Pellets   int       `cbor:"Pellets" key:"pellets" default:"1" range:"1,100" help:"The rays in a shot. They share its damage and push."`
	Spread    float64   `cbor:"Spread" key:"spread" unit:"degrees" range:"0,45" help:"How far they stray."`
	Damage    float64   `cbor:"Damage" key:"damage" unit:"points" default:"25" range:"0,1000000" help:"The harm of a shot."`
	Sedation  float64   `cbor:"Sedation" key:"sedation" unit:"points" range:"0,1000000" help:"The tranquilliser in a shot."`
	Range     float64   `cbor:"Range" key:"range" unit:"metres" default:"200" range:"0,100000" help:"How far it shoots."`
	Push      float64   `cbor:"Push" key:"push" unit:"newton seconds" default:"10" range:"0,10000" help:"The mean impulse on what is hit."`
	Recoil    float64   `cbor:"Recoil" key:"recoil" unit:"newton seconds" default:"3" range:"0,10000" help:"The impulse on the gun."`
	Loudness  float64   `cbor:"Loudness" key:"loudness" unit:"metres" default:"120" range:"0,100000" help:"How far animals hear a shot."`
	Estimated bool      `cbor:"Estimated" key:"estimated" help:"Makes the player guess at its rounds, and not count them."`

	FlashLength   float64    `cbor:"FlashLength" key:"flash" unit:"metres" default:"0.25" range:"0,100" help:"The length of its muzzle flash. Zero gives none."`
	Flashes       []Flash    `cbor:"-" key:"flashes,fixed" help:"Models to show in turn, in place of that flash."`
	FlashPosition *geom.Vec3 `cbor:"FlashPosition" key:"flash_position" unit:"metres" help:"Where the flash is, if not at the muzzle."`
	FlashScale    float64    `cbor:"FlashScale" key:"flash_scale" default:"1" range:"0.0001,10000" help:"Enlarges the flash."`
	FlashSeconds  float64    `cbor:"FlashSeconds" key:"flash_seconds" unit:"seconds" range:"0,1" help:"How long the flash shows, if longer than a tick."`

	Sample      string `cbor:"Sample" key:"sound" names:"sound" help:"The recording of a shot. Without one, shots are synthesised."`
	EndSample   string `cbor:"EndSample" key:"end_sound" names:"sound" help:"That of the end of a burst."`
	EmptySample string `cbor:"EmptySample" key:"empty_sound" names:"sound" help:"That of a dry click."`
}

// Flash is one picture of a gun's muzzle flash.
type Flash struct {
	Model *Model `key:"model,required" names:"model" help:"The flash, pointing along +Y."`
}

// Complete applies the rules that span a gun's keys.
func (g *Gun) Complete(given schema.Keys) {
	if given.Has("capacity") && g.Capacity < g.Rounds {
		given.Errorf("capacity", "must be at least the %d rounds, not %d", g.Rounds, g.Capacity)
	}
	g.Capacity = max(g.Capacity, g.Rounds)
	if given.Has("flashes") && !given.Has("flash") {
		g.FlashLength = 0
	}
}

// HasFlash reports whether a shot shows a muzzle flash.
func (g *Gun) HasFlash() bool { return len(g.Flashes) > 0 || g.FlashLength > 0 }

// FlashAt returns the place of the muzzle flash.
func (g *Gun) FlashAt() geom.Transform {
	at := geom.At(*cmp.Or(g.FlashPosition, &g.Muzzle))
	at.Scale = cmp.Or(g.FlashScale, 1)
	return at
}
