package pace

import (
	"runtime"
	"time"
)

// Pipelining begins when frames and their ticks both take longer than the first of each pair, and ends
// when either takes less than the second. The gap keeps it from changing often, as each change is a slight jerk.
const (
	tightFrame, easyFrame   = 12 * time.Millisecond, 8 * time.Millisecond
	costlyTicks, cheapTicks = 750 * time.Microsecond, 375 * time.Microsecond
)

// Pipelining decides whether a frame's ticks run while the game is drawn as it was before them. That hides their
// cost, but shows all except the turning of the view a frame later, so it is kept for when time is short.
// The zero value begins without.
type Pipelining struct {
	on            bool
	frames, ticks recent
}

// On reports whether the next frame should overlap.
func (p *Pipelining) On() bool { return p.on }

// Observe takes the time that the last frame's ticks and picture took together, and that its ticks took.
func (p *Pipelining) Observe(frame, ticks time.Duration) {
	frame, _ = p.frames.add(frame)
	ticks, due := p.ticks.add(ticks)
	switch {
	case !due:
	case p.on:
		p.on = frame >= easyFrame && ticks >= cheapTicks
	default:
		p.on = frame > tightFrame && ticks > costlyTicks && runtime.GOMAXPROCS(0) > 1
	}
}
