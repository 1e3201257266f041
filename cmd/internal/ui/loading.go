package ui

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
)

// Task is something that is being loaded on another goroutine, so that the window stays alive.
type Task[T any] struct {
	latest   atomic.Pointer[report]
	finished chan struct{}
	result   T
	err      error
}

type report struct {
	stage string
	done  float64
}

// Begin starts a task. A panic in it becomes its error.
func Begin[T any](load func(mods.Progress) (T, error)) *Task[T] {
	t := &Task[T]{finished: make(chan struct{})}
	t.latest.Store(&report{})
	go func() {
		defer close(t.finished)
		defer func() {
			if cause := recover(); cause != nil {
				t.err = fmt.Errorf("internal error while loading: %v\n%s", cause, debug.Stack())
			}
		}()
		t.result, t.err = load(func(stage string, done float64) { t.latest.Store(&report{stage, geom.Clamp(done, 0, 1)}) })
	}()
	return t
}

// Finished reports whether [Task.Result] would return at once.
func (t *Task[T]) Finished() bool {
	select {
	case <-t.finished:
		return true
	default:
		return false
	}
}

// Result waits for the task to end.
func (t *Task[T]) Result() (T, error) {
	<-t.finished
	return t.result, t.err
}

// Draw dims the target, and shows what is loading and the share of it that is done.
func (t *Task[T]) Draw(target *ebiten.Image, title string) {
	whole, now := target.Bounds(), t.latest.Load()
	theme := ThemeFor(whole.Size())
	fill(target, whole, Alpha(Night, 0.75))
	bar := column(centred(whole, theme.Px(4)), (whole.Dx()-theme.Px(dialogWidth))/2, theme.Px(dialogWidth))
	fill(target, bar, Moss)
	fill(target, column(bar, 0, int(now.done*float64(bar.Dx()))), Amber)
	theme.pen(Bold, 32, Ink).write(target, title, strip(bar, -theme.Px(60), theme.Px(50)))
	theme.pen(Regular, 17, Faint).write(target, Sentence(now.stage), strip(bar, theme.Px(14), theme.Px(30)))
}

// Loading begins a task and returns a screen that shows its progress, then gives way to the screen that it made.
func Loading(title string, load func(mods.Progress) (window.Screen, error)) window.Screen {
	return loadingScreen{title, Begin(load)}
}

type loadingScreen struct {
	title string
	task  *Task[window.Screen]
}

func (l loadingScreen) Update(w *window.Window) error {
	if !l.task.Finished() {
		return nil
	}
	next, err := l.task.Result()
	w.Show(next)
	return err
}

func (l loadingScreen) Draw(_ *window.Window, target *ebiten.Image) {
	target.Fill(Moss)
	l.task.Draw(target, l.title)
}
