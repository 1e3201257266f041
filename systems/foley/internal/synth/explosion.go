package synth

import "math"

// Explosion returns the sound of a blast that reaches a radius, in metres. A larger one is deeper and longer.
func Explosion(d RNG, radius float64) Source {
	const usualRadius = 6 // metres: the blast for which the pitches and times below are given
	size := min(2, max(0.5, math.Cbrt(radius/usualRadius)))
	// The crack, the roar of the fireball, the thump, and the rumble that comes back from the land.
	return (&Score{}).
		At(0, burst{envelope: envelope{decay: d.Vary(0.06, 0.2)}, level: 0.3, pitch: d.Vary(1800/size, 0.15), q: 0.4}.start(d)).
		At(0, burst{
			envelope: envelope{attack: 0.004, hold: 0.08, decay: d.Vary(1.3*size, 0.15)}, level: 0.35,
			pitch: d.Vary(520/size, 0.15), endPitch: 70, q: 0.5, ceiling: 4500, flutter: 0.4, flutterRate: 31,
		}.start(d)).
		At(0, &chirp{envelope: envelope{decay: 0.7 * size}, level: 0.45, pitch: d.Vary(85/size, 0.1), endPitch: 28}).
		At(0.08, burst{
			envelope: envelope{attack: 0.12, decay: d.Vary(3.2*size, 0.2)}, level: 0.12,
			pitch: d.Vary(240/size, 0.2), endPitch: 60, ceiling: 1200, flutter: 0.7, flutterRate: 9,
		}.start(d))
}

// blast returns a long low roar, which begins with a crack if it is sharp.
func blast(d RNG, shape envelope, level, pitch float64, sharp bool) Source {
	score := (&Score{}).At(0, burst{
		envelope: shape, level: level, pitch: d.Vary(pitch, 0.2), endPitch: 45, ceiling: 5 * pitch, flutter: 0.7, flutterRate: 9,
	}.start(d))
	if sharp {
		score.At(0, burst{
			envelope: envelope{attack: shape.attack / 4, decay: shape.decay / 3}, level: 0.6 * level,
			pitch: d.Vary(1800, 0.2), endPitch: 400, grain: 0.7, clicks: 200,
		}.start(d))
	}
	return score
}
