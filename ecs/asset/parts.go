package asset

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// BodyActions names what a creature can do with its whole body, in the order in which saves number that.
var BodyActions = [...]string{"none", "bite", "tail_swipe", "roar", "eat", "drink", "lie_down", "leap", "rear", "threaten", "lift"}

var (
	_ = NewAction("pose", "Opens or shuts a part of a model, such as a frill.", PosePart{}).
		WithExample(`target = "raptor", part = "jaw", open = { pitch = -30 }`)
	_ = NewAction("stagger", "Makes an animal reel as if from a blow, and breaks off what it is doing.", Stagger{}).
		WithExample(`target = "raptor", force = 1`)
)

// MovingParts lists the parts of a model that open and shut.
type MovingParts struct {
	Parts []MovingPart `cbor:"Parts" key:"moving_part" help:"A part that opens and shuts. Several may share a name, and then move together."`
}

// MovingPart is some joints that are posed by one number, from 0 when shut to 1 when open.
type MovingPart struct {
	Name    string   `cbor:"Name" key:"name,required" help:"What the pose action calls it."`
	Joints  []string `cbor:"Joints" key:"joints" help:"The joints that turn. Left out, they are all whose names begin with its own."`
	Shut    Bend     `cbor:"Shut" key:"shut" help:"How each is held when it is shut. Left out, that is as modelled."`
	Open    Bend     `cbor:"Open" key:"open" help:"How each is held when it is open."`
	Seconds float64  `cbor:"Seconds" key:"seconds" unit:"seconds" default:"0.3" range:"0,3600" help:"How long it takes to open or shut."`
	During  []string `cbor:"During" key:"during" help:"What the animal opens it for unasked, such as threaten and roar."`
}

// Complete checks the names of the actions.
func (p *MovingPart) Complete(given schema.Keys) {
	for _, name := range p.During {
		if !slices.Contains(BodyActions[1:], name) {
			given.Errorf("during", "must hold some of %s, not %.40q", strings.Join(BodyActions[1:], ", "), name)
		}
	}
}

// Bend turns a joint about the model's axes, and resizes it. It is given for the right side, and mirrored for a joint on the left.
type Bend struct {
	Heading float64 `cbor:"Heading" key:"heading" unit:"degrees" range:"-180,180" help:"Turns it to the left, seen from above."`
	Pitch   float64 `cbor:"Pitch" key:"pitch" unit:"degrees" range:"-180,180" help:"Lifts its front."`
	Roll    float64 `cbor:"Roll" key:"roll" unit:"degrees" range:"-180,180" help:"Lowers its right side."`
	Scale   float64 `cbor:"Scale" key:"scale" range:"0,100" help:"Multiplies its size. Left out, it is 1."`
}

// PosePart is the action "pose".
type PosePart struct {
	Thing   string   `key:"target,required" names:"thing" help:"The thing whose part moves."`
	Part    string   `key:"part,required" help:"One of its parts or, with open, any joint."`
	Amount  float64  `key:"amount" default:"1" range:"0,1" help:"From 0, which shuts it, to 1."`
	Seconds *float64 `key:"seconds" unit:"seconds" range:"0,3600" help:"How long it takes to open or shut. Left out, the part says."`
	Open    *Bend    `key:"open" help:"How it is held when it is open, from now on."`
}

// Stagger is the action "stagger".
type Stagger struct {
	Thing     string    `key:"target,required" names:"thing" help:"The animal."`
	Direction geom.Vec3 `key:"direction" help:"The way that the blow goes. Left out, it comes from ahead."`
	Force     float64   `key:"force" default:"0.5" range:"0,1" help:"From the lightest blow that staggers to the heaviest."`
}
