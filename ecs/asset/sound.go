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
