package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Lamp is the lights that a thing carries.
type Lamp struct {
	Lights []Bulb `cbor:"Lights" key:"light" help:"Its point and spot lights."`
}

// Bulb is a point light or a spot light, in its model's space.
type Bulb struct {
	Position geom.Vec3 `cbor:"Position" key:"position" unit:"metres" help:"Where it shines from."`
	Beam     Beam      `cbor:"Beam" key:",inline"`
}

// Beam is all of a [Bulb] but its place.
type Beam struct {
	Colour   color.NRGBA `cbor:"Colour" key:"colour" default:"#ffe2b8" help:"That of its light."`
	Strength float64     `cbor:"Strength" key:"strength" default:"1" range:"0,100" help:"At 1, a surface close by shows its own colour. Zero puts it out."`
	Range    float64     `cbor:"Range" key:"range" unit:"metres" default:"8" range:"0.1,200" help:"The distance at which it has faded to nothing."`
	Cone     float64     `cbor:"Cone" key:"cone" unit:"degrees" range:"0,180" help:"The whole width of a spot light's beam. Zero shines all round."`
	Heading  float64     `cbor:"Heading" key:"heading" unit:"degrees" help:"The way that a spot light points, anticlockwise from +Y."`
	Pitch    float64     `cbor:"Pitch" key:"pitch" unit:"degrees" range:"-90,90" help:"How far up it points."`
}
