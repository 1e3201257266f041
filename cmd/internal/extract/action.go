package extract

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// futile reports whether an action can have no effect on what it names. The reader refuses those.
func (w *writer) futile(action asset.Action) bool {
	fixed := func(name string) bool { return w.objects[name] == nil || !w.objects[name].Prefab.Loose }
	switch a := action.(type) {
	case asset.Freeze:
		return fixed(a.Thing)
	case asset.Relink:
		return fixed(a.Thing)
	case asset.TuneLink:
		return fixed(a.Thing)
	case asset.SetHealth:
		return w.objects[a.Thing] != nil && w.objects[a.Thing].Prefab.Species == nil
	case asset.Teleport:
		return a.Position == nil && a.Rotation == nil
	case asset.Move:
		return len(a.Paths) == 0
	case asset.Show:
		return len(a.Things) == 0
	case asset.Animate:
		return len(a.Things) == 0
	case asset.SetWater:
		return a.Water != "" && !slices.ContainsFunc(w.level.Waters, func(water asset.Water) bool { return water.Name == a.Water && len(water.Triangles) > 0 })
	}
	return false
}

func (w *writer) action(t *table, action asset.Action) {
	if w.futile(action) {
		t.comment("This keeps the place of an action that had no effect.")
		action = asset.Wait{}
	}
	if !w.steer(t, action) && !w.handle(t, action) && !w.surround(t, action) {
		w.ok(fmt.Errorf("an action of the type %T cannot be written", action))
		w.steer(t, asset.Wait{})
	}
}

// steer writes the actions that steer the game, and reports whether this is one.
func (w *writer) steer(t *table, action asset.Action) bool {
	switch a := action.(type) {
	case asset.Wait:
		t.text("action", "wait")
		t.number("seconds", a.Seconds, 0, longestWait)
	case asset.Fire:
		t.text("action", "fire")
		t.text("trigger", a.Trigger)
	case asset.SetFlag:
		t.text("action", "flag")
		t.text("trigger", a.Trigger)
		t.text("turn", [...]string{asset.On: "on", asset.Off: "off", asset.Flip: "flip"}[a.To])
	case asset.Win:
		t.text("action", "win")
		if next := w.levels[slug(stem(a.NextLevel))]; next != "" && a.NextLevel != "" {
			t.text("level", next)
		} else if a.NextLevel != "" {
			t.comment("It led on to " + quote(a.NextLevel) + ", which was not extracted.")
		}
	case asset.Checkpoint:
		t.text("action", "checkpoint")
		t.text("name", a.Name)
	case asset.Hint:
		t.text("action", "hint")
		t.text("text", a.Text)
	case asset.ShowText:
		t.text("action", "text")
		t.set("text", quote(a.Text))
		t.number("seconds", a.Seconds, 0, longestWait)
		if t.text("side", [...]string{"left", "", "right"}[a.Side+1]); a.Colour.A != 0 {
			t.colour(a.Colour)
		}
	case asset.ShowPicture:
		t.text("action", "picture")
		if w.setTexture(t, "texture", a.Picture); a.At != nil {
			t.set("at", lengths(a.At.X, a.At.Y))
		}
	default:
		return false
	}
	return true
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// handle is like steer, for the actions on things, creatures and the player.
func (w *writer) handle(t *table, action asset.Action) bool {
	begin := func(word string, targets ...string) {
		t.text("action", word)
		t.texts("target", targets)
	}
	switch a := action.(type) {
	case asset.Show:
		begin([...]string{asset.On: "show", asset.Off: "hide", asset.Flip: "toggle"}[a.To], a.Things...)
	case asset.Remove:
		begin("remove", a.Things...)
	case asset.Freeze:
		begin("freeze", a.Thing)
	case asset.Animate:
		begin("animate", a.Things...)
		setAnimation(t, a)
	case asset.Push:
		begin("push", a.Thing)
		if t.offset("impulse", a.Impulse); a.Impulse == (geom.Vec3{}) {
			t.offset("velocity", a.Velocity)
		}
		if a.At != nil {
			t.vector("at", *a.At)
		}
	case asset.Teleport:
		begin("teleport", a.Thing)
		setTeleport(t, a)
	case asset.Move:
		begin("move")
		setPaths(t, a.Paths)
	case asset.Relink:
		if a.Coupling == nil {
			begin("unlink", a.Thing)
		} else {
			begin("link", a.Thing)
			t.flag("keep_pivot", a.KeepPivot, false)
			setCoupling(t, *a.Coupling, geom.Identity())
		}
		t.text("to", a.Other)
	case asset.TuneLink:
		begin("motor", a.Thing)
		w.tune(t, a)
	case asset.Splash:
		begin("splash")
		t.vector("position", a.Position)
		t.number("size", a.Size, minSide, 100)
	case asset.SetHealth:
		begin("health", a.Thing)
		t.given("points", a.Points, 0, tomlfile.Limit)
		t.given("max", a.Max, 0.001, tomlfile.Limit)
		t.given("regeneration", a.Regeneration, 0, tomlfile.Limit)
		t.unless("damage", a.Damage, 0, -tomlfile.Limit, tomlfile.Limit)
	case asset.LetGo:
		begin("let_go")
	case asset.ShapeHand:
		begin("hand")
		t.text("shape", a.Shape)
	case asset.Direct:
		begin("mind", a.Creatures...)
		setDirection(t, a)
	default:
		return false
	}
	return true
}

func setAnimation(t *table, a asset.Animate) {
	frame := func(key string, n *int, least float64) {
		if n != nil {
			t.number(key, float64(*n), least, tomlfile.Limit)
		}
	}
	frame("frame", a.Frame, 0)
	t.given("interval", a.Interval, 0, longestWait)
	frame("split", a.Split, 0)
	frame("stop_at", a.StopAt, -1)
}

func setTeleport(t *table, a asset.Teleport) {
	if a.Position != nil {
		t.vector("position", *a.Position)
	}
	if a.Rotation != nil {
		setTurn(t, *a.Rotation)
	}
	t.flag("stand", a.Stand, false)
}

// setTurn sets a rotation where no angle at all would leave a thing turned as it is.
func setTurn(t *table, q geom.Quat) {
	before := len(t.lines)
	if t.rotation(q); len(t.lines) == before {
		t.set("heading", "0")
	}
}

func setPaths(t *table, paths []asset.Path) {
	for i, way := range paths {
		own := t
		if i > 0 {
			own = t.item("also")
		}
		own.text("target", way.Thing)
		for _, stop := range way.Stops {
			item := own.item("stop")
			item.number("seconds", stop.Seconds, 0, longestWait)
			item.vector("position", stop.Position)
			setTurn(item, stop.Rotation)
		}
	}
}

func (w *writer) tune(t *table, a asset.TuneLink) {
	const maxSpeed = 2000
	if a.Speed != nil {
		speed := *a.Speed
		if !slices.ContainsFunc(w.level.Links, func(l asset.Link) bool { return l.Kind == asset.Slide && w.level.Objects[l.Object].Name == a.Thing }) {
			speed = geom.Degrees(speed)
		}
		t.number("speed", speed, -maxSpeed, maxSpeed)
	}
	t.given("force", a.Force, -maxForce, maxForce)
	t.given("damping", a.Damping, -1000, 1000)
	t.given("break_force", a.BreakForce, -maxForce, maxForce)
	t.flag("add", a.Add, false)
	t.text("lever", a.Lever)
}

func setDirection(t *table, a asset.Direct) {
	if a.Zone != nil {
		setZone(t, *a.Zone)
	}
	t.text("stay_near", a.StayNear)
	t.text("stay_away", a.StayAway)
	t.givenFlag("awake", a.Awake)
	t.givenFlag("suspended", a.Suspended)
	t.section("drives").numbers(a.Drives, nil, 0, 1)
	behaviours := t.section("behaviours")
	for _, name := range slices.Sorted(maps.Keys(a.Behaviours)) {
		behaviours.givenFlag(name, new(a.Behaviours[name]))
	}
}

// surround is like steer, for the actions on the surroundings.
func (w *writer) surround(t *table, action asset.Action) bool {
	switch a := action.(type) {
	case asset.Play:
		t.text("action", "sound")
		w.play(t, a)
	case asset.Fade:
		t.text("action", "fade")
		t.text("sound", w.recording(a.Kind, a.Sound))
		t.text("kind", a.Kind.String())
		t.number("rate", a.Rate, -1000, 1000)
		t.flag("keep", a.Keep, false)
	case asset.SetReverb:
		if t.text("action", "reverb"); a.Reverb != nil {
			t.number("volume", a.Reverb.Volume, 0, 1)
			t.number("decay", a.Reverb.Decay, 0, 20)
			t.number("damping", a.Reverb.Damping, 0, 1)
		}
	case asset.SetAir:
		t.text("action", "air")
		setAir(t, a, func(*table) {})
	case asset.SetWater:
		t.text("action", "water")
		t.text("name", a.Water)
		if t.givenFlag("shown", a.Shown); a.Colour != nil {
			t.colour(*a.Colour)
		}
	default:
		return false
	}
	return true
}

func (w *writer) play(t *table, a asset.Play) {
	const quietest, loudest = -100, 20 // decibels
	if name := w.recording(a.Kind, a.Sound); name != "" {
		t.text("sound", name)
	} else if a.Sound != "" || a.Text == "" {
		t.set("sound_like", quote(a.Sound))
	}
	t.text("kind", a.Kind.String())
	if t.text("text", a.Text); a.At != nil {
		t.vector("position", *a.At)
	}
	t.text("on", a.On)
	t.flag("diffuse", a.Diffuse, false)
	t.span("gain", a.Gain, quietest, loudest)
	t.amount("near", a.Near, tomlfile.Reach)
	t.amount("falloff", a.Falloff, -quietest)
	t.amount("far", a.Far, tomlfile.Reach)
	t.count("repeats", max(0, a.Repeats))
	t.flag("loop", a.Repeats < 0, false)
}
