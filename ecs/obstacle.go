package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// Obstacle is a convex piece of what a walker must go round or over: all that is within its bounds and behind its planes.
type Obstacle struct {
	Bounds geom.Bounds
	Planes []Plane
	// Facet marks a triangle, whose first two planes are its front and its back.
	Facet bool
}

// Plane is the points whose product with a unit normal is an offset.
type Plane struct {
	Normal geom.Vec3
	Offset float64
}

// Survey sums up the obstacles in a region.
type Survey struct {
	// Stamp changes when one of them comes, goes, moves or changes shape. It is zero if none is an entity.
	Stamp uint64
	// Parts is how many were looked at, and Pieces is at least how many [Obstacle]s they make.
	Parts, Pieces int
}
