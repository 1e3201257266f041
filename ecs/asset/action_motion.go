package asset

import "github.com/cycad-engine/cycad/ecs/geom"

var (
	_ = NewAction("cruise", "Holds a thing at a velocity, as a push in every tick would.", Cruise{}).
		WithExample(`target = "crate", velocity = [0, 2, 0], seconds = 5`)
	_ = NewAction("leap", "Throws a creature, the player or a loose thing the way that it faces.", Leap{}).
		WithExample(`target = "raptor", speed = 8`)
	_ = NewAction("shuffle", "Makes some things swap places at random.", Shuffle{}).
		WithExample(`target = ["crate", "barrel"]`)
)

// Cruise is the action "cruise".
type Cruise struct {
	Thing    string     `key:"target,required" names:"thing" help:"A loose thing, a creature or the player."`
	Velocity *geom.Vec3 `key:"velocity" unit:"metres a second" help:"Left out, it is held no longer."`
	Seconds  float64    `key:"seconds" unit:"seconds" range:"0,1000000" help:"How long it is held. At 0, until it is ended."`
	Yields   bool       `key:"replace,inverse" help:"False leaves a thing that is cruising already as it is."`
}

// Leap is the action "leap".
type Leap struct {
	Thing string  `key:"target,required" names:"thing" help:"What leaps."`
	Speed float64 `key:"speed,required" unit:"metres a second" range:"0,100" help:"How fast it sets out."`
	Pitch float64 `key:"pitch" unit:"degrees" default:"45" range:"-90,90" help:"How steeply it rises."`
}

// Shuffle is the action "shuffle".
type Shuffle struct {
	Things []string `key:"target,required" names:"thing" help:"The things to shuffle. One may keep its own place."`
	Stand  bool     `key:"stand" help:"Stands each on the ground, or on what is in the way."`
}
