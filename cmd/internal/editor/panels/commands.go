package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const fileMenu, editMenu, viewMenu = "File", "Edit", "View"

// command is something that the editor can be told to do. Each is declared once, for its menu, its key and the search by name.
type command struct {
	// menu may be empty. Button, if it is not, labels a switch above the view.
	menu, label, button string
	keys                shortcut
	do                  func()
	// enabled and checked may be nil.
	enabled, checked func() bool
}

func (s *Screen) hasSelection() bool { return len(s.editor.Selection.IDs()) > 0 }

func (s *Screen) listCommands() []command {
	e, some := s.editor, s.hasSelection
	toggle := func(button, label string, key ebiten.Key, on *bool) command {
		return command{menu: viewMenu, label: label, button: button, keys: plain(key), do: func() { *on = !*on }, checked: func() bool { return *on }}
	}
	commands := []command{
		{menu: fileMenu, label: "New", keys: ctrl(ebiten.KeyN), do: s.askNew},
		{menu: fileMenu, label: "Open", keys: ctrl(ebiten.KeyO), do: s.askOpen},
		{menu: fileMenu, label: "Save", keys: ctrl(ebiten.KeyS), do: func() { s.save(nil) }},
		{menu: fileMenu, label: "Save as", keys: ctrl(ebiten.KeyS).shifted(), do: s.askSaveAs},
		{menu: fileMenu, label: "Pack", keys: ctrl(ebiten.KeyP), do: func() { s.inMod("to be packed", s.pack) }},
		{menu: fileMenu, label: "Read the mods again", keys: ctrl(ebiten.KeyR), do: e.ReloadAssets},
		{menu: fileMenu, label: "Close", keys: ctrl(ebiten.KeyQ), do: s.askToClose},

		{menu: editMenu, label: "Undo", keys: ctrl(ebiten.KeyZ), do: e.History.Undo, enabled: e.File.CanUndo},
		{menu: editMenu, label: "Redo", keys: ctrl(ebiten.KeyY), do: e.History.Redo, enabled: e.File.CanRedo},
		{menu: editMenu, label: "Cut", keys: ctrl(ebiten.KeyX), do: e.Cut, enabled: some},
		{menu: editMenu, label: "Copy", keys: ctrl(ebiten.KeyC), do: e.Copy, enabled: some},
		{menu: editMenu, label: "Paste", keys: ctrl(ebiten.KeyV), do: e.Paste},
		{menu: editMenu, label: "Duplicate", keys: ctrl(ebiten.KeyD), do: e.Commands.Duplicate, enabled: some},
		{menu: editMenu, label: "Delete", keys: plain(ebiten.KeyDelete), do: e.Commands.Delete, enabled: some},
		{menu: editMenu, label: "Select all", keys: ctrl(ebiten.KeyA), do: e.Selection.SetAll},
		{menu: editMenu, label: "Group", keys: ctrl(ebiten.KeyG), do: e.Commands.Group, enabled: some},
		{menu: editMenu, label: "Ungroup", keys: ctrl(ebiten.KeyG).shifted(), do: e.Commands.Ungroup, enabled: some},
		{menu: editMenu, label: "Make an assembly of the selection", keys: ctrl(ebiten.KeyM), do: s.askAssembly, enabled: some},
		{menu: editMenu, label: "Hang on a hinge", keys: plain(ebiten.KeyJ), do: e.Commands.Hinge, enabled: some},
		{menu: editMenu, label: "Drop", keys: plain(ebiten.KeyG), do: e.Commands.Drop, enabled: some},
		{menu: editMenu, label: "Turn a quarter", keys: plain(ebiten.KeyR), do: func() { e.Tools.Rotate(math.Pi / 2) }},
		{menu: editMenu, label: "Turn a step", keys: plain(ebiten.KeyR).shifted(), do: func() { e.Tools.Rotate(geom.Radians(max(1, e.Tools.Snap.Degrees))) }},

		{menu: viewMenu, label: "Frame the selection", keys: plain(ebiten.KeyF), do: e.Frame},
		{menu: viewMenu, label: "From the top", button: "Top", keys: plain(ebiten.KeyV), do: e.Camera.ToggleTop, checked: func() bool { return e.Camera.Top }},
		toggle("Triggers", "Triggers, links and lines", ebiten.KeyT, &e.Tools.ShowMarkers),
		toggle("Colliders", "Colliders", ebiten.KeyC, &e.Tools.ShowColliders),
		{menu: viewMenu, label: "Where a species can walk", button: "Walk", keys: plain(ebiten.KeyN), do: s.askWalker, checked: func() bool { return e.Tools.Walker != "" }},
		{menu: viewMenu, label: "Hide", keys: plain(ebiten.KeyH), do: e.Commands.Hide, enabled: some},
		{menu: viewMenu, label: "Show all", keys: plain(ebiten.KeyH).shifted(), do: e.Commands.ShowAll},
		{menu: viewMenu, label: "Lock", keys: plain(ebiten.KeyL), do: e.Commands.Lock, enabled: some},
		{menu: viewMenu, label: "Unlock all", keys: plain(ebiten.KeyL).shifted(), do: e.Commands.UnlockAll},
		{menu: viewMenu, label: "Find a tool or property", keys: plain(ebiten.KeySpace), do: s.askCommand},

		{label: "Search the assets", keys: ctrl(ebiten.KeyF), do: func() {
			s.browser.search.Focus(true)
			s.browser.search.SelectAll()
		}},
		{label: "Play here", keys: plain(ebiten.KeyF5), do: func() { s.play(true) }},
		{label: "Play from the start", keys: plain(ebiten.KeyF5).shifted(), do: func() { s.play(false) }},
		{label: "Keys", keys: plain(ebiten.KeyF1), do: s.showKeys},
	}
	for tool := range editor.ToolCount {
		commands = append(commands, command{label: tool.String(), do: func() { e.Tools.Use(tool) }})
	}
	return commands
}

// askFor asks for a line of text in the middle of the window. An error from take shows in the status.
func (s *Screen) askFor(title, first string, choices []string, take func(string) error) {
	s.editor.History.Cancel()
	s.ask(question{title: title, row: editor.Row{Value: first}, choices: choices, take: take})
}

// askAmong is askFor where the answer must be one of the choices.
func (s *Screen) askAmong(title string, choices []string, take func(i int)) {
	s.editor.History.Cancel()
	s.ask(question{title: title, row: editor.Row{Field: tomlfile.Field{Choices: choices}}, choices: choices, take: func(answer string) error {
		i := slices.Index(choices, answer)
		if i < 0 {
			return fmt.Errorf("there is no %q%s", answer, tomlfile.Suggest(answer, choices))
		}
		take(i)
		return nil
	}})
}

// askCommand finds a command, a tool or a row of the form by its name.
func (s *Screen) askCommand() {
	var labels []string
	for _, c := range s.commands {
		labels = append(labels, c.label)
	}
	rows := s.editor.Inspector.AllRows()
	for _, row := range rows {
		labels = append(labels, row.FullLabel())
	}
	s.askAmong("Find a tool, a command or a property", labels, func(i int) {
		if i < len(s.commands) {
			s.commands[i].do()
		} else {
			s.inspector.use(rows[i-len(s.commands)], question{title: labels[i]})
		}
	})
}

// askWalker turns the view of walkable ground off, or on for a species that it asks for.
func (s *Screen) askWalker() {
	e := s.editor
	if e.Tools.Walker != "" {
		e.Tools.Walker = ""
		return
	}
	var species []string
	for _, a := range e.Library.Search("", "", editor.SpeciesAsset) {
		species = append(species, a.Name)
	}
	s.askAmong("Show where which species can walk?", species, func(i int) { e.Tools.Walker = species[i] })
}
