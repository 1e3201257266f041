package spectrum_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/formats/audio/spectrum"
)

func TestASineHasItsPowerInItsOwnBin(t *testing.T) {
	values := make([]float32, 256)
	for i := range values {
		values[i] = float32(0.5 * math.Sin(2*math.Pi*float64(i)/8))
	}
	if power := spectrum.Power(values, 128, 64); math.Abs(power[8]-0.25) > 1e-6 || slices.Max(power[10:]) > 1e-12 {
		t.Errorf("power = %.4f", power)
	}
}
