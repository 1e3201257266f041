package propulsion_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
)

// staysAfloat fails the test if the swimmer is ever out of its depth, or has its snout or tail in the ground.
func (r *trial) staysAfloat() {
	r.each = func() {
		bed, _ := r.Level.Terrain.Height(r.at().XY())
		if r.journey().Stage != ecs.Swimming || bed > -1.2 || r.at().Z > 0 {
			r.t.Fatalf("at %.1f s it is at %.1f, in stage %d, over a bed at %.1f", r.Time(), r.at(), r.journey().Stage, bed)
		}
		tail := r.build.Rig.Tail
		for _, end := range []geom.Vec3{ecs.Activities.Get(r.World, r.id).Snout, r.joint(tail[len(tail)-1])} {
			if ground, _ := r.Level.Terrain.Height(end.XY()); end.Z < ground-0.3 {
				r.t.Fatalf("at %.1f s an end of it is %.2f m in the ground, at %.1f", r.Time(), ground-end.Z, end)
			}
		}
	}
}

func TestAnyBodyDivesAndSurfaces(t *testing.T) {
	for source, flippers := range map[string]int{"mosasaurus": 4, "raptor": 4, "gltf/Fox.glb": 4, "downloads/m2m-bird.glb": 4} {
		t.Run(source, func(t *testing.T) {
			r := newTrial(t, land(flat(-15)), rigged(t, source, asset.Build{Moves: asset.Swims, Length: 6}), geom.Vec2{})
			if rig := r.build.Rig; len(rig.Wings) != flippers || len(rig.Legs) > 0 {
				t.Errorf("it has %d flippers and %d legs", len(rig.Wings), len(rig.Legs))
			}
			r.intent().Speed = 4
			r.step()
			r.staysAfloat()
			for _, goal := range []geom.Vec3{{X: 20, Y: 10}, {X: 20, Y: 40, Z: -10}, {X: 20, Y: 40, Z: -4}} {
				if r.reach(goal, 25); r.at().Dist(goal) > 3 {
					t.Errorf("sent to %v, it arrived at %v", goal, r.at())
				}
			}
		})
	}
}

func TestTheTailBeatsWiderThanTheHead(t *testing.T) {
	r := newTrial(t, land(flat(-15)), animaltest.BuiltIn(t, "mosasaurus"), geom.Vec2{})
	r.intent().Goal, r.intent().Speed = ecs.SomePoint(geom.V3(0, 150, -12)), 6
	r.run(4)
	rig := r.build.Rig
	var head, tail float64
	r.each = func() {
		head, tail = max(head, math.Abs(r.joint(rig.Head).X)), max(tail, math.Abs(r.joint(rig.Tail[len(rig.Tail)-1]).X))
	}
	r.run(4)
	if tail < 0.5 || head > tail/2 {
		t.Errorf("the head swings %.2f m and the tail %.2f m", head, tail)
	}
}

func TestASwimmerKeepsToWaterThatIsDeepEnough(t *testing.T) {
	// Two lakes, with a bar half a metre under water between them. The first has a pier across most of it.
	l := land(func(x, y float64) float64 {
		bed := geom.Clamp((geom.V2(math.Abs(x)-45, y).Len()-40)/2.5, -8, 3)
		if math.Abs(y) < 10 && math.Abs(x) < 20 {
			return min(bed, -0.5)
		}
		return bed
	})
	block(l, geom.V3(-46, -45, -9), geom.V3(-45, 12, 1))
	r := newTrial(t, l, animaltest.BuiltIn(t, "mosasaurus"), geom.V2(-62, -10))
	r.intent().Speed = 5
	r.run(2)
	r.staysAfloat()
	r.reach(geom.V3(-28, -10, -2), 50)
	for _, goal := range []geom.Vec3{{X: 45, Z: -2}, {X: -30, Y: 60, Z: 3}, {X: -30, Z: 30}, {X: -9000}} {
		if r.travel(goal, 50) {
			t.Errorf("it arrived at %v, being at %v", goal, r.at())
		}
	}
}

func TestAStrandedSwimmerHeavesItselfBack(t *testing.T) {
	r := newTrial(t, land(func(_, y float64) float64 { return geom.Clamp(-y/5, -8, 2) }), animaltest.BuiltIn(t, "mosasaurus"), geom.V2(0, -2))
	r.run(1)
	if r.journey().Stage != ecs.Grounded {
		t.Fatalf("on the beach its stage is %d", r.journey().Stage)
	}
	r.reach(geom.V3(0, 25, -2), 50)
}

func TestASwimmerLeapsForAGoalAboveTheWater(t *testing.T) {
	r := newTrial(t, land(flat(-6)), animaltest.BuiltIn(t, "mosasaurus"), geom.Vec2{})
	highest := math.Inf(-1)
	r.each = func() { highest = max(highest, r.at().Z) }
	r.reach(geom.V3(0, 40, 2), 15)
	r.run(4)
	if highest < 1.5 || highest > 3 || r.journey().Stage != ecs.Swimming || r.at().Z > 0 {
		t.Errorf("it rose to %.1f m, and is now at %v in stage %d", highest, r.at(), r.journey().Stage)
	}
}

func TestSwimmersFindTheWayRoundIslands(t *testing.T) {
	for seed := range seeds(2, 100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			chance := rand.New(rand.NewPCG(uint64(seed), 2))
			islands := make([]geom.Vec3, 9)
			for i := range islands {
				islands[i] = geom.V3(120*chance.Float64()-60, 50*chance.Float64()-25, 4+12*chance.Float64())
			}
			r := newTrial(t, land(func(x, y float64) float64 {
				bed := -7.0
				for _, island := range islands {
					bed = max(bed, (island.Z-island.XY().Dist(geom.V2(x, y)))/2)
				}
				return bed
			}), animaltest.BuiltIn(t, "mosasaurus"), geom.V2(0, -60))
			r.intent().Speed = 3 + 6*chance.Float64()
			r.step()
			r.staysAfloat()
			r.reach(geom.V3(0, 60, -3), 120)
		})
	}
}
