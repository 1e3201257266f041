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

const pauseText = `Paused. Click to play on.

W A S D     move        E            take or drop
Mouse       look        Left click   fire, swing, press
Space       jump        Right click  aim or reach
Ctrl, C     crouch      F, Q         throw, stow
Shift       walk        Alt, R       bend, roll the wrist
F11         fullscreen  Tab          change the arm's mode
F3 F4 F5    statistics, wireframe, collision boxes`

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
	// Watching, if set, reports that the game's input comes from elsewhere, as from a replay.
	Watching func() bool

	game     Game
	world    *ecs.World
	watcher  *render.Watcher
	renderer *render.Renderer
	layers   []Layer
	clock    pace.Clock
	paused   bool
	// ignored are buttons that went down for some other purpose, until they come up.
	ignored ecs.Buttons

	// The cost of the last tick and the last picture.
	tickTime, drawTime time.Duration
	stats              render.Stats
}

// NewPlay returns a screen for a game, with the default controls and no layers.
func NewPlay(game Game, world *ecs.World, renderer *render.Renderer) *Play {
	return &Play{
		Bindings: DefaultBindings(), FOV: render.DefaultFOV,
		game: game, world: world, watcher: game.Watch(), renderer: renderer,
	}
}

// Add puts layers on top of those that are there.
func (p *Play) Add(layers ...Layer) { p.layers = append(p.layers, layers...) }

// Paused reports whether the player has stopped the game.
func (p *Play) Paused() bool { return p.paused }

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
	taken := p.updateLayers(w)
	wasPaused := p.paused
	if !taken {
		escape := Key(ebiten.KeyEscape).Pressed()
		if escape || p.paused && MouseButton(ebiten.MouseButtonLeft).Pressed() {
			p.paused = !p.paused
		}
	}
	w.Mouse.Capture(!p.paused && !taken)

	controls := p.Bindings.read(&w.Mouse)
	if p.ignored &= controls.Held; taken || wasPaused || p.Watching != nil && p.Watching() {
		p.ignored, controls = controls.Held, ecs.Input{} // the click that resumes must not also fire
	}
	controls.Held &^= p.ignored &^ controls.Pressed
	if !p.paused {
		p.clock.Frame(w.Elapsed(), controls, p.tick)
	}
	return nil
}

func (p *Play) updateLayers(w *Window) (inputTaken bool) {
	for _, layer := range slices.Backward(p.layers) {
		inputTaken = inputTaken || layer.Input != nil && layer.Input(w)
		if layer.Frame != nil {
			layer.Frame()
		}
	}
	return inputTaken
}

func (p *Play) tick(input ecs.Input) {
	began := time.Now()
	p.game.Step(input)
	p.watcher.Capture()
	p.tickTime = time.Since(began)
	for _, layer := range p.layers {
		if layer.Ticked != nil {
			layer.Ticked()
		}
	}
}

// Draw implements [Screen].
func (p *Play) Draw(w *Window, target *ebiten.Image) {
	turn, tilt := p.clock.Look()
	if control := ecs.Controls.Get(p.world, ecs.PlayerID); control != nil && (control.MouseTaken || control.Limp) {
		turn, tilt = 0, 0 // the next tick will not give this movement to the view
	}
	scene := p.watcher.Scene(p.clock.Blend(), turn, tilt)
	scene.Camera.FOV = p.FOV
	for _, layer := range p.layers {
		if layer.Scene != nil {
			layer.Scene(scene)
		}
	}
	w.Paint(target, func(picture *image.RGBA) {
		began := time.Now()
		p.stats = p.renderer.Draw(picture, scene)
		p.drawTime = time.Since(began)
	})
	if p.paused {
		const widthInLetters = 40 // of their height
		size := min(proseSize(target), extent(target).X/widthInLetters)
		Label{Text: pauseText, Size: size, Fixed: true, Anchor: geom.V2(0.5, 0.5)}.Draw(target, extent(target).Scale(0.5))
	}
	for _, layer := range p.layers {
		if layer.Draw != nil {
			layer.Draw(target)
		}
	}
}
