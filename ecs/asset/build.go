package asset

// Build is the size, gait and rig of a species.
type Build struct{}
