package ecs

import "image/color"

// Blindnesses are on the player and creatures while something is in their eyes.
var Blindnesses = NewComponent[Blindness]("blindness", PlayOnly(), Help("Venom in the eyes, which smears the player's view and stops an animal seeing."))

// Blindness is venom in the eyes. It wears off, and water washes it out.
type Blindness struct {
	Seconds float64     `cbor:"Seconds" key:"seconds" unit:"seconds" range:"0,1000000" help:"The time until it has cleared."`
	Colour  color.NRGBA `cbor:"Colour" key:"colour" default:"#5a7a14" help:"That of the smear."`
	// Since is the tick at which it began.
	Since int64 `cbor:"Since"`
}
