package synth

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// callStyle is how one kind of call is made, whatever the animal.
type callStyle struct {
	// seconds is its length for an animal of a tonne.
	seconds float64
	// syllables is the most that it is broken into by a voice that barks.
	syllables int
	// broken says that it has all those syllables, whether or not the voice barks.
	broken bool
	// pitch is a multiple of the voice's at the start, at the peak and at the end.
	pitch [3]float64
	// level is its amplitude, and open how far the jaw drops.
	level, open float64
	// rasp and breath add to the voice's own. growl is the depth of a slow rattle, and quaver that of a vibrato.
	rasp, breath, growl, quaver float64
}

var callStyles = map[string]callStyle{
	"call":    {seconds: 1.5, syllables: 5, pitch: [3]float64{0.8, 1.15, 0.8}, level: 0.7, open: 0.55, quaver: 0.01},
	"roar":    {seconds: 1.8, syllables: 1, pitch: [3]float64{0.75, 1.3, 0.65}, level: 1, open: 1, rasp: 0.45, breath: 0.2, growl: 0.35},
	"attack":  {seconds: 0.9, syllables: 2, pitch: [3]float64{1.1, 1.5, 0.9}, level: 0.9, open: 0.9, rasp: 0.5, breath: 0.3, growl: 0.2},
	"snarl":   {seconds: 1.3, syllables: 2, pitch: [3]float64{0.4, 0.55, 0.35}, level: 0.5, open: 0.35, rasp: 0.5, breath: 0.25, growl: 0.9},
	"hiss":    {seconds: 0.8, syllables: 1, pitch: [3]float64{1.2, 1.5, 1.3}, level: 0.6, open: 0.85, rasp: 0.5, breath: 1, growl: 0.25},
	"spit":    {seconds: 0.28, syllables: 1, pitch: [3]float64{0.6, 1.7, 1.1}, level: 0.8, open: 0.9, rasp: 0.8, breath: 0.9, growl: 0.6},
	"stalk":   {seconds: 1.6, syllables: 1, pitch: [3]float64{0.3, 0.36, 0.28}, level: 0.22, open: 0.1, rasp: 0.3, growl: 1},
	"pain":    {seconds: 0.65, syllables: 1, pitch: [3]float64{1.4, 1.9, 1}, level: 0.85, open: 0.8, rasp: 0.2, breath: 0.1, quaver: 0.02},
	"whimper": {seconds: 1.2, syllables: 4, pitch: [3]float64{1.3, 1.45, 1.05}, level: 0.3, open: 0.2, rasp: -0.3, quaver: 0.04},
	"death":   {seconds: 2.6, syllables: 2, pitch: [3]float64{1.3, 1.5, 0.35}, level: 0.8, open: 0.7, rasp: 0.25, breath: 0.2, growl: 0.4, quaver: 0.05},
	"bite":    {seconds: 0.3, syllables: 1, pitch: [3]float64{0.7, 0.8, 0.5}, level: 0.5, rasp: 0.6, breath: 0.4, growl: 0.5},
	"breath":  {seconds: 1.2, syllables: 1, pitch: [3]float64{0.3, 0.3, 0.25}, level: 0.05, open: 0.08, breath: 1, growl: 0.25},
	"sniff":   {seconds: 0.7, syllables: 4, broken: true, pitch: [3]float64{1, 1, 1}, level: 0.09, breath: 1},
	"chew":    {seconds: 0.4, syllables: 1, pitch: [3]float64{0.35, 0.4, 0.3}, level: 0.08, breath: 0.7, growl: 0.6},
	"tear":    {seconds: 0.6, syllables: 1, pitch: [3]float64{0.4, 0.5, 0.35}, level: 0.16, rasp: 0.4, breath: 0.6, growl: 0.8},
	"drink":   {seconds: 0.4, syllables: 1, pitch: [3]float64{0.3, 0.35, 0.3}, level: 0.05, breath: 0.9},
	"swallow": {seconds: 0.3, syllables: 1, pitch: [3]float64{0.5, 0.3, 0.45}, level: 0.1},
}

// CallKinds lists the kinds of call that have a style of their own. Any other is made as "call" is.
func CallKinds() []string { return slices.Sorted(maps.Keys(callStyles)) }

// syllable is one push of breath.
type syllable struct {
	start, length float64 // seconds
	// peak is the share of its length after which it is highest and loudest.
	peak         float64
	pitch, level float64 // as multiples of the call's
}

// Call is the plan of one use of a voice. The sound and the jaw both follow it.
type Call struct {
	callStyle
	kind      string
	voice     asset.Voice
	mass      float64
	syllables []syllable
}

// PlanCall chooses the rhythm and tune of a call. The mass is the species', and scale is the size of this one animal.
func PlanCall(d RNG, kind string, voice asset.Voice, mass, scale float64) Call {
	style, known := callStyles[kind]
	if !known {
		style = callStyles["call"]
	}
	mass, scale = geom.Clamp(mass, 0.01, 1e6), geom.Clamp(scale, 0.01, 100)
	// Across animals, pitch falls with about the 0.4 power of mass, and the throat grows with the body's length.
	voice.Pitch = geom.Clamp(cmp.Or(voice.Pitch, 3200*math.Pow(mass, -0.4))*math.Pow(scale, -1.2), 15, 4000)
	voice.Tract = geom.Clamp(cmp.Or(voice.Tract, 0.03*math.Cbrt(mass))*scale, 0.02, 3)
	c := Call{callStyle: style, kind: kind, voice: voice, mass: mass * scale * scale * scale}
	c.seconds = d.Vary(style.seconds*math.Pow(c.mass/1000, 0.12), 0.18)
	c.level *= Gain(voice.Gain)

	count := style.syllables
	if !style.broken {
		count = 1 + int(voice.Bark*float64(style.syllables-1)*d.Between(0.5, 1)+d.Float64())
	}
	at, pitch := 0.0, d.Vary(1, 0.1)
	for i := range count {
		slot := d.Vary(c.seconds/float64(count), 0.2)
		s := syllable{start: at, length: slot, peak: d.Between(0.15, 0.4), pitch: d.Vary(pitch, 0.07), level: d.Between(0.75, 1)}
		if i < count-1 {
			s.length *= d.Between(0.6, 0.8)
		}
		c.syllables, at = append(c.syllables, s), at+slot
	}
	c.seconds = at
	return c
}

// Seconds returns the call's length.
func (c *Call) Seconds() float64 { return c.seconds }

// Level returns the call's amplitude, heard from within its reach.
func (c *Call) Level() float64 { return 0.5 * c.level }

// Reach returns the distance, in metres, out to which the call is at its full level.
func (c *Call) Reach() float64 { return (1 + 1.1*math.Cbrt(c.mass)) * min(1, 0.2+c.level) }

// Jaw returns how wide the mouth is open, from 0 to 1, so many seconds into the call.
func (c *Call) Jaw(t float64) float64 {
	effort, _ := c.at(t)
	return c.open * math.Sqrt(effort)
}

// at returns how hard the animal is pushing, from 0 to 1, and the multiple of its pitch.
func (c *Call) at(t float64) (effort, pitch float64) {
	s := c.syllables[0]
	for _, later := range c.syllables[1:] {
		if later.start <= t {
			s = later
		}
	}
	along := geom.Clamp((t-s.start)/s.length, 0, 1)
	effort = s.level * geom.Smoothstep(0, 0.7*s.peak, along) * (1 - 0.25*along) * ease(min(1, (1-along)/0.4))
	if along < s.peak {
		return effort, s.pitch * geom.Lerp(c.pitch[0], c.pitch[1], math.Sin(along/s.peak*math.Pi/2))
	}
	fall := (along - s.peak) / (1 - s.peak)
	return effort, s.pitch * geom.Lerp(c.pitch[1], c.pitch[2], fall*fall)
}

// Sound returns the call's sound, with the noises of teeth and tongue that go with its kind.
func (c *Call) Sound(d RNG) Source {
	score := (&Score{}).At(0, &slowed{source: newThroat(d, c)})
	mouth := 3500 * math.Pow(c.mass, -0.17) // hertz
	crunch := func(at, level, decay float64) {
		score.At(at, burst{
			envelope: envelope{attack: 0.002 + decay/10, decay: decay}, level: level,
			pitch: d.Vary(mouth, 0.3), ceiling: 3 * mouth, grain: 0.85, clicks: 250,
		}.start(d))
	}
	switch c.kind {
	case "bite":
		score.At(0, burst{envelope: envelope{decay: 0.07}, level: 0.35, pitch: d.Vary(mouth, 0.2), q: 3}.start(d))
		score.At(0, &chirp{envelope: envelope{decay: 0.14}, level: 0.35, pitch: d.Vary(mouth/6, 0.2), endPitch: mouth / 12})
		crunch(0.01, 0.12, 0.15)
	case "chew", "tear":
		crunch(0, 0.08, c.seconds)
		crunch(d.Between(0.3, 0.6)*c.seconds, 0.06, c.seconds)
	case "drink", "swallow":
		writeBubbles(score, d, 0, 0.1, c.seconds, mouth/3, 7)
	}
	return score
}
