package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Breakables are on things that fall into pieces.
	Breakables = NewComponent[Breakable]("breakable", Excludes(Creatures),
		Help("Makes a solid thing fall into pieces when bullets, blows or blasts have worn it out."))
	// Explosives are on things that blow up.
	Explosives = NewComponent[Explosive]("explosive", Excludes(Creatures),
		Help("Makes a thing blow up when bullets, blows or blasts have worn it out."))
	// Marks are on things that say how bullets and blood mark them.
	Marks = NewComponent[Marking]("marks", Excludes(Creatures),
		Help("How bullets and blood mark a thing. One without it takes marks of the usual size."))

	// Breaks has a message for each thing that fell into pieces.
	Breaks = NewEvent[Break]("break")
	// Explosions has a message for each blast.
	Explosions = NewEvent[Explosion]("explosion")
)

// ByExplosion is the [Cause] of a blast's harm.
const ByExplosion Cause = "explosion"

// Breakable is how a thing breaks.
type Breakable struct {
	Points  float64 `cbor:"Points" key:"points" default:"50" range:"0.001,1000000000" help:"The harm that breaks it. A blow does a point for each 10 joules."`
	Pieces  int     `cbor:"Pieces" key:"pieces" default:"8" range:"0,64" help:"How many it falls into."`
	Hollow  bool    `cbor:"Hollow" key:"hollow" help:"Makes the pieces from its six sides, as the boards of a crate. There are then six at least."`
	Seconds float64 `cbor:"Seconds" key:"seconds" unit:"seconds" default:"60" range:"0.1,1000000" help:"How long the pieces last."`
}

// Explosive is how a thing blows up.
type Explosive struct {
	Blast  asset.Blast `cbor:"Blast" key:",inline"`
	Points float64     `cbor:"Points" key:"points" default:"20" range:"0.001,1000000000" help:"The harm that sets it off."`
	Fuse   float64     `cbor:"Fuse" key:"fuse" unit:"seconds" default:"0.15" range:"0,3600" help:"The time from then to the blast."`
}

// Marking is how a thing takes marks.
type Marking struct {
	Scale float64 `cbor:"Scale" key:"scale" default:"1" range:"0,100" help:"Multiplies the size of new marks. At 0 it takes none."`
}

// Break is a thing falling into pieces. The thing is gone.
type Break struct {
	ID       ID        `cbor:"ID"`
	Point    geom.Vec3 `cbor:"Point"`
	Size     geom.Vec3 `cbor:"Size"` // of a typical piece, in metres
	Material string    `cbor:"Material"`
}

// Explosion is a blast.
type Explosion struct {
	Point  geom.Vec3 `cbor:"Point"`
	Radius float64   `cbor:"Radius"`
	Tick   int64     `cbor:"Tick"`
}

// ramPoints is the harm that a creature does to a breakable thing by leaning on it, in points a second for each kilogram.
const ramPoints = 0.1

// RammingHarm returns the points a second with which a creature of some mass wears out a breakable thing that is
// in its way. It is zero if that would take over a second: the thing holds, as a wall does.
func RammingHarm(mass float64, thing *Breakable) float64 {
	if thing == nil || thing.Points > ramPoints*mass {
		return 0
	}
	return ramPoints * mass
}
