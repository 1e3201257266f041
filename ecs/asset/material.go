package asset

// Material is what a thing sounds like when it is struck, scraped or trodden on, and how it bounces and rolls.
type Material struct {
	Name string
	// Restitution, from 0 to 1, is the share of its speed with which it rebounds.
	Restitution float64
	// RollingResistance is the force that slows a round thing's rolling, as a share of its load.
	RollingResistance float64
	// Passes is what goes through it.
	Passes Passage
	// Pitch is the lowest resonance of a one-metre cube of it, in hertz.
	Pitch float64
	// Ring is the time, in seconds, in which a resonance at 1000 Hz falls by 60 dB.
	Ring float64
	// Damping says how much sooner higher resonances die: at 1, twice the pitch rings half as long.
	Damping float64
	// Hardness, from 0 to 1, makes blows shorter and so brighter.
	Hardness float64
	// Hollow things ring as thin walls do, with many resonances close together.
	Hollow bool
	// Tone and Noise, from 0 to 1, are how much of a blow is resonance and how much a burst of noise.
	Tone, Noise float64
	// NoisePitch is the middle of that noise, in hertz, and NoiseLength the seconds that it lasts.
	NoisePitch, NoiseLength float64
	// Grain, from 0 to 1, breaks the noise into separate clicks, as of gravel.
	Grain float64
	// Roughness, from 0 to 1, is how loudly it scrapes.
	Roughness float64
	// Wet materials bubble.
	Wet bool
	// Gain is in decibels.
	Gain float64
}

// Passage is a set of the things that can go through a solid.
type Passage uint8

// What can go through a material.
const (
	PassesSight    Passage = 1 << iota
	PassesBullets          // they go between its strands, and touch nothing
	PassesPiercing         // bullets strike it and go on
)
