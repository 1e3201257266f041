package panels

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/mods"
)

// levelPath returns that of a level whose path is typed from the folder of the open one.
func (s *Screen) levelPath(typed string) string {
	if !strings.EqualFold(filepath.Ext(typed), ".toml") {
		typed += ".toml"
	}
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(filepath.Dir(s.editor.File.Path), typed)
}

// inFolder adds to a question where its paths start from.
func (s *Screen) inFolder(title string) string {
	folder, _ := filepath.Abs(filepath.Dir(s.editor.File.Path)) // without a working folder, no level opens
	return fmt.Sprintf("%s, in %s", title, filepath.Join(filepath.Base(filepath.Dir(folder)), filepath.Base(folder)))
}

func (s *Screen) askNew() {
	s.askFor(s.inFolder("Name the new level"), "", nil, func(typed string) error {
		path := s.levelPath(typed)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("there is already a %s; open it, or choose another name", path)
		}
		return s.open(path, "")
	})
}

func (s *Screen) askOpen() {
	s.askFor(s.inFolder("Open a mod's level, or a .toml, .zip or .scn file"), "", s.editor.Levels(), func(typed string) error {
		return s.open(typed, filepath.Dir(s.editor.File.Path))
	})
}

// open goes on to another level, once this one is saved or given up. If that cannot be opened, this one stays.
func (s *Screen) open(level, folder string) error {
	options, err := editor.Locate(level, folder, s.editor.Options())
	if err != nil {
		return err
	}
	if _, err := os.Stat(options.Path); err != nil && folder != "" && options.Extends == "" {
		return fmt.Errorf("there is no %s; New starts a level", options.Path)
	}
	if cli.SameFile(options.Path, s.editor.File.Path) || filepath.Clean(options.Path) == filepath.Clean(s.editor.File.Path) {
		return errors.New("that is the level which is open")
	}
	s.leave("open", func() {
		s.work(filepath.Base(options.Path), func(progress mods.Progress) func() {
			options.Progress = progress
			next, err := s.host.Open(options)
			return func() {
				if err != nil {
					s.showError("The level was not opened", err)
					return
				}
				next.Status.ShowError(s.editor.Close())
				s.window.Show(New(next, s.host))
			}
		})
	})
	return nil
}

// work shows a title while a task runs on another goroutine. What that returns is then called on the window's.
func (s *Screen) work(title string, task func(mods.Progress) (then func())) {
	s.editor.Status.ShowError(s.editor.File.Protect())
	s.window.Show(ui.Loading(title, func(progress mods.Progress) (window.Screen, error) { return workDone{s, task(progress)}, nil }))
}

// workDone is the screen for one frame, between a task and the editor.
type workDone struct {
	*Screen
	then func()
}

func (d workDone) Update(w *window.Window) error {
	d.redraws = settleFrames
	w.Show(d.Screen)
	d.then()
	return nil
}

func (s *Screen) askSaveAs() {
	s.askFor(s.inFolder("Save as"), filepath.Base(s.editor.File.Path), nil, func(typed string) error {
		path := s.levelPath(typed)
		switch _, err := os.Lstat(path); {
		case cli.SameFile(path, s.editor.File.Path):
			s.save(nil)
		case err != nil:
			return s.editor.SaveAs(path)
		default:
			s.showDialog("Replace "+filepath.Base(path)+"?", []string{"What it holds now goes to a .bak file beside it."},
				answer{label: "Keep it"}, answer{"Replace it", func() { s.editor.Status.ShowError(s.editor.SaveAs(path)) }})
		}
		return nil
	})
}

// inMod goes on if the level is in a mod, and otherwise once the user has named a new one for it.
func (s *Screen) inMod(purpose string, then func()) {
	if s.editor.ModFolder() != "" {
		then()
		return
	}
	name := filepath.Base(s.editor.File.Path)
	s.askFor("The level must be in a mod "+purpose+". Name a new one for it", strings.TrimSuffix(name, filepath.Ext(name)), nil, func(typed string) error {
		err := s.editor.MakeMod(typed)
		if err == nil {
			then()
		}
		return err
	})
}

func (s *Screen) askAssembly() {
	if !s.hasSelection() {
		s.editor.Status.ShowError(errors.New("select the things that are to be an assembly"))
		return
	}
	s.inMod("to have assemblies", func() { s.askFor("Name the assembly", "", nil, s.editor.MakeAssembly) })
}

// pack saves the level, and makes a zip of its mod.
func (s *Screen) pack() {
	e := s.editor
	s.save(func() {
		added, err := e.DeclareDependencies()
		if err != nil {
			s.showError("The mod was not packed", err)
			return
		}
		options, folder := e.Options(), e.ModFolder()
		s.work("Checking and packing", func(mods.Progress) func() {
			zip, err := s.host.Pack(options, folder)
			return func() {
				if err != nil {
					s.showError("The mod was not packed", err)
					return
				}
				lines := wrapped(zip)
				if len(added) > 0 {
					lines = append(lines, wrapped("Its mod.toml now says that it needs "+strings.Join(added, ", ")+". The zip holds nothing of those.")...)
				}
				e.Status.Show("Packed " + zip)
				s.showDialog("Packed", lines, answer{label: "Close"})
			}
		})
	})
}

func (s *Screen) showError(title string, err error) {
	const maxLines = 12
	lines := wrapped(err.Error())
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "…")
	}
	s.editor.Status.ShowError(errors.New(title))
	s.showDialog(title, lines, answer{label: "Close"})
}

// wrapped cuts a text into lines that fit a dialog.
func wrapped(text string) []string {
	return ui.Regular.Wrap(strings.ReplaceAll(text, "\t", " "), float64(dialogWidth-2*gap)/letterSize)
}
