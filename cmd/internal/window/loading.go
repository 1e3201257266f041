package window

import (
	"fmt"
	"image/color"
	"runtime/debug"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	backdrop  = color.NRGBA{R: 14, G: 22, B: 17, A: 255}
	barGroove = color.NRGBA{R: 40, G: 54, B: 44, A: 255}
	barFill   = color.NRGBA{R: 136, G: 186, B: 96, A: 255}
)

// Progress is told what is being done and the share of all the work, from 0 to 1, that is finished.
type Progress func(stage string, done float64)

// Loading starts load on another goroutine, so that it works while the window opens. It returns a
// screen that shows a progress bar and then gives way to the screen that load returns.
func Loading(title string, load func(Progress) (Screen, error)) Screen {
	l := &loading{title: title, finished: make(chan loaded, 1)}
	l.latest.Store(&progressReport{})
	go func() {
		var result loaded
		defer func() {
			if cause := recover(); cause != nil {
				result.err = fmt.Errorf("internal error while loading: %v\n%s", cause, debug.Stack())
			}
			l.finished <- result
		}()
		result.screen, result.err = load(func(stage string, done float64) {
			l.latest.Store(&progressReport{stage, geom.Clamp(done, 0, 1)})
		})
	}()
	return l
}

type loading struct {
	title    string
	latest   atomic.Pointer[progressReport]
	finished chan loaded
}

type progressReport struct {
	stage string
	done  float64
}

type loaded struct {
	screen Screen
	err    error
}

func (l *loading) Update(w *Window) error {
	select {
	case result := <-l.finished:
		w.Show(result.screen)
		return result.err
	default:
		return nil
	}
}

func (l *loading) Draw(_ *Window, target *ebiten.Image) {
	target.Fill(backdrop)
	report := l.latest.Load()
	letters, middle := proseSize(target), extent(target).Scale(0.5)
	bar := geom.V2(middle.X, letters/3)
	corner := middle.Sub(bar.Scale(0.5))
	fill(target, corner, bar, barGroove)
	fill(target, corner, geom.V2(bar.X*report.done, bar.Y), barFill)

	gap := geom.V2(0, letters)
	Label{Text: l.title, Size: 1.5 * letters, Anchor: geom.V2(0.5, 1), Bare: true}.Draw(target, middle.Sub(gap))
	Label{Text: report.stage, Size: letters, Anchor: geom.V2(0.5, 0), Bare: true}.Draw(target, middle.Add(gap))
}
