package commands

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/editor/panels"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/render"
)

type editCommand struct {
	Level string `arg:"" help:"A level .toml, a folder that holds one, or the name of one in a mod's folder. A path that does not exist starts a new level."`
	session.Flags
	Size cli.Size `default:"1280x720" placeholder:"WxH" help:"Size of the window (default ${default})."`
}

func (*editCommand) Help() string {
	return `F1 lists the keys. To edit a Trespasser level, make a mod of it first with cycad extract.

Examples:

	cycad edit camp.toml
	cycad edit my-mod/levels/camp.toml --mod trespasser`
}

func (c *editCommand) Run(out *cli.Streams) error {
	modOptions := c.ModOptions(c.Mods)
	path, err := levelToEdit(c.Level, modOptions)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	var opened atomic.Pointer[editor.Editor] // the window may close while another goroutine is loading
	loading := ui.Loading(filepath.Base(path), func(progress mods.Progress) (window.Screen, error) {
		e, err := editor.Open(editor.Options{Path: path, Mods: modOptions, Size: panels.ViewSize(image.Pt(c.Size.Width, c.Size.Height)), Progress: progress})
		if err != nil {
			return nil, err
		}
		opened.Store(e)
		if e.File.Shared {
			out.Warnf("%s is already open in another editor", path)
		}
		return panels.New(e, c.launcher(path, out)), nil
	})
	defer func() { // after an interrupt or a fault too
		if e := opened.Load(); e != nil {
			if err := e.File.Close(); err != nil {
				out.Warnf("unsaved work could not be kept: %v", err)
			}
		}
	}()
	return window.Run(ctx, window.Options{Title: c.Plugins().About().Title + " editor", Width: c.Size.Width, Height: c.Size.Height}, loading)
}

// launcher returns what starts a game from the editor, with the player's own controls and no saves.
func (c *editCommand) launcher(path string, out *cli.Streams) panels.Launch {
	return func(read session.Reader, progress mods.Progress) (*session.Session, *window.Play, error) {
		actions, err := window.NewActions(c.Plugins().Controls())
		if err != nil {
			return nil, nil, err
		}
		run, err := session.Open(session.Setup{Level: path, Flags: c.Flags, Read: read, Progress: progress}, out)
		if err != nil {
			return nil, nil, err
		}
		screen := window.NewPlay(run, run.World, render.New(run.World.Level, render.Options{}))
		own := settings.Default(actions)
		if folder, err := c.SettingsFolder(); err == nil {
			own, _ = settings.Load(filepath.Join(folder, settings.FileName), actions) // what is faulty has its default
		}
		own.Apply(screen)
		screen.Add(window.Subtitles(run.World))
		addLayers(screen, run)
		return run, screen, nil
	}
}

// levelToEdit returns the path of a level's TOML file, which need not exist.
func levelToEdit(level string, options mods.Options) (string, error) {
	info, err := os.Stat(level)
	switch extension := strings.ToLower(filepath.Ext(level)); {
	case err == nil && info.IsDir():
		for _, folder := range []string{level, filepath.Join(level, "levels")} {
			if found := levelFiles(folder); len(found) == 1 {
				return found[0], nil
			}
		}
		return "", fmt.Errorf("%s does not hold just one level .toml; name the file", level)
	case extension == ".toml":
		if info, err := os.Stat(filepath.Dir(level)); err != nil || !info.IsDir() {
			return "", fmt.Errorf("%s: there is no folder %s; make it first", level, filepath.Dir(level))
		}
		return level, nil
	case err != nil && strings.Contains(level, ":") && filepath.VolumeName(level) == "":
		return namedLevelFile(level, options)
	case err != nil && extension == "":
		return levelToEdit(level+".toml", options)
	}
	return "", fmt.Errorf("%s: only a level .toml can be edited; cycad extract makes those of a Trespasser level", level)
}

func levelFiles(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // one that cannot be read holds none
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); filepath.Ext(name) == ".toml" && name != "mod.toml" && name[0] != '.' {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func namedLevelFile(name string, options mods.Options) (string, error) {
	catalogue, err := mods.Load(options)
	if err != nil {
		return "", err
	}
	defer catalogue.Close() //nolint:errcheck // it only read
	id, short, _ := strings.Cut(name, ":")
	for _, m := range catalogue.Mods() {
		if !strings.EqualFold(m.ID, id) {
			continue
		}
		if info, err := os.Stat(m.Path); err != nil || !info.IsDir() {
			return "", errors.New(name + " is built in or packed, so it cannot be changed; edit a copy of its file")
		}
		if !filepath.IsLocal(short) {
			return "", fmt.Errorf("%q is not the name of a level", name)
		}
		return levelToEdit(filepath.Join(m.Path, "levels", short+".toml"), options)
	}
	return "", fmt.Errorf("%s: the mod %q is not loaded; add it with --mod", name, id)
}
