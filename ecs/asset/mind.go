package asset

// Mind is what a species senses and wants.
type Mind struct{}

// Scripting is the Lua that comes with a level.
type Scripting struct{}
