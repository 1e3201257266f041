package script

import (
	"math/bits"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// quickestTurn is how far a pilot turns the view in one tick, in radians.
	quickestTurn = 0.2
	// stuckTicks is how long a pilot pushes on without getting nearer before it gives up.
	stuckTicks = 4 * ecs.TickRate
)

func pilotAPI() section {
	const walking = "place: Place, options?: {within?: number, walk?: boolean, sprint?: boolean, stop?: boolean, seconds?: number}"
	return section{"pilot", "A pilot's steps", "For pilots and tests. Each step lets ticks pass and returns when it is done. One that cannot be done raises an error, which `pcall` can catch.", []function{
		{"wait", "seconds?: number", "", flies, "Lets time pass: one tick, unless told.", func(c *call) int { c.pause(c.numberOr(0)); return 0 }},
		{"wait_until", "condition: function, seconds?: number", "", flies, "Waits until a function returns true, for at most `seconds` (60). Its error says what the animals were doing.", waitUntil},
		{"walk_to", walking, "", steers,
			"Runs straight to `within` (0.3) of a place. `walk` goes slowly, `sprint` fast while there is breath, and `stop = false` runs on through it, as before a jump.",
			func(c *call) int { c.walk(c.place(), c.stride()); return 0 }},
		{"go_to", walking, "", steers, "Like `walk_to`, but finds a way round obstacles and up stairs, to the place's own floor if there is a way. It does not jump.", goTo},
		{"swim_to", "place: Place, options?: {within?: number, sprint?: boolean, seconds?: number}", "", steers,
			"Swims straight until the eye is `within` (0.6) of a place, which may be under water. `walk_to` keeps to the surface, and climbs out.", swimTo},
		{"look_at", "place: Place", "", steers, "Turns the view to a place. A creature is looked at in the chest.",
			func(c *call) int { c.lookAt(c.place()); return 0 }},
		{"look", "heading: number, pitch?: number", "", steers, "Turns the view to a heading and a pitch (0), in degrees.",
			func(c *call) int {
				way := geom.Orient(geom.Radians(c.number()), geom.Radians(c.numberOr(0)), 0).Forward()
				c.turnUntil(func() geom.Vec3 { return way })
				return 0
			}},
		{"jump", "place?: Place", "", steers, "Jumps, steering for a place if one is given, and waits to land.", jump},
		{"take", "thing: Thing", "", steers, "Walks up to a thing, looks at it and takes it.", take},
		{"drop", "", "", steers, "Lets go of what is in the hand.", func(c *call) int { c.release(ecs.Grab); return 0 }},
		{"throw", "", "", steers, "Throws what is in the hand along the view.", func(c *call) int { c.release(ecs.Throw); return 0 }},
		{"stow", "", "", steers, "Puts away what is in the hand or, if that is empty, draws the next thing.", stow},
		{"use", "place?: Place", "", steers, "Looks at a place, if one is given, then swings what is held or presses with the empty hand.",
			func(c *call) int {
				if !c.absent() {
					c.lookAt(c.place())
				}
				c.tap(ecs.Use)
				c.pause(0.6)
				return 0
			}},
		{"fire", "place?: Place", "fired: boolean", steers, "Aims down the sights at a place, if one is given, and pulls the trigger once. It is false if the gun was empty.", fire},
		{"choose", "choice: integer|string", "", flies, "Answers the question that a mod has asked, by a choice's number or its text.", choose},
	}}
}

func pilotStateAPI() section {
	return section{"pilot", "A pilot's controls", "These return at once, and take effect in the next tick. The buttons are `" +
		strings.Join(ecs.ButtonNames()[:bits.Len64(uint64(ecs.Sprint))], "`, `") + "`, and the controls that mods declare.", []function{
		{"move", "forward: number, right?: number", "", flies, "Holds the movement controls, each from -1 to 1, until they are changed.",
			func(c *call) int {
				c.pilot.controls.Forward, c.pilot.controls.Right = geom.Clamp(c.number(), -1, 1), geom.Clamp(c.numberOr(0), -1, 1)
				return 0
			}},
		{"turn", "left: number, up?: number", "", flies, "Moves the mouse by so many degrees.",
			func(c *call) int {
				c.pilot.controls.Turn, c.pilot.controls.Tilt = geom.WrapAngle(geom.Radians(c.number())), geom.WrapAngle(geom.Radians(c.numberOr(0)))
				return 0
			}},
		{"press", "button: string", "", flies, "Taps a button.", func(c *call) int { c.setButton(c.button(), false, true); return 0 }},
		{"hold", "button: string, down?: boolean", "", flies, "Holds a button down or, given false, lets it up.",
			func(c *call) int { c.setButton(c.button(), c.flag(), false); return 0 }},
		{"view", "", "heading: number, pitch: number, x: number, y: number, z: number", steers, "Where the player looks, in degrees, and where the eye is.",
			func(c *call) int {
				view := c.view()
				return c.numbers(geom.Degrees(view.Heading), geom.Degrees(view.Pitch)) + c.point(view.Eye)
			}},
		{"held", "", "hand: Thing?, hip: Thing?, back: Thing?", flies, "What the player holds, and has stowed.",
			func(c *call) int {
				arm := c.arm()
				return c.give(c.handle(arm.Held), c.handle(arm.Hip), c.handle(arm.Back))
			}},
		{"target", "", "thing: Thing?", flies, "What `grab` would take now.", func(c *call) int { return c.give(c.handle(c.arm().Target)) }},
	}}
}

// setButton is pilot.press and pilot.hold.
func (c *call) setButton(b button, held, pressed bool) {
	controls := &c.pilot.controls
	switch {
	case b.control == "" && pressed:
		controls.Pressed |= b.builtIn
	case b.control == "":
		c.hold(b.builtIn, held)
	case pressed || held && !controls.Mods.Held.Has(b.control):
		controls.Mods.Pressed = controls.Mods.Pressed.With(b.control)
	}
	if b.control != "" && held {
		controls.Mods.Held = controls.Mods.Held.With(b.control)
	} else if !pressed {
		controls.Mods.Held = controls.Mods.Held.Without(b.control)
	}
}

func (c *call) hold(button ecs.Buttons, down bool) {
	controls := &c.pilot.controls
	if down {
		controls.Pressed |= button &^ controls.Held
		controls.Held |= button
	} else {
		controls.Held &^= button
	}
}

// holding holds a button down, and returns a function that leaves it as it was.
func (c *call) holding(button ecs.Buttons, down bool) func() {
	was := c.pilot.controls.Held.Has(button)
	c.hold(button, down || was)
	return func() { c.hold(button, was) }
}

func (c *call) tap(button ecs.Buttons) {
	defer c.holding(button, true)()
	c.wait()
}

func (h *Host) view() *ecs.View { return ecs.Views.Get(h.world, ecs.PlayerID) }

func (h *Host) arm() ecs.Arm {
	if arm := ecs.Arms.Get(h.world, ecs.PlayerID); arm != nil {
		return *arm
	}
	return ecs.Arm{}
}

func (h *Host) legs() *ecs.Walker { return ecs.Walkers.Get(h.world, ecs.PlayerID) }

func waitUntil(c *call) int {
	condition, seconds := c.function(), c.numberOr(60)
	met := c.during(seconds, func() bool {
		c.l.Push(condition)
		c.l.Call(0, 1)
		defer c.l.Pop(1)
		return lua.LVAsBool(c.l.Get(-1))
	})
	if !met {
		c.fail("it did not happen within %g seconds%s", seconds, c.doings())
	}
	return 0
}
