package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestCastsFindTheNearestSurface(t *testing.T) {
	s := newScene(t)
	wall, box := s.put(slab(4, 1, 4), 0, 10, 2), s.put(crate(), 0, 5, 0.5)
	s.start()
	from, to := geom.V3(0, 0, 0.6), geom.V3(0, 20, 0.6)
	check := func(what string, id ecs.ID, distance float64) func(ecs.Hit, bool) {
		return func(hit ecs.Hit, ok bool) {
			t.Helper()
			if !ok || hit.ID != id || math.Abs(hit.Distance-distance) > 1e-4 {
				t.Errorf("%s: got %+v, %v; want entity %d at %g", what, hit, ok, id, distance)
			}
		}
	}
	cube := geom.Box{Centre: from, Rotation: geom.Yaw(math.Pi / 4), Half: geom.V3(0.2, 0.2, 0.2)}
	check("ray", box, 4.5)(s.Ray(from, to, ecs.Filter{}))
	check("ray past an entity", wall, 9.5)(s.Ray(from, to, ecs.Ignoring(box)))
	check("ray past a layer", wall, 9.5)(s.Ray(from, to, ecs.Filter{Skip: ecs.LooseLayer}))
	check("ray from inside", wall, 4.5)(s.Ray(s.at(box), geom.V3(0, 20, 0.5), ecs.Filter{}))
	check("ball", box, 4.2)(s.SweepSphere(from, to, 0.3, ecs.Filter{}))
	check("ball on an edge", box, 4.1)(s.SweepSphere(geom.V3(0.8, 0, 0.6), geom.V3(0.8, 9, 0.6), 0.5, ecs.Filter{}))
	check("ball on the ground", ecs.None, 0.35)(s.SweepSphere(from, geom.Vec3{Z: -5}, 0.25, ecs.Filter{}))
	check("box", box, 4.5-0.2*math.Sqrt2)(s.SweepBox(cube, to, ecs.Filter{}))
	check("box on the ground", ecs.None, 0.4)(s.SweepBox(cube, geom.Vec3{Z: -5}, ecs.Filter{}))
	check("ground on a crate", box, 2)(s.Ground(geom.V3(0, 5, 3), 10, ecs.Filter{}))
	check("ground from below", ecs.None, -1)(s.Ground(geom.V3(9, 9, -1), 10, ecs.Filter{}))
	_, leaving := s.SweepSphere(geom.V3(0, 4.3, 0.6), from, 0.3, ecs.Filter{})
	_, tooDeep := s.Ground(geom.V3(9, 9, 3), 2, ecs.Filter{})
	s.expect("a ball leaves what it touches, and a probe has an end", !leaving && !tooDeep)

	cube.Centre = geom.V3(0.75, 5, 0.5)
	s.expect("a corner overlaps", len(s.OverlapBox(nil, cube, ecs.Filter{})) == 1)
	cube.Centre = geom.V3(0.75, 5.75, 0.5)
	s.expect("bounds alone do not", len(s.OverlapBox(nil, cube, ecs.Filter{})) == 0 && len(s.Solids(nil, cube.Bounds(), ecs.Filter{})) == 1)
	s.expect("a ball overlaps both", len(s.OverlapSphere(nil, geom.V3(0, 7.5, 0.5), 2.01, ecs.Filter{})) == 2)
}

func TestRaysAgreeWithMarching(t *testing.T) {
	s := newScene(t).shape(200, 2, func(x, y float64) float64 { return 3 * math.Sin(x/5) * math.Cos(y/7) })
	dice := rand.New(rand.NewPCG(5, 6))
	somewhere := func() geom.Vec3 { return geom.V3(dice.Float64()*60-30, dice.Float64()*60-30, dice.Float64()*6-1) }
	rocks := asset.Scatter{Prefab: slab(2, 1, 3)}
	for range 60 {
		s.putTurned(crate(), somewhere(), geom.IdentityQuat())
		rocks.Places = append(rocks.Places, geom.Pose(somewhere(), geom.Orient(dice.Float64()*6, dice.Float64()*6, 0)))
	}
	s.level.Scatter = []asset.Scatter{rocks}
	s.start().wait(0.5) // so that the tree of loose things has been refitted
	all := s.Solids(nil, geom.Bounds{}.Grow(60), ecs.Filter{})
	s.between("the count of boxes", float64(len(all)), 120, 120)
	solid := func(p geom.Vec3) bool {
		for i := range all {
			if all[i].Box.Centre.Dist(p) < 2 && all[i].Box.Contains(p) {
				return true
			}
		}
		height, _ := s.level.Terrain.Height(p.XY())
		return p.Z < height
	}
	for range 200 {
		from, to := somewhere(), somewhere()
		if solid(from) {
			continue
		}
		way, free := to.Sub(from).Normalize(), from.Dist(to)
		if hit, ok := s.Ray(from, to, ecs.Filter{}); ok {
			free = hit.Distance
			s.expect("a hit is on a surface", solid(hit.Point.AddScaled(hit.Normal, -1e-7)) && !solid(hit.Point.AddScaled(way, -1e-5)))
		}
		for d := 0.0; d < free-1e-3; d += 0.2 {
			s.expect("the way to it is clear", !solid(from.AddScaled(way, d)))
		}
	}
}

func TestGroundTakesItsMaterialFromTheTopDecal(t *testing.T) {
	s := newScene(t)
	square := &asset.Mesh{Positions: []geom.Vec3f{{X: -1, Y: -1}, {X: 1, Y: 1}}}
	s.level.Ground = asset.Ground{
		Layers: []asset.GroundLayer{{Material: "grass"}},
		Decals: []asset.Decal{
			{Mesh: square, Transform: geom.Transform{Rotation: geom.IdentityQuat(), Scale: 5}, Material: "mud"},
			{Mesh: square, Transform: geom.Pose(geom.Vec3{}, geom.Yaw(math.Pi/4)), Material: "road"},
		},
	}
	s.start()
	for want, at := range map[string]geom.Vec3{"road": {X: 1.3}, "mud": {X: 0.9, Y: 0.9}, "grass": {X: 6}} {
		if hit, _ := s.Ground(at, 1, ecs.Filter{}); hit.Material != want {
			t.Errorf("at %v the ground is %q, want %q", at, hit.Material, want)
		}
	}
}
