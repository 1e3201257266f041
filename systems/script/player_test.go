package script_test

import (
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// fly plays a pilot to its end, and returns its error.
func (g *game) fly(source string) error {
	g.t.Helper()
	pilot, err := g.Scripts().PilotFrom("pilot.lua", []byte(source))
	check(g.t, err)
	defer pilot.Close()
	for input := pilot.Input(); !pilot.Finished(); input = pilot.Input() {
		g.Step(input)
	}
	return pilot.Err()
}

func TestAPilotPressesAModsControlAndAnswersItsQuestion(t *testing.T) {
	f := files{
		"a/main.lua": `cycad.control{ name = "whistle", key = "G" }
			cycad.on("control", function(name) print("a", name, cycad.button("whistle")) cycad.ask("go", "Go on? {whistle}", { "Yes", "No" }) end)
			cycad.on("choice", print)`,
		"b/main.lua": `cycad.on("control", function(name) print("b", name) end)`,
	}
	g := f.start(t)
	check(t, g.fly(`pilot.press("whistle") pilot.wait(0.1) pilot.hold("a:whistle") pilot.wait(0.1) assert(cycad.button("whistle"))`))
	g.wantPrinted("a\twhistle\tfalse\ttrue", "b\ta:whistle", "a\twhistle\ttrue\ttrue", "b\ta:whistle")
	loaded := f.wantExact(g, 1)
	if question, _ := loaded.Scripts().Question(); question.Text != "Go on? {a:whistle}" || len(loaded.Scripts().Controls()) != 1 {
		t.Errorf("after loading, the question is %+v and the controls %v", question, loaded.Scripts().Controls())
	}
	check(t, loaded.fly(`pilot.choose("No")`))
	loaded.wantPrinted("go\t2\tNo")
	for source, want := range map[string]string{`pilot.choose(1)`: "no question is open", `pilot.press("wistle")`: `there is no button "wistle"`} {
		if err := loaded.fly(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", source, err)
		}
	}
}

func TestTextsStayStackAndAreSaved(t *testing.T) {
	f := files{"m/main.lua": `cycad.on("start", function()
		cycad.text("score", "0", { at = "top_right", colour = "#ff0000" }) cycad.text("wave", "Wave 1", { at = "top_right" })
		cycad.text("gone", "x") cycad.picture("icon", "base:crate", { at = "bottom", size = 40 })
		cycad.text("score", 12) cycad.text("gone", nil)
	end)`}
	g := f.start(t).run(1)
	for _, shown := range []*game{f.wantExact(g, 1), f.with(files{"m/main.lua": "-- edited"}).resume(t, g.save())} {
		var scene render.Scene
		shown.Scripts().Show(&scene)
		if o := scene.Overlays; len(o) != 3 || o[0].Text != "12" || o[0].Colour.R != 255 || o[0].At != geom.V2(1, 0) || o[1].Offset.Y < o[0].Offset.Y+o[0].Size || o[2].Picture == nil {
			t.Errorf("the overlays are %+v", o)
		}
	}
	g.wantEval("m", map[string]string{
		`cycad.text("a", "b", { at = "topleft" })`:          `did you mean "top_left"?`,
		`cycad.text("a", "b", { colour = "red" })`:          "must be a colour such as",
		`cycad.picture("a", "base:crat")`:                   `did you mean "base:crate"?`,
		`for i = 1, 99 do cycad.text(tostring(i), "x") end`: "at most 64",
	})
}

// clearing has a crate before the player, and a wall that hides another.
const clearing = `format = 1
terrain = { generator = "flat", size = 200 }
player = { position = [0, 0] }
object = [
  { name = "crate", prefab = "base:crate", position = [0, 3] }, { name = "behind", prefab = "base:crate", position = [0, -5] },
  { name = "gun", prefab = "base:revolver", position = [1, 1] },
  { name = "wall", prefab = "base:container", position = [6, 12], heading = 90 }, { name = "hidden", prefab = "base:crate", position = [9, 18] },
]
creature = [{ name = "t", species = "base:triceratops", position = [-30, 0] }]
`

func TestWhatThePlayerHoldsSeesAndLooksAt(t *testing.T) {
	g := files{"level.toml": clearing}.start(t)
	check(t, g.fly(`local me = cycad.player
		assert(me:sees("crate") and not me:sees("behind") and not me:sees("hidden"))
		pilot.look(0, 40) assert(me:looking_at() == nil)
		pilot.look_at("crate") assert(me:looking_at().name == "crate" and me:looking_at(1) == nil)
		pilot.take("gun") assert(me:held().name == "gun")
		assert(not pcall(cycad.find("t").held, cycad.find("t")))`))
}

func TestHarmCanBeChangedOrRefused(t *testing.T) {
	g := files{
		"level.toml": clearing,
		"a/main.lua": `cycad.on("harm", function(victim, points) if points > 50 then return false end return points / 2 end)
			cycad.on("hurt", function(victim, points, _, cause, part, x) print(victim, points, cause, part, math.floor(x + 0.5)) end)`,
		"b/main.lua": `cycad.on("harm", function(victim, points) if points == 4 then victim:remove() end return points + 1 end)`,
	}.start(t).run(1)
	g.eval("a", `cycad.player:hurt(1000) cycad.player:hurt(10)`)
	g.run(3).wantPrinted("Player\t6\tscript\tbody\t0")
	g.eval("a", `cycad.find("t"):hurt(8)`)
	g.run(3).wantError("cannot change the world")
}

func TestAHitHasItsPartAndPoint(t *testing.T) {
	g := files{"level.toml": clearing, "m/main.lua": `cycad.on("start", function() cycad.find("t"):teleport(0, 14, { heading = 90 }) cycad.find("t"):suspend() end)
		cycad.on("hurt", function(victim, _, _, cause, part, x, y, z) local hx = victim:joint("head") print(cause, part, math.abs(x - hx) < 1.5, y < 14) end)`}.start(t)
	check(t, g.fly(`pilot.take("gun") pilot.walk_to(-3, 6) pilot.fire(cycad.find("t"):joint("head")) pilot.wait(0.1)`))
	g.wantPrinted("bullet\thead\ttrue\ttrue")
}

func TestThingsThatMeetTouchOnce(t *testing.T) {
	g := files{"level.toml": clearing, "m/main.lua": `cycad.on("touch", function(a, b, x, y, z, speed)
		if b and (a == cycad.player or b == cycad.player) and not met then met = true print(a == cycad.player and b or a, y > 2, speed > 1) end
		if a.name == "dropped" and not fell then fell = true print(a, b, speed > 5) end
	end)
	cycad.on("start", function() cycad.spawn("crate", 20, 0, 3, { name = "dropped" }) end)`}.start(t)
	check(t, g.fly(`pilot.wait(1) pilot.move(1) pilot.wait(1)`))
	g.wantPrinted("dropped\tnil\ttrue", "crate\ttrue\ttrue")
}

func TestAFailedWaitSaysWhatTheAnimalsWereDoing(t *testing.T) {
	err := files{"level.toml": clearing}.start(t).fly(`pilot.wait_until(function() end, 0.5)`)
	if err == nil || !strings.Contains(err.Error(), "m from the player: base:") {
		t.Errorf("the error is %v", err)
	}
}

func TestLinesLastTheirTime(t *testing.T) {
	g := files{"m/main.lua": `cycad.on("start", function() for i = 1, 9000 do cycad.line({ 0, 0 }, cycad.player, { seconds = 0.1 }) end end)`}.start(t)
	var now, later render.Scene
	g.run(2).Scripts().ShowLines(&now)
	g.run(6).Scripts().ShowLines(&later)
	if len(now.Lines) == 0 || len(now.Lines) > 4000 || len(later.Lines) > 0 {
		t.Errorf("there are %d lines, and later %d", len(now.Lines), len(later.Lines))
	}
}

func TestRidingAndCarrying(t *testing.T) {
	f := files{"level.toml": clearing, "m/main.lua": `t, crate = cycad.find("t"), cycad.find("crate")
		cycad.on("start", function()
			t:suspend() t:move_to(-60, 30, "trot")
			cycad.player:attach(t, "pelvis", { up = 1 })
			crate:attach(t, "snout", { forward = 0.3 })
		end)
		function off(thing, joint) local x, y, z = t:joint(joint) local p = thing:place() return math.floor(10 * math.sqrt((p.x - x) ^ 2 + (p.y - y) ^ 2 + (p.z - z) ^ 2) + 0.5) end`}
	g := f.start(t).run(150)
	g = f.wantExact(g, 90)
	g.wantEval("m", map[string]string{
		`off(cycad.player, "pelvis"), off(crate, "snout"), t:distance(-30, 0) > 8, crate:parent()`: `10, 3, true, t, "snout"`,
		`t:attach(cycad.player)`:  "cannot carry itself, or what carries it",
		`crate:attach(t, "snot")`: `did you mean "snout"?`,
	})
	view, mount := ecs.Views.Get(g.World, ecs.PlayerID), ecs.Transforms.Get(g.World, g.World.Find("t"))
	if math.Abs(geom.WrapAngle(view.Heading-mount.Rotation.Heading())) > 0.05 || view.Eye.XY().Dist(mount.Position.XY()) > 0.5 {
		t.Errorf("the view is %+v, on a mount at %+v", view, mount)
	}
	g.eval("m", `t:remove()`)
	g.run(120).wantEval("m", map[string]string{`(cycad.player:grounded()), cycad.player:parent(), crate:place().z < 1`: "true, nil, true"})
}
