package asset

import (
	"maps"
	"slices"
)

// SoundKind is what a sound is for. Each kind has a volume of its own.
type SoundKind uint8

// The kinds of sound.
const (
	EffectSound SoundKind = iota
	SpeechSound
	MusicSound
	AmbientSound

	// SoundKindCount is one more than the last kind.
	SoundKindCount = 4
)

// String returns the kind's name, such as "speech".
func (k SoundKind) String() string {
	return [...]string{"effect", "speech", "music", "ambient"}[k%SoundKindCount]
}

// Sound is a recording, or the name of a way to make one.
type Sound struct {
	Name string
	// Rate is in frames a second. A frame has a value for each of the 1 or 2 channels.
	Rate, Channels, Frames int
	// Gain is added to that of whatever plays it, in decibels.
	Gain float64
	// Captions follow one another from its start.
	Captions []Caption
	// Decode returns Frames times Channels values, left before right. Each call does the work anew.
	Decode func() ([]int16, error)
	// Synth, one of [Synths], is set in place of Decode for a sound that is made afresh each time.
	Synth string
	// Score is set in place of both for a piece of music that is played from its notes.
	Score *Score
}

// synthLengths gives the length, in milliseconds, of each sound that can be made from nothing but its name.
var synthLengths = map[string]int{
	"beep": 180, "bird": 1600, "click": 120, "creak": 1000, "explosion": 3000, "hum": 2000,
	"insect": 4000, "rumble": 3000, "rustle": 900, "splash": 1200, "thud": 400, "thunder": 5000,
}

// Synths lists the names that [Synthesised] knows.
func Synths() []string { return slices.Sorted(maps.Keys(synthLengths)) }

// Synthesised returns a sound that is made afresh each time it plays, or nil if the name is not one of [Synths].
func Synthesised(name string) *Sound {
	length, known := synthLengths[name]
	if !known {
		return nil
	}
	return &Sound{Name: name, Rate: 1000, Channels: 1, Frames: length, Synth: name}
}

// Seconds returns the sound's length. That of a nil sound is zero.
func (s *Sound) Seconds() float64 {
	if s == nil || s.Rate <= 0 {
		return 0
	}
	return float64(s.Frames) / float64(s.Rate)
}

// Caption is one subtitle of a sound. One without text is a pause.
type Caption struct {
	Text    string  `key:"text" help:"The line to show. Without one, it is a pause."`
	Seconds float64 `key:"seconds,required" unit:"seconds" range:"0,600" help:"How long it stays."`
}

// SoundPack is a set of recordings that comes with a level. Any number of goroutines may use it.
type SoundPack interface {
	// Sound returns a recording, or nil if there is none of that name. One name always gives the same pointer.
	Sound(name string) *Sound
}

// SoundLibrary is a [Catalogue] that also has sounds and materials.
type SoundLibrary interface {
	// Sound returns a sound. One name always gives the same pointer.
	Sound(name string) (*Sound, error)
	// Material returns the material with a mod:name, or the one that best matches any other name.
	Material(name string) (*Material, error)
}

// Soundscape is the sound that comes with a level.
type Soundscape struct {
	// Packs holds the level's own recordings of each kind. Any may be nil.
	Packs [SoundKindCount]SoundPack
	// Collisions, if set, has recordings for pairs of materials.
	Collisions CollisionTable
	// Foot, Bullet and Water are what Collisions calls the player's feet, a bullet and water.
	Foot, Bullet, Water string
	Ambience            Ambience
	// Reverb, if set, holds in place of the reverberation that the player's surroundings would give.
	Reverb *Reverb
	// Music names a sound that loops from the start.
	Music string
	// MusicFollows lets music come and go with what the animals are doing.
	MusicFollows bool
}

// Ambience is how much there is to hear of each part of nature: 0 is none and 1 is usual.
type Ambience struct {
	Wind    float64 `key:"wind" default:"1" range:"0,4" help:"How much wind there is to hear."`
	Insects float64 `key:"insects" default:"1" range:"0,4" help:"How many insects."`
	Birds   float64 `key:"birds" default:"1" range:"0,4" help:"How many birds."`
	Water   float64 `key:"water" default:"1" range:"0,4" help:"How loud the water is."`
}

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
