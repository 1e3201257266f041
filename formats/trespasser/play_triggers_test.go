package trespasser_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

func whenever(name, expression string, more ...props) tt.Placement {
	return tt.Placement{Name: name, Props: merged(append([]props{{"Class": "CBooleanTrigger", "FireCount": 1, "FireExpression": expression}}, more...)...)}
}

func TestASleeperIsOutsideUntilItMoves(t *testing.T) {
	at := geom.V3(20, 20, 0.5)
	p := play(t, looseBox("Lever", at, cube.Scale(0.5)), zone("Zone", at, cube.Scale(2), props{"ObjectEnterTrigger": true, "ActionType": 31})).wait(1)
	p.expect("the player is still playing", ecs.OutcomeOf(p.World) == ecs.Playing)
	p.act(asset.Push{Thing: "Lever", Velocity: geom.V3(1, 0, 0)})
	p.wait(2).wantFired(map[string]int{"Zone": 1})
}

func TestTeleportHeights(t *testing.T) {
	half := cube.Scale(0.5)
	for name, c := range map[string]struct {
		flags props
		shelf float64 // the height of the middle of a box that is 2 thick
		want  geom.Vec3
	}{
		"as placed":         {props{"HeightRelative": false}, 12, geom.V3(40, 40, 12)},
		"on the terrain":    {nil, 12, geom.V3(40, 40, 0.6)},
		"over a box":        {nil, 1, geom.V3(40, 40, 2.65)},
		"in the air":        {props{"OnTerrain": false}, 1, geom.V3(40, 40, 12)},
		"in the air, above": {props{"OnTerrain": false}, 12, geom.V3(40, 40, 13.65)},
		"without position":  {props{"SetPosition": false}, 1, geom.V3(20, 20, 0.6)},
	} {
		t.Run(name, func(t *testing.T) {
			p := play(t,
				looseBox("Latch", geom.V3(20, 20, 5), half, props{"Frozen": true}), marker("Dest", geom.V3(40, 40, 12)), fixedBox("Shelf", geom.V3(40, 40, c.shelf), cube),
				zone("Zone", c.want, cube.Scale(0.2), props{"ObjectEnterTrigger": true, "TriggerActivate": "Latch"}),
				after("Go", 0.1, merged(props{"ActionType": 18, "ObjectName": "Latch", "TeleportDestObjectName": "Dest"}, c.flags)),
			).wait(0.5)
			p.wantAt("Latch", c.want, 0.001)
			p.wantFired(map[string]int{"Zone": 1})
		})
	}
	tower := []tt.Placement{
		looseBox("Latch", geom.V3(20, 20, 5), half, props{"Frozen": true}), marker("Dest", geom.V3(40, 40, 0)),
		after("Go", 0.1, props{"ActionType": 18, "ObjectName": "Latch", "TeleportDestObjectName": "Dest"}),
	}
	for floor := range 25 {
		tower = append(tower, fixedBox(string(rune('a'+floor)), geom.V3(40, 40, float64(2*floor+1)), cube))
	}
	play(t, tower...).wait(0.2).wantAt("Latch", geom.V3(20, 20, 5), 0)
}

func TestWhoSetsOffAZone(t *testing.T) {
	there := geom.V3(40, 40, 5)
	teleport := func(name string) props {
		return props{"ActionType": 18, "ObjectName": name, "TeleportDestObjectName": "Dest", "HeightRelative": false}
	}
	play(t,
		tt.Placement{Name: "Token", Position: geom.V3(20, 20, 1)}, marker("Dest", there), after("Go", 0.1, teleport("Token")),
		zone("Any", there, cube, props{"ObjectEnterTrigger": true}), zone("Unflagged", there, cube, props{"TriggerActivate": "Token"}),
		whenever("Asked", "@Unflagged"),
	).wait(0.5).wantFired(map[string]int{"Any": 1, "Unflagged": 0, "Asked": 1})

	p := play(t,
		marker("Dest", there), after("Go", 1, teleport("Player")),
		zone("Watchdog", geom.V3(5, 5, 1), cube, props{"PlayerInTrigger": true, "FireDelay": 0.3}),
	)
	p.wait(1.2).wantFired(map[string]int{"Watchdog": 0})
	p.wait(0.3).wantFired(map[string]int{"Watchdog": 1})
}

func TestQuirksOfFiring(t *testing.T) {
	timer := props{"Class": "CTimerTrigger", "MinLowTime": 0.2, "MaxLowTime": 0.2, "MinHighTime": 0.1, "MaxHighTime": 0.1}
	set := func(name string) props { return props{"ActionType": 27, "TriggerName": name} }
	variable := func(name string) tt.Placement {
		return tt.Placement{Name: name, Props: props{"Class": "CVariableTrigger"}}
	}
	play(t,
		tt.Placement{Name: "Endless", Props: merged(timer, props{"FireCount": 0})},
		tt.Placement{Name: "Selfish", Props: merged(timer, props{"FireExpression": "!Selfish"})},
		whenever("Delayed", "Endless", props{"FireDelay": 0.1}),
		whenever("Stuck", "Endless", props{"FireCount": -1, "ProcessStyle": 3, "Action00": set("A"), "Action01": set("B")}),
		variable("A"), variable("B"), whenever("First", "@A"), whenever("Second", "@B"),
	).wait(1).wantFired(map[string]int{"Endless": 3, "Selfish": 3, "Delayed": 0, "Stuck": 1, "First": 1, "Second": 0})
}

func TestMassTriggers(t *testing.T) {
	scales := func(name string, x float64, more props) tt.Placement {
		return zone(name, geom.V3(x, 20, 1), cube, merged(props{"Class": "CMoreMassTrigger"}, more))
	}
	play(t,
		scales("Left", 10, props{"Target": "Middle"}), fixedBox("Rock", geom.V3(11.5, 20, 1), cube, props{"Mass": 50.0}),
		scales("Middle", 20, props{"Target": "Left"}), looseBox("Crate", geom.V3(20, 20, 1), cube),
		scales("Right", 30, props{"Target": "Left"}), looseBox("Ice", geom.V3(30, 20, 1), cube.Scale(0.1), props{"Frozen": true, "Mass": 1.0}),
		scales("Gated", 10, props{"FireExpression": "Lighter"}),
		whenever("Fixed", "@Left"), whenever("Lighter", "@Middle"), whenever("Frozen", "@Right"), whenever("Shut", "@Gated"),
	).wait(0.1).wantFired(map[string]int{"Fixed": 1, "Lighter": 0, "Frozen": 1, "Shut": 0})
}

func TestCollisionTriggersHearRubbing(t *testing.T) {
	touch := func(name string, settings props) tt.Placement {
		return tt.Placement{Name: name, Props: merged(props{"Class": "CCollisionTrigger", "Element1": "Crate"}, settings)}
	}
	p := play(t,
		looseBox("Crate", geom.V3(20, 20, 1), cube, props{"SoundMaterial": "Wood"}),
		touch("Rub", nil), touch("Same", props{"Element2": "Wood", "SoundMaterial2": true, "FireCount": 1}),
	)
	p.act(asset.Push{Thing: "Crate", Velocity: geom.V3(2, 0, 0)})
	p.wait(2).wantFired(map[string]int{"Same": 1})
	p.expect("it fires while the crate slides, and not while it rests", p.fired["Rub"] > 15 && p.fired["Rub"] < 40)
}

func TestShowingAndToggling(t *testing.T) {
	timer := props{"Class": "CTimerTrigger", "MinLowTime": 0.5, "MaxLowTime": 0.5, "MinHighTime": 0.5, "MaxHighTime": 0.5}
	p := play(t,
		tt.Placement{Name: "Lamp"}, marker("Wall", cube), after("Show", 0.1, props{"ActionType": 22, "ObjectName": "Wall"}),
		tt.Placement{Name: "Blink", Props: merged(timer, props{"ActionType": 22, "ObjectName": "Lamp", "Toggle": true})},
	)
	for _, want := range []bool{true, false, true} {
		p.expect("a toggle shows first, and then alternates", p.wait(1).drawn("Lamp") == want)
	}
	p.expect("what is not Visible stays unseen", !p.drawn("Wall"))
}

func TestAnEmitterPushesAsItNowPoints(t *testing.T) {
	east := marker("East", geom.V3(18, 20, 5))
	east.Angles.Z = -geom.Radians(90)
	p := play(t,
		looseBox("Ball", geom.V3(20, 20, 5), cube), magnetOn("Ball", geom.V3(20, 20, 5), props{"XTFree": true, "YTFree": true}), marker("Cue", cube), east,
		after("Aim", 0.1, props{"ActionType": 18, "ObjectName": "Cue", "TeleportDestObjectName": "East", "HeightRelative": false}),
		after("Hit", 0.5, props{"ActionType": 10, "Target": "Ball", "Impulse": true, "Push": 10.0, "Emitter": "Cue"}),
	)
	p.wait(1.5).wantAt("Ball", geom.V3(21, 20, 5), 0.03)
}

func TestAnimalsSwapTheirDanger(t *testing.T) {
	animal := trespasser.Beast("Rex", false)
	animal[0].Props["Danger"], animal[0].Props["Bravery"] = 0.25, 0.75
	p := play(t, append(animal,
		tt.Placement{Name: "Fire", Props: props{"Danger": 1.0}},
		tt.Placement{Name: "Swap", Props: props{"Class": "CVariableTrigger", "ActionType": 30, "Target": "Rex", "Substitute": "Fire"}},
	)...)
	for _, want := range []float64{1, 0.25} {
		p.act(asset.Fire{Trigger: "Swap"})
		traits := ecs.Minds.Get(p.wait(0.05).World, p.World.Find("Rex")).Traits
		p.expect("only its danger changes", traits["danger"] == want && traits["bravery"] == 0.75)
	}
}
