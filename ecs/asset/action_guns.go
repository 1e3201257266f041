package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	_ = NewAction("reload", "Puts rounds into guns. It passes over what is no gun.", Reload{}).
		WithExample(`held = true`)
	_ = NewAction("shoot", "Fires a gun once, wherever it is and whoever holds it.", Shoot{}).
		WithExample(`target = "revolver"`)
	_ = NewAction("spray", "Throws out the particles that fly from a hit on a material.", ThrowSpray{}).
		WithExample(`material = "metal", on = "barrel"`)
	_ = NewAction("spray_colour", "Changes the colour of the particles that fly from a material.", ColourSpray{}).
		WithExample(`material = "blood", colour = "#40a020"`)
)

// Reload is the action "reload".
type Reload struct {
	Things []string `key:"target" names:"thing" help:"Which guns."`
	Held   bool     `key:"held" help:"Adds the one in the player's hand."`
	Stowed bool     `key:"stowed" help:"Adds those that the player has stowed."`
	Rounds *int     `key:"rounds" range:"0,100000" help:"What each then has, up to its capacity. Left out, it is filled."`
}

// Shoot is the action "shoot".
type Shoot struct {
	Thing string `key:"target,required" names:"thing" help:"The gun."`
	Free  bool   `key:"spend,inverse" help:"If false, it uses no round and needs none."`
}

// ThrowSpray is the action "spray".
type ThrowSpray struct {
	Material string      `key:"material,required" help:"One that a spray of the avatar lists, or a word such as metal, wood, stone, blood or water."`
	On       string      `key:"on" names:"thing" help:"A thing from whose origin they fly, along its own +Z."`
	Position *geom.Place `key:"position" unit:"metres" help:"Where they fly up from, in place of a thing."`
}

// ColourSpray is the action "spray_colour".
type ColourSpray struct {
	Material string      `key:"material,required" help:"As for spray. All materials that share its spray in the avatar change with it."`
	Colour   color.NRGBA `key:"colour,required" help:"The new colour."`
}
