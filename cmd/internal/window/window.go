// Package window is the thin shell between a game and the desktop: it shows pictures that were
// drawn in software, and reads the keyboard and mouse.
//
// A window shows one [Screen] at a time. [Play] is the main one; a loading screen, a viewer or a
// menu is another. Tools that lie over a game in play, or listen to it, are each a [Layer].
package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/systems/pace"
	"github.com/cycad-engine/cycad/systems/render"
)

// maxPixels bounds the picture that is drawn in software, unless a scale is asked for.
const maxPixels = 1920 * 1200

// The size of the smallest window, in points.
const (
	MinWidth  = 160
	MinHeight = 120
)

// ErrNoDisplay means that no window could be opened.
var ErrNoDisplay = errors.New("cannot open a window")

// Options describe a window.
type Options struct {
	Title string
	// Width and Height are in points. See [Density].
	Width, Height int
	Fullscreen    bool
	// Icon may be nil.
	Icon image.Image
	// Open, if set, is given the path of a file or folder that is dropped on the window, or of the first of several.
	Open func(path string)
}

// Screen is what a window shows. Each frame calls Update and then, if the window can be seen,
// Draw, on one goroutine.
type Screen interface {
	// Update reads input and moves on by [Window.Elapsed]. An error closes the window.
	Update(w *Window) error
	Draw(w *Window, target *ebiten.Image)
}

// Window is an open window, as its screen sees it.
type Window struct {
	// Mouse is the pointer.
	Mouse Mouse
	// Devices is what the player is doing in this frame.
	Devices Devices
	// IgnoreGamepads leaves gamepads out of Devices.
	IgnoreGamepads bool
	// Scale is the size of what [Window.Paint] draws, as a share of the window's. Zero is the
	// window's own size, up to about 1920x1200.
	Scale float64
	// DynamicResolution, if set, scales the picture further so as to hold the frame rate.
	DynamicResolution *pace.DynamicResolution

	open         func(path string)
	reportedPads reportedPads

	screen  Screen
	next    Screen
	closing bool
	failure error
	size    image.Point
	began   time.Time // of this frame
	elapsed time.Duration
	// picture is being shown, and spare is for the next frame.
	picture, spare *image.RGBA
	texture        *ebiten.Image
}

// Run opens a window and returns when it closes or the context ends. Call it once, from the main goroutine.
func Run(ctx context.Context, options Options, first Screen) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set)", ErrNoDisplay)
	}
	ebiten.SetWindowTitle(options.Title)
	if options.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{options.Icon})
	}
	ebiten.SetWindowSize(options.Width, options.Height)
	ebiten.SetWindowSizeLimits(MinWidth, MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(options.Fullscreen)
	ebiten.SetTPS(ebiten.SyncWithFPS) // package pace makes the ticks, so that frames can fall between them

	w := &Window{screen: first, open: options.Open, reportedPads: reportedPads{}}
	keyboard.ask = ebiten.KeyName
	defer func() { keyboard.ask = nil }()
	err := ebiten.RunGame(engineGame{w, ctx.Done()})
	if err != nil && w.began.IsZero() {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	return cmp.Or(w.failure, err)
}

// Show replaces the screen from the next frame on.
func (w *Window) Show(screen Screen) { w.next = screen }

// Close ends [Run] after this frame.
func (w *Window) Close() { w.closing = true }

// Size returns the window's size, in the pixels of the display and of a screen's target.
func (w *Window) Size() image.Point { return w.size }

// Fullscreen reports whether the window fills the screen.
func (w *Window) Fullscreen() bool { return ebiten.IsFullscreen() }

// SetFullscreen fills the screen, or goes back to a window.
func (w *Window) SetFullscreen(full bool) {
	if full != w.Fullscreen() {
		ebiten.SetFullscreen(full)
		w.Mouse.unsettleFor(modeChange)
	}
}

// Troubles returns what has newly gone wrong with the sound device or a gamepad, for the player to be told. Each comes once.
// Its first line is for the window, and any others for the log.
func (w *Window) Troubles() []error {
	troubles := theSpeaker.news
	theSpeaker.news = nil
	if w.IgnoreGamepads {
		return troubles
	}
	return append(troubles, w.reportedPads.report(unmappedGamepads())...)
}

// Elapsed returns the time from the last frame to this one.
func (w *Window) Elapsed() time.Duration { return w.elapsed }

// Paint fills the target with a picture that paint draws in software. The picture is opaque,
// has the window's shape, and is reused in later frames.
func (w *Window) Paint(target *ebiten.Image, paint func(*image.RGBA)) {
	began := time.Now()
	paint(w.canvas())
	w.present(target, time.Since(began))
}

// canvas returns a picture to draw the next frame in. It is never the one that is being shown.
func (w *Window) canvas() *image.RGBA {
	shrink := cmp.Or(w.Scale, min(1, math.Sqrt(maxPixels/float64(w.size.X*w.size.Y))))
	shrink = min(shrink, render.MaxSide/float64(max(w.size.X, w.size.Y)))
	if w.DynamicResolution != nil {
		shrink *= w.DynamicResolution.Scale()
	}
	size := image.Pt(max(1, int(float64(w.size.X)*shrink)), max(1, int(float64(w.size.Y)*shrink)))
	if w.spare == nil || w.spare.Rect.Size() != size {
		w.spare = image.NewRGBA(image.Rectangle{Max: size})
	}
	return w.spare
}

// present fills the target with the canvas, which took so long to make.
func (w *Window) present(target *ebiten.Image, took time.Duration) {
	if w.DynamicResolution != nil {
		w.DynamicResolution.Observe(took)
	}
	w.picture, w.spare = w.spare, w.picture
	if w.texture == nil || w.texture.Bounds() != w.picture.Rect {
		if w.texture != nil {
			w.texture.Deallocate()
		}
		w.texture = ebiten.NewImageWithOptions(w.picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	w.texture.WritePixels(w.picture.Pix)
	w.repaint(target)
}

// Picture returns the last picture that was drawn in software, or nil. It holds until the next is shown.
func (w *Window) Picture() *image.RGBA { return w.picture }

// repaint fills the target with the last picture again.
func (w *Window) repaint(target *ebiten.Image) {
	full, size := target.Bounds().Size(), w.picture.Rect.Size()
	options := &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if size != full {
		options.GeoM.Scale(float64(full.X)/float64(size.X), float64(full.Y)/float64(size.Y))
		options.Filter = ebiten.FilterLinear
	}
	target.DrawImage(w.texture, options)
}

// engineGame is a window as Ebitengine sees it.
type engineGame struct {
	*Window
	cancelled <-chan struct{}
}

// Layout is given the window's size in points, and asks for a target with each pixel of the display.
func (g engineGame) Layout(width, height int) (int, int) {
	across, down := g.LayoutF(float64(width), float64(height))
	return int(across), int(down)
}

// LayoutF takes the place of Layout, since at a density such as 1.5 the size is no whole number of points.
func (g engineGame) LayoutF(width, height float64) (float64, float64) {
	if monitor := ebiten.Monitor(); monitor != nil && monitor.DeviceScaleFactor() > 0 {
		density = monitor.DeviceScaleFactor()
	}
	if size := image.Pt(max(1, int(Pixels(width))), max(1, int(Pixels(height)))); size != g.size {
		g.size = size
		g.Mouse.unsettle()
	}
	return float64(g.size.X), float64(g.size.Y)
}

func (g engineGame) Update() error {
	select {
	case <-g.cancelled:
		return ebiten.Termination
	default:
	}
	now := time.Now()
	if !g.began.IsZero() {
		g.elapsed = now.Sub(g.began)
	}
	g.began = now
	g.Mouse.poll()
	g.Devices.poll(&g.Mouse, !g.IgnoreGamepads)
	if g.Devices.takeChords() {
		g.SetFullscreen(!g.Fullscreen())
	}
	if dropped := droppedPaths(); len(dropped) > 0 && g.open != nil {
		g.open(dropped[0])
	}
	if g.next != nil {
		g.screen, g.next = g.next, nil
	}
	// Ebitengine would add to the screen's error any of its own in closing, of which Wine has one.
	g.failure = g.screen.Update(g.Window)
	if g.closing || g.failure != nil {
		return ebiten.Termination
	}
	return nil
}

func (g engineGame) Draw(target *ebiten.Image) {
	if !g.began.IsZero() {
		g.screen.Draw(g.Window, target)
	}
}
