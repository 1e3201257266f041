package panels

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
)

// lingerTime is how long a game that has ended stays on the screen.
const lingerTime = 2 * time.Second

// Launch makes a game of a level. It is called off the window's goroutine.
type Launch func(read session.Reader, progress mods.Progress) (*session.Session, *window.Play, error)

// playTest is a game that is played from the editor. It has its own copy of the level.
type playTest struct {
	run    *session.Session
	screen *window.Play
	over   time.Duration
}

func (s *Screen) play(fromHere bool) {
	read := s.editor.PlayTest(fromHere)
	s.editor.Status.ShowError(s.editor.File.Protect())
	s.window.Show(ui.Loading("Escape comes back to the editor", func(progress mods.Progress) (window.Screen, error) {
		run, screen, err := s.launch(read, progress)
		return playTestLoaded{s, &playTest{run: run, screen: screen}, err}, nil
	}))
}

// playTestLoaded hands a game that has loaded to the screen, on the window's goroutine.
type playTestLoaded struct {
	*Screen
	loaded *playTest
	err    error
}

func (r playTestLoaded) Update(w *window.Window) error {
	r.redraws = settleFrames
	if r.err == nil {
		r.playTest = r.loaded
	} else {
		r.editor.Status.ShowError(fmt.Errorf("cannot play: %w", r.err))
	}
	w.Show(r.Screen)
	return r.Screen.Update(w)
}

func (s *Screen) updatePlayTest() {
	t := s.playTest
	outcome := ecs.OutcomeOf(t.run.World)
	if outcome != ecs.Playing {
		t.over += s.window.Elapsed()
	}
	switch {
	case t.over < lingerTime && !pressed(ebiten.KeyEscape):
		if err := t.screen.Update(s.window); err != nil { // a fault in the game must not close the editor
			s.endPlayTest("")
			s.editor.Status.ShowError(fmt.Errorf("the game stopped: %w", err))
		}
	case outcome == ecs.Won:
		s.endPlayTest("Played: the level was won")
	case outcome == ecs.Dead:
		s.endPlayTest("Played: the player died")
	default:
		s.endPlayTest("Played")
	}
}

func (s *Screen) endPlayTest(status string) {
	if t := s.playTest; t != nil {
		s.playTest, s.redraws = nil, settleFrames
		s.editor.Status.Show(status)
		s.editor.Status.ShowError(t.screen.Close())
		t.run.Close()
		s.view.ignoreKeys = true
		s.window.Mouse.Capture(false)
	}
}

func (s *Screen) drawPlayTest(target *ebiten.Image) {
	s.playTest.screen.Draw(s.window, target)
	window.Label{Text: "Escape: back to the editor", Size: letterSize}.Draw(target, geom.V2(2*gap, 2*gap))
}
