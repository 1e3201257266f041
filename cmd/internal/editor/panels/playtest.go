package panels

import (
	"errors"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
)

// lingerTime is how long a game that has ended stays on the screen.
const lingerTime = 2 * time.Second

// playTest is a game that is played from the editor. It has its own copy of the level.
type playTest struct {
	run    *session.Session
	screen *window.Play
	over   time.Duration
}

func (s *Screen) play(fromHere bool) {
	read, options := s.editor.PlayTest(fromHere), s.editor.Options()
	s.work("Escape comes back to the editor", func(progress mods.Progress) func() {
		run, screen, err := s.host.Launch(options, read, progress)
		return func() {
			if err != nil {
				s.editor.Status.ShowError(fmt.Errorf("cannot play: %w", err))
				return
			}
			s.playTest = &playTest{run: run, screen: screen}
			s.updatePlayTest()
		}
	})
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
		s.editor.Status.ShowError(errors.Join(s.window.Troubles()...))
		s.editor.Status.ShowError(t.screen.Close())
		t.run.Close()
		s.view.ignoreKeys = true
		s.window.Mouse.Capture(false)
	}
}

func (s *Screen) drawPlayTest(target *ebiten.Image) {
	s.playTest.screen.Draw(s.window, target)
	window.Label{Text: "Escape: back to the editor", Size: window.Pixels(letterSize)}.Draw(target, geom.V2(1, 1).Scale(window.Pixels(2*gap)))
}
