package ecs

// Unnoticeds are on those whom animals pass over.
var Unnoticeds = NewComponent[Unnoticed]("unnoticed", Help("Keeps animals from seeing, smelling or hearing the steps of a creature or the player."))

// Unnoticed marks a walker that no animal senses.
type Unnoticed struct{}
