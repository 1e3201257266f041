// Package foley makes the sound of a game from its physics.
//
// It has two halves. The [Director] is part of every game: it keeps track of what has been cued, shows
// subtitles and moves jaws, and so is saved and hashed, but it makes no sound. A [Listener] only reads the
// world, between ticks, and turns what it finds into audio. A game is the same with or without one.
package foley

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxCues is how many cued sounds may play at once, and maxWaiting how many speeches may wait. More are dropped.
	maxCues, maxWaiting = 256, 12
	// fadedOut is the end of a fade, and maxCueGain the most gain that a cue may ask for, in decibels.
	fadedOut, maxCueGain = -60.0, 24.0
	// secondsALetter is how long a subtitle without a sound is shown, beyond its first second.
	secondsALetter = 0.06
)

// cued is a cue that has been accepted.
type cued struct {
	ecs.Cue
	Serial uint64 `cbor:"Serial"`
	// Waiting is set for speech whose turn has not come.
	Waiting bool `cbor:"Waiting"`
	// Began is the world's time at its start, and Seconds the length of one round.
	Began   float64 `cbor:"Began"`
	Seconds float64 `cbor:"Seconds"`
	// Shown counts the captions that have been shown.
	Shown int `cbor:"Shown"`
	// Fade is its change of gain so far, in decibels, and FadeRate how that goes on.
	Fade     float64 `cbor:"Fade"`
	FadeRate float64 `cbor:"FadeRate"`
	Keep     bool    `cbor:"Keep"`
}

// over reports whether it has played to its end.
func (c *cued) over(now float64) bool {
	return !c.Waiting && c.Repeats >= 0 && now >= c.Began+c.Seconds*(float64(c.Repeats)+1)
}

type directorState struct {
	Cues       []cued      `cbor:"Cues"` // oldest first
	Calls      []utterance `cbor:"Calls"`
	LastSerial uint64      `cbor:"LastSerial"`
	Music      musicOrders `cbor:"Music"`
}

// Director is the part of sound that belongs to the simulation.
type Director struct {
	world    *ecs.World
	log      io.Writer
	state    directorState
	warned   map[string]bool
	captions captionCache
}

// NewDirector returns a world's director. It writes to log about sounds that cannot be played.
func NewDirector(world *ecs.World, log io.Writer) *Director {
	d := &Director{world: world, log: log, warned: map[string]bool{}}
	ecs.Register(world, "foley", &d.state)
	ecs.BindAction(world, d.orderMusic)
	return d
}

// System returns the director's part of the tick, which should come after whatever sends cues and calls.
func (d *Director) System() ecs.System {
	return ecs.System{Name: "foley", Step: d.step, Loaded: d.loaded}
}

// loaded drops what only a save that was tampered with could hold.
func (d *Director) loaded() {
	d.state.Cues = slices.DeleteFunc(d.state.Cues, func(c cued) bool { return c.Kind >= asset.SoundKindCount || c.Shown < 0 })
}

func (d *Director) step() {
	w := d.world
	if music := w.Level.Soundscape.Music; music != "" && w.Tick() == 1 {
		d.accept(ecs.Cue{Name: music, Kind: asset.MusicSound, Repeats: ecs.Forever})
	}
	// Fades come first, so that one sound can be stopped and another begun in the same tick.
	for _, fade := range ecs.Fades.Read(w) {
		d.fade(fade)
	}
	d.state.Cues = slices.DeleteFunc(d.state.Cues, func(c cued) bool {
		gone := c.On != ecs.None && c.Repeats < 0 && !w.Exists(c.On)
		return gone || c.over(w.Time()) || c.Fade <= fadedOut && !c.Keep || c.Waiting && d.playerDead()
	})
	for _, cue := range ecs.Cues.Read(w) {
		d.accept(cue)
	}
	speaking := false
	for i := range d.state.Cues {
		c := &d.state.Cues[i]
		c.Fade = geom.Clamp(c.Fade+c.FadeRate*ecs.TickSeconds, fadedOut, 0)
		if at := ecs.Transforms.Get(w, c.On); at != nil {
			c.At = ecs.SomePoint(at.Position)
		}
		if c.Kind == asset.SpeechSound && !speaking {
			d.speak(c)
			speaking = true
		}
	}
	d.moveJaws()
}

// playerDead reports whether there is a player who has died, after which nothing more is said.
func (d *Director) playerDead() bool {
	return d.world.Exists(ecs.PlayerID) && !ecs.Alive(d.world, ecs.PlayerID)
}

// speaking reports whether a cued speech is playing.
func (d *Director) speaking() bool {
	return slices.ContainsFunc(d.state.Cues, func(c cued) bool { return c.Kind == asset.SpeechSound })
}

func (d *Director) fade(f ecs.Fade) {
	for i := range d.state.Cues {
		c := &d.state.Cues[i]
		if f.Tag == "" && c.Kind == f.Kind || f.Tag != "" && (c.Tag == f.Tag || strings.EqualFold(c.Name, f.Tag)) {
			c.FadeRate, c.Keep = bounded(f.Rate, -1e4, 1e4), f.Keep
			if c.FadeRate == 0 {
				c.Fade = fadedOut
			}
		}
	}
}

// bounded clamps v, and takes what is not a number for zero.
func bounded(v, low, high float64) float64 {
	if !(v <= high || v >= low) {
		return geom.Clamp(0, low, high)
	}
	return geom.Clamp(v, low, high)
}

func (d *Director) accept(cue ecs.Cue) {
	const farthest = 1e6 // metres
	w := d.world
	cue.Kind %= asset.SoundKindCount
	cue.Gain, cue.Falloff = bounded(cue.Gain, 2*fadedOut, maxCueGain), bounded(cue.Falloff, 0, -fadedOut)
	cue.Near, cue.Far = bounded(cue.Near, 0, farthest), bounded(cue.Far, 0, farthest)
	sound := d.resolve(cue)
	c := cued{Cue: cue, Began: w.Time(), Seconds: sound.Seconds(), Waiting: cue.Kind == asset.SpeechSound}
	if sound == nil && c.Waiting && cue.Text != "" {
		c.Seconds = 1 + secondsALetter*float64(len(cue.Text))
	}
	if c.Seconds <= 0 || !cue.At.At.Finite() || cue.On != ecs.None && !w.Exists(cue.On) || !d.hasRoom(cue) {
		return
	}
	d.state.LastSerial++
	c.Serial = d.state.LastSerial
	d.state.Cues = append(d.state.Cues, c)
}

func (d *Director) hasRoom(cue ecs.Cue) bool {
	alike := 0
	for _, c := range d.state.Cues {
		if c.Kind != cue.Kind || c.FadeRate < 0 || c.Fade <= fadedOut {
			continue
		}
		alike++
		if c.On != ecs.None {
			c.At = cue.At // it has moved with its entity
		}
		if cue.Repeats < 0 && c.Cue == cue {
			return false
		}
	}
	switch {
	case cue.Kind == asset.SpeechSound && (alike > maxWaiting || d.playerDead()):
		return false
	case cue.Kind == asset.MusicSound && alike > 0:
		return false
	}
	return len(d.state.Cues) < maxCues
}

// speak starts a speech if it has been waiting, and shows the captions that are due.
func (d *Director) speak(c *cued) {
	w := d.world
	whole, captions := c.Text, []asset.Caption(nil)
	if sound := ecs.FindSound(w, c.Kind, c.Name); sound != nil && whole == "" {
		captions = sound.Captions
	} else if len(whole) > longestCaption {
		whole, captions = "", d.captions.of(whole, c.Seconds)
	}
	if c.Waiting {
		c.Waiting, c.Began = false, w.Time()
		// Even without words, this keeps the player from talking over it.
		ecs.Speeches.Send(w, ecs.Speech{Speaker: c.On, Text: whole, Seconds: c.Seconds})
	}
	due := c.Began
	for i, caption := range captions {
		if i == c.Shown && w.Time() >= due {
			c.Shown++
			if caption.Text != "" {
				ecs.Speeches.Send(w, ecs.Speech{Speaker: c.On, Text: caption.Text, Seconds: caption.Seconds})
			}
		}
		due += caption.Seconds
	}
}

// fallbacks gives the synthesised sound for a missing recording, by the first of these words that is in its name.
var fallbacks = []struct{ synth, words string }{
	{"thunder", "thunder"}, {"explosion", "explo blast boom"}, {"splash", "water splash river stream drip wave"},
	{"beep", "phone beep key button alarm buzz card"}, {"creak", "door gate creak hinge squeak"},
	{"hum", "hum motor engine generator elec power fan"}, {"rumble", "rumble quake elevator lift slide wind"},
	{"thud", "crash fall thud slam bang break"}, {"rustle", "bush leaf leaves rustle"}, {"insect", "insect cricket bug flies"},
}

// resolve returns what a cue plays, or nil. A mod's sound that is missing is a mistake, and is reported.
// A level's own may just not be installed, so an effect or an ambient sound gets a stand-in.
func (d *Director) resolve(cue ecs.Cue) *asset.Sound {
	if sound := ecs.FindSound(d.world, cue.Kind, cue.Name); sound != nil || cue.Name == "" {
		return sound
	}
	if library, ok := d.world.Catalogue.(asset.SoundLibrary); ok && strings.Contains(cue.Name, ":") {
		_, err := library.Sound(cue.Name)
		d.warn(err)
		return nil
	}
	fallback := map[asset.SoundKind]string{asset.EffectSound: "click", asset.AmbientSound: "bird"}[cue.Kind]
	if fallback == "" {
		return nil
	}
	name, guess := strings.ToLower(cue.Name), ""
	for _, s := range fallbacks {
		if guess == "" && slices.ContainsFunc(strings.Fields(s.words), func(word string) bool { return strings.Contains(name, word) }) {
			guess = s.synth
		}
	}
	if guess == "" && cue.Repeats != 0 && cue.Kind == asset.EffectSound {
		guess = "hum"
	}
	return asset.Synthesised(cmp.Or(guess, fallback))
}

// warn reports each problem once.
func (d *Director) warn(err error) {
	const maxWarnings = 100
	if err != nil && !d.warned[err.Error()] && len(d.warned) < maxWarnings {
		d.warned[err.Error()] = true
		fmt.Fprintf(d.log, "warning: %v\n", err)
	}
}
