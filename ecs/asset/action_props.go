package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The actions that destroy and deface.
var (
	_ = NewAction("break", "Makes solid things fall into pieces, whether or not they are breakable.", Break{}).
		WithExample(`target = "crate"`)
	_ = NewAction("explode", "Sets off a blast at a place, or blows things up.", Explode{}).
		WithExample(`position = [20, 10], radius = 4`)
	_ = NewAction("mark", "Leaves a lasting mark on the first surface along a line.", Mark{}).
		WithExample(`kind = "blood", position = [3, 4, 1]`)
)

// Break is the action "break".
type Break struct {
	Things []string `key:"target,required" names:"thing" help:"The things to break."`
}

// Blast is the strength of an explosion. Its harm and push fall evenly to nothing at its radius.
type Blast struct {
	Radius float64 `cbor:"Radius" key:"radius" unit:"metres" default:"6" range:"0.1,200" help:"How far the blast reaches."`
	Damage float64 `cbor:"Damage" key:"damage" unit:"points" default:"150" range:"0,1000000000" help:"The harm at its middle."`
	Push   float64 `cbor:"Push" key:"push" unit:"newton seconds" default:"500" range:"0,1000000" help:"The impulse, at its middle, on each square metre that faces it."`
}

// Explode is the action "explode".
type Explode struct {
	Things   []string    `key:"target" names:"thing" help:"What blows up, and is destroyed. An explosive thing has its own blast."`
	Position *geom.Place `key:"position" unit:"metres" help:"Where the blast is, in place of a target."`
	Blast    Blast       `key:",inline"`
}

// Complete implements [schema.Completer].
func (*Explode) Complete(given schema.Keys) {
	if given.Has("target") == given.Has("position") {
		given.Errorf("position", "give either a target or a position")
	}
}

// MarkKind is the look of a mark. Saves store the values, so new ones go at the end.
type MarkKind uint8

// The kinds of mark.
const (
	BulletMark MarkKind = iota
	BloodMark
	ScorchMark
)

// Mark is the action "mark".
type Mark struct {
	Kind      MarkKind   `key:"kind" choices:"bullet,blood,scorch" help:"What it looks like."`
	Position  geom.Place `key:"position,required" unit:"metres" help:"Where the line starts."`
	Direction geom.Vec3  `key:"direction" help:"The way that the line goes, for 10 metres. Left out, down."`
	Radius    float64    `key:"radius" unit:"metres" range:"0,10" help:"Its size. Left out, the usual size for its kind."`
}
