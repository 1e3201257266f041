// Package physics moves everything that collides.
package physics

// World is the physical side of an ecs world.
type World struct{}
