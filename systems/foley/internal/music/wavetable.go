package music

import (
	"math"
	"sync"

	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// tableBits gives the length of one cycle.
	tableBits   = 10
	tableLength = 1 << tableBits
	// zoneKeys is how many keys share a table. With more, an instrument's resonances would be heard to move with its notes.
	zoneKeys = 3
	// lowestKey and highestKey bound what is played, as MIDI numbers.
	lowestKey, highestKey = 21, 108
	// topHarmonic, in hertz, and maxHarmonics keep a table from aliasing.
	topHarmonic, maxHarmonics = 11000, 96
	middleC                   = 261.63 // hertz
)

// wavetable is one cycle with a mean square of 1, and then its first value again.
type wavetable [tableLength + 1]float32

// wavetables holds an instrument's table for each zone of keys.
type wavetables [(highestKey-lowestKey)/zoneKeys + 1]wavetable

func hertzOf(key float64) float64 { return 440 * math.Exp2((key-69)/12) }

// tuned gives each instrument that has a spectrum the means to make its tables, once they are needed.
func tuned(all map[string]*instrument) map[string]*instrument {
	for _, in := range all {
		if in.spectrum != nil {
			in.tables = sync.OnceValue(func() *wavetables { return makeTables(in.spectrum) })
		}
	}
	return all
}

// Prepare makes every instrument's tables, which a first performance would otherwise wait some milliseconds for.
func Prepare() {
	for _, in := range orchestra {
		if in.tables != nil {
			in.tables()
		}
	}
}

func makeTables(spectrum func(n, hertz float64) float64) *wavetables {
	const ripple = 0.3 // the share by which harmonics differ from the smooth spectrum, as a real body's do
	var sine [tableLength]float32
	for i := range sine {
		sine[i] = float32(math.Sin(2 * math.Pi * float64(i) / tableLength))
	}
	tables, rng := new(wavetables), synth.NewRNG(1, 1)
	for zone := range tables {
		table, hertz, power := &tables[zone], hertzOf(float64(lowestKey+zone*zoneKeys+zoneKeys/2)), 0.0
		for n := 1; n <= maxHarmonics && float64(n)*hertz < topHarmonic; n++ {
			// Scattered phases keep a low note from buzzing.
			height, phase := rng.Vary(spectrum(float64(n), float64(n)*hertz), ripple), rng.IntN(tableLength)
			power += height * height / 2
			for i := range table {
				table[i] += float32(height) * sine[(phase+n*i)&(tableLength-1)]
			}
		}
		for i := range table {
			table[i] /= float32(math.Sqrt(power))
		}
	}
	return tables
}
