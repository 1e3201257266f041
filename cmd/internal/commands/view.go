package commands

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/viewer"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/mods"
)

// Limits on a strip.
const (
	maxStripFrames  = 256
	maxStripSeconds = 600
	maxStripPixels  = 1 << 26
)

type viewCommand struct {
	Asset  string   `arg:"" help:"A .glb, .gltf, .obj or .tmd file, or a prefab or species such as base:raptor."`
	Object string   `placeholder:"NAME" help:"Take ASSET for a level, and show this object of it."`
	Mods   []string `name:"mod" sep:"none" placeholder:"PATH" help:"Load the mod in this folder or zip. May be repeated."`
	session.Program
	Length float64  `placeholder:"M" help:"Rig a model file at this many metres from snout to tail."`
	Gait   string   `placeholder:"GAIT" xor:"gait" help:"Have the game move it: stand, walk, run, turn, spin, limp, back or sidestep; fly, glide, bank, take_off or land; swim or dive."`
	Moves  string   `default:"walk" enum:"walk,fly,swim" help:"Rig a model to walk, fly or swim."`
	Action string   `placeholder:"ACTION" xor:"action" help:"Have it bite, tail_swipe, roar, eat, drink, lie_down, flinch, die, leap, leap_up, pounce, rear, threaten, lunge, stagger or lift."`
	Clip   string   `placeholder:"NAME" xor:"gait,action" help:"Play one of the file's own animations, by name or number."`
	Still  bool     `xor:"gait,action" help:"Keep the bind pose. A strip then goes once round the model."`
	Ground string   `default:"rough" enum:"rough,flat" help:"What it walks on: rough or flat."`
	Side   []string `enum:"right,left,front,back,top,quarter" default:"right" help:"Look from the right, left, front, back, top or quarter. A strip takes several, as in right,front."`
	Zoom   float64  `default:"1" placeholder:"X" help:"Magnify by this much."`
	viewer.Show
	Output  string    `short:"o" placeholder:"F.png" help:"Write a strip of frames here, without a window. An animal walks unless told otherwise."`
	Frames  int       `default:"8" placeholder:"N" help:"Frames in the strip (default ${default})."`
	Columns int       `default:"4" placeholder:"N" help:"Frames in each row (default ${default})."`
	Seconds float64   `placeholder:"S" help:"Time that the strip covers (default: one stride, one clip, or 2 for an action)."`
	Size    *cli.Size `placeholder:"WxH" help:"Size of the window (default 1280x720) or of each frame (default 400x240)."`
	session.RendererFlags
}

var media = map[string]asset.Medium{"walk": asset.Walks, "fly": asset.Flies, "swim": asset.Swims}

func (*viewCommand) Help() string {
	return `The window lists its keys.

Examples:

	cycad view base:raptor
	cycad view Trex.glb --skeleton --weights
	cycad view base:triceratops -o run.png --gait run --side right,front
	cycad view base:tyrannosaurus -o roar.png --action roar --head --side quarter
	cycad view dragon.glb --moves fly --gait take_off
	cycad view Fox.glb -o clip.png --clip Run
	cycad view mymod:dryosaurus --mod mymod -o round.png --still`
}

func (c *viewCommand) Validate() error {
	err := errors.Join(
		oneOf("--gait", c.Gait, viewer.Gaits), oneOf("--action", c.Action, viewer.Actions),
		cli.Within("--frames", c.Frames, 1, maxStripFrames), cli.Within("--columns", c.Columns, 1, maxStripFrames),
		cli.Within("--seconds", c.Seconds, 0, maxStripSeconds), cli.Within("--zoom", c.Zoom, 0.25, 12),
	)
	if c.Length != 0 {
		err = errors.Join(err, cli.Within("--length", c.Length, rig.MinLength, rig.MaxLength))
	}
	if len(c.Side) == 0 {
		err = errors.Join(err, errors.New("--side needs a side"))
	}
	return err
}

func oneOf(flag, value string, choices []string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s: %q is not one of %s", flag, value, strings.Join(choices, ", "))
}

func (c *viewCommand) Run(out *cli.Streams) error {
	if err := out.CheckOutputs(cli.PNG.At(c.Output)); err != nil {
		return err
	}
	v, err := c.open(out)
	if err != nil {
		return err
	}
	if c.Output != "" {
		return c.writeStrip(v, out)
	}
	if c.Action != "" {
		if err := v.Act(c.Action); err != nil {
			return err
		}
	}
	v.Orbit = c.orbits()[0]
	size := cmp.Or(c.Size, &cli.Size{Width: 1280, Height: 720})
	ctx, stop := interruptible()
	defer stop()
	err = window.Run(ctx, window.Options{
		Title: c.Plugins().About().Title + ": " + v.Name, Width: size.Width, Height: size.Height, Open: openInNewWindow(c.Program, c.Mods, "play", out),
	}, v.Screen())
	if errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w\nTo draw pictures without one, add -o strip.png", err)
	}
	return err
}

func (c *viewCommand) open(out *cli.Streams) (*viewer.Viewer, error) {
	catalogue, err := mods.Load(c.ModOptionsFor(c.Asset, c.Mods))
	if err != nil {
		return nil, err
	}
	defer catalogue.Close() //nolint:errcheck // its files were only read
	subject, err := viewer.Open(viewer.Source{Asset: c.Asset, Object: c.Object, Length: c.Length, Moves: media[c.Moves]}, catalogue)
	if err != nil {
		return nil, err
	}
	for _, warning := range subject.Warnings {
		out.Warnf("%s", warning)
	}
	if err := cli.Within("--detail", c.Detail, 1, subject.Details()); err != nil {
		return nil, err
	}
	v := viewer.New(subject, c.Show, c.Ground == "rough", c.Options())
	switch {
	case c.Clip != "":
		err = v.Play(c.Clip)
	case c.Gait != "" || c.Action != "":
		err = v.Walk(cmp.Or(c.Gait, "stand"))
	case c.Output != "" && !c.Still && !c.Textures && subject.Animal != nil:
		err = v.Walk(subject.Gaits()[0])
	}
	return v, err
}

func (c *viewCommand) orbits() (orbits []viewer.Orbit) {
	for _, side := range c.Side {
		orbit := viewer.Sides[side]
		orbit.Zoom = c.Zoom
		orbits = append(orbits, orbit)
	}
	return orbits
}

func (c *viewCommand) writeStrip(v *viewer.Viewer, out *cli.Streams) error {
	strip := viewer.Strip{Frame: image.Pt(400, 240), Frames: c.Frames, Columns: c.Columns, Sides: c.orbits(), Seconds: c.Seconds, Action: c.Action}
	if c.Textures {
		strip.Frame, strip.Frames, strip.Sides = image.Pt(1024, 768), 1, strip.Sides[:1]
	}
	if c.Size != nil {
		strip.Frame = image.Pt(c.Size.Width, c.Size.Height)
	}
	if size := strip.Size(); size.X*size.Y > maxStripPixels {
		return fmt.Errorf("the strip would be %dx%d, and the limit is %d pixels", size.X, size.Y, maxStripPixels)
	}
	picture, err := v.Strip(strip)
	if err != nil {
		return err
	}
	if err := out.WritePNG(c.Output, picture); err != nil {
		return err
	}
	out.Printf("%s: %s\n", c.Output, strings.ReplaceAll(v.Status(), "\n", "; "))
	return nil
}
