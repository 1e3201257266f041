package foley

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// rainfall returns the amount of rain, from 0 to 1.
func (l *Listener) rainfall() float64 {
	if l.Weather == nil {
		return l.world.Level.Environment.Rain
	}
	return l.Weather().Rain
}

// pour keeps the rain going while there is any. Indoors it is fainter.
func (l *Listener) pour(amount float64) {
	const indoors, easing = -16, 0.03 // decibels, and the share of a change that a tick makes
	a := &l.ambience
	if amount <= 0 {
		a.rain.stop()
		a.rain = nil
		return
	}
	gain := 14*math.Log10(amount) + indoors*l.ears.enclosure
	if a.rain == nil || !a.rain.playing() && l.world.Tick()%retryTicks == 0 {
		a.rain = l.start(emitter{kind: asset.AmbientSound, gain: gain}, &mix.Voice{Source: synth.Rain(l.rng), Right: synth.Rain(l.rng), Level: 0.05})
	}
	a.rain.gain += easing * (gain - a.rain.gain)
}
