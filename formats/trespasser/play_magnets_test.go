package trespasser_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func TestAVelocityIsKeptInLockedDirections(t *testing.T) {
	p := play(t,
		looseBox("Slider", geom.V3(20, 20, 3), cube), magnetOn("Slider", geom.V3(20, 20, 3), props{"XTFree": true}),
		looseBox("Swivel", geom.V3(30, 20, 3), cube), magnetOn("Swivel", geom.V3(30, 20, 3), props{"ZFree": true}),
		fixedBox("Roof", geom.V3(20, 20, 5), geom.V3(2, 2, 0.1)),
		tt.Placement{Name: "Go", Props: props{
			"Class": "CStartTrigger", "Action00": props{"ActionType": 10, "Target": "Slider", "Z": 1.0}, "Action01": props{"ActionType": 10, "Target": "Swivel", "Z": 1.0},
		}},
		after("Stop", 5, props{"ActionType": 10, "Target": "Slider"}),
	).wait(5)
	p.wantAt("Slider", geom.V3(20, 20, 8), 0.03)
	p.wantAt("Swivel", geom.V3(30, 20, 8), 0.03)
	p.wait(1).wantAt("Slider", geom.V3(20, 20, 8), 0.03)
	p.wantAt("Swivel", geom.V3(30, 20, 9), 0.03)
}

func TestSheRidesALiftAtItsSpeed(t *testing.T) {
	for _, free := range []string{"ZTFree", "XTFree"} {
		p := play(t,
			tt.Placement{Name: "Anne", Position: geom.V3(5, 5, 3.2), Props: props{"Class": "Player"}},
			looseBox("Lift", geom.V3(5, 5, 2), geom.V3(2, 2, 0.1), props{"Frozen": true, "Mass": 500.0}), magnetOn("Lift", geom.V3(5, 5, 2), props{free: true}),
			zone("Up", geom.V3(5, 5, 0), cube.Scale(100), props{"PlayerInTrigger": true, "ActionType": 10, "Target": "Lift", "Z": 1.0}),
		).wait(5)
		p.wantAt("Lift", geom.V3(5, 5, 7), 0.03)
		p.wantAt("Player", geom.V3(5, 5, 8.15), 0.05)
	}
}

func TestSlidesAreUndampedAndAlongTheWorld(t *testing.T) {
	turned := looseBox("Plane", geom.V3(20, 20, 3), cube)
	turned.Angles.Z = 0.5
	p := play(t,
		turned, magnetOn("Plane", geom.V3(20, 20, 3), props{"XTFree": true, "YTFree": true, "Friction": 9.0}),
		looseBox("Top", geom.V3(40, 20, 6), cube), magnetOn("Top", geom.V3(41, 20, 6), props{"ZTFree": true, "ZFree": true, "Drive": 5.0}),
		looseBox("Door", geom.V3(10, 40, 1), geom.V3(1, 0.1, 1)), magnetOn("Door", geom.V3(10, 40, 1), props{"XTFree": true}),
		fixedBox("Shut", geom.V3(8, 40, 1), cube), fixedBox("Open", geom.V3(14, 40, 1), cube),
	)
	p.act(asset.Push{Thing: "Plane", Impulse: geom.V3(10, 5, 30), At: new(geom.V3(21, 20, 3))})
	p.act(asset.Push{Thing: "Top", Impulse: geom.V3(0, 10, 0), At: new(geom.V3(41, 20, 6))})
	p.act(asset.Push{Thing: "Door", Velocity: geom.V3(1, 0, 0)})
	p.expect("a thing that slides may turn too", p.wait(0.5).spin("Top").Z > 0.5)
	p.wait(3.5).wantAt("Plane", geom.V3(24, 22, 3), 0.03)
	p.expect("one that only slides does not", p.spin("Plane").Len() < 1e-3)
	p.wantAt("Top", geom.V3(40, 20, 1), 0.03)
	p.wantAt("Door", geom.V3(12, 40, 1), 0.03)
	p.act(asset.Push{Thing: "Door", Velocity: geom.V3(-1, 0, 0)})
	p.wait(4).wantAt("Door", geom.V3(10, 40, 1), 0.03)
}

func TestAFreezeIsReleasedByEitherAction(t *testing.T) {
	for _, release := range []props{{"ActionType": 20, "Enable": false, "MasterObject": "Gate"}, {"ActionType": 10, "Target": "Gate"}} {
		p := play(t,
			looseBox("Gate", geom.V3(20, 20, 8), cube), after("Drop", 0.1, props{"ActionType": 10, "Target": "Gate"}),
			zone("Hold", geom.V3(5, 5, 1), cube, props{"PlayerInTrigger": true, "FireCount": 30, "ActionType": 10, "Target": "Gate", "Frozen": true}),
			after("Release", 1, release),
		).wait(0.9)
		p.wantAt("Gate", geom.V3(20, 20, 8), 0.01)
		p.expect("pins do not pile up", len(p.Physics().Links(ecs.None)) == 1)
		p.wait(3).wantAt("Gate", geom.V3(20, 20, 1), 0.03)
	}
}

func TestDrivesTendToDriveOverFriction(t *testing.T) {
	cases := [][2]float64{{1, 5}, {2, 10}, {10, 5}, {0.5, 0}, {-10, 50}}
	var placements []tt.Placement
	for i, c := range cases {
		name, at := fmt.Sprint("Gate", i), geom.V3(10*float64(i+1), 20, 3)
		placements = append(placements,
			looseBox(name, at, geom.V3(1, 0.1, 1)), magnetOn(name, at.Add(geom.Vec3{X: -1}), props{"ZFree": true, "Drive": c[0], "Friction": c[1]}))
	}
	p := play(t, placements...).wait(20)
	for i, want := range []float64{0.2, 0.2, 2, 0.1, -0.2} {
		if got := p.spin(fmt.Sprint("Gate", i)).Z; math.Abs(got/want-1) > 0.02 {
			t.Errorf("a drive of %v with a friction of %v turns at %.3f, want %v", cases[i][0], cases[i][1], got, want)
		}
	}
}

func TestMagnetActionsKeepTheHinge(t *testing.T) {
	hinge := geom.V3(19.5, 20, 3)
	magnet := props{"ActionType": 20, "MasterObject": "Gate"}
	p := play(t,
		looseBox("Gate", geom.V3(20, 20, 3), geom.V3(0.5, 0.1, 1)), magnetOn("Gate", hinge, props{"ZFree": true}),
		after("Drive", 0.1, merged(magnet, props{"ZFree": true, "Drive": 10.0, "Friction": 20.0})),
		after("Add", 2, merged(magnet, props{"Delta": true, "Drive": 10.0})),
		after("Pin", 4, props{"ActionType": 10, "Target": "Gate", "Frozen": true}),
		after("Reverse", 4.5, merged(magnet, props{"ZFree": true, "Drive": -10.0, "Friction": 20.0})),
		after("Move", 5, props{"ActionType": 18, "ObjectName": "Gate", "TeleportDestObjectName": "Far", "HeightRelative": false}), marker("Far", geom.V3(40, 40, 3)),
		after("Unpin", 5.5, props{"ActionType": 10, "Target": "Gate"}),
	)
	for _, step := range []struct{ seconds, spin float64 }{{1.9, 0.5}, {2, 1}, {1, 0}, {3, -0.5}} {
		if got := p.wait(step.seconds).spin("Gate").Z; math.Abs(got-step.spin) > 0.02 {
			t.Errorf("at %.1f s it turns at %.3f, want %v", p.World.Time(), got, step.spin)
		}
		if p.World.Time() > 5 {
			hinge = geom.V3(39.5, 40, 3)
		}
		p.expect("it is on its hinge", math.Abs(p.at("Gate").Dist(hinge)-0.5) < 0.01)
	}
}

func TestAHingedThingIsAlmostWeightless(t *testing.T) {
	p := play(t,
		looseBox("Light", geom.V3(20, 20, 5), cube, props{"Mass": 1.0}), magnetOn("Light", geom.V3(19, 20, 5), props{"YFree": true}),
		looseBox("Heavy", geom.V3(30, 20, 5), cube), magnetOn("Heavy", geom.V3(29, 20, 5), props{"YFree": true, "Friction": 100.0}),
	)
	p.act(asset.Push{Thing: "Light"})
	p.act(asset.Push{Thing: "Heavy"})
	p.wait(2).wantAt("Light", geom.V3(20, 20, 5), 0.001)
	p.expect("5 N turn the heavy one", math.Abs(p.spin("Heavy").Y-0.05) < 0.002)
}

func TestSocketsJoinAndPart(t *testing.T) {
	socket := func(gender int) props { return props{"Class": "CSocket", "Gender": gender, "Radius": 3.0, "Mass": 1.0} }
	small, port := cube.Scale(0.1), fixedBox("Port", geom.V3(20, 20, 2), cube.Scale(0.1), socket(2))
	port.Angles.Z = 1
	p := play(t,
		looseBox("Card", geom.V3(22, 20, 0.1), small, socket(1)), port, fixedBox("Twin", geom.V3(22, 21, 0.1), small, socket(1)),
		looseBox("Stray", geom.V3(30, 20, 0.1), small, socket(1)),
	)
	use := func(name string) {
		ecs.HandEvents.Send(p.World, ecs.HandEvent{Action: ecs.Used, Thing: p.World.Find(name)})
		p.wait(1)
	}
	use("Card")
	use("Stray")
	p.wantAt("Card", geom.V3(20, 20, 2), 0.001)
	p.wantAt("Stray", geom.V3(30, 20, 0.1), 0.001)
	p.expect("it is turned as its mate is", math.Abs(ecs.Transforms.Get(p.World, p.World.Find("Card")).Rotation.Heading()-1) < 1e-3)
	use("Card")
	p.expect("a second use parts them", len(p.Physics().Links(ecs.None)) == 0)
}
