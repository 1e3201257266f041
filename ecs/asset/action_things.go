package asset

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The actions on things.
var (
	_ = NewAction("spawn", "Makes a thing or a creature, placed as a level's object is.", Spawn{}).
		WithExample(`species = "base:raptor", position = [8, 22]`)
	_ = NewAction("remove", "Takes things out of the world for good. The player stays.", Remove{}).
		WithExample(`target = "wall"`)
	_ = NewAction("set", "Sets keys of any component of things. One that lacks the component is given it.", Set{}).
		WithExample(`target = "crate", component = "body", keys = { mass = 400 }`)
	_ = NewAction("show", "Draws things that were hidden.", Show{To: On}).
		WithExample(`target = "crate"`)
	_ = NewAction("hide", "Stops things being drawn. They still collide.", Show{To: Off}).
		WithExample(`target = "crate"`)
	_ = NewAction("toggle", "Hides things that are drawn, and draws those that are hidden.", Show{To: Flip}).
		WithExample(`target = "crate"`)
	_ = NewAction("animate", "Runs through the frames of a model's flip-book textures.", Animate{}).
		WithExample(`target = "wall", interval = 0.2`)
	_ = NewAction("teleport", "Moves a thing, a creature or the player at once, and leaves it at rest. With no angle given, it faces as before.", Teleport{}).
		WithExample(`target = "player", position = [0, 40]`)
	_ = NewAction("move", "Moves things along paths. Each carries whoever and whatever is on it, pushes aside what is loose, and passes through what is fixed. The trigger does not wait for it.", Move{}).
		WithExample(`target = "wall", stop = [{ seconds = 3, heading = 90 }]`)
	_ = NewAction("freeze", "Fixes a loose thing where it is.", Freeze{}).
		WithExample(`target = "crate"`)
	_ = NewAction("push", "Frees a thing, from a pin too, wakes it and sets it moving.", Push{}).
		WithExample(`target = "crate", impulse = [0, 200, 0]`)
	_ = NewAction("link", "Replaces a thing's link to the world, or to another thing.", Relink{}).
		WithExample(`target = "crate", to = "barrel"`)
	_ = NewAction("unlink", "Takes away a thing's link to the world, or to another thing.", Unlink{}).
		WithExample(`target = "door"`)
	_ = NewAction("motor", "Changes the links of a thing.", TuneLink{}).
		WithExample(`target = "door", speed = 30`)
)

// Spawn is the action "spawn".
type Spawn struct {
	// Prefab names a prefab or a species.
	Prefab, Name string
	// Transform may leave its scale at zero, for the prefab's own.
	Transform geom.Transform
	// OnGround stands it on the ground, whatever its position's Z.
	OnGround bool
}

// SpawnKeys is a [Spawn] as it is typed.
type SpawnKeys struct {
	Prefab  string `key:"prefab" names:"prefab" help:"What to make."`
	Species string `key:"species" names:"species" help:"The creature to make, in place of a prefab."`
	Name    string `key:"name" help:"How triggers and scripts refer to it."`
	Placement
}

// Placement returns where the thing goes.
func (a Spawn) Placement() Placement {
	position := a.Transform.Position.Place()
	position.OnGround = a.OnGround
	return Placement{Position: position, Rotation: a.Transform.Rotation.Normalize(), Scale: a.Transform.Scale}
}

// Form implements [schema.Form].
func (a Spawn) Form() SpawnKeys {
	return SpawnKeys{Prefab: a.Prefab, Name: a.Name, Placement: a.Placement()}
}

// SetForm implements [schema.Form].
func (a *Spawn) SetForm(k SpawnKeys) {
	at := geom.Transform{Position: k.Position.Vec3(), Rotation: k.Rotation, Scale: k.Scale}
	*a = Spawn{Prefab: cmp.Or(k.Species, k.Prefab), Name: k.Name, Transform: at, OnGround: k.Position.OnGround}
}

// Complete implements [schema.Completer].
func (*SpawnKeys) Complete(given schema.Keys) {
	if given.Has("species") {
		refuse(given, "beside species", "prefab")
	} else if !given.Has("prefab") {
		given.Errorf("prefab", "must be set")
	}
}

// Remove is the action "remove".
type Remove struct {
	Things []string `key:"target,required" names:"thing" help:"The things to remove."`
}

// Set is the action "set".
type Set struct {
	Things    []string `key:"target,required" names:"thing" help:"The things to change."`
	Component string   `key:"component,required" names:"component" help:"Which of its components, such as body or gun."`
	// Keys are as they would be typed, with every asset's name in full.
	Keys   schema.Document `key:"keys" names:"table of keys" help:"The component's keys that change. The rest stay as they are."`
	Remove bool            `key:"remove" help:"Takes the component away instead."`
}

// Complete implements [schema.Completer].
func (a *Set) Complete(given schema.Keys) {
	if a.Remove {
		refuse(given, "with remove = true", "keys")
	}
}

// Show is the actions "show", "hide" and "toggle".
type Show struct {
	Things []string `key:"target,required" names:"thing" help:"The things to show or hide."`
	To     Switch
}

// Animate is the action "animate".
type Animate struct {
	Things   []string `key:"target,required" names:"thing" help:"The things to animate."`
	Frame    *int     `key:"frame" range:"0,1000000000" help:"The frame to show now."`
	Interval *float64 `key:"interval" unit:"seconds" range:"0,1000000" help:"The time for each frame. At 0 it stays on one frame."`
	Split    *int     `key:"split" range:"0,1000000000" help:"Above 0, the first frame of a second loop."`
	StopAt   *int     `key:"stop_at" range:"-1,1000000000" help:"A frame at which to stand still, or -1 for none."`
}

// Teleport is the action "teleport".
type Teleport struct {
	Thing     string      `key:"target,required" names:"thing" help:"What moves."`
	Position  *geom.Place `key:"position" unit:"metres" help:"Where to. Left out, it only turns."`
	Rotation  *geom.Quat  `key:",inline"`
	Stand     bool        `key:"stand" help:"Stands it on the ground, or on what is in the way. Two numbers for the position make it true."`
	Clearance *float64    `key:"clearance" unit:"metres" range:"0,1000" help:"Lifts it this far above each solid that it would be in or next to. If 20 lifts find no room, it does not move. With stand, it starts this far above the terrain."`
	// Sunk puts its origin at a position on the ground, in place of standing it there.
	Sunk bool
}

// Complete implements [schema.Completer].
func (a *Teleport) Complete(given schema.Keys) {
	if a.Position == nil && a.Rotation == nil && a.Clearance == nil {
		given.Errorf("position", "must be set")
	}
	a.Sunk = a.Position != nil && a.Position.OnGround && given.Has("stand") && !a.Stand
}

// Move is the action "move".
type Move struct{ Paths []Path }

// Path is the way that one thing goes. It sets out from wherever it is, and goes straight from stop to stop.
type Path struct {
	Thing string `key:"target,required" names:"thing" help:"What moves."`
	Stops []Stop `key:"stop,required" help:"In order of time. What one leaves out is as at the stop before, or as the level places the thing."`
}

// Stop is where a thing is, some seconds after setting out.
type Stop struct {
	Seconds  float64    `key:"seconds,required" unit:"seconds" range:"0,1000000" help:"When it is there, from the start."`
	Position *geom.Vec3 `key:"position" unit:"metres" help:"Where its origin is."`
	Rotation *geom.Quat `key:",inline"`
	Scale    *float64   `key:"scale" range:"0.0001,10000" help:"Its size, as a multiple of its model's. The player and the camera have none."`
}

// InOrder reports whether no stop comes sooner than the one before it.
func (p *Path) InOrder() bool {
	return slices.IsSortedFunc(p.Stops, func(a, b Stop) int { return cmp.Compare(a.Seconds, b.Seconds) })
}

// Complete implements [schema.Completer].
func (p *Path) Complete(given schema.Keys) {
	if !p.InOrder() {
		given.Errorf("stop", "the seconds of each must be no fewer than those of the one before")
	}
}

// MoveKeys is a [Move] as it is typed.
type MoveKeys struct {
	First Path   `key:",inline"`
	Also  []Path `key:"also" help:"Further things that set out with it."`
}

// Form implements [schema.Form].
func (a Move) Form() MoveKeys {
	if len(a.Paths) == 0 {
		return MoveKeys{}
	}
	return MoveKeys{a.Paths[0], append([]Path(nil), a.Paths[1:]...)}
}

// SetForm implements [schema.Form].
func (a *Move) SetForm(k MoveKeys) { a.Paths = append([]Path{k.First}, k.Also...) }

// Freeze is the action "freeze".
type Freeze struct {
	Thing string `key:"target,required" names:"loose thing" help:"The thing to fix or free."`
	Thaw  bool   `key:"frozen,inverse" help:"False frees it again."`
}

// Push is the action "push".
type Push struct {
	Thing      string     `key:"target,required" names:"thing" help:"A loose thing, a creature or the player."`
	Velocity   geom.Vec3  `key:"velocity" unit:"metres a second" help:"Its new velocity, if there is no impulse."`
	Impulse    geom.Vec3  `key:"impulse" unit:"newton seconds" help:"A blow to give it, in place of a velocity."`
	At         *geom.Vec3 `key:"at" unit:"metres" help:"Where in the world the blow lands. Left out, at the thing's origin."`
	From       string     `key:"from" names:"thing" help:"A thing in whose present axes the impulse is given, and at whose origin it lands."`
	StaysFixed bool       `key:"free,inverse" help:"If false, a frozen or pinned thing stays fixed."`
}

// Complete implements [schema.Completer].
func (*Push) Complete(given schema.Keys) {
	if given.Has("velocity") && given.Has("impulse") {
		given.Errorf("impulse", "give either a velocity or an impulse")
	}
	if given.Has("from") {
		refuse(given, "beside from", "velocity", "at")
	}
}

// Relink is the action "link".
type Relink struct {
	Thing     string      `key:"target,required" names:"loose thing" help:"What is held."`
	Other     string      `key:"to" names:"thing" help:"What holds it. Left out, the world."`
	Keys      LinkKeys    `key:",inline"`
	KeepPivot bool        `key:"keep_pivot" help:"Takes the pivot from the link that it replaces, if there is one."`
	Replaces  Replacement `key:"replace" choices:"all,first,none" help:"Which of the links between the two give way. The first is the oldest that is no weld, with the welds before it, and keeps its travel if its kind stays. With none, a weld is added only if there is not one."`
}

// Replacement is which links a [Relink] takes the place of.
type Replacement uint8

// The replacements.
const (
	ReplaceAll Replacement = iota
	ReplaceFirst
	ReplaceNone
)

// Unlink is the action "unlink".
type Unlink struct {
	Thing string `key:"target,required" names:"loose thing" help:"What is held."`
	Other string `key:"to" names:"thing" help:"What holds it. Left out, the world."`
}

// TuneLink is the action "motor".
type TuneLink struct {
	Thing      string   `key:"target,required" names:"loose thing" help:"Whose links."`
	Speed      *float64 `key:"speed" range:"-2000,2000" help:"The motor's, in degrees a second, or metres a second for a slide."`
	Slide      *bool    `key:"slide" help:"Whether the speed is in metres. Left out, it goes by the kind of link."`
	Force      *float64 `key:"force" unit:"newtons" range:"-100000000,100000000" help:"The most that the motor gives; about a hinge, a torque. Below 0 it runs the other way."`
	Damping    *float64 `key:"damping" range:"-1000,1000" help:"The rate, per second, at which free travel slows."`
	BreakForce *float64 `key:"break_force" unit:"newtons" range:"-100000000,100000000" help:"The load at which it lets go. At 0 it never does."`
	Torque     *float64 `key:"torque" unit:"newton metres" range:"-100000000,100000000" help:"The steady torque of a link that turns."`
	Drag       *float64 `key:"drag" unit:"newton metres" range:"-100000000,100000000" help:"The torque against each radian a second of turning."`
	Add        bool     `key:"add" help:"Adds all but the speed to what the link has."`
	Lever      string   `key:"lever" names:"thing" help:"A hinged or sliding thing whose travel multiplies the force and the torque."`
}
