package locomotion_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxInside is how far the skin may be in a solid, in metres, and maxBend how far a joint of the neck or tail may turn, in degrees.
	maxInside, maxBend = 0.15, 80
)

// obstacle is something to press against, whose near side is at y = 0.
type obstacle struct {
	name string
	// solids collide. No skin may be in the forbidden, which also fill what lies behind thin walls.
	solids, forbidden []geom.Bounds
}

func between(x0, y0, z0, x1, y1, z1 float64) geom.Bounds {
	return geom.Bounds{Min: geom.V3(x0, y0, z0), Max: geom.V3(x1, y1, z1)}
}

// obstacles returns one of each kind, sized for a rig.
func obstacles(r *asset.Rig, dice *rand.Rand) []obstacle {
	const thin, far = 0.06, 200
	hip, top := r.HipHeight, r.HipHeight+r.Model.Bounds().Max.Z
	random := func(low, high float64) float64 { return geom.Lerp(low, high, dice.Float64()) }
	one := func(name string, solids ...geom.Bounds) obstacle { return obstacle{name, solids, solids} }
	half, eaves := random(0.5, 1.2)*hip, random(0.6, 1.2)*hip
	var posts []geom.Bounds
	for i := range 40 {
		x := (float64(i) - 20) * (0.4 + 0.25*hip)
		posts = append(posts, between(x, 0, -1, x+0.4, 0.4, 1.5*top))
	}
	return []obstacle{
		{"thin wall", []geom.Bounds{between(-far, 0, -1, far, thin, 3*top)}, []geom.Bounds{between(-far, 0, -1, far, far, 3*top)}},
		one("low wall", between(-far, 0, -1, far, 0.5, random(0.55, 1.3)*hip)),
		one("posts", posts...),
		one("roof", between(-far, 0, random(0.65, 1.05)*top, far, far, 3*top), between(-far, 2*hip, -1, far, far, 3*top)),
		{"hut", []geom.Bounds{
			between(-half, 0, -1, half, thin, eaves), between(-half, 2*half-thin, -1, half, 2*half, eaves),
			between(-half, 0, -1, thin-half, 2*half, eaves), between(half-thin, 0, -1, half, 2*half, eaves), between(-half, 0, eaves-thin, half, 2*half, eaves),
		}, []geom.Bounds{between(-half, 0, -1, half, 2*half, eaves)}},
	}
}

func addBlocks(l *asset.Level, blocks ...geom.Bounds) {
	for _, b := range blocks {
		block := asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: b.Box()}}, Friction: 1}))
		l.Objects = append(l.Objects, asset.Object{Prefab: block, Transform: geom.Identity()})
	}
}

// eachVertex visits the posed skin of the first animal, in the world, with the joint that moves each point most.
func (p *paddock) eachVertex(visit func(at geom.Vec3, joint int)) {
	model, pose := ecs.ModelOf(p.prefab), ecs.Poses.Get(p.World, p.id).Joints
	moves := make([]geom.Transform, len(pose))
	for j := range moves {
		moves[j] = p.at().Mul(pose[j]).Mul(model.Joints[j].Bind.Inverse())
	}
	mesh := model.Details[0].Mesh
	for i, binding := range mesh.Bindings {
		var at geom.Vec3
		for k, weight := range binding.Weights {
			if weight > 0 {
				at = at.AddScaled(moves[binding.Joints[k]].Apply(mesh.Positions[i].F64()), float64(weight))
			}
		}
		visit(at, int(binding.Joints[slices.Index(binding.Weights[:], slices.Max(binding.Weights[:]))]))
	}
}

// deepest returns how far the skin is inside any of some boxes, and the joint that moves it there.
func (p *paddock) deepest(boxes []geom.Bounds) (depth float64, joint int) {
	reach := geom.Bounds{Min: p.at().Position, Max: p.at().Position}.Grow(p.build.Length)
	boxes = slices.DeleteFunc(slices.Clone(boxes), func(b geom.Bounds) bool { return !b.Overlaps(reach) })
	p.eachVertex(func(at geom.Vec3, j int) {
		for _, b := range boxes {
			if at.Y > b.Min.Y && at.X > b.Min.X {
				if in := at.Sub(b.Min).Min(b.Max.Sub(at)); min(in.X, in.Y, in.Z) > depth {
					depth, joint = min(in.X, in.Y, in.Z), j
				}
			}
		}
	})
	return depth, joint
}

// sharpestBend returns the most that any joint of the neck or tail has turned against its parent, in degrees.
func (p *paddock) sharpestBend() (sharpest float64) {
	r, joints, pose := p.build.Rig, ecs.ModelOf(p.prefab).Joints, ecs.Poses.Get(p.World, p.id).Joints
	turn := func(j int) geom.Quat { return pose[j].Rotation.Mul(joints[j].Bind.Rotation.Inverse()) }
	for _, j := range slices.Concat(r.Neck, []int{r.Head}, r.Tail) {
		sharpest = max(sharpest, geom.Degrees(turn(j).Mul(turn(joints[j].Parent).Inverse()).Vector().Len()))
	}
	return sharpest
}

// press has an animal charge an obstacle, bite at what is behind it, lash out, rear, turn and back into it.
// It returns the worst depth and bend, and a description of the moment of the first.
func press(prefab *asset.Prefab, o obstacle, dice *rand.Rand) (depth, bend float64, when string) {
	r := ecs.Builds.In(prefab).Rig
	hip := r.HipHeight
	random := func(low, high float64) float64 { return geom.Lerp(low, high, dice.Float64()) }
	l := land(r.LegLength, level)
	addBlocks(l, o.solids...)
	p := newPaddock(l, prefab, geom.V2(random(-2, 2)*hip, -r.Model.Bounds().Max.Y-random(0.5, 3)*hip))
	behind := func() ecs.OptionalPoint {
		return ecs.SomePoint(geom.V3(random(-0.5, 0.5), random(0.3, 1.2), random(0.1, 1.3)).Scale(hip))
	}
	goal, speed := behind(), geom.Lerp(p.build.WalkSpeed, p.build.RunSpeed, dice.Float64())
	away := ecs.SomePoint(geom.V3(random(-50, 50), -50, 0).Scale(hip))
	for _, in := range []ecs.Intent{
		{Goal: goal, Speed: speed}, {Goal: goal, Speed: speed, Action: ecs.Bite, Target: behind()},
		{Goal: goal, Action: ecs.Threaten, Look: behind()}, {Goal: goal, Action: ecs.Bite, Target: behind()},
		{Action: []ecs.Action{ecs.Rear, ecs.Eat, ecs.Roar, ecs.Leap}[dice.IntN(4)], Target: behind(), Prey: p.id},
		{Face: away}, {Face: away}, {Face: away, Goal: goal, Strafe: true}, {Action: ecs.TailSwipe, Target: behind()},
	} {
		*p.intent() = in
		p.watch(0.4+p.beats(3.5), func() {
			if bend = max(bend, p.sharpestBend()); p.Tick()%4 != 0 {
				return
			}
			if d, joint := p.deepest(o.forbidden); d > depth {
				depth = d
				when = fmt.Sprintf("%s (%s) at %.2f s, in %v", ecs.ModelOf(prefab).Joints[joint].Name, r.Roles()[joint], p.Time(), p.activity().Action)
			}
		})
	}
	return depth, bend, when
}

func TestSkinStaysOutOfSolids(t *testing.T) {
	seeds, bodies := 1, specimens[:2]
	if os.Getenv("CYCAD_LONG") != "" {
		seeds, bodies = 4, specimens
	}
	for _, s := range bodies {
		t.Run(s.name, func(t *testing.T) {
			prefab, _ := s.load(t)
			deepest, sharpest := 0.0, 0.0
			for seed := range seeds {
				dice := rand.New(rand.NewPCG(uint64(seed), 18))
				for _, o := range obstacles(ecs.Builds.In(prefab).Rig, dice) {
					depth, bend, when := press(prefab, o, dice)
					if depth > maxInside || bend > maxBend {
						t.Errorf("seed %d, %s: a joint bent %.0f°, and the skin was %.2f m inside: %s", seed, o.name, bend, depth, when)
					}
					deepest, sharpest = max(deepest, depth), max(sharpest, bend)
				}
			}
			t.Logf("the skin was at most %.3f m inside, and a joint bent at most %.0f°", deepest, sharpest)
		})
	}
}

func TestHeadComesBackThroughAWallThatItWasPutIn(t *testing.T) {
	prefab, _ := own("tyrannosaurus")(t)
	l := land(3, level)
	addBlocks(l, between(-50, 0, -1, 50, 0.1, 20))
	p := newPaddock(l, prefab, geom.V2(0, 1-ecs.Builds.In(prefab).Rig.Snout.Y))
	p.run(1.5)
	if depth, _ := p.deepest([]geom.Bounds{between(-50, 0, -1, 50, 50, 20)}); depth > 0.05 {
		t.Errorf("its skin is still %.2f m through the wall", depth)
	}
}

// sheetWall returns a wall of small triangles with no thickness, at y = 0.
func sheetWall() *asset.Prefab {
	const cells, size = 40, 24.0
	mesh := &asset.Mesh{Parts: make([]asset.Part, 1)}
	for i := range uint32((cells + 1) * (cells + 1)) {
		column, row := i%(cells+1), i/(cells+1)
		mesh.Positions = append(mesh.Positions, geom.V3(size*(float64(column)/cells-0.5), 0, size*float64(row)/cells).F32())
		if column < cells && row < cells {
			mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{i, i + 1, i + cells + 1}, asset.Triangle{i + 1, i + cells + 2, i + cells + 1})
		}
	}
	box := between(-size/2, -0.01, 0, size/2, 0.01, size).Box()
	model := &asset.Model{Details: []asset.Detail{{Mesh: mesh}}}
	return asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: box}}, Fit: asset.FitMesh, Model: model}))
}

func TestStaysOutOfMeshesAndCliffsAndRestsAgainstThem(t *testing.T) {
	const steepness = 6
	for _, name := range []string{"raptor", "tyrannosaurus"} {
		for _, cliff := range []bool{false, true} {
			l, inside := land(1, level), func(at geom.Vec3) float64 { return at.Y }
			if cliff {
				l = land(1, func(_, y float64) float64 { return steepness * geom.Clamp(y, 0, 4) })
				inside = func(at geom.Vec3) float64 { return (steepness*at.Y - max(at.Z, 0)) / math.Hypot(steepness, 1) }
			} else {
				l.Objects = append(l.Objects, asset.Object{Prefab: sheetWall(), Transform: geom.Identity()})
			}
			prefab, _ := own(name)(t)
			p := newPaddock(l, prefab, geom.V2(0.3, -ecs.Builds.In(prefab).Rig.Snout.Y-1))
			deepest, target := 0.0, ecs.SomePoint(geom.V3(0, 2, 1))
			for _, action := range []ecs.Action{ecs.Bite, ecs.Bite, ecs.Roar} {
				*p.intent() = ecs.Intent{Goal: target, Speed: 60, Action: action, Target: target}
				p.watch(0.5+p.beats(2), func() {
					if p.Tick()%5 == 0 {
						p.eachVertex(func(at geom.Vec3, _ int) { deepest = max(deepest, inside(at)) })
					}
				})
			}
			// Feeding holds its head against the wall, where it must not judder.
			*p.intent() = ecs.Intent{Action: ecs.Drink, Target: target}
			p.run(2 + p.beats(6))
			var last, before geom.Vec3
			jerk := 0.0
			p.watch(1, func() {
				now := p.activity().Snout
				if before != (geom.Vec3{}) {
					jerk = max(jerk, now.Add(before).Dist(last.Scale(2)))
				}
				last, before = now, last
			})
			if deepest > maxInside || jerk > 0.02*p.build.Rig.HipHeight {
				t.Errorf("%s, cliff %v: its skin was %.2f m inside, and its snout jerked by %.3f m in a tick", name, cliff, deepest, jerk)
			}
		}
	}
}

// BenchmarkBitingAtAWall reports what locomotion takes in a tick for one animal that has its head against a wall.
func BenchmarkBitingAtAWall(b *testing.B) {
	prefab, _ := own("raptor")(b)
	l := land(1, level)
	addBlocks(l, between(-50, 0, -1, 50, 1, 9))
	p := newPaddock(l, prefab, geom.V2(0, -2))
	p.run(1)
	p.spent = 0
	for b.Loop() {
		*p.intent() = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 2, 0)), Action: ecs.Bite}
		p.Step(ecs.Input{})
	}
	b.ReportMetric(float64(p.spent.Microseconds())/float64(b.N), "locomotion-µs/tick")
}

func TestClimbsRampsAndStairs(t *testing.T) {
	for _, name := range []string{"raptor", "triceratops", "tyrannosaurus"} {
		prefab, _ := own(name)(t)
		for _, kind := range []string{"ramp", "stairs"} {
			const height, width = 4.0, 12.0
			l, run := land(2, level), 6.0
			if kind == "ramp" {
				run = height / math.Tan(geom.Radians(22))
				slope := geom.Orient(0, geom.Radians(22), 0)
				box := geom.Box{Centre: geom.V3(0, run/2, height/2).Add(slope.Rotate(geom.Vec3{Z: -0.5})), Rotation: slope, Half: geom.V3(width, math.Hypot(run, height)/2, 0.5)}
				l.Objects = append(l.Objects, asset.Object{Prefab: asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: box}}})), Transform: geom.Identity()})
			} else {
				for i := range 20 {
					addBlocks(l, between(-width, 0.3*float64(i), -1, width, run, 0.2*float64(i+1)))
				}
			}
			addBlocks(l, between(-width, run, -1, width, run+30, height))
			p := newPaddock(l, prefab, geom.V2(0, -8))
			for _, goal := range []geom.Vec3{{Y: run + 12, Z: height}, {Y: -10}} {
				p.intent().Goal = ecs.SomePoint(goal)
				start := p.Time()
				for p.run(0.1); !p.activity().Arrived && p.Time() < start+45/p.build.WalkSpeed+8; {
					p.run(0.1)
				}
				if feet := ecs.Walkers.Get(p.World, p.id).Feet; !p.activity().Arrived || math.Abs(feet-goal.Z) > 0.01 {
					t.Fatalf("%s on the %s: making for %v, it got to %.2f", name, kind, goal, p.at().Position)
				}
			}
		}
	}
}
