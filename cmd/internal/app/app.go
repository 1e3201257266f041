// Package app is the shell round a game: the title, the menus, settings, and saving and loading.
package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/pace"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/script"
)

// iconSide is the size of the window's icon, in pixels.
const iconSide = 64

// Options say how the game opens.
type Options struct {
	// Setup is the first game. With no level, the title shows. Its flags hold for every game.
	Setup session.Setup
	// Save and Record, if set, are where the last game that is played is written, as by [session.Session.Write].
	Save, Record string
	// Actions are those of the setup's plugins.
	Actions window.Actions
	// Folder holds the settings and saves.
	Folder   string
	Renderer render.Options
	// Override changes the settings for this run only.
	Override func(*settings.Settings)
	// Layers adds to the screen of each new game.
	Layers func(*window.Play, *session.Session)
	// View shows the model in a file.
	View func(path string)
}

// App is the screen that holds a game and its menus.
type App struct {
	options Options
	plugins systems.Plugins
	about   systems.About
	out     *cli.Streams
	menu    ui.Menu
	toast   toast
	// queued are the toasts that wait their turn.
	queued []toast

	// live are the settings in force. They are the stored ones but for the command line's.
	stored, live settings.Settings
	unsaved      bool
	// modControls are those that the settings have actions for.
	modControls []script.Control
	desktop     desktopState
	resolution  pace.DynamicResolution

	game    *game // nil until one has loaded
	loading *loading
	curtain curtain
	// ending, while it shows, hides the menu.
	ending *ui.Ending
	// played is set once a game has been more than a backdrop.
	played bool
	// unwritten is why the last such game could not be written, if it has since given way to the title.
	unwritten error
	// stale is set for a frame after one level has taken the place of another.
	stale bool
	// modsChanged is set while the game's mods are not those that a new one would have.
	modsChanged bool

	slots saveslots.Store
	saver saver

	quitting bool
	// failure ends the program.
	failure error
}

// desktopState is what the player can change of the window without the menus.
type desktopState struct {
	size       image.Point
	fullscreen bool
}

// New reads the settings and starts to load the first level, which goes on while the window opens.
func New(options Options, out *cli.Streams) *App {
	a := &App{options: options, out: out, slots: saveslots.Store{Folder: filepath.Join(options.Folder, "saves")}}
	a.plugins = options.Setup.Plugins()
	a.about = a.plugins.About()
	stored, fault := settings.Load(a.settingsPath(), options.Actions)
	if fault != nil {
		a.warn(fmt.Errorf("some settings are back at their defaults:\n%w", fault))
	}
	a.stored, a.live = stored, stored
	if err := window.LoadMappings(filepath.Join(options.Folder, window.MappingsFile)); err != nil {
		a.warn(err)
	}
	options.Override(&a.live)
	if first := options.Setup; first.Level == "" {
		a.showTitle()
	} else {
		a.start(request{level: first.Level, load: first.Load, replay: first.Replay, typed: true})
	}
	return a
}

// Window returns the window that the settings ask for.
func (a *App) Window() window.Options {
	return window.Options{Title: a.about.Title, Width: a.live.Width, Height: a.live.Height, Fullscreen: a.live.Fullscreen, Icon: ui.Emblem(iconSide), Open: a.Open}
}

// Update implements [window.Screen].
func (a *App) Update(w *window.Window) error {
	if a.stale {
		a.stale = false
		go debug.FreeOSMemory() // play makes so little garbage that the old level might otherwise stay for minutes
	}
	a.followDesktop(w)
	a.toast.left -= min(w.Elapsed(), toastFade)
	a.queueToasts(w.Troubles())
	a.pollSaver(w.Picture())
	a.moveCurtain(w.Elapsed())
	a.pollLoading()
	if a.ending != nil {
		if a.ending.Update(w) {
			a.endEnding()
		}
	} else if a.menu.Open() {
		a.menu.Update(w)
	}
	if g := a.game; g != nil {
		a.followControls(g.Scripts().Controls())
		a.followEdits()
		a.live.Apply(g.screen)
		g.screen.Music = a.music()
		if g.screen.Backdrop {
			g.screen.Volumes.Speech = 0
		}
		if err := g.screen.Update(w); err != nil {
			return err
		}
		a.obeyShortcuts(w)
	}
	if a.quitting {
		w.Close()
	}
	return a.failure
}

func (a *App) obeyShortcuts(w *window.Window) {
	screen := a.game.screen
	dead := !screen.Backdrop && a.menu.Depth() == 1 && ecs.OutcomeOf(a.game.World) == ecs.Dead
	switch {
	case !screen.Listening() && !dead:
	case screen.Bindings.Pressed(&w.Devices, window.QuickSave):
		a.saveSlot(saveslots.Quick, "Quick save")
	case screen.Bindings.Pressed(&w.Devices, window.QuickLoad):
		a.quickLoad()
	}
}

// followDesktop keeps the window and the settings alike, whichever of them has changed.
func (a *App) followDesktop(w *window.Window) {
	was, now := a.desktop, desktopState{image.Pt(ebiten.WindowSize()), w.Fullscreen()}
	a.desktop = now
	switch {
	case was == desktopState{}:
	case now.fullscreen != was.fullscreen:
		a.change(func(s *settings.Settings) { s.Fullscreen = now.fullscreen })
		a.menu.Refresh()
	case now.size != was.size && !now.fullscreen && !ebiten.IsWindowMaximized() && now.size.X >= window.MinWidth && now.size.Y >= window.MinHeight:
		a.change(func(s *settings.Settings) { s.Width, s.Height = now.size.X, now.size.Y })
		a.menu.Refresh()
	case a.live.Fullscreen != now.fullscreen:
		w.SetFullscreen(a.live.Fullscreen)
	}
	w.IgnoreGamepads, w.Scale, w.DynamicResolution = !a.live.Gamepad, a.live.RenderScale, nil
	if a.live.RenderScale == settings.Automatic {
		w.DynamicResolution = &a.resolution
	}
}

// Draw implements [window.Screen].
func (a *App) Draw(w *window.Window, target *ebiten.Image) {
	if a.game == nil {
		target.Fill(ui.Moss)
	} else {
		a.game.screen.Draw(w, target)
	}
	a.drawCurtain(target)
	a.drawLoading(target)
	if a.ending != nil {
		a.ending.Draw(target)
	} else {
		a.menu.Draw(target)
	}
	if a.toast.left > 0 && (a.toast.troubled || a.curtain.closed == 0) {
		ui.DrawToast(target, a.toast.text, a.toast.troubled, min(1, float64(a.toast.left)/float64(toastFade)))
	}
}

// Close ends the game, keeps the settings, and writes the files that the options name. Call it once the window has closed.
func (a *App) Close() error {
	a.saveOnLeaving()
	a.finishSaving()
	a.storeSettings()
	if path := cmp.Or(a.options.Save, a.options.Record); path != "" && !a.played && a.failure == nil {
		a.out.Warnf("no game was played, so %s was not written", path)
	}
	if a.game == nil {
		return nil
	}
	a.writeGame()
	return errors.Join(a.unwritten, a.game.close())
}

// writeGame writes the game in play to the files that the options name. A backdrop leaves them as they are.
func (a *App) writeGame() {
	if !a.game.screen.Backdrop {
		a.unwritten = a.game.Write(a.options.Save, a.options.Record)
	}
}

func (a *App) settingsPath() string { return filepath.Join(a.options.Folder, settings.FileName) }

// change changes a setting for good.
func (a *App) change(set func(*settings.Settings)) {
	set(&a.stored)
	set(&a.live)
	a.unsaved = true
}

func (a *App) storeSettings() {
	if !a.unsaved {
		return
	}
	if err := a.stored.Save(a.settingsPath()); err != nil {
		a.warn(fmt.Errorf("the settings were not kept: %w", err))
	} else {
		a.unsaved = false
	}
}

func (a *App) quit() { a.quitting = true }
