package ik

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestTwoBone(t *testing.T) {
	root, ahead := geom.V3(1, 2, 3), geom.V3(0, 1, 0)
	for name, c := range map[string]struct {
		offset, pole geom.Vec3
		upper, lower float64
		reached      bool
	}{
		"in reach":            {geom.V3(0.2, 0.1, -1), ahead, 0.7, 0.6, true},
		"too far":             {geom.V3(0, 0, -5), ahead, 0.7, 0.6, false},
		"too near":            {geom.V3(0, 0, -0.01), ahead, 0.7, 0.3, false},
		"target on the root":  {geom.Vec3{}, ahead, 0.5, 0.5, true},
		"pole along the limb": {ahead, ahead, 0.7, 0.6, true},
		"bones of no length":  {ahead, ahead, 0, 0, false},
	} {
		target := root.Add(c.offset)
		middle, end, reached := TwoBone(root, target, c.pole, c.upper, c.lower)
		if !(math.Abs(middle.Dist(root)-c.upper)+math.Abs(middle.Dist(end)-c.lower) < 1e-9) {
			t.Errorf("%s: the bones are %v and %v long", name, middle.Dist(root), middle.Dist(end))
		}
		if reached != c.reached || reached != (end.Dist(target) < 1e-9) {
			t.Errorf("%s: reached is %v, %v from the target", name, reached, end.Dist(target))
		}
		if middle.Sub(root).Dot(c.pole) < -1e-9 {
			t.Errorf("%s: the limb bends away from the pole", name)
		}
	}
}

func TestAimKeepsTheHinge(t *testing.T) {
	down, up, hinge := geom.V3(0, 0, -1), geom.V3(0, 0, 1), geom.V3(1, 0, 0)
	turn := Aim(down, hinge, up, hinge)
	if turn.Rotate(down).Dist(up) > 1e-9 || turn.Rotate(hinge).Dist(hinge) > 1e-9 {
		t.Errorf("the bone goes to %v and the hinge to %v", turn.Rotate(down), turn.Rotate(hinge))
	}
}
