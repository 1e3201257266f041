package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

var _ = NewAction("spit", "Throws a gob of venom that hurts and blinds what it hits. It is aimed where its target is now, so it can be dodged.", Spit{}).
	WithExample(`from = "raptor", target = "player"`)

// Spit is the action "spit".
type Spit struct {
	From     string      `key:"from,required" names:"thing" help:"What spits: an animal from its mouth, and anything else from its middle."`
	Target   string      `key:"target" names:"thing" help:"Whose face it is aimed at. With no position either, it goes straight ahead."`
	Position *geom.Place `key:"position" unit:"metres" help:"The point that it is aimed at, in place of a target."`
	Speed    float64     `key:"speed" unit:"metres a second" default:"14" range:"1,100" help:"How fast it leaves. Its range in metres is about a tenth of the square of this."`
	Damage   float64     `key:"damage" unit:"points" default:"8" range:"0,1000000000" help:"The harm of a hit."`
	Blinds   float64     `key:"blinds" unit:"seconds" default:"6" range:"0,600" help:"How long a hit blinds for."`
	Colour   color.NRGBA `key:"colour" default:"#8cb414" help:"That of the venom."`
}

// DefaultSpit holds the defaults of its keys.
var DefaultSpit = schema.Default[Spit]()

// Complete implements [schema.Completer].
func (*Spit) Complete(given schema.Keys) {
	if given.Has("target") && given.Has("position") {
		given.Errorf("position", "give a target or a position, not both")
	}
}
