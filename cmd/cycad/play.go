package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"syscall"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/window"
)

type playCommand struct {
	Level string `arg:"" optional:"" default:"base:valley" help:"A .scn, .grf or level .toml, a folder that holds one level, or a name (default ${default})."`
	session.Flags
	Size        cli.Size    `default:"1280x720" placeholder:"WxH" help:"Size of the window (default ${default})."`
	Fullscreen  bool        `help:"Fill the screen. F11 switches."`
	FOV         cli.Degrees `default:"60" placeholder:"D" help:"Vertical field of view, in degrees (default ${default})."`
	Sensitivity float64     `default:"1" placeholder:"X" help:"Multiply the speed of the mouse by this."`
	InvertMouse bool        `help:"Look down when the mouse moves up."`
	Load        string      `placeholder:"FILE" help:"Start from this saved game."`
	Save        string      `placeholder:"FILE" help:"Save the game here when the window closes."`
	Replay      string      `placeholder:"FILE" help:"Watch this replay, then play on from its end."`
	Record      string      `placeholder:"FILE" help:"Write your input here as a replay when the window closes."`
	session.RendererFlags
}

func (*playCommand) Help() string {
	return `W, A, S and D move, the mouse looks and Space jumps. Escape pauses, frees the mouse and lists the other controls.

Examples:

	cycad
	cycad play ~/games/trespasser-demo
	cycad play my-level.toml --mod my-mod --record walk.replay`
}

func (c *playCommand) Validate() error {
	return errors.Join(checkFOV(c.FOV), cli.Within("--sensitivity", c.Sensitivity, 0.01, 100))
}

func (c *playCommand) Run(out *cli.Streams) error {
	if err := cli.CheckOutputs(c.Save, c.Record); err != nil {
		return err
	}
	// An interrupt closes the window in good order, so that the save and the recording are written.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // and a second one kills

	var loaded atomic.Pointer[playthrough] // the window may close while another goroutine is loading
	loading := window.Loading(filepath.Base(c.Level), func(progress window.Progress) (window.Screen, error) {
		p, err := c.load(out, progress)
		if err != nil {
			return nil, err
		}
		loaded.Store(p)
		return p.screen, nil
	})
	options := window.Options{Title: "Cycad", Width: c.Size.Width, Height: c.Size.Height, Fullscreen: c.Fullscreen}
	err := window.Run(ctx, options, loading)
	if errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w\nTo draw a picture without one: cycad render %q -o view.png", err, c.Level)
	}
	if p := loaded.Load(); p != nil {
		defer p.run.Close()
		err = errors.Join(err, p.screen.Close(), p.run.Write(c.Save, c.Record))
	}
	return err
}

// playthrough is a game and the screen that shows it.
type playthrough struct {
	run    *session.Session
	screen *window.Play
}

func (c *playCommand) load(out *cli.Streams, progress window.Progress) (*playthrough, error) {
	const sceneryFrom = 0.9 // of the progress bar
	run, err := session.Open(session.Setup{
		Level: c.Level, Flags: c.Flags, Load: c.Load, Replay: c.Replay, Record: c.Record != "", Progress: progress,
	}, out)
	if err != nil {
		return nil, err
	}
	progress("Preparing the scenery", sceneryFrom)
	screen := window.NewPlay(run, run.World, render.New(run.World.Level, c.Options()))
	screen.FOV = c.FOV.Radians()
	screen.Bindings.Look = screen.Bindings.Look.Scale(c.Sensitivity)
	if c.InvertMouse {
		screen.Bindings.Look.Y *= -1
	}
	screen.Watching = func() bool { return run.ReplayLeft() > 0 }
	screen.Add(window.Subtitles(run.World))
	addLayers(screen, run)
	return &playthrough{run, screen}, nil
}
