package asset

// Voice is how a species sounds.
type Voice struct{}

// Soundscape is the sound that comes with a level.
type Soundscape struct{}
