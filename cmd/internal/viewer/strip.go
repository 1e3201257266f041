package viewer

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/cycad-engine/cycad/ecs"
)

const (
	// warmUpTicks lets a walker get up to speed before a strip starts.
	warmUpTicks = 240
	// longestStride, in ticks, ends the wait for a foot that does not move.
	longestStride = 240
	// actionSeconds is how much of an action a strip covers, unless told.
	actionSeconds = 2.0
)

// Strip says how to lay out frames of the subject.
type Strip struct {
	Frame           image.Point // the size of each
	Frames, Columns int
	// Sides each get rows of their own, showing the same moments.
	Sides []Orbit
	// Seconds is the time covered. Zero means one stride, one play of a clip, or an action.
	Seconds float64
	// Action, if set, begins at the first frame.
	Action string
}

func (s Strip) rows() int { return (s.Frames + s.Columns - 1) / s.Columns }

// Size returns the size of the whole picture.
func (s Strip) Size() image.Point {
	return image.Pt(s.Frame.X*min(s.Columns, s.Frames), s.Frame.Y*s.rows()*len(s.Sides))
}

// Strip draws a series of frames. A subject at rest is turned once round instead.
func (v *Viewer) Strip(s Strip) (*image.RGBA, error) {
	seconds := v.warmUp(s)
	if s.Action != "" {
		if err := v.Act(s.Action); err != nil {
			return nil, err
		}
	}
	picture, frame := image.NewRGBA(image.Rectangle{Max: s.Size()}), image.NewRGBA(image.Rectangle{Max: s.Frame})
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	ticks := 0
	for i := range s.Frames {
		share := float64(i) / float64(s.Frames)
		for ; ticks < int(math.Round(share*seconds/ecs.TickSeconds)); ticks++ {
			v.motion.step()
		}
		for side, orbit := range s.Sides {
			v.Orbit = orbit
			if seconds == 0 {
				v.Bearing += 2 * math.Pi * share
			}
			v.Draw(frame, 1)
			if seconds > 0 {
				caption{text: fmt.Sprintf("%.2f s  %s", float64(ticks)*ecs.TickSeconds, v.motion)}.paint(frame)
			}
			corner := image.Pt(i%s.Columns*s.Frame.X, (side*s.rows()+i/s.Columns)*s.Frame.Y)
			draw.Draw(picture, frame.Rect.Add(corner), frame, image.Point{}, draw.Src)
		}
	}
	return picture, nil
}

// warmUp brings the motion to where a strip starts, and returns the seconds that it should cover.
func (v *Viewer) warmUp(s Strip) (seconds float64) {
	switch m := v.motion.(type) {
	case *playback:
		seconds = m.duration()
		if seconds == 0 {
			return 0
		}
	case *walk:
		var aloft bool
		if seconds, aloft = m.warmUpAloft(); !aloft {
			for range warmUpTicks {
				m.step()
			}
		}
		if s.Action != "" {
			seconds = actionSeconds
		} else if !aloft {
			m.finishStride()
			seconds = m.finishStride()
		}
	}
	if s.Seconds > 0 {
		return s.Seconds
	}
	return seconds
}

// finishStride steps until the first leg next lands, and returns the seconds that took.
func (w *walk) finishStride() float64 {
	for tick := range longestStride {
		w.step()
		for _, footfall := range ecs.Footfalls.Read(w.game.World) {
			if footfall.Leg == 0 {
				return float64(tick+1) * ecs.TickSeconds
			}
		}
	}
	return longestStride * ecs.TickSeconds
}
