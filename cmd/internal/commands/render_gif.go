package commands

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"

	"github.com/soniakeys/quant/median"
	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
)

const (
	defaultGIFSeconds, defaultFPS = 5, 15
	// maxFPS is the most that divides the tick rate and that browsers do not slow down.
	maxFPS, maxGIFSeconds = 30, 600
	// gifOversampling is how many pixels along each side are drawn for one of a GIF's. Leaves then do not sparkle.
	gifOversampling = 2
	// gifTimeRate is the steps in which a GIF counts a second.
	gifTimeRate = 100
	// gifColours is the size of each frame's palette.
	gifColours = median.Quantizer(256)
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
	var animation gif.GIF
	frame := image.NewRGBA(image.Rect(0, 0, size.Width, size.Height))
	picture := image.NewRGBA(image.Rect(0, 0, gifOversampling*size.Width, gifOversampling*size.Height))
	for tick := range seconds * ecs.TickRate {
		if tick%(ecs.TickRate/fps) == 0 {
			timer.watcher.Capture()
			timer.draw(picture, c.scene(timer.watcher, 0), seconds*fps)
			draw.ApproxBiLinear.Scale(frame, frame.Rect, picture, picture.Rect, draw.Src, nil)
			// Rounding the times, and not the interval, keeps the animation from running fast or slow.
			start := func(frame int) int { return (frame*gifTimeRate + fps/2) / fps }
			count := len(animation.Image)
			animation.Image, animation.Delay = append(animation.Image, gifColours.Paletted(frame)), append(animation.Delay, start(count+1)-start(count))
		}
		if err := step(); err != nil {
			return err
		}
	}
	return out.WriteFile(c.output(), func(w io.Writer) error { return gif.EncodeAll(w, &animation) })
}
