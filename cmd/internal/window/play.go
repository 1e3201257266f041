package window

import (
	"errors"
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/pace"
	"github.com/cycad-engine/cycad/systems/render"
)

var pauseControls = []Control{Key(ebiten.KeyEscape), PadButton(ebiten.StandardGamepadButtonCenterRight)}

// Volumes are how loud the player wants each kind of sound, from 0 to 1.
type Volumes struct{ Master, Effects, Speech, Music, Ambient float64 }

// Game is a simulation that can be played.
type Game interface {
	// Step runs one tick.
	Step(ecs.Input)
	Watch() *render.Watcher
}

// Layer lies over a game in play, or listens to it. Any of its functions may be nil. All are called
// between ticks, on the window's goroutine.
type Layer struct {
	// Input is offered the keyboard and mouse each frame, the layer added last going first. By returning
	// true it frees the pointer and keeps both from earlier layers and from the game, which runs on.
	Input func(*Window) (taken bool)
	// Frame runs every frame, paused or not, before the frame's ticks.
	Frame func()
	// Ticked runs after every tick, while that tick's events can be read.
	Ticked func()
	// Scene may change what is about to be drawn.
	Scene func(*render.Scene)
	// Draw draws over the finished picture.
	Draw func(target *ebiten.Image)
	// Close runs when play has ended.
	Close func() error
}

// Play is the screen on which a game is played.
type Play struct {
	Bindings Bindings
	// FOV is the vertical field of view, in radians.
	FOV float64
	// Effects are left out of the picture.
	Effects render.Effects
	// Watching, if set, reports that the game's input comes from elsewhere, as from a replay.
	Watching func() bool
	// Volumes are for a layer that makes sound.
	Volumes Volumes
	// RecordedCollisions asks that layer for a level's own recordings of collisions, where it has them.
	RecordedCollisions bool
	// OnPause, if set, hears that the player has paused, and must see that [Play.SetPaused] ends it.
	// Otherwise a click does.
	OnPause func()
	// Backdrop runs the game behind something else: it takes no input, and its layers neither take any nor draw.
	Backdrop bool
	// Music, if set, names a piece to hold in place of the game's own music, even while it is paused.
	Music string
	// ShowPointer leaves the mouse's pointer free, and tells the game where it points.
	ShowPointer bool
	// ShowMinds is what F7 switches.
	ShowMinds bool

	game       Game
	world      *ecs.World
	watcher    *render.Watcher
	renderer   *render.Renderer
	layers     []Layer
	clock      pace.Clock
	pipelining pace.Pipelining
	thread     *pace.RenderThread
	overlays   overlays
	// lens is the camera and zoom of the last picture, through which the pointer points.
	lens   render.Scene
	paused bool
	// resumed is set until the frame after a pause, and listening while the game has the keyboard.
	resumed, listening bool
	// visible is set from each picture that is shown to the next frame. A hidden window shows none.
	visible bool
	// ready is set if this frame's picture was drawn during its ticks.
	ready bool
	// painted is what the window's picture was drawn with, until a tick runs.
	painted painting
	// ignored are buttons that went down for some other purpose, until they come up.
	ignored ecs.Buttons
	// choice is the answer to a mod's question, for the next tick.
	choice int

	// The cost of the last tick, of the last picture, and of all this frame's ticks and its whole work so far.
	tickTime, drawTime, ticksTime, frameTime time.Duration
	stats                                    render.Stats
	drawn                                    image.Point
}

// painting is all that can change the picture of a paused game.
type painting struct {
	size       image.Point
	fov, scale float64
	effects    render.Effects
}

// NewPlay returns a screen for a game, with no buttons bound and no layers.
func NewPlay(game Game, world *ecs.World, renderer *render.Renderer) *Play {
	return &Play{
		Bindings: NewBindings(nil), FOV: render.DefaultFOV, Volumes: Volumes{1, 1, 1, 1, 1},
		game: game, world: world, watcher: game.Watch(), renderer: renderer, thread: pace.NewRenderThread(renderer),
	}
}

// Add puts layers on top of those that are there.
func (p *Play) Add(layers ...Layer) { p.layers = append(p.layers, layers...) }

// Paused reports whether the player has stopped the game.
func (p *Play) Paused() bool { return p.paused }

// SetPaused stops the game, or lets it run on.
func (p *Play) SetPaused(paused bool) { p.paused, p.resumed = paused, !paused }

// Choose answers the question that a mod has asked, counting from 1.
func (p *Play) Choose(choice int) { p.choice = choice }

// Listening reports whether the keyboard was the game's in this frame, and not a menu's or a layer's.
func (p *Play) Listening() bool { return p.listening }

// Close closes the layers. Call it once the screen is no longer shown.
func (p *Play) Close() (err error) {
	for _, layer := range slices.Backward(p.layers) {
		if layer.Close != nil {
			err = errors.Join(err, layer.Close())
		}
	}
	return err
}

// Update implements [Screen].
func (p *Play) Update(w *Window) error {
	covered := p.Backdrop || p.paused && p.OnPause != nil
	taken := p.updateLayers(w, covered)
	switch asked := !taken && !p.resumed && w.Devices.Presses(pauseControls...); {
	case taken:
	case p.paused && (asked || MouseButton(ebiten.MouseButtonLeft).Pressed()):
		p.SetPaused(false)
	case !p.paused && (asked || w.Mouse.away()):
		p.SetPaused(true)
		if p.OnPause != nil {
			p.OnPause()
		}
	}
	w.Mouse.Capture(!p.paused && !taken && !p.ShowPointer)
	p.listening, p.resumed = !p.paused && !taken && !p.resumed, false

	controls := p.Bindings.read(&w.Devices, w.Elapsed())
	controls.Pointer = p.pointer(w)
	p.ignored &= controls.Held
	if !p.listening || p.Watching != nil && p.Watching() {
		p.ignored, controls = controls.Held, ecs.Input{} // the click that resumes must not also fire
	}
	controls.Held &^= p.ignored &^ controls.Pressed
	p.advance(w, controls)
	return nil
}

// pointer returns where the mouse points in the picture that the player is looking at.
func (p *Play) pointer(w *Window) ecs.Pointer {
	size := geom.V2(float64(w.size.X), float64(w.size.Y))
	at := geom.V2(w.Mouse.place.X/size.X, w.Mouse.place.Y/size.Y)
	inside := at.X >= 0 && at.X <= 1 && at.Y >= 0 && at.Y <= 1 // false for NaN
	if !p.ShowPointer || !inside || p.lens.Camera.FOV == 0 {
		return ecs.Pointer{}
	}
	return p.lens.Pointer(at, size.X/size.Y)
}

// advance runs the ticks that are due. If time is short, it meanwhile draws the game as it was before them.
func (p *Play) advance(w *Window, controls ecs.Input) {
	began := time.Now()
	p.ready, p.visible = p.pipelining.On() && p.visible && !p.paused, false
	if p.ready {
		p.startPicture(w, controls.Turn, controls.Tilt)
	}
	p.ticksTime = 0
	if !p.paused {
		p.clock.Frame(time.Duration(float64(w.Elapsed())*ecs.SpeedOf(p.world)), controls, p.tick)
	}
	if p.ready {
		p.stats, p.drawTime = p.thread.Wait()
	}
	p.frameTime = time.Since(began)
}

func (p *Play) updateLayers(w *Window, inputTaken bool) bool {
	for _, layer := range slices.Backward(p.layers) {
		inputTaken = inputTaken || layer.Input != nil && layer.Input(w)
		if layer.Frame != nil {
			layer.Frame()
		}
	}
	return inputTaken
}

func (p *Play) tick(input ecs.Input) {
	if p.paused {
		return // a layer stopped the game earlier in this frame
	}
	p.painted = painting{}
	input.Mods.Choice, p.choice = p.choice, 0
	began := time.Now()
	p.game.Step(input)
	p.watcher.Capture()
	p.tickTime = time.Since(began)
	p.ticksTime += p.tickTime
	for _, layer := range p.layers {
		if layer.Ticked != nil {
			layer.Ticked()
		}
	}
}

// Draw implements [Screen].
func (p *Play) Draw(w *Window, target *ebiten.Image) {
	// Behind a menu nothing moves, so the processor can rest.
	if now := (painting{target.Bounds().Size(), p.FOV, w.Scale, p.Effects}); p.paused && p.OnPause != nil && now == p.painted && !p.stats.Unfinished {
		w.repaint(target)
	} else {
		p.paint(w, target, now)
	}
	if p.Backdrop || p.paused && p.OnPause != nil {
		return
	}
	p.overlays.draw(target)
	if p.paused {
		Label{Text: "Paused. Click to play on.", Size: proseSize(target), Anchor: geom.V2(0.5, 0.5)}.Draw(target, extent(target).Scale(0.5))
	}
	for _, layer := range p.layers {
		if layer.Draw != nil {
			layer.Draw(target)
		}
	}
}

func (p *Play) paint(w *Window, target *ebiten.Image, now painting) {
	if !p.ready {
		began := time.Now()
		p.startPicture(w, 0, 0)
		p.stats, p.drawTime = p.thread.Wait()
		p.frameTime += time.Since(began)
		p.painted = now
	}
	p.ready, p.visible = false, true
	p.pipelining.Observe(p.frameTime, p.ticksTime)
	w.present(target, p.frameTime)
}

// startPicture starts the render thread. The view is turned by mouse movement that the clock has yet to be given.
func (p *Play) startPicture(w *Window, moreTurn, moreTilt float64) {
	turn, tilt := p.clock.Look()
	turn, tilt = turn+moreTurn, tilt+moreTilt
	if control := ecs.Controls.Get(p.world, ecs.PlayerID); control != nil && (control.MouseTaken || control.Limp) {
		turn, tilt = 0, 0 // the next tick will not give this movement to the view
	}
	p.watcher.FOV = p.FOV
	scene := p.watcher.Scene(p.clock.Blend(), turn, tilt)
	scene.Effects, scene.Hurried = p.Effects, true
	for _, layer := range p.layers {
		if layer.Scene != nil {
			layer.Scene(scene)
		}
	}
	p.Bindings.FillOverlays(scene)
	p.overlays.take(scene)
	p.lens.Camera, p.lens.Zoom = scene.Camera, scene.Zoom
	picture := w.canvas()
	p.drawn = picture.Rect.Size()
	p.thread.Start(picture, scene)
}
