package asset

// Voice is how a species sounds. The zero value is a voice that suits the body's mass.
type Voice struct {
	// Pitch is that of an ordinary call, in hertz. Zero takes it from the mass.
	Pitch float64
	// Tract is the length of the throat and mouth, in metres: the longer, the darker the voice.
	// Zero takes it from the mass.
	Tract float64
	// Rasp, from 0 to 1, is how rough and torn the voice is, and Breath how much of it is hiss.
	Rasp, Breath float64
	// Horn, from 0 to 1, makes it ring like a trumpet, as through a hollow crest.
	Horn float64
	// Bark, from 0 to 1, breaks its calls into short syllables.
	Bark float64
	// Gain is in decibels above the usual for its size.
	Gain float64
	// Samples names, for each kind of call, the recordings that are played instead if they exist.
	Samples map[string][]string
	// Foot is what a level's [CollisionTable] calls its feet.
	Foot string
}
