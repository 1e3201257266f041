package rigid

import (
	"math"
)

// softness is a damped spring, in the form in which it is solved implicitly.
type softness struct {
	rate         float64 // the speed asked for, per unit of error
	massScale    float64
	impulseScale float64
	substepRate  float64 // substeps a second
}

var hard = softness{massScale: 1}

func spring(hertz, dampingRatio, substep float64) softness {
	omega := 2 * math.Pi * hertz
	damping := 2*dampingRatio + substep*omega
	stiffness := substep * omega * damping
	return softness{omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness), 1 / substep}
}

// separate returns the total impulse that keeps a gap from closing past zero, given the total so far.
func (soft *softness) separate(gap, speed, mass, impulse float64, pushOut bool) float64 {
	switch {
	case gap > 0:
		impulse -= mass * (speed + gap*soft.substepRate)
	case pushOut:
		bias := soft.rate * gap
		if bias < -pushOutSpeed {
			bias = -pushOutSpeed
		}
		impulse -= mass*soft.massScale*(speed+bias) + soft.impulseScale*impulse
	default:
		impulse -= mass * speed
	}
	if impulse < 0 {
		return 0
	}
	return impulse
}
