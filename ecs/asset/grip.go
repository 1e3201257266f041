package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Grip is where a thing is meant to be held, in the model's space.
type Grip struct {
	// Palm is where the middle of the palm goes. Its +Y runs to the knuckles, its +Z comes out of
	// the back of the hand, and the thumb is towards -X.
	Palm geom.Transform `cbor:"Palm"`
	// Shape names one of the avatar's [HandShape]s. Without such a shape the fingers close by themselves.
	Shape string `cbor:"Shape"`
	// Hold, if set, is a point behind the thing that is brought to the eye, +Y along the view.
	// A gun's lies on the line of its sights.
	Hold *geom.Transform `cbor:"Hold"`
}

// GripForm is a [Grip] as it is typed.
type GripForm struct {
	Position geom.Vec3  `key:"position" unit:"metres" help:"Where the middle of the palm goes."`
	Rotation geom.Quat  `key:",inline"`
	Shape    string     `key:"shape" help:"One of the avatar's hands. Without it the fingers close by themselves."`
	Eye      *geom.Vec3 `key:"eye" unit:"metres" help:"A point behind the thing that is brought to the eye. A gun's lies on the line of its sights."`
	Aim      geom.Quat  `key:"aim" help:"The way that the eye looks from there."`
}

// Form implements [schema.Form].
func (g Grip) Form() GripForm {
	f := GripForm{Position: g.Palm.Position, Rotation: g.Palm.Rotation, Shape: g.Shape, Aim: geom.IdentityQuat()}
	if g.Hold != nil {
		f.Eye, f.Aim = new(g.Hold.Position), g.Hold.Rotation
	}
	return f
}

// SetForm implements [schema.Form].
func (g *Grip) SetForm(f GripForm) {
	*g = Grip{Palm: geom.Pose(f.Position, f.Rotation), Shape: f.Shape}
	if f.Eye != nil {
		g.Hold = new(geom.Pose(*f.Eye, f.Aim))
	}
}
