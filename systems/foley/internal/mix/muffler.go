package mix

import (
	"math"

	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// busCutoffs are in hertz, each a quarter of the one before. The first bus is not filtered at all.
var busCutoffs = [...]float64{28_800, 7200, 1800, 450}

// muffler takes the treble off voices. A filter for each voice would cost more than most voices do,
// so there are a few shared ones, and a voice is split between the two nearest to its cutoff.
type muffler struct {
	buses [len(busCutoffs)]Stereo
	poles [len(busCutoffs)][2][2]float32
}

// dullness returns the place of a cutoff among the buses.
func dullness(cutoff float64) float64 {
	if cutoff <= 0 {
		return 0
	}
	return max(0, min(float64(len(busCutoffs)-1), math.Log2(busCutoffs[0]/cutoff)/2))
}

func (m *muffler) clear() { clear(m.buses[:]) }

// add runs each bus through two gentle low-pass filters, and sums them into out.
func (m *muffler) add(out *Stereo) {
	*out = m.buses[0]
	for bus := 1; bus < len(m.buses); bus++ {
		shut := float32(math.Exp(-2 * math.Pi * busCutoffs[bus] / synth.Rate))
		for ear := range out {
			a, b := m.poles[bus][ear][0], m.poles[bus][ear][1]
			for i, x := range &m.buses[bus][ear] {
				a = shut*a + ((1-shut)*x + tiny)
				b = shut*b + (1-shut)*a
				out[ear][i] += b
			}
			m.poles[bus][ear] = [2]float32{a, b}
		}
	}
}
