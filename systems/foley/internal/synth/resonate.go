package synth

import "math"

// The rows of a [resonators].
const (
	rowC1 = iota * modeCount
	rowC2
	rowInput
	rowY1
	rowY2
	rowsEnd
)

// resonators are two-pole filters side by side, each giving y = c1 y1 - c2 y2 + input x.
// Their run method adds to out the sum of their answers to in.
type resonators [rowsEnd]float32

// tune sets one to a mode, so that a unit impulse swings it as far as the mode's weight.
// It returns the share of its energy that it keeps after each frame.
func (r *resonators) tune(i int, m mode) (kept float64) {
	sin, cos := math.Sincos(2 * math.Pi * min(m.pitch, topPitch) / Rate)
	radius := math.Exp(-sixtyDecibels / (m.decay * Rate))
	r[rowC1+i], r[rowC2+i], r[rowInput+i] = float32(2*radius*cos), float32(radius*radius), float32(m.weight*sin)
	return radius * radius
}

// runPortably adds in the same order as the vector code, so that both give the same audio.
func (r *resonators) runPortably(in, out []float32) {
	for frame, x := range in[:len(out)] {
		for i := range modeCount {
			y := float32(r[rowInput+i]*x) - float32(r[rowC2+i]*r[rowY2+i]) + float32(r[rowC1+i]*r[rowY1+i])
			r[rowY1+i], r[rowY2+i] = y, r[rowY1+i]
		}
		y := (*[modeCount]float32)(r[rowY1:])
		quarter := func(i int) float32 { return (y[i] + y[i+8]) + (y[i+4] + y[i+12]) }
		out[frame] += (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
	}
}

var (
	// tap is the force of a blow, frame by frame. A bare impulse would click, having as much at the very top as anywhere.
	tap = [...]float32{1.0 / 16, 4.0 / 16, 6.0 / 16, 4.0 / 16, 1.0 / 16}
	// noForce is the input of resonators that ring freely.
	noForce [5 * stride]float32
)

// bank is a body's resonances, struck and left to ring.
type bank struct {
	resonators resonators
	// ends holds the frame by which each is inaudible.
	ends [modeCount]int
	// The latest tap begins at the frame struck. If bounce is later, another follows then, with each input times its rebound.
	frame, struck, bounce int
	rebounds              [modeCount]float32
}

func newBank(modes [modeCount]mode) *bank {
	b := &bank{}
	for i, m := range modes {
		b.resonators.tune(i, m)
		b.ends[i] = int(Rate * m.decay * math.Log(1+math.Abs(m.weight)/inaudible) / sixtyDecibels)
	}
	return b
}

// rattle adds a second, weaker blow. No two faces meet quite flat, so another corner lands within some milliseconds.
func (b *bank) rattle(d RNG) *bank {
	b.bounce = int(d.Between(0.001, 0.006) * Rate)
	for i := range b.rebounds {
		b.rebounds[i] = float32(d.Between(-0.7, 0.7))
		b.ends[i] += b.bounce
	}
	return b
}

// Add implements [Source].
func (b *bank) Add(out []float32) (more bool) {
	for len(out) > 0 {
		if b.frame == b.bounce && b.bounce > b.struck {
			b.struck = b.bounce
			for i, rebound := range b.rebounds {
				b.resonators[rowInput+i] *= rebound
			}
		}
		force := noForce[:]
		if since := b.frame - b.struck; since < len(tap) {
			force = tap[since:]
		} else if b.bounce > b.frame {
			force = force[:min(len(force), b.bounce-b.frame)]
		}
		count := min(len(force), len(out))
		b.resonators.run(force, out[:count])
		b.frame, out = b.frame+count, out[count:]
	}
	for i, end := range b.ends {
		if b.frame < end {
			more = true
		} else { // or it would sink into denormal numbers, which are very slow
			b.resonators[rowY1+i], b.resonators[rowY2+i] = 0, 0
		}
	}
	return more
}
