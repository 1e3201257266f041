package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// Level is a world before its first tick.
type Level struct {
	Name        string
	Terrain     *Terrain // nil if there is no ground
	Ground      Ground
	Waters      []Water
	Environment Environment
	Start       Start
	// Objects each become an entity, creatures included.
	Objects []Object
	// Scatter is scenery too plentiful to have ids. It never moves, but its boxes collide.
	Scatter []Scatter
	// Links are the joints between objects.
	Links       []Link
	Attachments []Attachment
	Triggers    []Trigger
	Scripting   Scripting
	Soundscape  Soundscape
	// Warnings say what was skipped or guessed at in reading the level.
	Warnings []string
}

// Start is the player at the first tick.
type Start struct {
	Position geom.Vec3 // of the pelvis
	Heading  float64
	Avatar   Avatar
}

// Object is one placed thing.
type Object struct {
	Name      string
	Prefab    *Prefab
	Transform geom.Transform
	Hidden    bool // not drawn; it still collides
	Asleep    bool // a loose thing that stays put until it is disturbed
}

// Scatter is many copies of one prefab.
type Scatter struct {
	Prefab *Prefab
	Places []geom.Transform
	// Sower, if set, gives further copies that are too many to list, such as grass. They are only
	// drawn, within the prefab's Range: they neither collide nor cast shadows.
	Sower Sower
}

// Sower places copies of a thing on demand.
type Sower interface {
	// Sow appends the copies that belong to a rectangle; they may stand a little outside it.
	// Rectangles that abut share none and miss none. It is safe for concurrent use.
	Sow(places []geom.Transform, low, high geom.Vec2) []geom.Transform
}

// Prefab is a kind of thing. Its points and boxes are in the model's space, so they scale with each copy.
type Prefab struct {
	Name  string
	Model *Model // nil if there is nothing to draw
	Drawing
	Physical
	Handling
	// UsualScale, unless it is zero, is the scale of a placed copy that states none.
	UsualScale float64
	// Species is set for a creature.
	Species *Species
}

// Drawing says when and how a prefab's model is drawn.
type Drawing struct {
	NoShadow bool
	// Range and ShadowRange are the distances, in metres, beyond which the model and its moving
	// shadow are dropped. Zero leaves them to the renderer, which goes by size.
	Range, ShadowRange float64
	// FaceCamera turns the model about Z so that its -Y side faces the eye.
	FaceCamera bool
	// Backdrop marks distant scenery, which is drawn at any range and takes no fog.
	Backdrop bool
}

// Species is what makes a prefab a living animal.
type Species struct {
	Name   string
	Build  Build
	Vitals Vitals
	Mind   Mind
	Voice  Voice
}

// Catalogue finds assets by their mod:name.
type Catalogue interface {
	// Prefab returns a prefab, or the prefab of a species. One name always gives the same pointer.
	Prefab(name string) (*Prefab, error)
}
