package ecs

// Breaths is on the player.
var Breaths = NewComponent[Breath]("breath", PlayOnly(), Help("The player's breath, which limits sprinting and diving."))

// Breath is the one reserve that sprinting and diving spend.
type Breath struct {
	Left          float64 `cbor:"Left" key:"left" default:"1" range:"0,1" help:"What there is of it. With none, the player cannot sprint, and drowns under water."`
	CanSprint     bool    `cbor:"CanSprint" key:"can_sprint" default:"true" help:"Whether the player may sprint."`
	CanSwim       bool    `cbor:"CanSwim" key:"can_swim" default:"true" help:"Whether the player swims. One who does not walks on the bottom, and needs no air."`
	SprintSeconds float64 `cbor:"SprintSeconds" key:"sprint_seconds" unit:"seconds" default:"9" range:"0.1,1000000" help:"How long all of it lasts in a sprint."`
	DiveSeconds   float64 `cbor:"DiveSeconds" key:"dive_seconds" unit:"seconds" default:"25" range:"0.1,1000000" help:"How long all of it lasts under water."`
	Winded        bool    `cbor:"Winded" key:"winded,fixed" help:"Set from when it runs out until there is enough to sprint again."`
	Sprinting     bool    `cbor:"Sprinting" key:"sprinting,fixed" help:"Set during a sprint."`
	Swimming      bool    `cbor:"Swimming" key:"swimming,fixed" help:"Set while water holds the player up."`
	Submerged     bool    `cbor:"Submerged" key:"submerged,fixed" help:"Set while a player who needs air has none."`
}
