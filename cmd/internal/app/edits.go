package app

import (
	"fmt"
	"time"

	"github.com/cycad-engine/cycad/ecs"
)

// editCheck is how often a game's TOML files are looked at.
const editCheck = 700 * time.Millisecond

// edits watches a game's TOML files, on another goroutine.
type edits struct {
	// stamp is that of the files as they were last read.
	stamp   uint64
	checked time.Time
	// answer is set while a look is under way.
	answer chan uint64
}

// followEdits loads the level and mods again when one of their TOML files is saved, and goes on with the game as it is.
func (a *App) followEdits() {
	g := a.game
	e := &g.edits
	if a.loading != nil || g.screen.Backdrop || g.ReplayLeft() > 0 || ecs.OutcomeOf(g.World) != ecs.Playing {
		return
	}
	if e.answer == nil && time.Since(e.checked) > editCheck {
		answer := make(chan uint64, 1)
		e.answer = answer
		go func() { answer <- g.FileStamp() }()
	}
	select {
	case stamp := <-e.answer:
		e.answer, e.checked = nil, time.Now()
		if stamp == e.stamp || a.menu.Open() {
			return
		}
		e.stamp = stamp
		if held, err := g.Hold(); err != nil {
			a.warn(fmt.Errorf("the files were not reloaded: %w", err))
		} else {
			a.start(request{level: g.level, title: g.World.Level.Name, reread: true, resume: held})
		}
	default:
	}
}
