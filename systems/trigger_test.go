package systems_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// tripper is a handler that notes the tick of each firing.
type tripper struct {
	*handler
	fired map[string][]int64
}

func watchTriggers(t *testing.T, game *systems.Game) *tripper {
	h := &tripper{&handler{t: t, Game: game}, map[string][]int64{}}
	h.each = func() {
		for _, firing := range ecs.Firings.Read(h.World) {
			h.fired[firing.Trigger] = append(h.fired[firing.Trigger], h.World.Tick())
		}
	}
	return h
}

// trip makes a game on bare ground, at tick 0. It has no catalogue, so that no script moves its animals.
func trip(t *testing.T, tables ...string) *tripper {
	t.Helper()
	catalogue, err := handlersCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	return watchTriggers(t, newGame(t, levelWritten(bareGround(tables...))(t, catalogue), nil))
}

// rule returns the table of a trigger. In its keys and in those of each action, a semicolon ends a line.
func rule(name, keys string, actions ...string) string {
	tables := append([]string{fmt.Sprintf("[[trigger]];name = %q;%s", name, keys)}, actions...)
	return strings.ReplaceAll(strings.Join(tables, ";[[trigger.do]];"), ";", "\n")
}

// fire gives triggers an occasion, as a script would, in a tick for each.
func (h *tripper) fire(names ...string) {
	for _, name := range names {
		ecs.Fires.Send(h.World, ecs.Firing{Trigger: name})
		h.tick()
	}
}

func (h *tripper) put(name string, at geom.Vec3) {
	h.t.Helper()
	h.Physics().Teleport(h.id(name), at, ecs.Transforms.Get(h.World, h.id(name)).Rotation)
	h.tick()
}

func (h *tripper) harm(name string, points float64) {
	h.t.Helper()
	ecs.Harms.Send(h.World, ecs.Harm{Victim: h.id(name), Points: points})
	h.tick()
}

func (h *tripper) wantFired(name string, times int) {
	h.t.Helper()
	if got := h.fired[name]; len(got) != times {
		h.t.Fatalf("by tick %d, %q fired at %v; want %d firings", h.World.Tick(), name, got, times)
	}
}

func (h *tripper) wantTicks(name string, ticks ...int64) {
	h.t.Helper()
	if got := h.fired[name]; !slices.Equal(got, ticks) {
		h.t.Fatalf("%q fired at %v, want %v", name, got, ticks)
	}
}

// asks returns a trigger that fires, when it is fired, only if another holds.
func asks(other string) string { return rule("is "+other, fmt.Sprintf(`if = "holds(%s)"`, other)) }

func (h *tripper) wantHolds(name string, want bool) {
	h.t.Helper()
	before := len(h.fired["is "+name])
	h.fire("is " + name)
	if (len(h.fired["is "+name]) > before) != want {
		h.t.Fatalf("at tick %d, holds(%s) is not %v", h.World.Tick(), name, want)
	}
}

func standing(x, y float64) geom.Vec3 { return geom.V3(x, y, 1.05) }

func TestZonesSeeThePlayerComeStayAndGo(t *testing.T) {
	const ball = ";position = [0, 10];radius = 2"
	h := trip(t, rule("in", `when = "enter"`+ball), rule("out", `when = "leave"`+ball), rule("stay", `when = "inside"`+ball), asks("out"),
		rule("second", `when = "enter";every = 2`+ball), rule("home", `when = "enter";position = [0, 0];radius = 1`),
		rule("slab", `when = "enter";position = [10, 0];size = [8, 1, 3];heading = 90`))
	h.put("Player", standing(0, 0))
	h.put("Player", standing(0, 7.9))
	h.put("Player", standing(0, 8.1))
	h.wantHolds("out", true)
	h.put("Player", standing(13, 0))
	h.wantHolds("out", false)
	h.put("Player", standing(0, 10))
	h.put("Player", standing(10, 3))
	h.wantTicks("home", 1)
	h.wantTicks("in", 3, 7)
	h.wantTicks("stay", 3, 4, 7)
	h.wantTicks("out", 5, 8)
	h.wantTicks("second", 7)
	h.wantTicks("slab", 8)
}

func TestZonesTellKindsOfThingApart(t *testing.T) {
	zone := func(name, keys string) string {
		return rule(name, `when = "enter";position = [0, 10];size = [4, 4, 4];`+keys)
	}
	h := trip(t, block("crate", 10, 0, cube(1), 10), block("other", 15, 0, cube(1), 10), raptorAt("raptor", -10, 0, 0),
		zone("things", `who = "things"`), zone("named", `who = "crate"`), zone("edge", `who = "crate";any_part = true`),
		zone("creatures", `who = "creatures"`), zone("all", `who = "anything"`), zone("feet", `who = "feet"`), zone("hand", `who = "hand"`))
	h.put("crate", geom.V3(0, 7.7, 0.5))
	h.put("other", geom.V3(1, 11, 0.5))
	h.put("crate", geom.V3(-1, 11, 0.5))
	h.put("raptor", geom.V3(0, 9, 1.2))
	h.put("raptor", geom.V3(-10, 0, 1.2))
	h.wantTicks("edge", 1)
	h.wantTicks("things", 2, 3)
	h.wantTicks("named", 3)
	h.wantTicks("creatures", 4)
	h.wantTicks("all", 2, 3, 4)
	h.put("Player", standing(0, 7.7))
	h.input.Held = ecs.Reach
	h.wait(1)
	h.wantFired("hand", 1)
	h.wantFired("feet", 0)
	h.put("Player", standing(0, 8.2))
	h.wantFired("feet", 1)
}

func TestTouchesGoByThingMaterialAndEnergy(t *testing.T) {
	touch := func(name, keys string) string { return rule(name, `when = "touch";`+keys) }
	h := trip(t, block("plate", 5, 0, geom.V3(2, 2, 0.2), 0)+`material = "metal"`, block("crate", 10, 0, cube(1), 10),
		block("target", 0, 8, geom.V3(2, 0.2, 3), 0), lying("revolver", 0, 1),
		touch("named", `who = "plate";with = "crate"`), touch("metal", `who = "things";with_material = "base:METAL"`),
		touch("hard", `who = "crate";with = "plate";energy = 150`), touch("soft", `who = "crate";with = "plate";energy = [1, 150]`),
		touch("lasting", `who = "crate";with = "plate";lasting = true`), touch("shot", `who = "bullets";with = "target"`),
		touch("trodden", `who = "feet";with = "plate"`), touch("pressed", `who = "hand";with = "target"`))
	h.put("crate", geom.V3(5, 0, 1.2))
	h.wait(1)
	for name, times := range map[string]int{"named": 1, "metal": 1, "soft": 1, "hard": 0, "trodden": 0} {
		h.wantFired(name, times)
	}
	if len(h.fired["lasting"]) < 5 {
		t.Errorf("a lasting touch fired only at %v", h.fired["lasting"])
	}
	h.put("crate", geom.V3(5, 0, 4))
	h.wait(1.5)
	h.wantFired("hard", 1)
	h.take("revolver")
	h.shoot(geom.V3(9, 9, 0))
	h.wantFired("shot", 0)
	h.shoot(h.place("target"))
	h.wantFired("shot", 1)
	h.press(ecs.Grab)
	h.put("crate", geom.V3(10, 0, 0.5))
	h.put("Player", geom.V3(5, 0, 1.5))
	h.wait(0.5)
	h.wantFired("trodden", 1)
	h.put("Player", standing(0, 7.2))
	h.wait(0.3)
	h.wantFired("pressed", 0)
	h.press(ecs.Use)
	h.wait(0.5)
	if len(h.fired["pressed"]) == 0 {
		t.Error("the player's finger did not count as the hand")
	}
}

func TestFatesOfCreatures(t *testing.T) {
	h := trip(t, raptorAt("a", 10, 0, 0), raptorAt("b", -10, 0, 0), asks("either"), asks("both"),
		rule("either", `when = "death";who = ["a", "b"]`), rule("both", `when = "death";who = "creatures";all = true`),
		rule("hit", `when = "hurt";who = "a";above = 5`), rule("up", `when = "wake";who = "a"`), rule("down", `when = "sleep"`),
		rule("smite", "", `action = "health";target = "b";points = 0`))
	h.harm("a", 1)
	h.harm("b", 20)
	h.harm("a", 20)
	h.wantTicks("hit", 3)
	ecs.WakeEvents.Send(h.World, ecs.WakeEvent{Creature: h.id("a"), Awake: true})
	h.tick()
	ecs.WakeEvents.Send(h.World, ecs.WakeEvent{Creature: h.id("a")})
	h.tick()
	h.wantTicks("up", 4)
	h.wantTicks("down", 5)
	h.wantHolds("either", false)
	h.harm("a", 1e6)
	h.wantHolds("either", true)
	h.wantHolds("both", false)
	h.fire("smite")
	h.wait(0.1)
	h.wantHolds("both", true)
	h.wantTicks("either", 7, 11)
}

func TestATriggerCanUndoAFatalFall(t *testing.T) {
	h := trip(t, block("mat", 5, 0, geom.V3(2, 2, 0.2), 0),
		rule("rescue", `when = "death";who = "player";times = 1;if = "fired(landed) and holds(there)"`, `action = "health";points = 50`),
		rule("landed", `when = "touch";who = "feet";with = "mat"`), rule("there", `when = "enter";position = [5, 0];radius = 2`))
	h.put("Player", geom.V3(5, 0, 12))
	h.wait(2)
	if outcome := ecs.OutcomeOf(h.World); outcome != ecs.Playing || len(h.deaths) > 0 || int(h.health("Player").Points) != 50 {
		t.Fatalf("after the first fall the player is %s with %+v", outcome, h.health("Player"))
	}
	h.put("Player", geom.V3(5, 0, 12))
	h.wait(2)
	if outcome := ecs.OutcomeOf(h.World); outcome != ecs.Dead {
		t.Errorf("after the second fall the player is %s", outcome)
	}
}

func TestHandlingFiresTriggers(t *testing.T) {
	h := trip(t, lying("revolver", 0, 1), block("crate", 9, 9, cube(1), 5), asks("take"), rule("other", `when = "take";who = "crate"`),
		rule("take", `when = "take";who = "revolver"`), rule("drop", `when = "drop"`), rule("use", `when = "use";who = "things"`))
	h.wait(0.5)
	h.take("revolver")
	h.wantHolds("take", true)
	h.press(ecs.Use)
	h.press(ecs.Stow)
	h.wait(1)
	h.wantHolds("take", false)
	h.press(ecs.Stow)
	h.wait(1)
	h.press(ecs.Grab)
	for name, times := range map[string]int{"take": 2, "drop": 2, "use": 1, "other": 0} {
		h.wantFired(name, times)
	}
}

func TestStartsAndTimers(t *testing.T) {
	h := trip(t, rule("start", `when = "start";chance = 0;delay = 9`), rule("tock", `when = "timer";off = 0.5;on = 0.25`), asks("tock"),
		rule("eager", `when = "timer";off = 1;starts_on = true`), rule("ragged", `when = "timer";off = [0.1, 0.3]`))
	h.wantHolds("tock", false)
	h.wait(0.6)
	h.wantHolds("tock", true)
	h.wait(1)
	h.wantTicks("start", 1)
	h.wantTicks("tock", 31, 76)
	h.wantTicks("eager", 1, 62)
	gaps, ticks := map[int64]bool{}, h.fired["ragged"]
	for i := 1; i < len(ticks); i++ {
		if gap := ticks[i] - ticks[i-1]; gap >= 6 && gap <= 19 {
			gaps[gap] = true
		} else {
			t.Errorf("a timer of 0.1 to 0.3 s fired at %v", ticks)
		}
	}
	if len(gaps) < 2 {
		t.Errorf("a timer with a range kept one beat: %v", ticks)
	}
}

func TestCodes(t *testing.T) {
	h := trip(t, rule("1", ""), rule("2", ""), rule("3", ""), rule("#", ""), rule("buzz", ""),
		rule("open", `when = "code";keys = "3";answer = ["2", "1", "2"];enter = "#";wrong = "buzz"`))
	h.fire("2", "3", "2", "2", "1", "2", "2", "#", "2", "1", "2")
	h.wantTicks("buzz", 3, 8)
	h.wantTicks("open", 6, 11)
}

func TestWeights(t *testing.T) {
	h := trip(t, block("light", 20, 0, cube(1), 10), block("heavy", 20, 5, cube(1), 30), block("pan", 20, 10, cube(1), 500), asks("left"), asks("right"),
		rule("left", `when = "weight";position = [-5, 5];size = [4, 4, 4];than = "right";except = "pan"`),
		rule("right", `when = "weight";position = [5, 5];size = [4, 4, 4];above = 20`))
	h.put("pan", geom.V3(-6, 6, 0.5))
	h.wantHolds("left", false)
	h.put("light", geom.V3(-4, 4, 0.5))
	h.wantHolds("left", true)
	h.put("heavy", geom.V3(5, 5, 0.5))
	h.wantHolds("left", false)
	h.wantHolds("right", true)
	h.put("Player", standing(-4, 6))
	h.wantHolds("left", true)
	h.wantFired("left", 0)
}

func TestExpressions(t *testing.T) {
	want := map[string]bool{
		"holds(yes)": true, "fired(yes)": false, "not holds(no)": true, "NOT not holds( no )": false,
		"holds(yes) and holds(no)": false, "holds(no) or holds(no) or holds(yes)": true, "holds(yes) xor holds(yes)": false,
		"holds(no) == fired(no)": true, "holds(yes) or holds(yes) and holds(no)": true, "(holds(yes) or holds(yes)) and holds(no)": false,
	}
	tables := []string{rule("yes", "set = true"), rule("no", "")}
	for text := range want {
		tables = append(tables, rule(text, fmt.Sprintf(`when = "whenever";if = %q`, text)))
	}
	h := trip(t, tables...)
	h.tick()
	for text, fires := range want {
		if (len(h.fired[text]) > 0) != fires {
			t.Errorf("%s is not %v", text, fires)
		}
	}
}

func TestLimitsOnFiring(t *testing.T) {
	always := func(name, keys string) string { return rule(name, `when = "whenever";`+keys) }
	h := trip(t, always("twice", "times = 2"), always("cool", "cooldown = 0.75"), always("late", "delay = 0.5;times = 1"),
		always("third", "times = 3;last_only = true"), always("each", "times = 50;last_only = true;renew = true"),
		always("some", "chance = 0.25"), always("none", "chance = 0"), rule("put off", "delay = 0.05"),
		rule("ring", "", `action = "fire";trigger = "ring"`))
	h.fire("put off", "put off", "ring")
	h.wait(1.95)
	h.wantTicks("twice", 1, 2)
	h.wantTicks("cool", 1, 46, 91)
	h.wantTicks("late", 31)
	h.wantTicks("third", 3)
	h.wantTicks("each", 50, 100)
	h.wantTicks("put off", 5)
	h.wantFired("none", 0)
	h.wantFired("ring", 64)
	if n := len(h.fired["some"]); n < 15 || n > 45 {
		t.Errorf("a chance of a quarter came %d times in 120", n)
	}
}

func TestOrders(t *testing.T) {
	const a, b, wait = `action = "fire";trigger = "a"`, `action = "fire";trigger = "b"`, `action = "wait";seconds = 0.5`
	play := func(keys string, actions ...string) *tripper {
		return trip(t, rule("a", ""), rule("b", ""), rule("t", keys, actions...))
	}
	h := play(`order = "together"`, a, wait, b)
	h.fire("t")
	h.wantTicks("b", 1)

	h = play(`order = "one_by_one"`, a, b)
	h.fire("t", "t", "t")
	h.wantTicks("a", 1, 3)
	h.wantTicks("b", 2)

	h = play("", a, wait, b)
	h.fire("t", "t")
	h.wait(1)
	h.wantTicks("t", 1)
	h.wantTicks("b", 31)

	for order, each := range map[string]int{"any_one": 1, "any_in_turn": 2} {
		h = play(fmt.Sprintf("order = %q", order), a, b)
		h.fire(slices.Repeat([]string{"t"}, 40)...)
		if as, bs := len(h.fired["a"]), len(h.fired["b"]); as+bs != 40*each || min(as, bs) < 10*each || slices.Equal(h.fired["a"], h.fired["b"]) {
			t.Errorf("%s picked one at %v and the other at %v", order, h.fired["a"], h.fired["b"])
		}
	}

	h = play(`when = "enter";position = [0, 0];radius = 3;order = "in_turn";loop = true;pause = 0.25`, a, b)
	h.wait(1)
	h.put("Player", standing(10, 0))
	h.wait(1)
	h.wantTicks("a", 1, 32)
	h.wantTicks("b", 16, 47)
}

func TestTheManualsExampleCanBeWon(t *testing.T) {
	page, err := os.ReadFile("../docs/build/triggers.md")
	if err != nil {
		t.Fatal(err)
	}
	catalogue, err := handlersCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	h := handleLevel(t, levelWritten(strings.TrimPrefix(strings.Split(string(page), "```")[1], "toml"))(t, catalogue))
	h.walkTo(geom.V2(0, 1.6), 0.2)
	h.take("crate")
	h.walkTo(geom.V2(0, 7), 0.2)
	h.press(ecs.Grab)
	h.walkTo(geom.V2(2, 8), 0.5)
	h.walkTo(geom.V2(0, 16), 0.5)
	if ecs.OutcomeOf(h.World) != ecs.Won {
		t.Errorf("it is not won; what fired is %q", h.Fired())
	}
}

// busyTriggers keeps a delay, a sequence, a code, a zone, texts and changes to the air all under way.
func busyTriggers() resumeCase {
	return resumeCase{
		name: "triggers", ticks: 300,
		level: levelWritten(bareGround(block("crate", 5, 0, cube(1), 10),
			rule("beat", `when = "timer";off = [0.1, 0.4];on = 0.1;delay = 0.1;order = "any_one"`,
				`action = "teleport";target = "crate";position = [5, 0, 3]`, `action = "toggle";target = "crate"`, `action = "flag";trigger = "beat";turn = "flip"`),
			rule("seen", `when = "enter";who = "things";position = [5, 0, 3];radius = 0.2;every = 2`),
			rule("loop", `when = "enter";position = [0, 0];radius = 3;order = "any_in_turn";loop = true;pause = [0.1, 0.2]`,
				`action = "text";text = "Hello";seconds = 0.3`, `action = "air";fog.distance = 20`, `action = "animate";target = "crate";interval = 0.1`),
			rule("end", `when = "code";answer = ["beat", "beat", "beat", "beat", "beat", "beat", "beat"]`, `action = "wait";seconds = 0.5`, `action = "win"`))),
		confirm: func(t *testing.T, game *systems.Game) {
			if ecs.OutcomeOf(game.World) != ecs.Won {
				t.Errorf("the game is not won; what fired is %v", game.Fired())
			}
		},
	}
}

// BenchmarkTriggers is a tick with nothing in it but a thousand waiting triggers, twenty times the demo's number.
func BenchmarkTriggers(b *testing.B) {
	level := &asset.Level{}
	for i := range 1000 {
		zone := asset.Zone{Box: geom.Box{Centre: geom.V3(float64(10+i), 0, 0), Rotation: geom.IdentityQuat(), Half: cube(1)}}
		conditions := []asset.Condition{
			asset.Visit{Zone: zone, Who: asset.Who{Player: true}}, asset.Visit{Zone: zone, Who: asset.Who{Things: true}, AnyPart: true},
			asset.Touch{A: asset.Who{Bullets: true}}, asset.Fate{},
		}
		level.Triggers = append(level.Triggers, asset.Trigger{Name: fmt.Sprint(i), When: conditions[i%4:][:1]})
	}
	game, err := systems.New(level, systems.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		game.Step(ecs.Input{})
	}
}
