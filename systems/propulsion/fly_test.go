package propulsion_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
)

func TestAnyBodyTakesOffFliesAndLands(t *testing.T) {
	for source, wings := range map[string]int{"pteranodon": 2, "raptor": 2, "mosasaurus": -1, "downloads/m2m-bird.glb": 2, "downloads/m2m-dragon.glb": 2, "gltf/Fox.glb": 0} {
		t.Run(source, func(t *testing.T) {
			r := newTrial(t, land(flat(1)), rigged(t, source, asset.Build{Moves: asset.Flies, Length: 2.5}), geom.Vec2{})
			if have := len(r.build.Rig.Wings); wings >= 0 && have != wings {
				t.Errorf("it has %d wings, want %d", have, wings)
			}
			var stages []ecs.Stage
			r.each = func() {
				if stage := r.journey().Stage; len(stages) == 0 || stage != stages[len(stages)-1] {
					stages = append(stages, stage)
				}
			}
			r.run(0.5)
			r.reach(geom.V3(30, -30, 16), 20)
			if r.at().Dist(geom.V3(30, -30, 16)) > 2 {
				t.Errorf("it arrived at %v", r.at())
			}
			r.reach(geom.V3(-20, 0, 1), 30)
			r.run(1)
			if want := []ecs.Stage{ecs.Grounded, ecs.TakingOff, ecs.Flying, ecs.Landing, ecs.Grounded}; !slices.Equal(stages, want) {
				t.Errorf("its stages were %v, want %v", stages, want)
			}
			if off := r.at().XY().Dist(geom.V2(-20, 0)); off > 1 || !r.walker().Grounded {
				t.Errorf("it ended %.1f m off, at %v", off, r.at())
			}
		})
	}
}

func TestWingsFoldFlapGlideAndBank(t *testing.T) {
	r := newTrial(t, land(flat(1)), animaltest.BuiltIn(t, "pteranodon"), geom.Vec2{})
	wings := r.build.Rig.Wings
	left, right := wings[0][len(wings[0])-1], wings[1][len(wings[1])-1]
	r.run(1)
	if span, wrist := r.joint(left).Dist(r.joint(right)), r.joint(wings[1][3]).Z-1; span > 1 || wrist < 0 || wrist > 0.1 {
		t.Errorf("standing, its wings span %.2f m and its knuckle is %.2f m up", span, wrist)
	}
	// stroke returns how far a wing tip moves up and down in some seconds, and the mean height of the right tip over the left.
	stroke := func(seconds float64) (travel, bank float64) {
		low, high := math.Inf(1), math.Inf(-1)
		r.each = func() {
			height := r.joint(right).Z - r.at().Z
			low, high, bank = min(low, height), max(high, height), bank+(r.joint(right).Z-r.joint(left).Z)/(seconds*ecs.TickRate)
			if tip := min(r.joint(left).Z, r.joint(right).Z); tip < 1 {
				t.Fatalf("a wing is %.2f m in the ground", 1-tip)
			}
		}
		r.run(seconds)
		return high - low, bank
	}
	r.intent().Goal = ecs.SomePoint(geom.V3(0, 180, 60))
	stroke(4)
	if travel, _ := stroke(3); travel < 2 {
		t.Errorf("climbing, a wing beats through %.2f m", travel)
	}
	r.run(4)
	r.intent().Goal = ecs.SomePoint(geom.V3(0, 190, 12))
	r.run(2)
	if travel, _ := stroke(2); travel > 0.3 {
		t.Errorf("coming down, a wing beats through %.2f m", travel)
	}
	r.intent().Goal = ecs.SomePoint(geom.V3(-100, 60, 25))
	if _, bank := stroke(1.5); bank < 1 {
		t.Errorf("in a left turn the right wing is %.2f m the higher", bank)
	}
}

func TestAFlierWalksToWhatIsNearAndLandsToEat(t *testing.T) {
	r := newTrial(t, land(flat(1)), animaltest.BuiltIn(t, "pteranodon"), geom.Vec2{})
	r.each = func() {
		if r.walker().Borne {
			t.Fatal("it flew")
		}
	}
	r.reach(geom.V3(3, 3, 1), 15)
	r.each = func() {}
	r.reach(geom.V3(0, 40, 15), 15)
	*r.intent() = ecs.Intent{}
	r.run(8)
	if r.journey().Stage != ecs.Flying || r.at().Dist(geom.V3(0, 40, 15)) > 30 {
		t.Fatalf("with no goal it is at %v, in stage %d", r.at(), r.journey().Stage)
	}
	r.intent().Action = ecs.Eat
	r.run(15)
	if action := ecs.Activities.Get(r.World, r.id).Action; action != ecs.Eat || !r.walker().Grounded {
		t.Errorf("it is at %v, and its action is %v", r.at(), action)
	}
}

func TestPlacesThatAFlierCanAndCannotReach(t *testing.T) {
	l := land(func(x, _ float64) float64 { return geom.Clamp(20-x/2, -8, 1) })
	block(l, geom.V3(-32, 18, 0), geom.V3(-28, 22, 16)) // a tower
	block(l, geom.V3(-5, -45, 0), geom.V3(5, -35, 12))  // a building with no way in
	r := newTrial(t, l, animaltest.BuiltIn(t, "pteranodon"), geom.Vec2{})
	r.reach(geom.V3(-30, 20, 16), 25)
	if r.at().Z < 16 || !r.walker().Grounded {
		t.Errorf("it perched at %v", r.at())
	}
	r.each = func() {
		if r.walker().Wading > 0 {
			t.Fatalf("it is in the water at %v", r.at())
		}
	}
	for name, goal := range map[string]geom.Vec3{"indoors": {Y: -40, Z: 1}, "inside a wall": {Y: -40, Z: 6}, "under water": {X: 90, Z: -4}, "off the level": {X: -900, Z: 20}} {
		r := newTrial(t, l, animaltest.BuiltIn(t, "pteranodon"), geom.V2(10, 10))
		if r.travel(goal, 45) {
			t.Errorf("it arrived %s, at %v", name, r.at())
		}
	}
	r.reach(geom.V3(80, 0, 0), 25)
	r.run(5)
}

func TestAGoalThatIsInsistedOnStaysUnreachable(t *testing.T) {
	r := newTrial(t, land(flat(-8)), animaltest.BuiltIn(t, "pteranodon"), geom.V2(100, 100))
	r.physics.Teleport(r.id, geom.V3(100, 100, 6), geom.IdentityQuat())
	goal := geom.V3(100, 120, -4)
	if r.travel(goal, 15) {
		t.Fatal("it arrived under water")
	}
	r.each = func() {
		if r.intent().Goal = ecs.SomePoint(goal); !r.journey().Failed(r.intent()) || r.at().Dist(goal) > 35 {
			t.Fatalf("at %.1f s it is at %.1f, and its journey is %+v", r.Time(), r.at(), r.journey())
		}
	}
	r.run(4)
}

// TestFliersKeepClear crosses hills with towers, walls and trees on them.
func TestFliersKeepClear(t *testing.T) {
	tree := animaltest.BuiltIn(t, "beech")
	for seed := range seeds(2, 100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			chance := rand.New(rand.NewPCG(uint64(seed), 1))
			phase := 6 * chance.Float64()
			height := func(x, y float64) float64 {
				return 14 + 8*math.Sin(x/23+phase)*math.Cos(y/31) + 4*math.Sin(y/17+2*phase)
			}
			l, from, to := land(height), geom.V2(0, -70), geom.V2(40*chance.Float64()-20, 70)
			wood := asset.Scatter{Prefab: tree}
			for i := range 60 {
				at := geom.V2(120*chance.Float64()-60, 170*chance.Float64()-85)
				size := geom.V3(1+14*chance.Float64(), 1+3*chance.Float64(), 4+22*chance.Float64())
				switch ground := at.At(height(at.X, at.Y)); {
				case min(at.Dist(from), at.Dist(to)) < 20:
				case i%4 == 0:
					block(l, ground.Sub(size), ground.Add(size))
				default:
					wood.Places = append(wood.Places, geom.At(ground))
				}
			}
			l.Scatter = []asset.Scatter{wood}
			r := newTrial(t, l, animaltest.BuiltIn(t, "pteranodon"), from)
			leaves := ecs.ModelOf(tree).Bounds()
			r.each = func() {
				if r.journey().Stage != ecs.Flying {
					return
				}
				for _, wing := range r.build.Rig.Wings {
					if tip := r.joint(wing[len(wing)-1]); len(r.physics.OverlapSphere(nil, tip, 0.01, ecs.Ignoring(r.id))) > 0 || tip.Z < height(tip.X, tip.Y)-0.2 {
						t.Fatalf("at %.1f s a wing is in something, at %.1f", r.Time(), tip)
					}
				}
				inLeaves := slices.ContainsFunc(wood.Places, func(p geom.Transform) bool {
					at := p.Unapply(r.at())
					return at.XY().Len() < 0.8*leaves.Max.X && at.Z > leaves.Max.Z/2 && at.Z < leaves.Max.Z
				})
				if inLeaves || len(r.walker().Touching) > 0 || r.walker().Grounded {
					t.Fatalf("at %.1f s it flew into something, at %.1f", r.Time(), r.at())
				}
			}
			r.reach(to.At(height(to.X, to.Y)), 70)
		})
	}
}

// BenchmarkFlock is a tick of 100 fliers that circle over a wood.
func BenchmarkFlock(b *testing.B) {
	l, wood := land(flat(1)), asset.Scatter{Prefab: animaltest.BuiltIn(b, "beech")}
	var places []geom.Vec2
	for i := range 100 {
		places = append(places, geom.V2(float64(i%10)*30-135, float64(i/10)*30-135))
		wood.Places = append(wood.Places, geom.At(places[i].Add(geom.V2(15, 15)).At(1)))
	}
	l.Scatter = []asset.Scatter{wood}
	r := newTrial(b, l, animaltest.BuiltIn(b, "pteranodon"), places...)
	for id, intent := range ecs.Intents.All(r.World) {
		intent.Goal = ecs.SomePoint(ecs.Transforms.Get(r.World, id).Position.XY().At(25))
	}
	r.run(10)
	for b.Loop() {
		r.Step(ecs.Input{})
	}
}
