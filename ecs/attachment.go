package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// Attachments are on things that the action "attach" has fixed to others.
var Attachments = NewComponent[Attachment]("attachment")

// Attachment fixes a thing to another, or to one of its joints.
type Attachment struct {
	Parent ID `cbor:"Parent"`
	// Joint is a name that [FindSocket] knows, or empty for the parent's origin.
	Joint string `cbor:"Joint"`
	// Local is the thing's pose in the joint's axes. Its position is in metres at the parent's scale 1.
	Local geom.Transform `cbor:"Local"`
	// Velocity is how the thing moved in the last tick, which it keeps when it is let go.
	Velocity geom.Vec3 `cbor:"Velocity"`
	// Heading is the parent's in the last tick. A rider's view turns as that does.
	Heading float64 `cbor:"Heading"`
}
