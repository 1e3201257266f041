package mods

import (
	"bytes"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

var avatars = &kind[*asset.Avatar]{folder: folder{"avatar", "avatars"}, read: readOwnAvatar}

// Avatar returns a body, voice and health for the player.
func (c *Catalogue) Avatar(name string) (*asset.Avatar, error) { return avatars.find(c, nil, name) }

// readOwnAvatar reads avatars/NAME.toml. What it leaves out is the generated player's.
func readOwnAvatar(s *source) *asset.Avatar {
	avatar := human.Avatar()
	if s.Has("model") {
		avatar.Body = readPlayerBody(s)
	}
	avatar.Vitals = readVitals(s.section("vitals"), avatar.Vitals)
	if lines := s.section("lines"); s.Has("lines") {
		avatar.Lines = map[string][]string{}
		for _, key := range lines.Keys() {
			avatar.Lines[key] = lines.soundNames(key)
		}
	}
	for _, section := range s.sections("spray") {
		avatar.Sprays = append(avatar.Sprays, readSpray(section))
	}
	return &avatar
}

func readPlayerBody(s *source) *asset.PlayerBody {
	s.Require("eye", "palm")
	body := &asset.PlayerBody{
		Model: readModel(s, "model"), Eye: s.Vec3("eye", geom.Vec3{}), Palm: readOffset(s.section("palm")),
		ForearmTattoo: s.Bool("forearm_tattoo", false),
	}
	for _, name := range []string{"shoulder", "elbow", "wrist"} {
		if body.Model != nil && !slices.ContainsFunc(body.Model.Joints, func(j asset.Joint) bool { return j.Name == name }) {
			s.Errorf("model", "it has no joint named %q", name)
		}
	}
	shapes := s.section("hands")
	for _, name := range shapes.Keys() {
		shape := asset.HandShape{Name: name, Model: readModel(shapes, name)}
		if shape.Model != nil && body.Model != nil && len(shape.Model.Joints) != len(body.Model.Joints) {
			shapes.Errorf(name, "it has %d joints, and the body has %d", len(shape.Model.Joints), len(body.Model.Joints))
		}
		body.Shapes = append(body.Shapes, shape)
	}
	return body
}

func readSpray(s *source) asset.Spray {
	s.Require("colour")
	spray := asset.Spray{
		Materials: s.Strings("materials"), Colour: s.Colour("colour", lakeBlue), Dust: s.Bool("dust", false),
		Count: s.Int("count", 8, 1, 100), Speed: s.Float("speed", 3, 0, 100), Spread: geom.Radians(s.Float("spread", 45, 0, 180)),
		Seconds: s.Float("seconds", 0.6, 0.01, 10), Radius: s.Float("radius", 0.02, 0.001, 1),
	}
	spray.Colour.A = uint8(255*s.Float("opacity", 1, 0, 1) + 0.5)
	return spray
}

// readCollisionSounds reads [sound.collisions], which names a Trespasser pack with recordings for pairs of materials.
func readCollisionSounds(s *source, level *asset.Level) {
	t, scape := s.section("sound").section("collisions"), &level.Soundscape
	scape.Foot, scape.Bullet, scape.Water = t.String("foot", ""), t.String("bullet", ""), t.String("water", "")
	pack := readOnce(t, "pack", "pack", func(f file) (*tpa.Pack, error) {
		data, err := f.read()
		if err != nil {
			return nil, err
		}
		return tpa.Open(f.String(), bytes.NewReader(data), len(data))
	})
	if pack != nil {
		scape.Collisions = pack
	}
}

// readFoot reads what such a pack calls the feet of a species.
func readFoot(s *source, p *asset.Prefab) {
	p.Species.Voice.Foot = s.section("voice").String("foot", "")
}

// anyMaterial returns the material that a table gives by its name or, under "material_like", by any
// words: those stay as typed, and sound like the material whose patterns they match.
func (s *source) anyMaterial() string {
	name, like := s.materialName(), s.String("material_like", "")
	if name == "" {
		return like
	}
	return name
}
