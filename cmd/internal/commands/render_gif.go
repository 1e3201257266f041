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
	defaultFilmSeconds, defaultFPS = 5, 15
	// maxFPS is the most that divides the tick rate and that browsers do not slow down.
	maxFPS, maxFilmSeconds = 30, 600
	// filmOversampling is how many pixels along each side are drawn for one of a GIF's. Leaves then do not sparkle.
	filmOversampling = 2
	// longestFilmSide and maxFilmPixels, which counts every frame's, bound the memory that a GIF takes.
	longestFilmSide, maxFilmPixels = 2048, 500_000_000
)

func (c *renderCommand) filming() bool { return c.extension() == ".gif" }

func (c *renderCommand) filmLength() (seconds, fps int) {
	seconds, fps = defaultFilmSeconds, defaultFPS
	if c.Seconds != nil {
		seconds = int(*c.Seconds)
	}
	if c.FPS != nil {
		fps = int(*c.FPS)
	}
	return seconds, fps
}

func (c *renderCommand) checkFilm() error {
	if !c.filming() {
		if c.Seconds != nil || c.FPS != nil {
			return errors.New("--seconds and --fps are for a .gif")
		}
		return nil
	}
	seconds, fps := c.filmLength()
	if err := errors.Join(cli.Within("--seconds", seconds, 1, maxFilmSeconds), cli.Within("--fps", fps, 1, maxFPS)); err != nil {
		return err
	}
	size := c.size()
	switch pixels := int64(size.Width*size.Height) * int64(seconds*fps); {
	case c.Frames != 1:
		return errors.New("--frames times a still picture; give a GIF's length with --seconds")
	case ecs.TickRate%fps != 0:
		return fmt.Errorf("--fps: %d does not divide the %d ticks of a second", fps, ecs.TickRate)
	case max(size.Width, size.Height) > longestFilmSide:
		return fmt.Errorf("--size is too large for a GIF, which takes up to %d pixels a side", longestFilmSide)
	case pixels > maxFilmPixels:
		return fmt.Errorf("the GIF would have %d million pixels, and may have %d; lower --size, --seconds or --fps", pixels/1e6, int(maxFilmPixels/1e6))
	default:
		return nil
	}
}

// writeFilm plays the game on, a tick at each step, and writes what is seen.
func (c *renderCommand) writeFilm(out *cli.Streams, camera *shoot, step func() error) error {
	seconds, fps := c.filmLength()
	size := c.size()
	reel := gifenc.New(size.Width, size.Height, time.Second/time.Duration(fps))
	picture := image.NewRGBA(image.Rect(0, 0, filmOversampling*size.Width, filmOversampling*size.Height))
	for tick := range seconds * ecs.TickRate {
		if tick%(ecs.TickRate/fps) == 0 {
			camera.watcher.Capture()
			camera.draw(picture, c.scene(camera.watcher, 0), seconds*fps)
			reel.Add(picture)
		}
		if err := step(); err != nil {
			return err
		}
	}
	return out.WriteFile(c.output(), reel.Encode)
}
