package asset

import (
	"cmp"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Grip is where a thing is meant to be held, in the model's space.
type Grip struct {
	// Palm is where the middle of the palm goes. Its +Y runs to the knuckles, its +Z comes out of
	// the back of the hand, and the thumb is towards -X.
	Palm geom.Transform `cbor:"Palm"`
	// Shape names one of the avatar's [HandShape]s. Without such a shape the fingers close by themselves.
	Shape string `cbor:"Shape"`
	// Hold, if set, is a point behind the thing that is brought to the eye, +Y along the view.
	// A gun's lies on the line of its sights.
	Hold *geom.Transform `cbor:"Hold"`
}

// GripForm is a [Grip] as it is typed.
type GripForm struct {
	Position geom.Vec3  `key:"position" unit:"metres" help:"Where the middle of the palm goes."`
	Rotation geom.Quat  `key:",inline"`
	Shape    string     `key:"shape" help:"One of the avatar's hands. Without it the fingers close by themselves."`
	Eye      *geom.Vec3 `key:"eye" unit:"metres" help:"A point behind the thing that is brought to the eye. A gun's lies on the line of its sights."`
	Aim      geom.Quat  `key:"aim" help:"The way that the eye looks from there."`
}

// Form makes a grip a [schema.Form].
func (g Grip) Form() GripForm {
	f := GripForm{Position: g.Palm.Position, Rotation: g.Palm.Rotation, Shape: g.Shape, Aim: geom.IdentityQuat()}
	if g.Hold != nil {
		f.Eye, f.Aim = new(g.Hold.Position), g.Hold.Rotation
	}
	return f
}

// SetForm makes a grip a [schema.Form].
func (g *Grip) SetForm(f GripForm) {
	*g = Grip{Palm: geom.Pose(f.Position, f.Rotation), Shape: f.Shape}
	if f.Eye != nil {
		g.Hold = new(geom.Pose(*f.Eye, f.Aim))
	}
}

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

// Avatar is the player's body.
type Avatar struct {
	// Body is what she sees of herself. Without one, the arm works unseen.
	Body *PlayerBody
	// Figure is a whole human that casts her shadow. Its joints are named as a PlayerBody's are.
	Figure *Model
	// Vitals with no Points stand for [HumanVitals].
	Vitals Vitals
	// Lines lists the recordings that may voice each key of a line of speech.
	Lines map[string][]string
	// Sprays are what flies from a hit. Materials that none lists get a spray to suit their name.
	Sprays []Spray
}

// PlayerBody is a skinned model of the player, with its origin at the pelvis.
//
// Joints are found by name. It needs "shoulder", "elbow" and "wrist", and may have "forearm", which
// takes half of the wrist's twist, and "thumb", "index", "middle", "ring" and "little", each numbered
// from 1 to 3 and ending in "tip", as in "index1" and "indextip". Each of those has +Y along its bone and
// bends about X, and is bound with the arm straight ahead and the palm down. Other joints follow their parents.
// A surface with Frames is the tattoo: they run from unhurt to dead.
type PlayerBody struct {
	Model *Model
	// Palm is the middle of the palm in the bind pose, with the axes of [Grip].Palm.
	Palm geom.Transform
	// Eye is where she looks from, standing with her head level.
	Eye    geom.Vec3
	Shapes []HandShape
	// ForearmTattoo says that she must lift her arm to see the tattoo.
	ForearmTattoo bool
}

// HandShape is a body with its hand modelled in another pose, on the same skeleton.
type HandShape struct {
	Name  string
	Model *Model
}

// The hand shapes that the arm asks for by itself.
const (
	ShapeRelaxed  = "relaxed"
	ShapeGrasping = "grasping"
	ShapePointing = "pointing"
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

// Form makes a spray a [schema.Form].
func (s Spray) Form() SprayForm {
	return SprayForm{s.Materials, s.Colour, float64(s.Colour.A) / 255, s.Count, s.Speed, s.Spread, s.Seconds, s.Radius, s.Dust}
}

// SetForm makes a spray a [schema.Form].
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
