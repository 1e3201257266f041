package trespasser

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func TestMagnetsBecomeLinks(t *testing.T) {
	loose := tt.Props{"Tangible": true, "Moveable": true}
	magnet := func(name string, position geom.Vec3, props tt.Props) tt.Placement {
		props["Class"] = "CMagnet"
		return tt.Placement{Name: name, Position: position, Scale: 0.1, Props: props}
	}
	level, _ := loadYard(t, yardFiles(
		tt.Placement{Name: "Door-00", Angles: geom.Vec3{Z: math.Pi / 2}, Props: loose},
		tt.Placement{Name: "Door-01", Position: geom.V3(10, 0, 0)},
		tt.Placement{Name: "Wall", Position: geom.V3(0, 5, 0), Props: tt.Props{"Tangible": true}},
		tt.Placement{Name: "Box", Position: geom.V3(0, 20, 0), Props: loose},
		tt.Placement{Name: "Lid", Position: geom.V3(0, 20, 2), Props: loose},
		tt.Placement{Name: "Ice", Position: geom.V3(0, 30, 0), Props: tt.Props{"Tangible": true, "Moveable": true, "Frozen": true}},
		magnet("Hinge", geom.V3(0, 1, 0), tt.Props{"MasterObject": "Wall", "SlaveObject": "Door-00", "ZFree": true, "Drive": -2.0, "Instance": true}),
		magnet("Rail", geom.Vec3{}, tt.Props{"MasterObject": "Door-00", "XTFree": true, "Friction": 1.0}),
		magnet("Swivel", geom.Vec3{}, tt.Props{"SlaveObject": "Box", "XFree": true, "YFree": true}),
		magnet("Glue", geom.V3(0, 20, 1), tt.Props{"Breakable": true, "BreakStrength": 4.0}),
		magnet("Idle", geom.Vec3{}, tt.Props{"MasterObject": "Wall"}),
		magnet("Grip", geom.Vec3{}, tt.Props{"SlaveObject": "Box", "HandPickup": true}),
		magnet("Lost", geom.Vec3{}, tt.Props{"SlaveObject": "Nothing"}),
	))
	links := map[string]asset.Link{}
	for _, link := range level.Links {
		links[link.Name] = link
	}
	hinge, copied, rail, glue := links["Hinge"], links["Hinge on Door-01"], links["Rail"], links["Glue"]
	tt.WantNear(t, "the hinge", hinge.Pivot, geom.V3(0, 1, 0))
	tt.WantNear(t, "the copy's hinge", copied.Pivot, geom.V3(11, 0, 0))
	tt.WantNear(t, "the rail, along the world's X", rail.Axis, geom.V3(1, 0, 0))
	wantAll(t, map[string]bool{
		"grips and idle magnets make no link":  len(level.Links) == 6 && warned(level, "Nothing"),
		"a fixed end is the world":             level.Objects[hinge.Object].Name == "Door-00" && hinge.Other == asset.ToWorld,
		"a drive is a torque":                  hinge.Kind == asset.Hinge && hinge.Torque == -2 && hinge.Drag == 5,
		"a slide is undamped":                  rail.Kind == asset.Slide && rail.Damping == 0 && rail.Drag == 0,
		"two free axes make a universal":       links["Swivel"].Kind == asset.Universal && links["Swivel"].Axis.Z == 1,
		"a nameless magnet welds what it laps": glue.Kind == asset.Weld && level.Objects[glue.Other].Name == "Lid",
		"a small strength means the least":     math.Round(glue.BreakForce) == 316,
		"a frozen thing is pinned":             links["Ice"].Other == asset.ToWorld && links["Ice"].Kind == asset.Weld,
	})
}

func TestMagnetsHaveTheirOwnProperties(t *testing.T) {
	loose := tt.Props{"Tangible": true, "Moveable": true}
	level, _ := loadYard(t, yardFiles(
		tt.Placement{Name: "Left", Props: loose}, tt.Placement{Name: "Right", Props: loose},
		tt.Placement{Name: "M-00", Props: tt.Props{"Class": "MasterMagnet", "MasterObject": "Left", "XFree": true}},
		tt.Placement{Name: "M-01", Props: tt.Props{"Class": "CMagnet", "MasterObject": "Right", "YFree": true, "CMagnet": tt.Props{"XTFree": true, "ZTFree": true}}},
		tt.Placement{Name: "Pond-00", Mesh: tt.Square(), Props: tt.Props{"Class": "CEntityWater"}}, tt.Placement{Name: "Pond-01"},
		tt.Placement{Name: "Go-00", Props: tt.Props{"Class": "CStartTrigger"}}, tt.Placement{Name: "Go-01"},
		tt.Placement{Name: "In-00", Props: tt.Props{"Class": "CLocationTrigger"}}, tt.Placement{Name: "In-01"},
	))
	left, right := level.Links[0], level.Links[1]
	wantAll(t, map[string]bool{
		"MasterMagnet is a magnet":                    left.Kind == asset.Hinge && level.Objects[left.Object].Name == "Left",
		"a magnet is no copy":                         level.Objects[right.Object].Name == "Right",
		"the nested group has the flags":              right.Kind == asset.Guide && right.Slides == [3]bool{true, false, true},
		"copies of water and of triggers are scenery": len(level.Waters) == 1 && len(level.Objects) == 4,
		"but those of location triggers work":         len(level.Triggers) == 3,
	})
}
