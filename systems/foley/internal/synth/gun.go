package synth

import "math"

// Gunshot returns the report of a gun. Its power is about 1 for a pistol and 2 for a shotgun; a dart gun's is near 0.
func Gunshot(d RNG, power float64) Source {
	score := &Score{}
	loud, depth := min(1, 0.12+power), math.Pow(max(power, 0.3), -0.35)
	// The crack of the muzzle, the blast behind it, the thump in the chest, and the land's answer.
	score.At(0, burst{envelope: envelope{decay: d.Vary(0.035, 0.2)}, level: 0.45 * loud, pitch: d.Vary(3200*depth, 0.15), q: 0.4}.start(d))
	score.At(0, burst{
		envelope: envelope{attack: 0.001, hold: 0.02, decay: d.Vary(0.36/depth, 0.15)}, level: 0.36 * loud,
		pitch: d.Vary(1100*depth, 0.15), endPitch: 170 * depth, q: 0.5, ceiling: 7000,
	}.start(d))
	score.At(0, &chirp{envelope: envelope{decay: 0.2 / depth}, level: 0.5 * loud * loud, pitch: d.Vary(140*depth, 0.1), endPitch: 40})
	score.At(0.03, burst{
		envelope: envelope{attack: 0.05, decay: d.Vary(1.5/depth, 0.2)}, level: 0.07 * loud * loud,
		pitch: d.Vary(650*depth, 0.2), endPitch: 130, ceiling: 2500, flutter: 0.7, flutterRate: 13,
	}.start(d))
	writeClick(score, d, d.Between(0.04, 0.07), 0.05)
	return score
}

// DryFire returns the click of a trigger and then a hammer.
func DryFire(d RNG) Source {
	score := &Score{}
	writeClick(score, d, 0, 0.06)
	writeClick(score, d, d.Between(0.03, 0.05), 0.2)
	return score
}

// writeClick writes the meeting of two small steel parts.
func writeClick(score *Score, d RNG, at, level float64) {
	var modes [modeCount]mode
	for i := range 8 {
		modes[i] = mode{pitch: d.Vary(1300+950*float64(i), 0.1), decay: d.Vary(0.045, 0.4), weight: level * d.Between(-0.4, 0.4)}
	}
	for i := 8; i < modeCount; i++ {
		modes[i] = mode{pitch: 1, decay: 1}
	}
	score.At(at, newBank(modes))
	score.At(at, burst{envelope: envelope{decay: 0.015}, level: 0.5 * level, pitch: d.Vary(3000, 0.2)}.start(d))
}

// Ricochet returns the falling whine of a bullet that tumbles away.
func Ricochet(d RNG) Source {
	pitch, shape := d.Between(2400, 4600), envelope{attack: 0.012, hold: d.Between(0.03, 0.12), decay: d.Between(0.5, 0.9)}
	end := pitch * d.Between(0.25, 0.45)
	return (&Score{}).
		At(0, &chirp{
			envelope: shape, level: 0.16, pitch: pitch, endPitch: end, arch: -0.2, overtone: 0.25,
			waverRate: d.Between(70, 190), vibrato: 0.02, tremolo: 0.6,
		}).
		At(0, burst{envelope: shape, level: 0.04, pitch: pitch, endPitch: end, q: 7}.start(d))
}
