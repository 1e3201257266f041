package script

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxControls bounds one program's controls, and maxKeys the defaults of one.
	maxControls, maxKeys = 32, 3
	// playerSight is how far the player is taken to see, in metres.
	playerSight = 200
	// The view is taken to reach so many radians from its middle, sideways and up: that of the default window.
	// The real one differs from player to player, and a replay must not depend on it.
	halfViewWidth, halfViewHeight = 46 * math.Pi / 180, 30 * math.Pi / 180
)

// Control is a button that a script has declared.
type Control struct {
	// Name is mod:name, as in [ecs.ModInput].
	Name, Label string
	// Keys are its defaults, as they were typed.
	Keys []string
}

// Controls returns those of all scripts, in load order. The slice is replaced when they change.
func (h *Host) Controls() []Control { return h.controls }

func controlsAPI() section {
	return section{"cycad", "Controls", "", []function{
		{"control", "control: {name: string, key?: string|string[], label?: string}", "", declares,
			"Adds a button, which the player can rebind and a replay records. `key` is its [default](../play/settings.md#keys), unless that has a use already. Pressing it sends the event `control`.", declareControl},
		{"button", "name: string", "held: boolean, pressed: boolean", reads, "Whether a control or a built-in button, such as `jump`, is down, and whether it went down in this tick.",
			func(c *call) int {
				input, b := c.world.Input, c.button()
				return c.truth(input.Held.Has(b.builtIn) || input.Mods.Held.Has(b.control)) + c.truth(input.Pressed.Has(b.builtIn) || input.Mods.Pressed.Has(b.control))
			}},
		{"movement", "", "forward: number, right: number", reads, "How the player asks to move, each from -1 to 1, even while riding.",
			func(c *call) int { return c.numbers(c.world.Input.Forward, c.world.Input.Right) }},
	}}
}

func playerAPI() section {
	return section{thingType, "The player", "Call these on `cycad.player`. `sees` works on the player too.", []function{
		{"held", "", "hand: Thing?, hip: Thing?, back: Thing?", reads, "What the player holds, and has stowed.",
			func(c *call) int {
				c.viewer()
				arm := c.arm()
				return c.give(c.present(arm.Held), c.present(arm.Hip), c.present(arm.Back))
			}},
		{"view", "", "heading: number, pitch: number, x: number, y: number, z: number", reads, "Where the player looks, in degrees, and where the eye is.",
			func(c *call) int {
				view := c.viewer()
				return c.numbers(geom.Degrees(view.Heading), geom.Degrees(view.Pitch)) + c.point(view.Eye)
			}},
		{"looking_at", "range?: number", "thing: Thing?, x: number?, y: number, z: number, distance: number", reads,
			"What is in the middle of the view within `range` (200), and where. Terrain gives no thing, and the sky nothing at all.", lookingAt},
	}}
}

func declareControl(c *call) int {
	o := c.options("name", "key", "label")
	name := store.Fold(o.text("name", ""))
	control := newCallback(controlKind, c.topicOwner()+":"+name, lua.LNil)
	if !store.NamePattern.MatchString(name) {
		c.fail("a control needs a name of letters, digits, _ and -")
	}
	control.label, control.keys = o.text("label", store.Title(name)), o.texts("key")
	own := slices.DeleteFunc(slices.Clone(c.callbacks), func(other *callback) bool { return other.kind != controlKind })
	switch {
	case slices.ContainsFunc(own, func(other *callback) bool { return other.name == control.name }):
		c.fail("the control %q is declared twice", name)
	case len(own) >= maxControls:
		c.fail("a mod may declare at most %d controls", maxControls)
	case len(control.keys) > maxKeys:
		c.fail("key takes two keys or mouse buttons, and one button of a gamepad")
	}
	c.declare(control)
	return 0
}

// button is a built-in one or a script's.
type button struct {
	builtIn ecs.Buttons
	// control is mod:name.
	control string
}

// button reads the name of one. A control needs no mod in its name if it is the program's own, or no other has that name.
func (c *call) button() button {
	name := store.Fold(c.text())
	c.charge(len(c.controls))
	var names, matches []string
	for _, control := range c.controls {
		if control.Name == name || control.Name == c.topicOwner()+":"+name {
			return button{control: control.Name}
		}
		names = append(names, strings.TrimPrefix(control.Name, c.topicOwner()+":"))
		if strings.HasSuffix(control.Name, ":"+name) {
			matches = append(matches, control.Name)
		}
	}
	if builtIn := ecs.ButtonNamed(name); builtIn != 0 {
		return button{builtIn: builtIn}
	}
	if len(matches) != 1 {
		names = append(ecs.ButtonNames(), names...)
		c.fail("there is no button %q%s; there are %s", name, strings.TrimSuffix(tomlfile.Suggest(name, names), "?"), strings.Join(names, ", "))
	}
	return button{control: matches[0]}
}

// sendControls delivers the presses of scripts' controls. A program sees its own without their mod.
func sendControls(p *program, _ pending, emit emitter) {
	for _, control := range p.controls {
		if p.world.Input.Mods.Pressed.Has(control.Name) {
			emit(scope{}, lua.LString(strings.TrimPrefix(control.Name, p.topicOwner()+":")))
		}
	}
}

// withKeys puts the mod's id into each name of one of its controls in braces, so that the window can show the key.
func (p *program) withKeys(text string) string {
	for _, control := range p.controls {
		if short, own := strings.CutPrefix(control.Name, p.topicOwner()+":"); own {
			text = strings.ReplaceAll(text, "{"+short+"}", "{"+control.Name+"}")
		}
	}
	return text
}

// viewer reads a thing that must be the player, and returns the view.
func (c *call) viewer() *ecs.View {
	id := c.thing()
	if id != ecs.PlayerID || c.view() == nil {
		c.fail("%s is not the player", c.world.Name(id))
	}
	return c.view()
}

// sightLine returns the first thing that stops the player's sight on the way to a point.
func (c *call) sightLine(to geom.Vec3) (ecs.Hit, bool) {
	eye, filter := c.view().Eye, ecs.Ignoring(ecs.PlayerID, c.arm().Held)
	filter.Through = asset.PassesSight
	c.charge(rayFuel + int(eye.Dist(to)))
	return c.physics.Ray(eye, to, filter)
}

func lookingAt(c *call) int {
	const longest = 5000 // metres
	view := c.viewer()
	hit, found := c.sightLine(view.Eye.AddScaled(view.Rotation().Forward(), geom.Clamp(c.numberOr(playerSight), 0, longest)))
	if !found {
		return c.give(lua.LNil)
	}
	return c.give(c.handle(hit.ID)) + c.point(hit.Point) + c.numbers(hit.Distance)
}

// playerSees reports whether the middle of a thing, or the head or tail of an animal, is in the player's view and not hidden.
func (c *call) playerSees(id ecs.ID) bool {
	if look, _ := ecs.Appearances.Read(c.world, id); !c.world.Exists(id) || look.Hidden {
		return false
	}
	points := []geom.Vec3{c.position(id)}
	if boxes := ecs.HitBoxes.Get(c.world, id); boxes != nil {
		points = append(points, boxes[asset.Head].Box.Centre, boxes[asset.Tail].Box.Centre)
	} else if solids := c.physics.SolidsOf(nil, id); len(solids) > 0 {
		points[0] = solids[0].Box.Centre
	}
	view := c.view()
	return slices.ContainsFunc(points, func(point geom.Vec3) bool {
		way := view.Rotation().Inverse().Rotate(point.Sub(view.Eye))
		if way.Len() > playerSight || math.Abs(math.Atan2(way.X, way.Y)) > halfViewWidth || math.Abs(math.Atan2(way.Z, way.Y)) > halfViewHeight {
			return false
		}
		hit, blocked := c.sightLine(point)
		return !blocked || hit.ID == id
	})
}
