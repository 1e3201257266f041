package asset_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestTheDirectionsOfActionsTurnWithACopy(t *testing.T) {
	east, north := geom.Vec3{X: 1}, geom.Vec3{Y: 1}
	quarterTurn := asset.Relocation{Frame: geom.Pose(geom.V3(5, 6, 7), geom.Yaw(math.Pi/2)), Rename: func(name string) string { return asset.PartName("pen", name) }}
	do := quarterTurn.Trigger(asset.Trigger{Do: []asset.Action{
		asset.Stagger{Thing: "rex", Direction: east}, asset.Mark{Direction: east}, asset.Push{Impulse: east}, asset.Cruise{Velocity: &east},
	}}).Do
	stagger, _ := do[0].(asset.Stagger)
	mark, _ := do[1].(asset.Mark)
	push, _ := do[2].(asset.Push)
	cruise, _ := do[3].(asset.Cruise)
	for name, got := range map[string]geom.Vec3{"stagger": stagger.Direction, "mark": mark.Direction, "push": push.Impulse, "cruise": *cruise.Velocity} {
		if got.Dist(north) > 1e-9 {
			t.Errorf("%s goes %v, not north", name, got)
		}
	}
	if stagger.Thing != "pen/rex" {
		t.Errorf("the copy staggers %q", stagger.Thing)
	}
}
