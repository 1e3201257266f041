package assets

import (
	"slices"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/store"
)

// Avatars are the player's bodies, in avatars/NAME.toml.
var Avatars = &store.Kind[*asset.Avatar]{Folder: store.Folder{Noun: "avatar", Path: "avatars"}, Read: readOwnAvatar}

// AvatarForm is avatars/NAME.toml, but for its body.
type AvatarForm struct {
	Vitals asset.Vitals        `key:"vitals" help:"The player's health."`
	Lines  map[string][]string `key:"lines" names:"sound" help:"The recordings that may voice each line of speech."`
	Sprays []asset.Spray       `key:"spray" help:"What flies from a hit."`
}

// BodyForm is the keys of an avatar that has a model.
type BodyForm struct {
	Model         *asset.Model            `key:"model" names:"model" help:"The skinned body, with its origin at the pelvis."`
	Eye           geom.Vec3               `key:"eye,required" unit:"metres" help:"Where the player looks from."`
	ForearmTattoo bool                    `key:"forearm_tattoo" help:"The tattoo that shows health is on the arm."`
	Palm          PoseForm                `key:"palm,required" help:"The middle of the palm in the bind pose."`
	Hands         map[string]*asset.Model `key:"hands" names:"model" help:"The body with its hand in each named shape."`
}

// PoseForm is a position and a rotation.
type PoseForm struct {
	Position geom.Vec3 `key:"position" unit:"metres" help:"Where it is."`
	Rotation geom.Quat `key:",inline"`
}

// FormOfBody returns a body as it is typed.
func FormOfBody(b *asset.PlayerBody) BodyForm {
	form := BodyForm{b.Model, b.Eye, b.ForearmTattoo, PoseForm{b.Palm.Position, b.Palm.Rotation}, map[string]*asset.Model{}}
	for _, shape := range b.Shapes {
		form.Hands[shape.Name] = shape.Model
	}
	return form
}

// readOwnAvatar reads avatars/NAME.toml. What it leaves out is the generated player's.
func readOwnAvatar(s *store.Source) *asset.Avatar {
	avatar := human.Avatar()
	if s.Has("model") {
		avatar.Body = readPlayerBody(s)
	}
	form := AvatarForm{Vitals: avatar.Vitals}
	Decode(s, &form)
	avatar.Vitals, avatar.Sprays = form.Vitals, slices.Concat(avatar.Sprays, form.Sprays)
	if s.Has("lines") {
		avatar.Lines = form.Lines
	}
	return &avatar
}

func readPlayerBody(s *store.Source) *asset.PlayerBody {
	s.Require("palm")
	form := schema.Default[BodyForm]()
	Decode(s, &form)
	body := &asset.PlayerBody{Model: form.Model, Eye: form.Eye, Palm: geom.Pose(form.Palm.Position, form.Palm.Rotation), ForearmTattoo: form.ForearmTattoo}
	for _, name := range []string{"shoulder", "elbow", "wrist"} {
		if body.Model != nil && !slices.ContainsFunc(body.Model.Joints, func(j asset.Joint) bool { return j.Name == name }) {
			s.Errorf("model", "it has no joint named %q", name)
		}
	}
	shapes := s.Section("hands")
	for _, name := range shapes.Keys() {
		shape := asset.HandShape{Name: name, Model: form.Hands[name]}
		if shape.Model != nil && body.Model != nil && len(shape.Model.Joints) != len(body.Model.Joints) {
			shapes.Errorf(name, "it has %d joints, and the body has %d", len(shape.Model.Joints), len(body.Model.Joints))
		}
		body.Shapes = append(body.Shapes, shape)
	}
	return body
}

// ReadAvatar gives the player the avatar that is named, or else keeps the one that the start has, or else gives the generated one.
func ReadAvatar(s *store.Source, start *asset.Start) {
	if named := Avatars.At(s, "avatar"); named != nil {
		start.Avatar = *named
	} else if start.Avatar.Body == nil {
		start.Avatar = human.Avatar()
	}
	Decode(s.Section("vitals"), &start.Avatar.Vitals)
}

// CompleteAvatar lends the generated body to an imported level: as the figure that casts the player's shadow,
// and as the body that is seen if the level has none.
func CompleteAvatar(avatar *asset.Avatar) {
	generated := human.Avatar()
	avatar.Figure = generated.Figure
	if avatar.Body == nil {
		avatar.Body = generated.Body
	}
}
