package script_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
)

const herd = `format = 1
terrain = { generator = "flat", size = 400 }
player = { position = [0, -150] }
creature = [
  { name = "r", species = "base:raptor", position = [0, 120] },
  { name = "q", species = "base:raptor", position = [5, 120] },
  { name = "s", species = "base:stegosaurus", position = [150, 0] },
]`

// facing has a hungry raptor looking at the player from 12 m.
const facing = `format = 1
player = { position = [0, 0] }
creature = [{ name = "r", species = "base:raptor", position = [0, 12], heading = 180, mind = { drives = { hunger = 1 } } }]`

func (g *game) doing(name string) string {
	return ecs.AIStates.Get(g.World, g.World.Find(name)).Behaviour
}

func TestReplacingABehaviourForOneSpeciesLeavesItToTheOthers(t *testing.T) {
	g := files{"level.toml": herd, "m/main.lua": `
		cycad.behaviour{ name = "base:wander", species = "base:raptor", score = function() return 2 end, enter = print }
		cycad.behaviour{ name = "base:wander", species = "base:triceratops", score = error }
		cycad.on("start", function() for _, drive in ipairs{ "hunger", "thirst", "fatigue" } do cycad.find("s"):set_drive(drive, 0) end end)`}.start(t)
	g.run(30).wantPrinted("r", "q")
	if got := g.doing("s"); got != "base:wander" {
		t.Errorf("the stegosaur does %q", got)
	}
}

func TestAnErrorStopsABehaviourForOneAnimal(t *testing.T) {
	f := files{"level.toml": herd, "m/main.lua": `
		cycad.behaviour{ name = "pose", score = function() return 2 end, update = function(self) assert(self.name ~= "r" or cycad.tick() ~= 5, "tripped") end }
		cycad.on("think", function(self) assert(self.name ~= "s") self.memory.thought = cycad.tick() end)`}
	g := f.start(t).run(20)
	if errors := g.Scripts().Errors(); len(errors) != 2 || !strings.Contains(strings.Join(errors, ""), filepath.Join(g.folder, "m", "main.lua")+`:2, for "r")`) {
		t.Errorf("the errors are %q", errors)
	}
	loaded := f.resume(t, g.save()).run(30)
	if g.run(30).hash() != loaded.hash() {
		t.Error("the loaded game differs")
	}
	if g.doing("r") == "m:pose" || g.doing("r") == "" || g.doing("q") != "m:pose" || g.eval("m", `cycad.find("q").memory.thought > 30`) != "true" {
		t.Errorf("the one that failed does %q, and the other %q", g.doing("r"), g.doing("q"))
	}
}

func TestAFailedReplacementGivesWayToTheOriginal(t *testing.T) {
	g := files{"m/main.lua": `cycad.behaviour{ name = "base:wander", score = function() return 2 end, update = function() error("no") end }`}.start(t).run(60)
	if intent := ecs.Intents.Get(g.World, g.World.Find("r")); g.doing("r") != "base:wander" || len(g.Scripts().Errors()) != 1 {
		t.Errorf("it does %q with %+v, after %q", g.doing("r"), intent, g.Scripts().Errors())
	}
}

func TestATopicBelongsToItsMod(t *testing.T) {
	const listen = `cycad.on("message", function(self, topic, data) print(MOD, topic) if topic == "alarm" and MOD == "b" then print(data.loud) end end)`
	g := files{
		"level.toml": herd,
		"a/main.lua": `MOD = "a" cycad.on("start", function() local r = cycad.find("r") r:tell("alarm") r:tell("base:prey", 5) end)` + listen,
		"b/main.lua": `MOD = "b"` + listen,
	}.start(t).run(3)
	g.wantPrinted("a\talarm", "a\tbase:prey", "b\ta:alarm", "b\tbase:prey")
	g.eval("a", `cycad.find("r"):tell("b:alarm")`)
	g.run(1).eval("b", `cycad.find("r"):tell("alarm", { loud = true })`)
	g.run(1).wantPrinted("a\tb:alarm", "b\talarm", "true")
}

func TestAnAnimalThatLearnsOfPreyHuntsAsSoonAsOneThatNotices(t *testing.T) {
	huntsAt := func(source string) int64 {
		g := files{"level.toml": facing, "m/main.lua": source + ` cycad.on("notice", function(_, thing) print(thing) end)`}.start(t)
		for g.World.Tick() < 120 && g.eval("base", `cycad.find("r").memory.prey`) == "nil" {
			g.run(1)
		}
		return g.World.Tick()
	}
	learning, noticing := huntsAt(`cycad.on("start", function() cycad.find("r"):learn(cycad.player) end)`), huntsAt("")
	if learning > noticing || noticing >= 120 {
		t.Errorf("it hunts at tick %d, and without learn at %d", learning, noticing)
	}
}

func TestLearningIsNoticedOnce(t *testing.T) {
	g := files{"m/main.lua": `cycad.on("notice", print)`}.start(t).run(1)
	g.eval("m", `cycad.find("r"):learn(cycad.player)`)
	g.run(3).wantPrinted("r\tPlayer\tword")
}

func TestTheDeadSedatedAndSuspendedSenseNothing(t *testing.T) {
	for name, putOut := range map[string]func(*ecs.Health, *ecs.AIState){
		"dead":      func(h *ecs.Health, _ *ecs.AIState) { h.Points, h.Dead = 0, true },
		"sedated":   func(h *ecs.Health, _ *ecs.AIState) { h.Sedated, h.Sedation = true, 1e6 },
		"suspended": func(_ *ecs.Health, ai *ecs.AIState) { ai.Suspended = true },
	} {
		t.Run(name, func(t *testing.T) {
			g := files{"level.toml": facing, "m/main.lua": `cycad.on("notice", function(self) if self.name == "r" then print("noticed") end end)`}.start(t)
			g.run(15).wantPrinted("noticed")
			id := g.World.Find("r")
			putOut(ecs.Healths.Get(g.World, id), ecs.AIStates.Get(g.World, id))
			g.eval("m", `cycad.find("r"):hurt(1, cycad.spawn("base:stegosaurus", 20, 12)) cycad.noise("r")`)
			g.run(15).wantPrinted()
			if got := g.eval("m", `cycad.find("r"):sees(cycad.player), (cycad.find("r"):heard())`); got != "false, nil" {
				t.Errorf("it sees and hears %s", got)
			}
		})
	}
}
