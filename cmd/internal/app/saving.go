package app

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// worthKeeping is the number of unsaved ticks from which a game is saved when the player leaves it.
const worthKeeping = 5 * ecs.TickRate

// saver writes saves one after another on other goroutines, so that the game does not stall on the disk.
type saver struct {
	// waiting are in order. The first is being written if outcome is set.
	waiting []pendingSave
	outcome chan error
	// picture is the window's, for thumbnails.
	picture *image.RGBA
}

type pendingSave struct {
	path string
	save *savefile.Save
	game *game
	// view is a copy of the picture, once a frame has been drawn since the save was asked for.
	view *image.RGBA
}

func (a *App) saveSlot(slot saveslots.Slot, title string) {
	a.save(a.slots.SlotPath(slot, a.game.Origin()), title)
}

func (a *App) saveCheckpoint(name string) {
	a.finishSaving() // so that the one before has its file
	title := "Checkpoint"
	if letters := []rune(name); len(letters) > 0 {
		title += ": " + string(letters[:min(len(letters), longestTitle)])
	}
	a.save(a.slots.CheckpointPath(a.game.Origin(), a.game.World.Tick()), title)
}

// save takes the game as it is now, and has it written soon.
func (a *App) save(path, title string) {
	g := a.game
	if ecs.OutcomeOf(g.World) != ecs.Playing {
		a.say("It is too late to save")
		return
	}
	save, err := g.Snapshot()
	if err != nil {
		a.warn(fmt.Errorf("the game was not saved: %w", err))
		return
	}
	save.Title = title
	a.saver.waiting = append(a.saver.waiting, pendingSave{path: path, save: save, game: g})
}

// saveOnLeaving keeps progress that would otherwise be lost.
func (a *App) saveOnLeaving() {
	a.finishSaving()
	if g := a.game; g != nil && !g.screen.Backdrop && g.ReplayLeft() == 0 &&
		ecs.OutcomeOf(g.World) == ecs.Playing && g.World.Tick()-g.savedTick >= worthKeeping {
		a.saveSlot(saveslots.Exit, "Where you left off")
		a.finishSaving()
	}
}

// pollSaver moves the writing on without waiting for it.
func (a *App) pollSaver(picture *image.RGBA) {
	a.saver.picture = picture
	a.saver.advance()
	select {
	case err := <-a.saver.outcome:
		a.saved(err)
	default:
	}
}

// finishSaving waits until every save is on the disk.
func (a *App) finishSaving() {
	for len(a.saver.waiting) > 0 {
		a.saver.advance()
		a.saved(<-a.saver.outcome)
	}
}

func (s *saver) advance() {
	for i := range s.waiting {
		if next := &s.waiting[i]; next.view == nil && s.picture != nil {
			next.view = &image.RGBA{Pix: slices.Clone(s.picture.Pix), Stride: s.picture.Stride, Rect: s.picture.Rect}
		}
	}
	if s.outcome == nil && len(s.waiting) > 0 {
		first, outcome := s.waiting[0], make(chan error, 1)
		s.outcome = outcome
		go func() { outcome <- saveslots.Write(first.path, first.save, first.view) }()
	}
}

func (a *App) saved(err error) {
	done := a.saver.waiting[0]
	a.saver.waiting, a.saver.outcome = slices.Delete(a.saver.waiting, 0, 1), nil
	if err != nil {
		a.warn(fmt.Errorf("the game was not saved: %w", err))
		return
	}
	done.game.lastSave, done.game.savedTick = done.path, done.save.Tick
	a.say("Saved: %s", done.save.Title)
}

func (a *App) quickLoad() {
	a.finishSaving()
	path := a.slots.SlotPath(saveslots.Quick, a.game.Origin())
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		a.say("This level has no quick save yet. %s makes one.", a.game.screen.Bindings.Describe(window.QuickSave))
		return
	}
	a.reload(path)
}

// reload loads a save of the level that is in play.
func (a *App) reload(path string) {
	a.start(request{level: a.game.level, load: path, title: a.game.World.Level.Name})
}

func (a *App) loadEntry(entry *saveslots.Entry) {
	a.start(request{level: entry.Origin.Source, load: entry.Path, title: entry.Origin.Level})
}
