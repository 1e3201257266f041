package commands

import (
	"image"
	"io"
	"path/filepath"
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
	Level string `arg:"" help:"A level .toml, a folder or zip that holds one level, a Trespasser .scn, or a name such as base:valley. A path that does not exist starts a new level."`
	session.Flags
	Size cli.Size `default:"1280x720" placeholder:"WxH" help:"Size of the window (default ${default})."`
}

func (*editCommand) Help() string {
	return `F1 lists the keys. A level that is built in, zipped, extracted or Trespasser's own is never changed:
what you do to it is saved as NAME-edited.toml, a small level that extends it.

Examples:

	cycad edit camp.toml
	cycad edit base:valley
	cycad edit my-mod/levels/camp.toml --mod tres`
}

func (c *editCommand) Run(out *cli.Streams) error {
	options := editor.Options{Mods: c.ModOptions(c.Mods), Clipboard: &editor.Clipboard{}, Size: panels.ViewSize(image.Pt(c.Size.Width, c.Size.Height))}
	if folder, err := c.SettingsFolder(); err == nil {
		options.Clipboard.Path = filepath.Join(folder, "clipboard.toml")
	}
	options, err := editor.Locate(c.Level, ".", options)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	host := &editorHost{flags: c.Flags, out: out}
	loading := ui.Loading(filepath.Base(options.Path), func(progress mods.Progress) (window.Screen, error) {
		options.Progress = progress
		e, err := host.Open(options)
		if err != nil {
			return nil, err
		}
		return panels.New(e, host), nil
	})
	defer func() { // after an interrupt or a fault too
		if e := host.opened.Load(); e != nil {
			if err := e.File.Close(); err != nil {
				out.Warnf("unsaved work could not be kept: %v", err)
			}
		}
	}()
	return window.Run(ctx, window.Options{
		Title: c.Plugins().About().Title + " editor", Width: c.Size.Width, Height: c.Size.Height, Open: openInNewWindow(c.Program, c.Mods, "edit", out),
	}, loading)
}

// editorHost is the editor's [panels.Host].
type editorHost struct {
	flags  session.Flags
	out    *cli.Streams
	opened atomic.Pointer[editor.Editor] // the window may close while another goroutine is loading
}

func (h *editorHost) Open(options editor.Options) (*editor.Editor, error) {
	e, err := editor.Open(options)
	if err != nil {
		return nil, err
	}
	h.opened.Store(e)
	if e.File.Shared {
		h.out.Warnf("%s is already open in another editor", options.Path)
	}
	return e, nil
}

// Launch starts a game with the player's own controls, and no saves.
func (h *editorHost) Launch(options editor.Options, read session.Reader, progress mods.Progress) (*session.Session, *window.Play, error) {
	flags := h.flags
	flags.Mods = options.Mods.Paths
	actions, err := window.NewActions(flags.Plugins().Controls())
	if err != nil {
		return nil, nil, err
	}
	run, err := session.Open(session.Setup{Level: options.Path, Flags: flags, Read: read, Progress: progress}, h.out)
	if err != nil {
		return nil, nil, err
	}
	screen := window.NewPlay(run, run.World, render.New(run.World.Level, render.Options{}))
	own := settings.Default(actions)
	if folder, err := flags.SettingsFolder(); err == nil {
		own, _ = settings.Load(filepath.Join(folder, settings.FileName), actions) // what is faulty has its default
	}
	actions, _ = actions.WithMods(run.Scripts().Controls()) // check reports a wrong key
	own.UseActions(actions)
	own.Apply(screen)
	screen.Add(window.Subtitles(run.World))
	addLayers(screen, run)
	return run, screen, nil
}

// Pack does as cycad mod pack does.
func (h *editorHost) Pack(options editor.Options, folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	pack := modPackCommand{Target: folder, otherMods: otherMods{Mods: options.Mods.Paths, Program: h.flags.Program}}
	return pack.pack(&cli.Streams{Result: io.Discard, Log: h.out.Log}, filepath.Dir(folder))
}
