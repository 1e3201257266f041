package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// sheet returns a mesh of cells by cells squares, whose corners a function of 0 to 1 each way places.
func sheet(cells int, at func(u, v float64) geom.Vec3) *asset.Mesh {
	mesh, n := &asset.Mesh{Parts: make([]asset.Part, 1)}, uint32(cells+1)
	for i := range n * n {
		mesh.Positions = append(mesh.Positions, at(float64(i%n)/float64(cells), float64(i/n)/float64(cells)).F32())
		if i%n < n-1 && i/n < n-1 {
			mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{i, i + 1, i + n + 1}, asset.Triangle{i, i + n + 1, i + n})
		}
	}
	return mesh
}

// blocks returns one mesh of some boxes, each given by two corners.
func blocks(corners ...geom.Vec3) *asset.Mesh {
	mesh := &asset.Mesh{Parts: make([]asset.Part, 1)}
	for i := 0; i < len(corners); i += 2 {
		first := uint32(len(mesh.Positions))
		for _, corner := range (geom.Bounds{Min: corners[i], Max: corners[i+1]}).Box().Corners() {
			mesh.Positions = append(mesh.Positions, corner.F32())
		}
		for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
			mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles,
				asset.Triangle{first + q[0], first + q[1], first + q[2]}, asset.Triangle{first + q[0], first + q[2], first + q[3]})
		}
	}
	return mesh
}

func modelled(mesh *asset.Mesh) *asset.Prefab {
	shape := asset.Shape{Boxes: []asset.Collider{{Box: mesh.Bounds().Box()}}, Model: asset.NewModel("", mesh), Material: "stone"}
	return asset.NewPrefab("", ecs.Colliders.With(shape))
}

// fitted returns a loose thing of a size. Its hull is a ten-sided drum.
func fitted(fit asset.Fit, x, y, z float64) *asset.Prefab {
	prefab := loose(x, y, z, 20)
	shape := ecs.Colliders.In(prefab)
	shape.Fit = fit
	if fit == asset.FitHull {
		shape.Model = asset.NewModel("", sheet(10, func(u, v float64) geom.Vec3 { return geom.Facing(2 * math.Pi * u).Scale(x / 2).At((v - 0.5) * z) }))
	}
	return prefab
}

var looseFits = map[string]asset.Fit{
	"box": asset.FitBox, "hull": asset.FitHull, "sphere": asset.FitSphere, "capsule": asset.FitCapsule, "cylinder": asset.FitCylinder,
}

// floors each give a scene a level floor at a height of 1.
var floors = map[string]func(*scene){
	"terrain": func(s *scene) { s.shape(200, 0.5, func(_, _ float64) float64 { return 1 }) },
	"box":     func(s *scene) { s.put(slab(40, 40, 1), 0, 0, 0.5) },
	"mesh": func(s *scene) {
		s.put(modelled(sheet(100, func(u, v float64) geom.Vec3 { return geom.V3(40*u-20, 40*v-20, 1) })), 0, 0, 0)
	},
	"tiles": func(s *scene) {
		var corners []geom.Vec3
		for y := -20.0; y < 20; y++ {
			corners = append(corners, geom.V3(-20, y, 0), geom.V3(20, y+1, 1))
		}
		s.put(modelled(blocks(corners...)), 0, 0, 0)
	},
}

func TestEveryShapeComesToRestOnEveryFloor(t *testing.T) {
	for floor, lay := range floors {
		for name, fit := range looseFits {
			t.Run(name+" on "+floor, func(t *testing.T) {
				s, height := newScene(t), map[asset.Fit]float64{asset.FitSphere: 0.4, asset.FitCapsule: 0.3}[fit]
				lay(s)
				turn := geom.Orient(0.4, 0.1, 0)
				if height > 0 {
					turn = geom.Orient(0.4, math.Pi/2, 0)
				} else {
					height = 0.4
				}
				id := s.putTurned(fitted(fit, 0.6, 0.6, 0.8), geom.V3(0.1, 0.05, 1.8), turn)
				s.start().wait(6)
				s.between("its height", s.at(id).Z-1, height-0.005, height+0.002)
				s.between("its drift", s.at(id).XY().Len(), 0, 0.4)
				s.expect("it sleeps", s.body(id).Asleep)
			})
		}
	}
}

func TestNothingCatchesOnInnerEdges(t *testing.T) {
	for _, floor := range []string{"mesh", "tiles"} {
		for name, fit := range looseFits {
			t.Run(name+" on "+floor, func(t *testing.T) {
				s, prefab := newScene(t), fitted(fit, 0.6, 0.6, 0.6)
				floors[floor](s)
				ecs.Colliders.In(prefab).Friction = 1e-9
				id := s.put(prefab, 0.1, -10, 1.3)
				s.start().wait(0.3)
				s.SetVelocity(id, geom.V3(1, 6, 0), geom.Vec3{})
				s.wait(2, func() { s.between("its height", s.at(id).Z, 1.295, 1.303) })
				s.between("its change of velocity", s.body(id).Velocity.Dist(geom.V3(1, 6, 0)), 0, 0.25)
			})
		}
	}
}

func TestRoundThingsRollAtTheTextbooksSpeed(t *testing.T) {
	const slope, seconds = math.Pi / 6, 4
	tilt := geom.Orient(0, slope, 0)
	for name, ramp := range map[string]*asset.Prefab{
		"box":  slab(16, 80, 0.2),
		"mesh": modelled(sheet(60, func(u, v float64) geom.Vec3 { return geom.V3(16*u-8, 80*v-40, 0.1) })),
	} {
		for fit, inertia := range map[asset.Fit]float64{asset.FitSphere: 0.4, asset.FitCylinder: 0.5} {
			s := newScene(t)
			s.putTurned(ramp, geom.V3(0, 0, 21), tilt)
			id := s.putTurned(fitted(fit, 0.6, 0.6, 0.6), tilt.Rotate(geom.V3(0, 30, 0.4)).Add(geom.V3(0, 0, 21)), geom.Orient(0, slope, math.Pi/2))
			s.start().wait(seconds / 2)
			other := s.resumed()
			s.wait(seconds / 2)
			other.wait(seconds / 2)
			share := s.body(id).Velocity.Len() / (ecs.Gravity * math.Sin(slope) / (1 + inertia) * seconds)
			s.between(fmt.Sprint("the share of the textbook's speed of fit ", fit, " on a ", name), share, 0.9, 1.02)
			s.between("its drift", s.at(id).X, -0.2, 0.2)
			s.expect("a save in mid-roll is exact", s.hash() == other.hash())
		}
	}
}

func TestDrumsStandInAStack(t *testing.T) {
	for _, fit := range []asset.Fit{asset.FitCylinder, asset.FitHull} {
		s := newScene(t)
		var top ecs.ID
		for i := range 5 {
			top = s.putTurned(fitted(fit, 0.6, 0.6, 0.8), geom.V3(0.02*float64(i%2), 0, 0.4+0.8*float64(i)), geom.Yaw(float64(i)))
		}
		s.start().wait(6)
		s.between("the top one's drift", s.at(top).Dist(geom.V3(0, 0, 3.6)), 0, 0.03)
		s.expect("it sleeps", s.body(top).Asleep)
	}
}

func TestFastThingsDoNotCrossAMesh(t *testing.T) {
	for name, fit := range looseFits {
		s := newScene(t)
		s.put(modelled(sheet(8, func(u, v float64) geom.Vec3 { return geom.V3(40*u-20, 10, 40*v) })), 0, 0, 0)
		id := s.put(fitted(fit, 0.1, 0.1, 0.2), 0, 0, 10)
		s.start().SetVelocity(id, geom.V3(0, 100, 0), geom.V3(3, 2, 1))
		s.wait(0.5)
		s.between("the "+name, s.at(id).Y, -50, 10)
	}
}

func TestThePlayerWalksIntoAMeshAndUpItsStairs(t *testing.T) {
	corners := []geom.Vec3{
		{X: -5}, {X: -0.5, Y: 0.2, Z: 6}, {X: 0.5}, {X: 5, Y: 0.2, Z: 6}, {X: -0.5, Z: 2}, {X: 0.5, Y: 0.2, Z: 6}, // a doorway
		{X: -5, Y: 9}, {X: 5, Y: 9.2, Z: 6}, {X: -5, Y: 6.5, Z: 2.8}, {X: 5, Y: 9, Z: 3}, {X: -5, Z: 6}, {X: 5, Y: 9.2, Z: 6.2},
	}
	for i := range 15 {
		corners = append(corners, geom.V3(-1, 2+0.3*float64(i), 0), geom.V3(1, 2.3+0.3*float64(i), 0.2*float64(i+1)))
	}
	s := newScene(t).playerAt(0, -3, 0)
	house := s.put(modelled(blocks(corners...)), 0, 0, 0)
	s.start().play(5, forward)
	s.between("the player's feet", s.playerWalker().Feet, 2.999, 3.001)
	s.between("the way to the far wall", s.at(ecs.PlayerID).Y, 8.69, 8.71)
	hit, _ := s.Ray(geom.V3(0, -3, 1.9), geom.V3(0, 20, 1.9), ecs.Filter{})
	s.expect("a ray through the door meets the stairs", hit.ID == house && math.Abs(hit.Point.Y-4.7) < 1e-5 && hit.Material == "stone")
	hit, _ = s.SweepSphere(geom.V3(3, 4, 1), geom.V3(3, 4, 9), 0.5, ecs.Filter{})
	s.between("a ball's way to the roof", hit.Distance, 4.499, 4.501)
	s.expect("a room is empty", len(s.OverlapSphere(nil, geom.V3(3, 4, 1), 1, ecs.Filter{})) == 0)
	s.expect("a wall is not", len(s.OverlapSphere(nil, geom.V3(3, 0.5, 1), 0.4, ecs.Filter{})) > 0)
}

func TestThePlayerKeepsPaceAlongAWallAndARampOfTriangles(t *testing.T) {
	walk := func(cells int) geom.Vec3 {
		s := newScene(t).playerAt(0, 0, 0)
		s.put(modelled(sheet(cells, func(u, v float64) geom.Vec3 { return geom.V3(1-6*u, 20*u, 12*v) })), 0, 0, 0)
		s.put(modelled(sheet(cells, func(u, v float64) geom.Vec3 { return geom.V3(20*u-10, 20*v, 8*v) })), 0, 0, 0)
		s.start().play(4, forward)
		return s.at(ecs.PlayerID)
	}
	if coarse, fine := walk(1), walk(90); coarse.Dist(fine) > 0.05 || coarse.Y < 8 {
		t.Errorf("the player reaches %v by two triangles, and %v by many", coarse, fine)
	}
}

func TestThePlayerIsStoppedByEveryShapeAndStandsOnIt(t *testing.T) {
	for name, fit := range looseFits {
		s := newScene(t).playerAt(0, -4, 0)
		s.put(asset.NewPrefab("", ecs.Colliders.With(*ecs.Colliders.In(fitted(fit, 2, 2, 2)))), 0, 0, 1)
		s.start().play(0.9, forward)
		s.between("the way to the "+name, s.at(ecs.PlayerID).Y, -1.31, -1.1)
		s.Teleport(ecs.PlayerID, geom.V3(0, 0, 4), geom.IdentityQuat())
		s.wait(1)
		s.between("the feet on the "+name, s.playerWalker().Feet, 1.999, 2.001)
	}
}

func TestFlatAndDegenerateModelsStillCollide(t *testing.T) {
	for name, at := range map[string]func(u, v float64) geom.Vec3{
		"flat": func(u, v float64) geom.Vec3 { return geom.V3(u, v, 0) },
		"line": func(u, _ float64) geom.Vec3 { return geom.V3(u, 0, 0) },
		"dot":  func(_, _ float64) geom.Vec3 { return geom.Vec3{} },
	} {
		s := newScene(t)
		floors["mesh"](s)
		id := s.putTurned(modelled(sheet(3, at)).With(ecs.Bodies.With(ecs.Body{Mass: 1})), geom.V3(0, 0, 2), geom.Orient(0, 0.3, 0.2))
		s.start().wait(5)
		s.between("the height of the "+name, s.at(id).Z, 0.999, 1.01)
	}
}

// BenchmarkAwakeMixed300 is BenchmarkAwakeHeap300 with as many of each kind of shape.
func BenchmarkAwakeMixed300(b *testing.B) {
	s := newScene(b).heap(300)
	for i := range s.level.Objects {
		o := &s.level.Objects[i]
		size := ecs.Colliders.In(o.Prefab).Bounds().Size()
		o.Prefab = fitted(asset.FitHull+asset.Fit(i%5), size.X, size.Y, size.Z)
		o.Transform.Position = geom.V3(float64(i%6)*1.8, float64(i/6%6)*1.8, 1.5+float64(i/36)*1.8)
	}
	s.start().keepAwake(b, 300)
}

// hills has 500,000 triangles, with sides of 20 cm.
func hills() *asset.Mesh {
	return sheet(500, func(u, v float64) geom.Vec3 { return geom.V3(100*u-50, 100*v-50, 2+math.Sin(30*u)*math.Cos(30*v)) })
}

func BenchmarkWalkOnMesh500000(b *testing.B) {
	s := newScene(b).playerAt(1, -20, 3.5)
	s.put(modelled(hills()), 0, 0, 0)
	s.start()
	for b.Loop() {
		s.world.Step(ecs.Input{Forward: math.Copysign(1, float64(300-s.world.Tick()%1000))})
	}
}

func BenchmarkBuildMesh500000(b *testing.B) {
	mesh := hills()
	b.ReportAllocs()
	for b.Loop() {
		collide.NewMesh(mesh)
	}
}
