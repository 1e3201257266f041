package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// barDelay is how long a load may take before a progress bar shows, so that a quick one does not flash.
	barDelay = 300 * time.Millisecond
	// sceneryFrom is the share of the progress bar at which the renderer starts its work.
	sceneryFrom = 0.9
	// fadeIn is how long the picture behind the title takes to appear.
	fadeIn = 1.2 // seconds
)

// request is a game to start.
type request struct {
	level, load, replay string
	// leg has the rest of how a new game begins.
	leg session.Leg
	// fades closes the curtain on the game in play, in place of showing a progress bar.
	fades bool
	// title is what the progress bar calls it.
	title string
	// backdrop runs it behind the title.
	backdrop bool
	// reread reads the level's files even if it is the one in play.
	reread bool
	// resume is the game in play, to go on from under files that have been edited.
	resume *session.Suspended
	// typed marks the game on the command line, without which the program has nothing to do.
	typed bool
}

// loading is a game being made on another goroutine. One loads at a time.
type loading struct {
	request
	began time.Time
	task  *ui.Task[loaded]
	// next, if set, was asked for meanwhile, and is what the player is waiting for.
	next *request
	// behind is the menu to go back to if it fails.
	behind ui.Menu
}

type loaded struct {
	run      *session.Session
	renderer *render.Renderer
}

// start begins to load a game. The one in play stands still meanwhile, and stays if that fails.
func (a *App) start(r request) {
	var behind ui.Menu
	if !r.backdrop {
		behind, a.menu = a.menu, ui.Menu{}
	}
	if a.loading != nil {
		a.loading.next, a.loading.behind = &r, behind
		return
	}
	a.finishSaving()
	setup := a.options.Setup
	setup.Preferred = a.live.Options
	setup = setup.For(r.leg)
	setup.Level, setup.Load, setup.Replay = r.level, r.load, r.replay
	setup.Resume, setup.Backdrop, setup.Watch = r.resume, r.backdrop, true
	if r.load != "" && !r.typed || r.resume != nil {
		setup.Seed, setup.ModValues, setup.Difficulty = nil, nil, nil // the save has its own
	}
	setup.Record = setup.Record && !r.backdrop

	var same *game
	if g := a.game; g != nil {
		g.screen.SetPaused(true)
		if g.level == r.level && !r.reread && !a.modsChanged {
			same = g
		}
	}
	task := ui.Begin(func(progress mods.Progress) (loaded, error) {
		setup.Progress = progress
		return a.load(setup, same)
	})
	a.loading, a.modsChanged = &loading{request: r, began: time.Now(), task: task, behind: behind}, false
}

// load makes a game, from the parts of another if that is given. It must touch nothing that the window does.
func (a *App) load(setup session.Setup, same *game) (result loaded, err error) {
	if same != nil {
		result.run, err = same.Again(setup)
	} else {
		result.run, err = session.Open(setup, a.out)
	}
	switch {
	case err != nil:
	case same != nil && same.World.Level == result.run.World.Level:
		result.renderer = same.renderer
	default:
		setup.Progress("Preparing the scenery", sceneryFrom)
		result.renderer = render.New(result.run.World.Level, a.options.Renderer)
	}
	return result, err
}

func (a *App) pollLoading() {
	if a.loading != nil && a.loading.task.Finished() && (!a.fading() || a.curtain.closed == 1) {
		a.finishLoading()
	}
}

func (a *App) finishLoading() {
	l := a.loading
	a.loading = nil
	result, err := l.task.Result()
	if err == nil {
		a.enter(l.request, result)
	} else {
		a.modsChanged = true // which is safe to assume
	}
	switch {
	case l.next != nil:
		if !l.next.backdrop {
			a.menu = l.behind
		}
		a.start(*l.next)
	case err == nil:
		a.greet(l.request)
	case l.typed:
		a.failure = err
	case l.backdrop:
		a.warn(err)
	case l.resume != nil:
		a.warn(fmt.Errorf("the game runs on as it was:\n%w", err))
		a.resume()
	default:
		a.out.Warnf("%v", err)
		a.menu = l.behind
		if a.game != nil && a.game.screen.Backdrop {
			a.game.screen.SetPaused(false)
		} else if !a.menu.Open() {
			a.showPause()
		}
		a.menu.Push(a.notice("That could not be loaded", "Back", a.menu.Pop, troubleText(err)))
	}
}

func (a *App) drawLoading(target *ebiten.Image) {
	l := a.loading
	switch {
	case l == nil:
		if g := a.game; g != nil && g.screen.Backdrop && g.World.Time() < fadeIn && !a.played {
			ui.Veil(target, ui.Alpha(ui.Moss, 1-g.World.Time()/fadeIn))
		}
	case a.fading():
	case !a.menu.Open() && (a.game == nil || time.Since(l.began) > barDelay):
		wanted := cmp.Or(l.next, &l.request)
		l.task.Draw(target, cmp.Or(wanted.title, filepath.Base(wanted.level)))
	}
}
