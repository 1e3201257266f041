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
	// Ignored lists what the files of an imported level hold that has no effect in Cycad.
	Ignored []Omission
}

// Omission is one class, property or action that an import passed over, and how often.
type Omission struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Start is the player at the first tick.
type Start struct {
	Position geom.Vec3 // of the pelvis
	Heading  float64
	Avatar   Avatar
	// NoSprint and NoSwim forbid those, until an action allows them.
	NoSprint, NoSwim bool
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

// Attachment makes one object follow another, keeping the place beside it that it starts with.
type Attachment struct {
	// Object names one of the level's objects, and To another or the player.
	Object, To string
}
