package synth

// Named returns one of the sounds that [asset.Synths] lists, lasting about so many seconds.
// Sounds of one variety are alike, as a key's beep or a bird's song is.
func Named(d RNG, name string, length float64, variety uint64) Source {
	kind, score := NewRNG(variety, 0), &Score{}
	switch name {
	case "beep":
		for _, pitch := range []float64{kind.Between(690, 950), kind.Between(1200, 1500)} {
			score.At(0, &chirp{envelope: envelope{0.004, length - 0.03, 0.026}, level: d.Vary(0.12, 0.05), pitch: pitch, endPitch: pitch})
		}
	case "bird":
		return Birdsong(d, variety)
	case "creak":
		rate := d.Between(60, 140)
		for _, pitch := range []float64{520, 1150, 2300} {
			score.At(0, &chirp{
				envelope: envelope{0.1 * length, 0.6 * length, 0.3 * length}, level: 0.06, overtone: 0.5,
				pitch: d.Vary(pitch, 0.1), endPitch: d.Vary(pitch, 0.3), arch: 0.15, waverRate: rate, vibrato: 0.15, tremolo: 1,
			})
		}
	case "explosion":
		return blast(d, envelope{0.004, 0.05, length}, 0.4, 330, true)
	case "hum":
		// Each round fades in as the last fades out.
		shape := envelope{0.1, length - 0.05, 0.3}
		for harmonic := 1.0; harmonic <= 5; harmonic++ {
			score.At(0, &chirp{envelope: shape, level: d.Vary(0.08, 0.05) / harmonic, pitch: 60 * harmonic, endPitch: 60 * harmonic})
		}
		score.At(0, burst{envelope: shape, level: 0.01, pitch: 700}.start(d))
	case "insect":
		return Insect(d)
	case "rumble":
		return blast(d, envelope{0.2 * length, 0.7 * length, 0.8 * length}, 0.14, 80, false)
	case "rustle":
		return burst{
			envelope: envelope{0.2 * length, 0.3 * length, length}, level: 0.05, pitch: d.Vary(3500, 0.2),
			grain: 0.7, clicks: 900, flutter: 0.8, flutterRate: 12,
		}.start(d)
	case "splash":
		return Splash(d, 0.7, 0.4)
	case "thud":
		return blast(d, envelope{0.003, 0, length}, 0.3, 150, false)
	case "thunder":
		return blast(d, envelope{0.15, 0.15 * length, length}, 0.22, 170, true)
	default:
		return DryFire(d)
	}
	return score
}
