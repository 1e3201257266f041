package foley

import (
	"hash/crc32"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// retryTicks is how often a cued sound that lost its voice asks for one again.
const retryTicks = 45

// heardCue is what a listener has done about a cued sound.
type heardCue struct {
	last  cued
	sound *asset.Sound
	// emitter is nil while it is out of earshot.
	emitter *emitter
	// round is the last repeat of a synthesised sound that was begun, from 1.
	round int
	// tick is the last in which the director had it.
	tick int64
}

// variety turns a name into the number that makes its synthesised sound its own.
func variety(name string) uint64 { return uint64(crc32.ChecksumIEEE([]byte(name))) }

// hearCues makes the voices agree with the director's list. After a load, that picks each sound up where it was.
func (l *Listener) hearCues() {
	w := l.world
	for _, c := range l.director.state.Cues {
		if c.Waiting {
			continue
		}
		i := slices.IndexFunc(l.cues, func(h heardCue) bool { return h.last.Serial == c.Serial })
		if i < 0 {
			i, l.cues = len(l.cues), append(l.cues, heardCue{sound: l.director.resolve(c.Cue)})
		}
		h := &l.cues[i]
		h.last, h.tick = c, w.Tick()
		if h.sound != nil {
			l.follow(h)
		}
	}
	l.cues = slices.DeleteFunc(l.cues, func(h heardCue) bool {
		// One that has run its course is left to end by itself, as the audio is a little behind the game.
		if h.tick < w.Tick() && !h.last.over(w.Time()) {
			h.emitter.stop()
		}
		return h.tick < w.Tick()
	})
}

func (l *Listener) follow(h *heardCue) {
	c := &h.last
	e := emitter{
		kind: c.Kind, placed: c.At.Set, diffuse: c.Diffuse, at: c.At.At, owner: c.On,
		near: c.Near, falloff: c.Falloff, far: c.Far, gain: c.Gain + c.Fade,
	}
	if c.Fade <= fadedOut {
		e.gain += fadedOut
	}
	if h.emitter != nil {
		h.emitter.at, h.emitter.gain = e.at, e.gain
	}
	elapsed := max(0, l.world.Time()-c.Began)
	switch round := 1 + int(elapsed/c.Seconds); {
	case !l.audible(&e, 4): // the margin keeps it from starting and stopping at the edge of earshot
		h.emitter.stop()
		h.emitter = nil
	case !l.audible(&e, 1):
	case h.sound.Decode == nil:
		if round > h.round {
			h.round, h.emitter = round, l.playSound(e, h.sound, playback{from: math.Mod(elapsed, c.Seconds)}, variety(c.Name))
		}
	case h.emitter == nil || h.emitter.voice.Stolen() && l.world.Tick()%retryTicks == 0:
		h.emitter = l.playSound(e, h.sound, playback{from: elapsed, repeats: c.Repeats}, 0)
	}
}
