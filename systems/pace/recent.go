package pace

import (
	"slices"
	"time"
)

// framesJudged is the number of frames behind each decision. Their median ignores a hitch.
const framesJudged = 15

// recent gathers the times of frames.
type recent struct {
	times [framesJudged]time.Duration
	count int
}

// add takes one more. When it has enough, it returns their median and starts afresh.
func (r *recent) add(took time.Duration) (median time.Duration, due bool) {
	r.times[r.count] = took
	r.count = (r.count + 1) % framesJudged
	if r.count > 0 {
		return 0, false
	}
	slices.Sort(r.times[:])
	return r.times[framesJudged/2], true
}
