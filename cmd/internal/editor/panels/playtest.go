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

func (d *Screen) play(fromHere bool) {
	read := d.editor.Rehearsal(fromHere)
	d.complain(d.editor.File.Protect())
	d.window.Show(ui.Loading("Escape comes back to the editor", func(progress mods.Progress) (window.Screen, error) {
		run, screen, err := d.launch(read, progress)
		return resumption{d, &playTest{run: run, screen: screen}, err}, nil
	}))
}

// resumption hands a game that has loaded to the desk, on the window's goroutine.
type resumption struct {
	*Screen
	loaded *playTest
	err    error
}

func (r resumption) Update(w *window.Window) error {
	r.awake = settleFrames
	if r.err == nil {
		r.playTest = r.loaded
	} else {
		r.complain(fmt.Errorf("cannot play: %w", r.err))
	}
	w.Show(r.Screen)
	return r.Screen.Update(w)
}

func (d *Screen) updatePlayTest() {
	t := d.playTest
	outcome := ecs.OutcomeOf(t.run.World)
	if outcome != ecs.Playing {
		t.over += d.window.Elapsed()
	}
	switch {
	case t.over < lingerTime && !pressed(ebiten.KeyEscape):
		if err := t.screen.Update(d.window); err != nil { // a fault in the game must not close the editor
			d.endPlayTest("")
			d.complain(fmt.Errorf("the game stopped: %w", err))
		}
	case outcome == ecs.Won:
		d.endPlayTest("Played: the level was won")
	case outcome == ecs.Dead:
		d.endPlayTest("Played: the player died")
	default:
		d.endPlayTest("Played")
	}
}

func (d *Screen) endPlayTest(status string) {
	if t := d.playTest; t != nil {
		d.editor.Status, d.editor.Failed, d.playTest, d.awake = status, false, nil, settleFrames
		d.complain(t.screen.Close())
		t.run.Close()
		d.view.muted = true
		d.window.Mouse.Capture(false)
	}
}

func (d *Screen) drawPlayTest(target *ebiten.Image) {
	d.playTest.screen.Draw(d.window, target)
	window.Label{Text: "Escape: back to the editor", Size: letterSize}.Draw(target, geom.V2(2*gap, 2*gap))
}
