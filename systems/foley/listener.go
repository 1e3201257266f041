package foley

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/music"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// Rate is the number of frames in a second of audio.
	Rate = synth.Rate
	// TickFrames is the number of frames in a tick.
	TickFrames = Rate / ecs.TickRate

	// minAudible is the amplitude at the ear, 70 dB down, below which a sound is not worth making.
	minAudible = 3e-4
	// soundSpeed is in metres a second.
	soundSpeed = 343
	// slowClip is the number of values from which a recording is decoded in the background, as it may take a
	// millisecond, and largeClip that from which it is not kept afterwards.
	slowClip, largeClip = 20_000, 200_000
)

// Space is what a listener needs of physics.
type Space interface {
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	Water(at geom.Vec2) (height float64, ok bool)
}

// Settings are the player's choices about sound.
type Settings struct {
	// The volumes are factors of amplitude, from 0 to 1. Master multiplies the others.
	Master, Effects, Speech, Music, Ambience float64
	// RecordedCollisions plays a level's own recordings of collisions, where it has them, in place of synthesis.
	RecordedCollisions bool
}

// DefaultSettings returns full volume and synthesised collisions.
func DefaultSettings() Settings {
	return Settings{Master: 1, Effects: 1, Speech: 1, Music: 1, Ambience: 1}
}

// Listener hears a world from its view: see [ecs.ViewOf]. [Listener.Render] may run on a thread of its own; all else is for the game's.
type Listener struct {
	// Live lets long recordings be decoded in the background, and begin when they are ready. Without it,
	// the same game and the same calls always give the same audio.
	Live bool
	// Weather returns the air of the moment. Without it, the level's own is heard.
	Weather func() *asset.Environment

	world    *ecs.World
	director *Director
	space    Space
	mixer    *mix.Mixer
	rng      synth.RNG
	settings Settings

	ears      ears
	emitters  []*emitter
	materials map[string]*asset.Material
	clips     map[*asset.Sound]*synth.Clip
	failures  chan error

	contacts contacts
	guns     []burst
	// stride is the share of the next step that the player has walked.
	stride    float64
	leftFoot  bool
	cues      []heardCue
	throats   map[ecs.ID]*emitter
	lastSpoke *emitter
	ambience  ambience
	drama     drama
	conductor conductor
	own       ownBody
}

// NewListener returns a listener that hears the director's world from its next tick on.
func NewListener(director *Director, space Space) *Listener {
	w := director.world
	return &Listener{
		world: w, director: director, space: space, mixer: mix.New(), settings: DefaultSettings(),
		rng:       synth.NewRNG(w.Seed(), uint64(w.Tick())),
		materials: map[string]*asset.Material{}, clips: map[*asset.Sound]*synth.Clip{}, throats: map[ecs.ID]*emitter{},
		failures: make(chan error, 1), drama: newDrama(w), conductor: conductor{heard: math.Inf(-1)},
	}
}

// Set changes the settings, at once.
func (l *Listener) Set(s Settings) {
	l.settings = s
	if l.conductor.theme != "" {
		s.Effects, s.Ambience = underTheme*s.Effects, underTheme*s.Ambience
	}
	for kind, volume := range [...]float64{
		asset.EffectSound: s.Effects, asset.SpeechSound: s.Speech, asset.MusicSound: s.Music, asset.AmbientSound: s.Ambience,
	} {
		l.mixer.Volumes[kind].Set(bounded(s.Master, 0, 1) * bounded(volume, 0, 1))
	}
}

// Listen hears the tick that has just run. Call it after every one. When the calls cease, as in
// a pause, all sound fades within half a second, and it goes on from there when they resume.
func (l *Listener) Listen() {
	l.placeEars()
	l.hearContacts()
	l.hearSteps()
	l.hearGuns()
	l.hearProps()
	l.hearCalls()
	l.hearSpeech()
	l.hearCues()
	l.hearAmbience()
	l.watchAnimals()
	l.hearMusic()
	l.hearOwnBody()
	l.emitters = slices.DeleteFunc(l.emitters, func(e *emitter) bool { return e.voice.Done() })
	for i, e := range l.emitters {
		l.place(e, (l.world.Tick()+int64(i))%l.occlusionInterval(e) == 0)
	}
	select {
	case err := <-l.failures:
		l.director.warn(err)
	default:
	}
	l.mixer.Beat()
}

// Render fills out with the next frames, left before right, each value between -1 and 1.
// It neither allocates nor waits.
func (l *Listener) Render(out []float32) { l.mixer.Render(out) }

// audible reports whether a sound of some amplitude is worth making.
func (l *Listener) audible(e *emitter, level float64) bool {
	return level*l.attenuation(e) >= minAudible
}

// play starts a sound of about the given amplitude.
func (l *Listener) play(e emitter, level float64, source synth.Source) *emitter {
	return l.start(e, &mix.Voice{Source: source, Level: level})
}

func (l *Listener) start(e emitter, voice *mix.Voice) *emitter {
	e.voice, voice.Kind = voice, e.kind
	if e.placed && !e.diffuse && e.kind == asset.EffectSound {
		voice.Wait += int(min(2, e.at.Dist(l.ears.at)/soundSpeed) * Rate)
	}
	voice.Wait += int(e.delay * Rate)
	e.muffled = l.occlusion(&e)
	l.place(&e, false)
	l.emitters = append(l.emitters, &e)
	l.mixer.Play(voice)
	return &e
}

// playback is a way to play a recording.
type playback struct {
	// from is the time into it at which to begin, in seconds.
	from float64
	// repeats is as for a cue, and stretch is added to its usual speed of 1.
	repeats int
	stretch float64
}

// playSound starts a recording, a performance, or one round of a synthesised sound.
func (l *Listener) playSound(e emitter, sound *asset.Sound, how playback, variety uint64) *emitter {
	const defaultLevel = 0.5
	e.trim += sound.Gain
	if sound.Score != nil {
		performance := music.Perform(sound.Score, l.rng, how.from, how.repeats < 0)
		return l.start(e, &mix.Voice{Source: performance, Right: performance.Right(), Level: defaultLevel})
	}
	if sound.Decode == nil {
		return l.play(e, defaultLevel, synth.Named(l.rng, sound.Synth, sound.Seconds(), variety))
	}
	clip := l.clip(sound)
	player := func(channel int) *synth.Player {
		p := synth.NewPlayer(clip, channel, how.from, how.repeats)
		p.Speed.Set(1 + how.stretch)
		return p
	}
	if sound.Channels == 2 && (!e.placed || e.diffuse) {
		return l.start(e, &mix.Voice{Source: player(0), Right: player(1), Level: defaultLevel})
	}
	return l.play(e, defaultLevel, player(synth.Both))
}

func (l *Listener) clip(sound *asset.Sound) *synth.Clip {
	if clip := l.clips[sound]; clip != nil {
		return clip
	}
	clip, values := &synth.Clip{Sound: sound}, sound.Frames*sound.Channels
	if values < largeClip {
		l.clips[sound] = clip
	}
	if values < slowClip || !l.Live {
		l.director.warn(clip.Load())
		return clip
	}
	go func() {
		if err := clip.Load(); err != nil {
			select {
			case l.failures <- err:
			default: // another is about to be reported
			}
		}
	}()
	return clip
}

// plainMaterial is used in a world without a catalogue.
var plainMaterial = asset.Material{
	Pitch: 200, Ring: 0.08, Damping: 0.6, Hardness: 0.5, Tone: 1, Noise: 0.3, NoisePitch: 1500, NoiseLength: 0.05, Roughness: 0.5,
}

func (l *Listener) material(name string) *asset.Material {
	if l.materials[name] == nil {
		l.materials[name] = &plainMaterial
		if library, ok := l.world.Catalogue.(asset.SoundLibrary); ok {
			if found, err := library.Material(name); err == nil {
				l.materials[name] = found
			} else {
				l.director.warn(err)
			}
		}
	}
	return l.materials[name]
}
