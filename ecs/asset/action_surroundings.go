package asset

import (
	"cmp"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The actions on sound, air and water.
var (
	_ = NewAction("sound", "Plays a sound. An ambient one lasts as long as it plays.", Play{}).
		WithExample(`sound = "base:rumble", on = "door"`)
	_ = NewAction("fade", "Changes the volume of one sound that is playing, or of all of a kind.", Fade{}).
		WithExample(`kind = "music", rate = -10`)
	_ = NewAction("reverb", "Chooses the echo. With no keys, it follows the surroundings again.", SetReverb{}).
		WithExample(`place = "cave"`)
	_ = NewAction("splash", "Makes the sound and the rings of a splash.", Splash{}).
		WithExample(`position = [5, 5], size = 2`)
	_ = NewAction("air", "Changes the light, fog, sky, time of day and weather. Where only part of a light or of the sun's place is given, the rest is the level's own.", SetAir{}).
		WithExample(`rain = { amount = 0.8 }, seconds = 20`)
	_ = NewAction("water", "Changes how water is drawn. Things float as before.", SetWater{}).
		WithExample(`colour = "#5a3020"`)
)

// Play is the action "sound".
type Play struct {
	Sound   string      `key:"sound" like:"sound_like" names:"sound" help:"What to play. For any words, a sound is made up."`
	Text    string      `key:"text" help:"A subtitle. It makes the kind speech, and needs no sound."`
	Kind    SoundKind   `key:"kind" choices:"effect,speech,music,ambient" help:"Which volume setting it follows."`
	At      *geom.Place `key:"position" unit:"metres" help:"Where it is. With neither this nor on, it is heard the same everywhere."`
	On      string      `key:"on" names:"thing" help:"A thing that it follows."`
	Diffuse bool        `key:"diffuse" help:"Makes it fade with distance but come from no direction."`
	Gain    [2]float64  `key:"gain" unit:"decibels" range:"-100,20" help:"From a range, one is picked at random."`
	Near    float64     `key:"near" unit:"metres" range:"0,100000" help:"How far it is at full volume. 0 stands for 3."`
	Falloff float64     `key:"falloff" unit:"decibels a metre" range:"0,100" help:"Its loss beyond that. 0 is 6 dB for each doubling of distance."`
	Far     float64     `key:"far" unit:"metres" range:"0,100000" help:"Above 0, the distance beyond which it is silent."`
	Repeats int         `key:"repeats" range:"0,1000000000" help:"How many more times it plays."`
	Loop    bool        `key:"loop" help:"Plays it until it is faded out."`
	// Tag is a second name by which a [Fade] finds it.
	Tag string
}

// Complete implements [schema.Completer].
func (a *Play) Complete(given schema.Keys) {
	if a.Text != "" && !given.Has("kind") {
		a.Kind = SpeechSound
	}
	if a.Text == "" && !given.Has("sound") && !given.Has("sound_like") {
		given.Errorf("sound", "must be set")
	}
}

// Fade is the action "fade".
type Fade struct {
	Sound string    `key:"sound" names:"sound" help:"The sound to fade. Left out, all of the kind."`
	Kind  SoundKind `key:"kind" choices:"effect,speech,music,ambient" default:"music" help:"Which sounds, if none is named."`
	Rate  float64   `key:"rate" unit:"decibels a second" default:"-20" range:"-1000,1000" help:"Below 0 turns it down, and 0 stops it at once."`
	Keep  bool      `key:"keep" help:"Lets it run on unheard, so that it can be faded in again."`
}

// SetReverb is the action "reverb". Nil lets the echo follow the surroundings again.
type SetReverb struct{ Reverb *Reverb }

// ReverbKeys is a [SetReverb] as it is typed. The choices of Place are [ReverbNames].
type ReverbKeys struct {
	Place   string   `key:"place" choices:"generic,padded-cell,room,bathroom,living-room,stone-room,auditorium,concert-hall,cave,arena,hangar,carpeted-hallway,hallway,stone-corridor,alley,forest,city,mountains,quarry,plain,parking-lot,sewer-pipe,underwater,drugged,dizzy,psychotic" help:"The kind of place, which gives the other keys."`
	Volume  *float64 `key:"volume" range:"0,1" help:"Its strength."`
	Decay   *float64 `key:"decay" unit:"seconds" range:"0,20" help:"The time in which it falls by 60 dB."`
	Damping *float64 `key:"damping" range:"0,1" help:"How much sooner its treble dies."`
}

// Form implements [schema.Form].
func (a SetReverb) Form() ReverbKeys {
	if a.Reverb == nil {
		return ReverbKeys{}
	}
	return ReverbKeys{Volume: new(a.Reverb.Volume), Decay: new(a.Reverb.Decay), Damping: new(a.Reverb.Damping)}
}

// SetForm implements [schema.Form].
func (a *SetReverb) SetForm(k ReverbKeys) {
	a.Reverb = nil
	if k != (ReverbKeys{}) {
		usual, _ := NamedReverb(cmp.Or(k.Place, "generic"))
		a.Reverb = &Reverb{Volume: or(k.Volume, usual.Volume), Decay: or(k.Decay, usual.Decay), Damping: or(k.Damping, usual.Damping)}
	}
}

// or returns an optional value, or the fallback if it is left out.
func or[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}

// Splash is the action "splash".
type Splash struct {
	Position geom.Place `key:"position,required" unit:"metres" help:"Where the splash is."`
	Size     float64    `key:"size" unit:"metres" default:"1" range:"0.001,100" help:"The size of the thing that seems to have fallen in."`
}

// SetAir is the action "air".
type SetAir struct {
	Air
	Zoom     *float64 `key:"zoom" range:"0.2,20" help:"Magnifies the view. 1 is as the player has chosen."`
	Daylight *float64 `key:"daylight" range:"0,1" help:"Dims the light, fog and sky, whatever they are, from 1 by day to 0 by moonlight."`
	Seconds  float64  `key:"seconds" unit:"seconds" range:"0,86400" help:"How long the hour, the rain and the mist take to change. The hour always goes forward."`
}

// SetWater is the action "water".
type SetWater struct {
	Water  string       `key:"name" names:"water" help:"The sheet of water. Left out, all."`
	Shown  *bool        `key:"shown" help:"Whether it is drawn."`
	Colour *color.NRGBA `key:"colour" help:"That of deep water."`
}
