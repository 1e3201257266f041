package trespasser_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

func poseAt(x, y, z float64, visible bool) tt.Bytes {
	return tt.Pose(geom.At(geom.V3(x, y, z)), visible)
}

func (p *played) warned(word string) bool {
	return slices.ContainsFunc(p.World.Level.Warnings, func(w string) bool { return strings.Contains(w, word) })
}

func (p *played) rounds(gun string) int { return ecs.Magazines.Get(p.World, p.World.Find(gun)).Rounds }

func TestVisibilityAndAttachedThings(t *testing.T) {
	// The word after the pose is an offset's X, which for 0.5 has no bit 16.
	attached := func(x float64) tt.Bytes {
		return poseAt(20+x, 20, 1, true)[:32].F32(x, 0, 0, 1, 0, 0, 0).U32(groff.Hash("Vault"))
	}
	light := props{"Class": "CEntityAttached", "Target": "Ghost"}
	p := playScene(t, tt.Scene{Version: 22, States: []tt.State{
		{Object: "Light1", Body: attached(0.5)}, {Object: "Light2", Body: attached(0.3)},
		{Object: "Ghost", Body: poseAt(8, 12, 1, true)}, {Object: "Hidden", Body: poseAt(30, 12, 1, false)},
	}},
		looseBox("Vault", geom.V3(20, 20, 1), cube), tt.Placement{Name: "Light1", Props: light}, tt.Placement{Name: "Light2", Props: light},
		looseBox("Ghost", geom.V3(8, 12, 1), cube, props{"Visible": false}), looseBox("Hidden", geom.V3(30, 12, 1), cube),
	).wait(0.1)
	p.expect("both lights are drawn", p.drawn("Light1") && p.drawn("Light2"))
	p.expect("a thing needs both its flag and Visible", !p.drawn("Ghost") && !p.drawn("Hidden"))
	p.act(asset.Teleport{Thing: "Vault", Position: new(geom.V3(40, 20, 1).Place())})
	p.wait(0.1).wantAt("Light1", geom.V3(40.5, 20, 1), 0.01)
}

func TestGunsAndLostThings(t *testing.T) {
	gun := props{"Class": "CGun", "Ammo": 8}
	p := playScene(t, tt.Scene{Version: 22, States: []tt.State{
		{Object: "Mounted", Body: tt.Bytes{}.Ints(3).F32(0)}, {Object: "Gun-01", Body: poseAt(30, 20, 1, true).Ints(-1).F32(0)},
		{Object: "Rock", Body: poseAt(math.NaN(), 20, 1, true)},
	}},
		fixedBox("Mounted", geom.V3(20, 20, 1), cube, gun), looseBox("Gun-00", geom.V3(25, 20, 1), cube, gun), tt.Placement{Name: "Gun-01"},
		looseBox("Rock", geom.V3(20, 30, 1), cube),
	).wait(0.1)
	p.wantAt("Mounted", geom.V3(20, 20, 1), 0)
	p.wantAt("Gun-01", geom.V3(30, 20, 1), 0)
	p.expect("each gun has its own rounds", p.rounds("Mounted") == 3 && p.rounds("Gun-00") == 8 && p.rounds("Gun-01") == 0)
	p.expect("the rock is far off the world", p.at("Rock").X > 1000)
	p.expect("both are warned of", p.warned(`"Mounted"`) && p.warned(`"Rock"`))
}

func TestFullScenesAndVersion26(t *testing.T) {
	p := playScene(t, tt.Scene{Version: 26, Full: true, States: []tt.State{
		{Object: "Player", Body: poseAt(7, 7, 1.05, true).Ints(1, 3).Text("ab").F32(60).PadTo(87)},
		{Object: "Gun", Body: poseAt(25, 20, 1, true).Ints(0, 5).F32(0)}, {Object: "Wall", Body: poseAt(40, 40, 1, true).Ints(0)},
		{Object: "Start", Body: slices.Concat(poseAt(0, 0, 0, true).Ints(0), triggerState(0, -1), tt.Bytes{}.Ints(1))},
		{Object: "Render DBase", Body: tt.Bytes{}.Ints(4).PadTo(92).Ints(2).PadTo(136).F32(0.5, 2).Ints(0, 3).PadTo(152+384+20).Ints(2).PadTo(552+4+4+48+8).F32(0.25, 300)},
	}},
		looseBox("Gun", geom.V3(25, 20, 1), cube, props{"Class": "CGun"}), fixedBox("Wall", geom.V3(20, 40, 1), cube),
		tt.Placement{Name: "Start", Props: props{"Class": "CStartTrigger"}},
	).wait(0.1)
	p.wantAt("Wall", geom.V3(40, 40, 1), 0)
	p.wantFired(map[string]int{"Start": 0})
	p.expect("the player has the saved health", math.Abs(ecs.Healths.Get(p.World, ecs.PlayerID).Points-60) < 1)
	p.expect("the gun has its rounds", p.rounds("Gun") == 5)
	p.expect("the fog and the far plane are read", p.World.Level.Environment.Fog.Half == 150)
	p.expect("the version is known", !p.warned("version") && !p.warned("skipped"))
}

// triggerState returns what all triggers have, for one that is certain to fire and is not running.
func triggerState(left int, due float64) tt.Bytes {
	return tt.Bytes{}.Ints(0, left, -1).F32(due).Ints(0).F32(0, 0)
}

func TestSavedTriggers(t *testing.T) {
	here := geom.V3(5, 5, 1)
	inside := func(handles ...uint32) tt.Bytes { return tt.Bytes{}.Ints(0, 0).U32(handles...).PadTo(72) }
	variable := props{"Class": "CVariableTrigger"}
	p := playScene(t, tt.Scene{Version: 22, States: []tt.State{
		{Object: "Twice", Body: slices.Concat(triggerState(2, -1), inside())},
		{Object: "Spent", Body: slices.Concat(tt.Bytes{}.Ints(0, 0, 0).F32(-1).Ints(0, 0, 0), inside())},
		{Object: "Entered", Body: slices.Concat(triggerState(-1, -1), inside(groff.Hash("Player")))},
		{Object: "Recalls", Body: slices.Concat(tt.Bytes{}.Ints(1, 0, 2, 2).PadTo(64), triggerState(1, -1))},
		{Object: "Due", Body: triggerState(-1, 0.5)},
		{Object: "Timer", Body: triggerState(1, -1).F32(0.3).Ints(0)},
		{Object: "Code", Body: slices.Concat(tt.Bytes{}.U32(1, groff.Hash("Old")), triggerState(-1, -1))},
		{Object: "Short", Body: tt.Bytes{}.Ints(0)},
	}},
		zone("Twice", here, cube, props{"PlayerInTrigger": true, "FireCount": 5}), zone("Spent", here, cube, nil), zone("Entered", here, cube, nil), zone("Short", here, cube, nil),
		tt.Placement{Name: "Old", Props: variable}, tt.Placement{Name: "New", Props: variable}, tt.Placement{Name: "Due", Props: variable},
		whenever("Recalls", "Old & !New"), after("Timer", 50, nil),
		tt.Placement{Name: "Code", Props: props{
			"Class": "CSequenceTrigger", "SequenceListenNames": props{"A00": "Old", "A01": "Timer"}, "SequenceOrderNames": props{"A00": "Old", "A01": "Timer"},
		}},
	).wait(1)
	p.wantFired(map[string]int{"Twice": 2, "Spent": 0, "Entered": 0, "Recalls": 1, "Due": 1, "Timer": 1, "Code": 1, "Short": 1})
	p.expect("a state that is cut short is warned of", p.warned(`"Short"`))
}

func TestSavedMagnetsReplaceTheLevels(t *testing.T) {
	const zFree, grip, xSlide = 1 << 3, 1 << 4, 1 << 9
	magnet := func(master string, flags uint32, drive float64, at geom.Vec3) tt.Bytes {
		return tt.Bytes{}.U32(groff.Hash(master), 0, flags, 0, 0).F32(0, 50, drive, 0, 0).Vec3(at).F32(1, 0, 0, 0, 1, 1, 0, 0, 0)
	}
	physics := slices.Concat(tt.Bytes{2}.Ints(3),
		magnet("Gate", zFree, 25, geom.Vec3{X: -1}), magnet("Lift", xSlide, 0, geom.Vec3{}), magnet("Ice", grip, 0, geom.Vec3{}),
		tt.Bytes{}.Ints(1, 1).U32(groff.Hash("Player")).PadTo(60),
		tt.Bytes{}.U32(groff.Hash("Lift"), 3).F32(0, 0, 1, 0, 0, 0, 0).U32(groff.Hash("Ice"), 3).F32(0, 0, 0, 0, 0, 0, 0).U32(0))
	p := playScene(t, tt.Scene{Version: 22, States: []tt.State{
		{Object: "Joe", Body: physics}, {Object: "Gate", Body: tt.Pose(geom.Pose(geom.V3(20, 20, 3), geom.Yaw(0.5)), true)},
	}},
		looseBox("Gate", geom.V3(20, 20, 3), cube), magnetOn("Gate", geom.V3(21, 20, 3), props{"XFree": true}),
		looseBox("Lift", geom.V3(30, 20, 3), cube), looseBox("Ice", geom.V3(40, 20, 3), cube, props{"Frozen": true}),
	)
	gate := p.Physics().Links(p.World.Find("Gate"))[0]
	p.expect("the gate's link keeps its name and its angle", gate.Name == "On Gate" && math.Abs(gate.Travel-0.5) < 1e-3)
	tt.WantNear(t, "its pivot", gate.Pivot, geom.V3(20-math.Cos(0.5), 20-math.Sin(0.5), 3))
	p.wait(3).wantAt("Lift", geom.V3(30, 20, 6), 0.03)
	p.wantAt("Ice", geom.V3(40, 20, 1), 0.03)
	p.expect("the gate is driven", math.Abs(p.spin("Gate").Z-0.5) < 0.02)
}
