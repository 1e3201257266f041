package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// Physical is how a prefab collides and moves.
type Physical struct {
	// Boxes are its whole collision shape. Without any, things pass through it.
	Boxes []Collider
	// Loose things tumble; all others are fixed to the world.
	Loose bool
	// Mass is the true mass at scale 1, in kilograms, which rules such as lifting go by.
	Mass float64
	// Friction is a Coulomb coefficient.
	Friction float64
	Floats   bool
}

// Collider is one box of a collision shape.
type Collider struct {
	Box geom.Box
	// Material names what the box is made of, for sound.
	Material string
}

// Link joins an object to another, or to the world.
type Link struct {
	Name string
}
