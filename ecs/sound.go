package ecs

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/asset"
)

var (
	// Cues ask for a named sound to be played. What is playing is saved with the game.
	Cues = NewEvent[Cue]("cue")
	// Fades turn down or stop the sounds that cues began.
	Fades = NewEvent[Fade]("fade")
	// Reverbs is on the player while a script has chosen the reverberation.
	// Without it, the reverberation follows the walls and roof about the player.
	Reverbs = NewComponent[asset.Reverb]("reverb")
)

// Cue plays a named sound. Only Name is needed.
//
// Speech waits for the speech before it, shows its captions, lowers the music and is dropped if the
// player is dead. Music is dropped while other music plays, unless that is fading out.
type Cue struct {
	// Name is a mod's sound, as mod:name, or one in the level's own packs.
	Name string          `cbor:"Name"`
	Kind asset.SoundKind `cbor:"Kind"`
	// Tag is a name of the sender's choosing, by which a [Fade] can find the sound.
	Tag string `cbor:"Tag"`
	// At is where it is, and On an entity that it follows. With neither, it is heard the same everywhere.
	At OptionalPoint `cbor:"At"`
	On ID            `cbor:"On"`
	// Diffuse makes a placed sound fade with distance but come from no direction.
	Diffuse bool `cbor:"Diffuse"`
	// Gain is in decibels: 0 plays it as recorded.
	Gain float64 `cbor:"Gain"`
	// A placed sound is at full volume out to Near metres, which is 3 if zero. Beyond that it loses Falloff
	// decibels a metre or, if that is zero, 6 for each doubling of distance. Beyond Far, if set, it is silent.
	Near    float64 `cbor:"Near"`
	Falloff float64 `cbor:"Falloff"`
	Far     float64 `cbor:"Far"`
	// Repeats is how many more times it plays after the first, or [Forever].
	// An endless cue is dropped if the very same one is playing.
	Repeats int `cbor:"Repeats"`
	// Text is a subtitle for speech, in place of the sound's own captions. It is shown even if there is no such sound.
	Text string `cbor:"Text"`
}

// Forever is the Repeats of a [Cue] that loops until it is stopped.
const Forever = -1

// Fade changes the volume of the cued sounds that have its Tag, as their tag or their name.
// With no Tag, it changes all those of its Kind.
type Fade struct {
	Tag  string          `cbor:"Tag"`
	Kind asset.SoundKind `cbor:"Kind"`
	// Rate is in decibels a second, and negative to turn them down. Zero stops them at once.
	// A fade ends 60 dB down, or back at the cue's own gain.
	Rate float64 `cbor:"Rate"`
	// Keep lets a sound that has faded out run on unheard, so that it can be faded in again.
	Keep bool `cbor:"Keep"`
}

// FindSound returns the sound that a [Cue] with this kind and name plays, or nil if there is none.
// [asset.Sound.Seconds] gives its length, without decoding it.
func FindSound(w *World, kind asset.SoundKind, name string) *asset.Sound {
	if pack := w.Level.Soundscape.Packs[kind%asset.SoundKindCount]; pack != nil {
		if sound := pack.Sound(name); sound != nil {
			return sound
		}
	}
	if library, ok := w.Catalogue.(asset.SoundLibrary); ok {
		sound, _ := library.Sound(name) // whoever plays it reports the error
		return sound
	}
	return nil
}

// ChooseReverb sets the reverberation or, given nil, lets it follow the surroundings again.
func ChooseReverb(w *World, reverb *asset.Reverb) {
	Reverbs.Remove(w, PlayerID)
	w.mission.Reverb = nil
	if reverb != nil && Reverbs.Set(w, PlayerID, *reverb) == nil {
		w.mission.Reverb = new(*reverb)
	}
}

// ChosenReverb returns what [ChooseReverb] has set, or nil.
func ChosenReverb(w *World) *asset.Reverb { return cmp.Or(Reverbs.Get(w, PlayerID), w.mission.Reverb) }
