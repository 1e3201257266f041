package asset

import "github.com/cycad-engine/cycad/ecs/geom"

var (
	_ = NewAction("attach", "Fixes a thing, a creature or the player to another thing or to one of its joints, to be carried or to ride. The two do not collide. A creature or the player stays upright.", Attach{}).
		WithExample(`target = "crate", to = "raptor", joint = "snout"`)
	_ = NewAction("detach", "Lets go of an attached thing, which keeps its speed.", Detach{}).
		WithExample(`target = "crate"`)
)

// Attach is the action "attach".
type Attach struct {
	Thing   string     `key:"target,required" names:"thing" help:"What is carried."`
	To      string     `key:"to,required" names:"thing" help:"What carries it."`
	Joint   string     `key:"joint" help:"A role, such as snout or pelvis, or a joint's name. The thing's origin goes there. With neither this nor offset, it keeps its place."`
	Offset  *geom.Vec3 `key:"offset" unit:"metres" range:"-1000,1000" help:"To the right, forward and up from there. It grows with the carrier's scale."`
	Heading float64    `key:"heading" unit:"degrees" help:"How far it is turned from the carrier, if it has a joint or an offset."`
}

// Detach is the action "detach".
type Detach struct {
	Thing string `key:"target,required" names:"thing" help:"What is carried."`
}
