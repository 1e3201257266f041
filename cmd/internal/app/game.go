package app

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// dyingTicks is how long play goes on after the player's death, before the menu shows.
const dyingTicks = 5 * ecs.TickRate / 2

// The view behind the title hangs above the player's and swings slowly.
const (
	driftRise    = 1.6 // metres
	driftReach   = 1.5 // metres to each side
	driftBias    = 12  // degrees to the left, which moves the middle of the view clear of the menu
	driftSwing   = 9   // degrees to each side
	driftSeconds = 80  // for there and back
)

// game is a session in the window.
type game struct {
	*session.Session
	app      *App
	level    string
	screen   *window.Play
	renderer *render.Renderer

	// lastSave is the file that it was loaded from or last saved to, and savedTick its tick then.
	lastSave  string
	savedTick int64
	deadTicks int
	// menuPresses are the buttons that a plugin's page has pressed, for the next tick.
	menuPresses ecs.Buttons
	edits       edits
}

// enter puts a game that has loaded in the place of the one before.
func (a *App) enter(r request, parts loaded) {
	old := a.game
	if old != nil {
		if r.backdrop {
			a.writeGame() // no other may follow, and keeping it until then would keep its whole level
		}
		a.stale = old.World.Level != parts.run.World.Level
		if err := old.close(); err != nil {
			a.warn(err)
		}
	}
	g := &game{Session: parts.run, app: a, level: r.level, renderer: parts.renderer, lastSave: r.load, savedTick: parts.run.World.Tick()}
	g.screen = window.NewPlay(g, g.World, g.renderer)
	g.screen.Watching = func() bool { return g.ReplayLeft() > 0 }
	g.screen.Backdrop, g.screen.OnPause = r.backdrop, a.showPause
	g.edits.stamp = g.LoadedStamp()
	if r.resume != nil {
		g.lastSave, g.savedTick, g.screen.ShowMinds = old.lastSave, old.savedTick, old.screen.ShowMinds
		g.edits.stamp = old.edits.stamp // so that an edit made while it loaded is seen too
	}
	a.game = g
	a.followControls(g.Scripts().Controls())
	a.live.Apply(g.screen)
	if r.backdrop {
		g.screen.Add(window.Layer{Scene: drift})
	} else {
		subtitles := window.Subtitles(g.World)
		g.screen.Add(window.Layer{Ticked: subtitles.Ticked, Draw: func(target *ebiten.Image) {
			if a.live.Subtitles {
				subtitles.Draw(target)
			}
		}}, window.Layer{Ticked: g.ticked})
		a.played = true
	}
	a.options.Layers(g.screen, g.Session)
}

// greet shows the message, if any, with which a game begins.
func (a *App) greet(r request) {
	switch g := a.game; {
	case r.backdrop:
	case r.resume != nil:
		a.say("%s", strings.Join(append([]string{"Reloaded the level and the mods' files"}, g.Differences[:min(len(g.Differences), 3)]...), "\n"))
	case len(g.Differences) > 0:
		g.screen.SetPaused(true)
		lines := []ui.Item{ui.Text("The level or its mods have changed since this game was saved. All that still fits has been loaded.")}
		if r.replay != "" {
			lines = []ui.Item{ui.Text("This replay may not play out as it was recorded.")}
		}
		for _, difference := range g.Differences {
			lines = append(lines, ui.Text("•  "+ui.Sentence(difference)))
		}
		a.menu.Show(a.notice("Some things differ", "Play on", a.resume, lines...))
	case a.toast.troubled && a.toast.left > 0:
	case r.replay != "":
		a.say("Watching a replay. You take over at its end.")
	case r.load != "":
		a.say("Loaded")
	case !r.fades && a.slots.Newest() == nil:
		b := &g.screen.Bindings
		move := []string{b.Describe(window.Forward), b.Describe(window.Left), b.Describe(window.Back), b.Describe(window.Right)}
		advice := strings.Join(move, " ") + " to move"
		if grab := b.Describe(ecs.Grab.Name()); grab != "" {
			advice += ", " + grab + " to pick things up"
		}
		a.say("%s, Escape for all the controls", advice)
		a.toast.left = troubleTime
	}
}

func (g *game) close() error {
	defer g.Close()
	return g.screen.Close()
}

// Step runs a tick. The arm's mode follows the settings by a press of its button, so that replays have it too.
func (g *game) Step(input ecs.Input) {
	input.Held, input.Pressed, g.menuPresses = input.Held|g.menuPresses, input.Pressed|g.menuPresses, 0
	arm := ecs.Arms.Get(g.World, ecs.PlayerID)
	switch classic := g.app.live.ClassicArm; {
	case arm == nil:
	case input.Pressed.Has(ecs.ArmMode):
		g.app.change(func(s *settings.Settings) { s.ClassicArm = !arm.Classic })
		g.app.say("%s arm", armName(!arm.Classic))
	case arm.Classic != classic:
		input.Held, input.Pressed = input.Held|ecs.ArmMode, input.Pressed|ecs.ArmMode
	}
	g.Session.Step(input)
}

func (g *game) ticked() {
	switch ecs.OutcomeOf(g.World) {
	case ecs.Playing:
		g.deadTicks = 0
		if passed := ecs.SafeCheckpoints.Read(g.World); len(passed) > 0 && g.ReplayLeft() == 0 {
			g.app.saveCheckpoint(passed[0].Name)
		}
		if question, open := g.Scripts().Question(); open && g.ReplayLeft() == 0 {
			g.app.showQuestion(question)
		}
	case ecs.Dead:
		g.deadTicks++
		if g.deadTicks >= dyingTicks {
			g.app.showPause()
		}
	case ecs.Won:
		g.app.showVictory()
	}
}

// drift turns the player's view into that behind the title. A game's own camera is left as it is.
func drift(scene *render.Scene) {
	if !scene.FirstPerson {
		return
	}
	swing, camera := math.Sin(2*math.Pi*scene.Time/driftSeconds), &scene.Camera
	heading := camera.Rotation.Heading()
	session.LeavePlayer(scene, camera.Eye.Add(geom.Yaw(heading).Rotate(geom.V3(driftReach*swing, 0, driftRise))))
	camera.Rotation, camera.FOV = geom.Yaw(heading+geom.Radians(driftBias+driftSwing*swing)), render.DefaultFOV
	scene.Flash.A, scene.Vignette.Colour.A = 0, 0
}

func (a *App) resume() {
	a.menu.Close()
	a.game.screen.SetPaused(false)
}

func (a *App) restart() {
	a.start(request{level: a.game.level, leg: a.game.Start(), title: a.game.World.Level.Name})
}
