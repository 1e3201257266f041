package commands

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/gifenc"
	"github.com/cycad-engine/cycad/ecs"
)

const (
	defaultGIFSeconds, defaultFPS = 5, 15
	// maxFPS is the most that divides the tick rate and that browsers do not slow down.
	maxFPS, maxGIFSeconds = 30, 600
	// gifOversampling is how many pixels along each side are drawn for one of a GIF's. Leaves then do not sparkle.
	gifOversampling = 2
	// maxGIFSide and maxGIFPixels, which counts every frame's, bound the memory that a GIF takes.
	maxGIFSide, maxGIFPixels = 2048, 500_000_000
)

func (c *renderCommand) wantsGIF() bool { return c.extension() == ".gif" }

func (c *renderCommand) gifLength() (seconds, fps int) {
	seconds, fps = defaultGIFSeconds, defaultFPS
	if c.Seconds != nil {
		seconds = int(*c.Seconds)
	}
	if c.FPS != nil {
		fps = int(*c.FPS)
	}
	return seconds, fps
}

func (c *renderCommand) checkGIF() error {
	if !c.wantsGIF() {
		if c.Seconds != nil || c.FPS != nil {
			return errors.New("--seconds and --fps are for a .gif")
		}
		return nil
	}
	seconds, fps := c.gifLength()
	if err := errors.Join(cli.Within("--seconds", seconds, 1, maxGIFSeconds), cli.Within("--fps", fps, 1, maxFPS)); err != nil {
		return err
	}
	size := c.size()
	switch pixels := int64(size.Width*size.Height) * int64(seconds*fps); {
	case c.Frames != 1:
		return errors.New("--frames times a still picture; give a GIF's length with --seconds")
	case ecs.TickRate%fps != 0:
		return fmt.Errorf("--fps: %d does not divide the %d ticks of a second", fps, ecs.TickRate)
	case max(size.Width, size.Height) > maxGIFSide:
		return fmt.Errorf("--size is too large for a GIF, which takes up to %d pixels a side", maxGIFSide)
	case pixels > maxGIFPixels:
		return fmt.Errorf("the GIF would have %d million pixels, and may have %d; lower --size, --seconds or --fps", pixels/1e6, int(maxGIFPixels/1e6))
	default:
		return nil
	}
}

// writeGIF plays the game on, a tick at each step, and writes what is seen.
func (c *renderCommand) writeGIF(out *cli.Streams, timer *frameTimer, step func() error) error {
	seconds, fps := c.gifLength()
	size := c.size()
	animation := gifenc.New(size.Width, size.Height, time.Second/time.Duration(fps))
	picture := image.NewRGBA(image.Rect(0, 0, gifOversampling*size.Width, gifOversampling*size.Height))
	for tick := range seconds * ecs.TickRate {
		if tick%(ecs.TickRate/fps) == 0 {
			timer.watcher.Capture()
			timer.draw(picture, c.scene(timer.watcher, 0), seconds*fps)
			animation.Add(picture)
		}
		if err := step(); err != nil {
			return err
		}
	}
	return out.WriteFile(c.output(), animation.Encode)
}
