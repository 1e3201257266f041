package commands

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cycad-engine/cycad/cmd/internal/app"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/window"
)

type playCommand struct {
	Level string `arg:"" optional:"" help:"${level} Without one, the title shows."`
	session.Flags
	Size        *cli.Size    `placeholder:"WxH" help:"Open a window of this size."`
	Fullscreen  bool         `help:"Fill the screen. Alt+Enter switches."`
	FOV         *cli.Degrees `placeholder:"D" help:"Vertical field of view, in degrees."`
	Sensitivity *float64     `placeholder:"X" help:"Multiply the usual speed of the mouse by this."`
	InvertMouse bool         `help:"Look down when the mouse moves up."`
	Load        string       `placeholder:"FILE" help:"Start from this saved game."`
	Save        string       `placeholder:"FILE" help:"Save the game here when the window closes."`
	Force       bool         `help:"Let --save replace the file given to --load."`
	Replay      string       `placeholder:"FILE" help:"Watch this replay, then play on from its end."`
	Record      string       `placeholder:"FILE" help:"Write your input since the last load or restart here, as a replay, when the window closes."`
	session.RendererFlags
}

func (*playCommand) Help() string {
	return `W, A, S and D move, the mouse looks and Space jumps. Escape pauses, frees the mouse and lists the other controls.
Flags take the place of your settings for one run.

Examples:

	cycad
	cycad play ~/games/trespasser-demo
	cycad play my-level.toml --mod my-mod --record walk.replay
	cycad play --replay walk.replay --mod my-mod`
}

func (c *playCommand) Validate() (err error) {
	if c.FOV != nil {
		err = checkFOV(*c.FOV)
	}
	if c.Sensitivity != nil {
		err = errors.Join(err, cli.Within("--sensitivity", *c.Sensitivity, 0.01, 100))
	}
	return err
}

func (c *playCommand) Run(out *cli.Streams) error {
	setup := session.Setup{Level: c.Level, Flags: c.Flags, Load: c.Load, Force: c.Force, Replay: c.Replay, Record: c.Record != ""}
	err := setup.CheckOutputs(out, c.Save, c.Record)
	if err == nil && setup.Level == "" {
		setup.Level, err = session.SavedLevel(setup)
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(setup.Level); err == nil { // so that its saves load from any folder
		setup.Level, err = filepath.Abs(setup.Level)
		if err != nil {
			return err
		}
	}
	folder, err := c.SettingsFolder()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep settings and saves (%w); name a folder in CYCAD_CONFIG", err)
	}
	actions, err := window.NewActions(c.Plugins().Controls())
	if err != nil {
		return err
	}

	ctx, stop := interruptible() // so that the save and the recording are written
	defer stop()

	game := app.New(app.Options{
		Setup: setup, Save: c.Save, Record: c.Record, Actions: actions, Folder: folder, Renderer: c.Options(), Override: c.override, Layers: addLayers,
		View: openInNewWindow(c.Program, c.Mods, "play", out),
	}, out)
	err = window.Run(ctx, game.Window(), game)
	if errors.Is(err, window.ErrNoDisplay) {
		about := c.Plugins().About()
		return fmt.Errorf("%w\nTo draw a picture without one: %s render %q -o view.png", err, about.Folder, cmp.Or(c.Level, about.FirstLevel))
	}
	return errors.Join(err, game.Close())
}

func (c *playCommand) override(s *settings.Settings) {
	if c.Size != nil {
		s.Width, s.Height, s.Fullscreen = c.Size.Width, c.Size.Height, false
	}
	if c.FOV != nil {
		s.FOV = float64(*c.FOV)
	}
	if c.Sensitivity != nil {
		s.Sensitivity = *c.Sensitivity
	}
	s.Fullscreen, s.Invert = s.Fullscreen || c.Fullscreen, s.Invert || c.InvertMouse
}
