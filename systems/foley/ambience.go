package foley

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// These are how many of each are heard in a second, at the usual ambience.
	birdRate, insectRate, waveRate = 0.4, 0.35, 5
	// birdSpecies is the number of songs that a level has.
	birdSpecies = 9
	// hushSeconds is how long birds and insects keep quiet after a shot.
	hushSeconds = 8
	// shoreReach is the distance, in metres, within which water is heard.
	shoreReach = 45
)

type ambience struct {
	wind, rain  *emitter
	hushedUntil float64
}

func (l *Listener) hearAmbience() {
	w, a := l.world, &l.ambience
	amounts := w.Level.Soundscape.Ambience
	if amounts.Wind > 0 {
		l.blow(amounts.Wind)
	}
	rain := l.rainfall()
	l.pour(rain)
	amounts.Birds, amounts.Insects = amounts.Birds*(1-rain), amounts.Insects*(1-rain)
	for _, shot := range ecs.Shots.Read(w) {
		if !shot.Dry {
			a.hushedUntil = w.Time() + hushSeconds
		}
	}
	if w.Tick()%watchTicks == 1 && amounts.Birds+amounts.Insects > 0 && nearPredator(w, l.ears.at) {
		a.hushedUntil = max(a.hushedUntil, w.Time()+warySeconds)
	}
	happens := func(perSecond float64) bool { return l.rng.Float64() < perSecond*ecs.TickSeconds }
	if w.Time() >= a.hushedUntil {
		if happens(birdRate * amounts.Birds) {
			if e, _ := l.somewhere(12, 60, l.rng.Between(3, 15)); !nearPredator(w, e.at) {
				e.near = 8
				l.play(e, 0.1, synth.Birdsong(l.rng, variety(w.Level.Name)+l.rng.Uint64N(birdSpecies)))
			}
		}
		if happens(insectRate * amounts.Insects) {
			if e, wet := l.somewhere(4, 20, 0.3); !wet && !nearPredator(w, e.at) {
				l.play(e, 0.02, synth.Insect(l.rng))
			}
		}
	}
	// Waves are tried all about, and heard where there is water, so the nearer and wider it is the more there are.
	if len(w.Level.Waters) > 0 && happens(waveRate*amounts.Water) {
		if e, wet := l.somewhere(2, shoreReach, 0.2); wet {
			e.near = 5
			l.play(e, 0.05, synth.Lap(l.rng))
		}
	}
}

// blow keeps the wind going. Indoors it is fainter.
func (l *Listener) blow(amount float64) {
	const indoors = -12 // decibels
	a := &l.ambience
	gain := 20*math.Log10(amount) + indoors*l.ears.enclosure
	if a.wind == nil || !a.wind.playing() && l.world.Tick()%retryTicks == 0 {
		gusts := l.rng.Uint32()
		a.wind = l.start(emitter{kind: asset.AmbientSound, gain: gain},
			&mix.Voice{Source: synth.NewWind(l.rng, gusts), Right: synth.NewWind(l.rng, gusts), Level: 0.02})
	}
	a.wind.gain += 0.03 * (gain - a.wind.gain)
}

// somewhere returns an ambient emitter at some distance, so high above the ground or the water, and whether that is water.
func (l *Listener) somewhere(nearest, farthest, height float64) (e emitter, wet bool) {
	distance := nearest * math.Pow(farthest/nearest, l.rng.Float64())
	at := l.ears.at.XY().Add(geom.Facing(l.rng.Between(-math.Pi, math.Pi)).Scale(distance))
	ground, known := l.ears.at.Z, false
	if terrain := l.world.Level.Terrain; terrain != nil {
		if z, ok := terrain.Height(at); ok {
			ground, known = z, true
		}
	}
	if surface, ok := l.space.Water(at); ok && (!known || surface > ground) {
		ground, wet = surface, true
	}
	e = emitterAt(at.At(ground+height), ecs.None)
	e.kind = asset.AmbientSound
	return e, wet
}
