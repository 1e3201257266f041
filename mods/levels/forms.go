package levels

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// The forms are tables of a level as they are typed. The readers decode them, and the extractor encodes them.

// ObjectForm is the keys that each [[object]] and [[creature]] has beside those of its components.
type ObjectForm struct {
	asset.Placement
	Buried bool `key:"buried" help:"It is meant to lie under the ground."`
	Hidden bool `key:"hidden" help:"It is not drawn, but still collides."`
	Asleep bool `key:"asleep" help:"It stays put until it is disturbed."`
}

// StartForm is where [player] begins.
type StartForm struct {
	Position geom.Place `key:"position" unit:"metres" help:"Where the pelvis is. Two numbers stand the player on the ground."`
	Heading  float64    `key:"heading" unit:"degrees" help:"The way the player faces, anticlockwise from +Y."`
	Sprint   bool       `key:"sprint" default:"true" help:"Whether the player can sprint."`
	Swim     bool       `key:"swim" default:"true" help:"Whether the player swims, or walks on the bottom and needs no air. It is false for a level of format 1, or of Trespasser."`
}

// StartFormOf returns a start as it is typed.
func StartFormOf(start *asset.Start) StartForm {
	return StartForm{start.Position.Place(), start.Heading, !start.NoSprint, !start.NoSwim}
}

// SetDefaults stands the player on the ground at the origin.
func (f *StartForm) SetDefaults() { f.Position = geom.OnGround(0, 0) }

// TerrainForm is the keys of a [terrain] that is not generated.
type TerrainForm struct {
	Mesh *asset.Model `key:"mesh" names:"model" help:"A model whose upward faces are the ground."`
	None bool         `key:"none" help:"The level has no ground but its objects."`
}

// WaterForm is a [[water]], but for the keys that flood the terrain.
type WaterForm struct {
	Name      string      `key:"name" help:"What triggers call it."`
	Colour    color.NRGBA `key:"colour" default:"#265862" help:"That of deep water."`
	Height    float64     `key:"height" unit:"metres" range:"-10000,10000" help:"That of its surface."`
	Triangles []geom.Vec2 `key:"triangles" unit:"metres" help:"Its own shape, as three points for each triangle."`
}

// DecalForm is a [[decal]], but for the keys that make a rectangle in place of a model.
type DecalForm struct {
	Name  string       `key:"name" help:"What messages call it."`
	Model *asset.Model `key:"model" names:"model" help:"The flat mesh that is painted on the ground."`
	asset.Placement
	Unpainted bool    `key:"painted,inverse" help:"It shows. If not, it changes only the ground's sound and friction."`
	Material  string  `key:"material" like:"material_like" names:"material" help:"What it sounds like underfoot."`
	Friction  float64 `key:"friction" range:"0,10" help:"That of the ground under it. Zero leaves it as it is."`
}

// SetDefaults gives a decal the size of its mesh.
func (f *DecalForm) SetDefaults() { f.Scale = 1 }

// KeepOutForm is a [[keep_out]].
type KeepOutForm struct {
	Position geom.Place `key:"position,required" unit:"metres" help:"Where its middle is. Two numbers put that on the ground."`
	Size     geom.Vec3  `key:"size,required" unit:"metres" help:"The length of each side."`
	Rotation geom.Quat  `key:",inline"`
}

// LinkForm is a [[link]].
type LinkForm struct {
	Object string `key:"object,required" names:"thing" help:"The name of the loose object that it holds."`
	To     string `key:"to" names:"thing" help:"That of the object that it holds it to. Left out, the world."`
	Name   string `key:"name" help:"What triggers call it. Left out, the object's name."`
	asset.LinkKeys
}

// CloudsForm is what a level's [sky] has beside the keys of [asset.SkyKeys].
type CloudsForm struct {
	Texture *asset.Texture `key:"texture" names:"texture" help:"The picture of the clouds."`
}

// SoundForm is [sound], but for its reverb.
type SoundForm struct {
	asset.Ambience
	Music        string         `key:"music" names:"sound" help:"A sound that loops from the start."`
	MusicFollows bool           `key:"music_follows" default:"true" help:"Whether music comes and goes with what the animals are doing. It is false for a level of Trespasser."`
	Collisions   CollisionsForm `key:"collisions" help:"Trespasser's recordings for pairs of materials."`
}

// CollisionsForm is [sound.collisions].
type CollisionsForm struct {
	Pack   string `key:"pack" help:"The path of the .tpa file."`
	Foot   string `key:"foot" help:"What the pack calls the player's feet."`
	Bullet string `key:"bullet" help:"What it calls a bullet."`
	Water  string `key:"water" help:"What it calls water."`
}

// decode returns a form with a table's keys over its defaults.
func decode[T any](s *store.Source) T {
	form := schema.Default[T]()
	assets.Decode(s, &form)
	return form
}

// resolve returns the point that the key "position" gave, and notes if that is off the terrain.
func resolve(s *store.Source, position geom.Place, terrain *asset.Terrain) geom.Vec3 {
	if s.Has("position") {
		s.Check("position", terrain.CheckPlace(position))
	}
	return terrain.Resolve(position)
}

// keysOf returns the keys in which a form differs from its defaults.
func keysOf[T any](form T) schema.Document {
	return schema.Encoder{ForFile: true}.Encode(form, schema.Default[T]())
}

// PlacementOf returns a transform as it is typed.
func PlacementOf(t geom.Transform) asset.Placement {
	return asset.Placement{Position: t.Position.Place(), Rotation: t.Rotation, Scale: t.Scale}
}

// KeepOutFormOf returns a box as it is typed.
func KeepOutFormOf(box geom.Box) KeepOutForm {
	return KeepOutForm{Position: box.Centre.Place(), Rotation: box.Rotation, Size: box.Half.Scale(2)}
}

// WaterFormOf returns a water as it is typed.
func WaterFormOf(water *asset.Water) WaterForm {
	form := WaterForm{Name: water.Name, Height: water.Height, Colour: water.Colour}
	for _, triangle := range water.Triangles {
		form.Triangles = append(form.Triangles, triangle[:]...)
	}
	return form
}
