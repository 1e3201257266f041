package ecs

// Remotes are on the animals of a crowd that are far from the player. They sense, choose and pose their skeletons
// less often, and still move on every tick. The minds decide which they are, by where things stand and never by the camera.
var Remotes = NewComponent[Remote]("remote")

// Remote is an animal's level of detail in the simulation.
type Remote struct {
	// Slowing is how many times less often it thinks, from 1 to [MaxSlowing].
	Slowing int64 `cbor:"Slowing"`
}

// MaxSlowing is the most that a [Remote] animal is slowed by.
const MaxSlowing = 8

// SlowingOf returns how many times less often than usual an animal thinks.
func SlowingOf(w *World, id ID) int64 {
	remote, _ := Remotes.Read(w, id)
	return min(max(remote.Slowing, 1), MaxSlowing)
}
