package script_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

type hatching struct {
	Mother ecs.ID
	At     geom.Vec3
	Eggs   int
}

var hatchings = ecs.NewEvent[hatching]("test:hatching")

type hatchArguments struct {
	Mother   ecs.ID
	At       geom.Vec3 `key:"place"`
	EggCount *int      `range:"1,12"`
}

var park = []script.Declaration{
	script.Event("park:hatched", "Eggs have hatched.", hatchings),
	script.Function("park:hatch", script.Changes, "Hatches eggs.", func(c script.Call, a hatchArguments) ([]string, error) {
		if a.EggCount == nil {
			return nil, errors.New("the nest is empty")
		}
		hatchings.Send(c.World, hatching{a.Mother, a.At, *a.EggCount})
		return []string{c.Mod, c.World.Name(a.Mother)}, nil
	}),
	script.Function("park:survey", script.Reads, "Takes a long time.", func(c script.Call, _ script.Nothing) (script.Nothing, error) {
		c.Charge(sandbox.CallFuel)
		return script.Nothing{}, nil
	}),
}

var withPark = systems.Plugin{Name: "test:park", Lua: park}

func TestADeclaredFunctionAndEventReachLua(t *testing.T) {
	g := files{"m/main.lua": `
		cycad.on("start", function() print(unpack(park.hatch("r", 1, 2, 3, 4))) end)
		cycad.on("park:hatched", print)`}.start(t, withPark)
	g.run(3).wantPrinted("m\tr", "r\t1\t2\t3\t4")
	for line, want := range map[string]string{
		`park.hatch(5)`:               "park.hatch: argument 1 (mother) must be a thing, not 5",
		`park.hatch("r", "r", 13)`:    "park.hatch: argument 3 (egg_count) must be from 1 to 12, not 13",
		`park.hatch("r", "r", 1.5)`:   "must be a whole number",
		`park.hatch("r", "r", 1, 1)`:  "argument 4 is one too many",
		`park.hatch("r", "r")`:        "park.hatch: the nest is empty",
		`park.hach()`:                 "there is no park.hach",
		`pcall(park.survey) return 1`: "ran for too long",
	} {
		if got := g.eval("m", line); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
	if want := "`park.hatch(mother: Thing, place: Place, egg_count?: integer)` → `value: string[]`"; !strings.Contains(script.Reference(park...), want) {
		t.Errorf("the reference lacks %s", want)
	}
}

func TestATopLevelCannotCallAFunctionThatChanges(t *testing.T) {
	g := files{"m/main.lua": `park.hatch("r", "r", 1)`}.start(t, withPark)
	if got := g.log.String(); !strings.Contains(got, "cannot change the world") {
		t.Errorf("got %q", got)
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	idle := func(script.Call, script.Nothing) (bool, error) { return true, nil }
	for want, d := range map[string]script.Declaration{
		"needs a name": script.Function("hatch", script.Reads, "", idle),
		"would hide":   script.Function("math:hatch", script.Reads, "", idle),
		"twice":        park[1],
		"cannot pass":  script.Function("a:b", script.Reads, "", func(script.Call, struct{ F func() }) (int, error) { return 0, nil }),
	} {
		host := script.New(&ecs.World{}, nil, io.Discard)
		if err := host.Declare(park[1], d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCreaturesSenseAndFindPathsWithoutScripts(t *testing.T) {
	g, level, options := files{}.open(t)
	options.NoScripts = true
	var err error
	g.Game, err = systems.New(level, options)
	check(t, err)
	w, raptor := g.World, g.World.Find("r")
	g.Physics().Teleport(ecs.PlayerID, geom.V3(0, 140, 1), geom.IdentityQuat())
	*ecs.Intents.Get(w, raptor) = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 135, 0)), Speed: 1}
	g.run(30)
	if ecs.Perceptions.Get(w, raptor).Of(ecs.PlayerID) == nil || ecs.Routes.Get(w, raptor).PlannedAt == 0 || ecs.AIStates.Get(w, raptor).Behaviour != "" {
		t.Errorf("it has %+v and %+v", ecs.Perceptions.Get(w, raptor), ecs.Routes.Get(w, raptor))
	}
}
