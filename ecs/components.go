package ecs

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Identities are on every entity.
	Identities = NewComponent[Identity]("identity")
	// Transforms are on every entity. For the player and creatures they place the pelvis.
	Transforms = NewComponent[geom.Transform]("transform", PlayOnly(),
		Help("Where a thing is. For the player and creatures, that is the pelvis."),
		placed(func(object *asset.Object, _ *geom.Transform) *geom.Transform { return &object.Transform }))
	// Drawings are on entities that have a model.
	Drawings = NewComponent[asset.Drawing]("drawing", Flat(), Help("A thing's model, and when and how it is drawn."))
	// Appearances are on entities that are hidden or animated.
	Appearances = NewComponent[Appearance]("appearance", PlayOnly(), Help("Changes to how a thing is drawn."),
		placed(func(object *asset.Object, given *Appearance) *Appearance {
			if object.Hidden {
				return &Appearance{Hidden: true}
			}
			return given
		}))
	// Poses are on entities whose skeleton is not in its bind pose.
	Poses = NewComponent[Pose]("pose")
	// Views are on the player.
	Views = NewComponent[View]("view")
)

// Identity says what an entity is.
type Identity struct {
	Name string `cbor:"Name"`
	// Prefab is the mod:name of an entity spawned in play. The level's own objects leave it empty.
	Prefab string `cbor:"Prefab"`
}

// Appearance changes how an entity is drawn.
type Appearance struct {
	Hidden bool `cbor:"Hidden" key:"hidden" help:"Stops it being drawn. It still collides."`
	Frame  int  `cbor:"Frame" key:"frame" range:"0,1000000" help:"Chooses among the frames of surfaces that do not play by themselves."`
	// FollowsView marks a held thing, which must turn with the view between ticks.
	FollowsView bool `cbor:"FollowsView"`
}

// Pose holds a transform for each joint of the entity's model, in the model's space.
type Pose struct {
	Joints []geom.Transform `cbor:"Joints"`
}

// View is where the player's eye is and where it looks.
type View struct {
	Eye     geom.Vec3 `cbor:"Eye"`
	Heading float64   `cbor:"Heading"`
	Pitch   float64   `cbor:"Pitch"` // positive looks up
	// Flash is laid over the whole picture, by its alpha.
	Flash color.NRGBA `cbor:"Flash"`
	// Jolt is how far a blow has knocked the picture, in radians of heading, pitch and roll. It leaves the aim alone.
	Jolt geom.Vec3 `cbor:"Jolt"`
}

// Shown returns the rotation from which the picture is drawn, with its jolt.
func (v View) Shown() geom.Quat { return geom.Orient(v.Heading+v.Jolt.X, v.Pitch+v.Jolt.Y, v.Jolt.Z) }

// Rotation returns the turn that points +Y along the view.
func (v View) Rotation() geom.Quat { return geom.Orient(v.Heading, v.Pitch, 0) }
