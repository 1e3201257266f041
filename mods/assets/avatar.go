package assets

import (
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

var Avatars = &store.Kind[*asset.Avatar]{Folder: store.Folder{Noun: "avatar", Path: "avatars"}, Read: readOwnAvatar}

// readOwnAvatar reads avatars/NAME.toml. What it leaves out is the generated player's.
func readOwnAvatar(s *store.Source) *asset.Avatar {
	avatar := human.Avatar()
	if s.Has("model") {
		avatar.Body = readPlayerBody(s)
	}
	Decode(s.Section("vitals"), &avatar.Vitals)
	if lines := s.Section("lines"); s.Has("lines") {
		avatar.Lines = map[string][]string{}
		for _, key := range lines.Keys() {
			avatar.Lines[key] = soundNames(lines, key)
		}
	}
	for _, section := range s.Sections("spray") {
		avatar.Sprays = append(avatar.Sprays, readSpray(section))
	}
	return &avatar
}

func readPlayerBody(s *store.Source) *asset.PlayerBody {
	s.Require("eye", "palm")
	body := &asset.PlayerBody{
		Model: ReadModel(s, "model"), Eye: s.Vec3("eye", geom.Vec3{}), Palm: readOffset(s.Section("palm")),
		ForearmTattoo: s.Bool("forearm_tattoo", false),
	}
	for _, name := range []string{"shoulder", "elbow", "wrist"} {
		if body.Model != nil && !slices.ContainsFunc(body.Model.Joints, func(j asset.Joint) bool { return j.Name == name }) {
			s.Errorf("model", "it has no joint named %q", name)
		}
	}
	shapes := s.Section("hands")
	for _, name := range shapes.Keys() {
		shape := asset.HandShape{Name: name, Model: ReadModel(shapes, name)}
		if shape.Model != nil && body.Model != nil && len(shape.Model.Joints) != len(body.Model.Joints) {
			shapes.Errorf(name, "it has %d joints, and the body has %d", len(shape.Model.Joints), len(body.Model.Joints))
		}
		body.Shapes = append(body.Shapes, shape)
	}
	return body
}

func readSpray(s *store.Source) asset.Spray {
	s.Require("colour")
	spray := asset.Spray{
		Materials: s.Strings("materials"), Colour: s.Colour("colour", color.NRGBA{A: 255}), Dust: s.Bool("dust", false),
		Count: s.Int("count", 8, 1, 100), Speed: s.Float("speed", 3, 0, 100), Spread: geom.Radians(s.Float("spread", 45, 0, 180)),
		Seconds: s.Float("seconds", 0.6, 0.01, 10), Radius: s.Float("radius", 0.02, 0.001, 1),
	}
	spray.Colour.A = uint8(255*s.Float("opacity", 1, 0, 1) + 0.5)
	return spray
}

// AnyMaterial returns the material that a table gives by its name or, under "material_like", by any
// words: those stay as typed, and sound like the material whose patterns they match.
func AnyMaterial(s *store.Source) string {
	name, like := materialName(s), s.String("material_like", "")
	if name == "" {
		return like
	}
	return name
}

// ReadAvatar gives the player the avatar that is named, or else the generated one.
func ReadAvatar(s *store.Source, start *asset.Start) {
	if named := Avatars.At(s, "avatar"); named != nil {
		start.Avatar = *named
	} else {
		start.Avatar = human.Avatar()
	}
	Decode(s.Section("vitals"), &start.Avatar.Vitals)
}

// CompleteAvatar lends the generated body to an imported level: whole for her shadow, and to be seen if the level has none.
func CompleteAvatar(avatar *asset.Avatar) {
	generated := human.Avatar()
	avatar.Figure = generated.Figure
	if avatar.Body == nil {
		avatar.Body = generated.Body
	}
}
