package actions_test

import (
	"errors"
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/systems"
)

func TestOneDeclarationServesTriggersLuaAndGo(t *testing.T) {
	g := start(t, yard+atStart(`action = "park:hatch", species = "base:raptor", position = [0, 30], count = 2`),
		`print(cycad.act{action = "park:hatch", species = "raptor", position = {20, 30}}.species)`).step(1)
	made := must(g.World.Act(Hatch{Species: "base:raptor", At: geom.OnGround(-20, 30)}))(t)
	wantSame(t, "what Go made", g.World.Name(made), "chick")
	wantSame(t, "chicks", len(g.World.Named("chick")), 4)
	wantText(t, g.log, "base:raptor")
	_, err := g.read(yard + atStart(`action = "park:hatch", species = "base:raptor", position = [0, 300], count = 20`))
	wantText(t, err, "trigger.do.count: must be from 1 to 12")
	wantText(t, err, "trigger.do.position: there is no ground at [0, 300]")
}

func TestThingsStandAlikeHoweverTheyArePlaced(t *testing.T) {
	level := yard + "[[object]]\nname = 'object'\nprefab = 'm:big'\nposition = [-10, 10]\n" +
		atStart(`action = "spawn", name = "trigger", prefab = "m:big", position = [-5, 10]`, `action = "freeze", target = "trigger"`)
	g := start(t, level, `cycad.spawn("big", 0, 10, {name = "spawn"}):freeze()
		cycad.act{action = "freeze", target = cycad.act{action = "spawn", name = "act", prefab = "big", position = {5, 10}}}
		local moved = cycad.spawn("big", 0, 0, 50, {name = "teleport"})
		moved:teleport(10, 10)
		moved:freeze()`)
	want := g.at("object")
	must(g.step(1).World.Act(asset.Spawn{Prefab: "m:big", Name: "go", Transform: geom.Transform{Position: geom.V3(15, 10, 99)}, OnGround: true}))(t)
	for _, name := range []string{"trigger", "spawn", "act", "teleport", "go"} {
		if got := g.at(name); got.Scale != 2 || math.Abs(got.Position.Z-want.Position.Z) > 1e-9 {
			t.Errorf("%s stands at %v, and the level's object at %v", name, got, want)
		}
	}
}

func TestAHandleStandsForOneThingOfItsName(t *testing.T) {
	g := start(t, yard, `local twin = cycad.spawn("crate", 0, 9, {name = "crate"})
		cycad.act{action = "remove", target = {twin, "lift"}}
		cycad.act{action = "remove", target = {twin, "lift"}}`).step(1)
	wantSame(t, "what is left", append(g.World.Named("crate"), g.World.Named("lift")...), []ecs.ID{ecs.ObjectID(1)})
	wantSame(t, "the log", g.log.String(), "")
}

func TestBadArgumentsFromLua(t *testing.T) {
	for call, want := range map[string]string{
		`{action = "ari"}`: `did you mean "air"?`,
		`{}`:               "action must be one of air, ",
		`("air")`:          "argument 1 (action) must be a table",
		`{action = "air", fog = {distance = -1}}`:          `action "air": fog.distance: must be from 0`,
		`{action = "air", zoom = 0/0}`:                     `action "air": zoom: must be a finite number`,
		`{action = "air", zom = 2}`:                        `action "air": unknown key "zom"; did you mean "zoom"?`,
		`{action = "air", zoom = print}`:                   "zoom: cannot be a function",
		`{action = "hide"}`:                                `action "hide": target: must be set`,
		`{action = "hide", target = "lifts"}`:              `action "hide": target: nothing is named "lifts"`,
		`{action = "freeze", target = "lift"}`:             `target: "lift" is not a thing with loose = true`,
		`{action = "fire", trigger = "t"}`:                 `trigger: the level has no trigger named "t"`,
		`{action = "text", text = cycad.player}`:           `action "text": text: must be`,
		`{action = "sound", sound = "moo"}`:                `action "sound": sound: `,
		`{action = "splash", position = {0, 900}}`:         "position: there is no ground",
		`{action = "picture", texture = {generator = ""}}`: "a script cannot generate one",

		`{action = "set", target = "crate", component = "bodie"}`:                    `did you mean "body"?`,
		`{action = "set", target = "crate", component = "body", keys = {mass = -1}}`: `action "set": keys.mass: must be from`,
		`((function() local t = {action = "air"}; t.fog = t; return t end)())`:       "may nest",
	} {
		wantText(t, start(t, yard, "cycad.act"+call).step(1).log, want)
	}
}

func TestActionsFromLuaAreCharged(t *testing.T) {
	g := start(t, yard, `for i = 1, 1e6 do pcall(cycad.act, {action = "hint"}) end print("finished")`).step(1)
	if log := g.log.String(); strings.Contains(log, "finished") || !strings.Contains(log, "script error") {
		t.Errorf("the log has %q", log)
	}
}

func TestBadArgumentsFromGo(t *testing.T) {
	g := start(t, yard, "")
	for want, action := range map[string]asset.Action{
		`action "air": fog.distance: must be from 0 to 100000, not NaN`: asset.SetAir{Air: asset.Air{Fog: asset.FogKeys{Half: new(math.NaN())}}},
		`action "hide": target: nothing is named "x"`:                   asset.Show{Things: []string{"x"}, To: asset.Off},
		`action "spawn": prefab: must be set`:                           asset.Spawn{},
		`action "move": target: must be set`:                            asset.Move{},
		`action "text": side: must be one of`:                           asset.ShowText{Text: "x", Side: 5},
		`action "link": kind: must be one of`:                           asset.Relink{Thing: "crate", Keys: asset.LinkKeys{Kind: "rope"}},
		`action "set": keys: mass: must be`:                             asset.Set{Things: []string{"crate"}, Component: "body", Keys: schema.Document{{Key: "mass", Value: "x"}}},
		"*asset.Win is no action":                                       &asset.Win{},
		"<nil> is no action":                                            nil,
	} {
		_, err := g.World.Act(action)
		wantText(t, err, want)
	}
}

func TestAnActionWhosePluginIsLeftOutSaysSo(t *testing.T) {
	g := start(t, yard+atStart(`action = "sound", sound = "base:beep"`), "", systems.DefaultPlugins().Without("sound")...).step(1)
	wantText(t, g.log, `trigger "trigger #1": action "sound": the plugin that carries it out is not in this game`)
	if _, err := g.World.Act(Hatch{Species: "base:raptor"}); !errors.Is(err, ecs.ErrUnbound) {
		t.Errorf("got %v", err)
	}
}

func TestAWorldWithNoPlayer(t *testing.T) {
	level := yard + "[[trigger]]\nwhen = 'enter'\nwho = ['player', 'hand', 'feet']\nposition = [0, 0]\nradius = 9\n" + atStart(
		`action = "let_go"`, `action = "health", damage = 5`, `action = "teleport", target = "player", position = [1, 1]`,
		`action = "reverb", place = "cave"`, `action = "text", text = "Hello"`, `action = "win"`)
	g := start(t, level, "", systems.DefaultPlugins().Without("player", "arm")...).step(2).resumeIn(level)
	wantSame(t, "fired", g.Fired(), []string{"trigger #2"})
	wantSame(t, "the outcome", ecs.OutcomeOf(g.World), ecs.Won)
	wantSame(t, "the text", ecs.MissionOf(g.World).Notices[0].Text, "Hello")
	wantSame(t, "the echo", ecs.ChosenReverb(g.World).Decay, 2.9)
}

func TestSet(t *testing.T) {
	g := start(t, yard+atStart(`action = "set", target = "crate", component = "body", keys = { mass = 7 }`,
		`action = "set", target = "lift", component = "m:egg", keys = { warmth = 3, mother = "crate", cry = "base:beep" }`,
		`action = "set", target = "lift", component = "transform", keys = { heading = 90 }`),
		`cycad.act{action = "set", target = "crate", component = "egg", keys = {mother = cycad.find("lift")}}
		cycad.act{action = "set", target = "crate", component = "body", keys = {floats = true}}`).step(2)
	w, lift, crate := g.World, ecs.ObjectID(0), ecs.ObjectID(1)
	egg := func(id ecs.ID) schema.Document {
		return schema.Encoder{}.Encode(w.Component("m:egg").Value(w, id), nil)
	}
	wantSame(t, "the log", g.log.String(), "")
	wantSame(t, "the lift's egg", egg(lift), schema.Document{{Key: "warmth", Value: 3.0}, {Key: "mother", Value: crate}, {Key: "cry", Value: "base:beep"}})
	wantSame(t, "the crate's mother", egg(crate).Get("mother"), any(lift))
	if body, at := ecs.Bodies.Get(w, crate), g.at("lift"); body.Mass != 7 || !body.Floats || at.Position.X != 10 || math.Abs(at.Rotation.Heading()-math.Pi/2) > 1e-9 {
		t.Errorf("the body is %+v, and the lift at %v", body, at)
	}
	must(w.Act(asset.Set{Things: []string{"crate"}, Component: "body", Remove: true}))(t)
	wantSame(t, "the body", ecs.Bodies.Get(w, crate), nil)
	_, err := g.read(yard + atStart(`action = "set", target = "crate", component = "body", keys = { mas = 7 }`))
	wantText(t, err, `level.toml:15: unknown key "trigger.do.keys.mas"; did you mean "mass"?`)
}

func TestTheReverbsChoicesAreItsPresets(t *testing.T) {
	wantSame(t, "choices", schema.For[asset.ReverbKeys]().Fields[0].Choices, asset.ReverbNames())
}

// The manual's own test loads the examples.
func TestTheReferenceHasAnExampleOfEachAction(t *testing.T) {
	page := asset.TriggerReference()
	for _, name := range asset.Actions.Names() {
		if name != hatching.Name && !strings.Contains(page, `{ action = "`+name+`"`) {
			t.Errorf("the action %q needs WithExample", name)
		}
	}
}

var update = flag.Bool("update", false, "write docs/build/actions.md anew")

func TestTheReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/build/actions.md"
	const heading = "\n### "
	before, rest, _ := strings.Cut(asset.TriggerReference(), heading+"`"+hatching.Name+"`")
	own, after, _ := strings.Cut(rest, heading)
	builtIn := before + heading + after
	wantText(t, own, "- `count` = 1 (whole number, 1 to 12): How many.")
	if *update {
		must(0, os.WriteFile(page, []byte(builtIn), 0o600))(t)
	}
	if text, err := os.ReadFile(page); err != nil || string(text) != builtIn {
		t.Errorf("%s is stale (%v); run: go test ./systems/actions -update", page, err)
	}
}
