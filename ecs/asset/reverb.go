package asset

// Reverb is the echo of a place.
type Reverb struct {
	// Volume is its strength, from 0 to 1.
	Volume float64 `cbor:"Volume"`
	// Decay is the time, in seconds, in which it falls by 60 dB.
	Decay float64 `cbor:"Decay"`
	// Damping, from 0 to 1, is how much sooner its treble dies.
	Damping float64 `cbor:"Damping"`
}

// ReverbNames lists the names that [NamedReverb] knows, in the order in which EAX numbers its environments.
func ReverbNames() []string {
	names := make([]string, len(namedReverbs))
	for i, preset := range namedReverbs {
		names[i] = preset.name
	}
	return names
}

// NamedReverb returns the echo of a kind of place, such as "cave".
func NamedReverb(name string) (Reverb, bool) {
	for _, preset := range namedReverbs {
		if preset.name == name {
			return preset.Reverb, true
		}
	}
	return Reverb{}, false
}

var namedReverbs = [...]struct {
	name string
	Reverb
}{
	{"generic", Reverb{0.4, 1.5, 0.5}}, {"padded-cell", Reverb{0.2, 0.15, 0.9}}, {"room", Reverb{0.4, 0.4, 0.4}},
	{"bathroom", Reverb{0.65, 1.5, 0.3}}, {"living-room", Reverb{0.2, 0.5, 0.9}}, {"stone-room", Reverb{0.5, 2.3, 0.3}},
	{"auditorium", Reverb{0.4, 4.3, 0.5}}, {"concert-hall", Reverb{0.5, 4, 0.4}}, {"cave", Reverb{0.5, 2.9, 0.1}},
	{"arena", Reverb{0.35, 7.2, 0.65}}, {"hangar", Reverb{0.5, 10, 0.7}}, {"carpeted-hallway", Reverb{0.15, 0.3, 0.9}},
	{"hallway", Reverb{0.35, 1.5, 0.45}}, {"stone-corridor", Reverb{0.45, 2.7, 0.3}}, {"alley", Reverb{0.25, 1.5, 0.2}},
	{"forest", Reverb{0.1, 1.5, 0.6}}, {"city", Reverb{0.1, 1.5, 0.4}}, {"mountains", Reverb{0.2, 2.5, 0.7}},
	{"quarry", Reverb{0.7, 1.5, 0.3}}, {"plain", Reverb{0.08, 1.5, 0.6}}, {"parking-lot", Reverb{0.2, 1.7, 0.1}},
	{"sewer-pipe", Reverb{0.65, 2.8, 0.8}}, {"underwater", Reverb{1, 1.5, 1}}, {"drugged", Reverb{0.85, 8.4, 0.1}},
	{"dizzy", Reverb{0.15, 17, 0.5}}, {"psychotic", Reverb{0.5, 7.6, 0.2}},
}
