package commands

import (
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// addLayers puts over a game all that lies on it or listens to it, lowest first. It runs on the window's
// goroutine, once for each game: a load or a restart makes a new one, and closes the old one's layers.
func addLayers(screen *window.Play, run *session.Session) {
	screen.ShowPointer = run.Options().Plugins.ShowsPointer()
	screen.Add(ui.Notes(run.World), window.Notices(run.Mission, &screen.Bindings, run.Overlay))
	screen.Add(soundLayer(screen, run))
	var solids window.Solids
	if physics := run.Physics(); physics != nil {
		solids = physics
	}
	screen.Add(window.DebugOverlay(screen, solids))
	if screen.OnPause == nil {
		screen.Add(window.Questions(screen, run.Scripts()))
	}
	screen.Add(window.Workbench(screen, run.Scripts()))
}

// nameDefaultKeys makes a game's texts name the default key of each control, for pictures that are made without settings.
func nameDefaultKeys(run *session.Session) {
	actions, _ := window.NewActions(run.Options().Plugins.Controls()) // play and check report a wrong key
	actions, _ = actions.WithMods(run.Scripts().Controls())
	bindings := window.NewBindings(actions)
	run.Show(bindings.FillOverlays)
}
