package asset

// CollisionTable holds recordings for pairs of materials. Any number of goroutines may use it.
type CollisionTable interface {
	// Collision returns what two materials sound like together, in either order, or nil.
	Collision(a, b string) *Collision
}

// Collision is the recorded sound of two materials meeting.
type Collision struct {
	// Interval is the least time between hits, in seconds.
	Interval float64
	// Hits play together.
	Hits []CollisionSound
	// Slide loops while they rub. It may be nil.
	Slide *CollisionSound
}

// CollisionSound is a recording and how to play it.
type CollisionSound struct {
	Sound *Sound
	// Near is the distance, in metres, out to which it is at full volume.
	Near float64
	// Respond gives the gain, in decibels, and the playback rate for an energy in joules,
	// and whether that is enough to start the sound.
	Respond func(energy float64) (gain, rate float64, starts bool)
}
