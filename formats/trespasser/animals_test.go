package trespasser

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

// beast returns an animal of scale 4 that is a small block at each joint, followed by its joints.
// The last is a double joint, between the head and the neck, that moves the block on the first arm.
func beast(name string, quadruped bool) []tt.Placement {
	leg := func(x, y float64) []geom.Vec3 {
		return []geom.Vec3{{X: x, Y: y}, {X: x, Y: y + 0.06, Z: -0.15}, {X: x, Y: y - 0.05, Z: -0.3}, {X: x, Y: y, Z: -0.4}}
	}
	joints := slices.Concat([]geom.Vec3{
		{Y: -0.1}, {Y: -0.3}, {Y: -0.5}, {Y: -0.7}, {Y: -0.9},
		{Y: 0.25}, {Y: 0.5, Z: 0.05}, {Y: 0.6, Z: 0.15}, {Y: 0.75, Z: 0.2}, {Y: 0.75, Z: 0.16}, {Y: 0.68, Z: 0.18}, {Y: 0.5},
	}, leg(0.12, 0), leg(-0.12, 0))
	if quadruped {
		joints = slices.Concat(joints, leg(0.12, 0.35), leg(-0.12, 0.35))
	}
	joints = append(joints, geom.Vec3{})

	const scale, doubled = 4, 10
	origin, mesh := geom.V3(5, 5, 12), &tt.Mesh{}
	placements := []tt.Placement{{Name: name, Position: origin, Scale: scale, Mesh: mesh, Props: tt.Props{
		"Class": "CAnimal", "NumJoints": len(joints), "NumDoubleJoints": 1, "PVA": -2, "Speed": 2.0,
	}}}
	double := tt.Props{"Anim00": 8, "Anim01": 7, "Ratio": 0.5, "RotationRatio": 0.25}
	for j, at := range joints {
		props, block, first := tt.Props{}, tt.Box(geom.V3(0.02, 0.04, 0.02)), len(mesh.Points)
		for i, p := range block.Points {
			mesh.Points = append(mesh.Points, p.Add(at).Add(geom.Vec3{Y: 0.03}))
			map[bool]tt.Props{false: props, true: double}[j == doubled][fmt.Sprintf("A%02d", i)] = first + i
		}
		for _, face := range block.Faces {
			face.Points = slices.Clone(face.Points)
			for i := range face.Points {
				face.Points[i] += first
			}
			mesh.Faces = append(mesh.Faces, face)
		}
		placements = append(placements, tt.Placement{Name: fmt.Sprintf("$J%s%02d", name, j), Position: origin.AddScaled(at, scale), Props: props})
	}
	return append(placements, tt.Placement{Name: fmt.Sprintf("$J%s%02d", name, len(joints)), Position: origin, Props: double})
}

func TestAnimalsAreRigged(t *testing.T) {
	level, objects := loadYard(t, yardFiles(slices.Concat(beast("Biped", false), beast("Trike", true))...))
	for name, feet := range map[string][]int{"Biped": {19, 15}, "Trike": {19, 15, 27, 23}} {
		o := objects[name]
		if ecs.Creatures.In(o.Prefab) == nil {
			t.Fatalf("%s has no species: %v", name, level.Warnings)
		}
		build, model := ecs.Builds.In(o.Prefab), ecs.ModelOf(o.Prefab)
		var found []int
		for _, leg := range build.Rig.Legs {
			found = append(found, leg.Foot)
		}
		// The mesh reaches 0.91 from the pelvis, and the game stretches that to 1.
		const metres = 4 / 0.91
		wantAll(t, map[string]bool{
			name + " has its feet":              slices.Equal(found, feet),
			name + " has its head and pelvis":   build.Rig.Head == 8 && build.Rig.Pelvis == len(model.Joints)-1,
			name + " is in metres":              o.Transform.Scale == 1 && near(build.Rig.HipHeight, 0.42*metres) && near(build.Length, 1.73*metres),
			name + " has its own speed":         build.RunSpeed > map[int]float64{2: 12, 4: 4.8}[len(feet)] && build.RunSpeed < 12.9,
			name + " blends its double joint":   slices.Contains(model.Details[0].Mesh.Bindings, between(8, 7, 0.25)),
			name + " has no box of the scenery": len(ecs.BoxesOf(o.Prefab)) == 0,
		})
	}
}

func TestBrokenAnimalsStayStatues(t *testing.T) {
	for warning, damage := range map[string]func([]tt.Placement){
		"7 joints":             func(p []tt.Placement) { p[0].Props["NumJoints"] = 7 },
		"does not exist":       func(p []tt.Placement) { p[3].Name = "$Stray" },
		"moves point 9999":     func(p []tt.Placement) { p[3].Props["A00"] = 9999 },
		"does not lie between": func(p []tt.Placement) { p[len(p)-1].Props["Anim01"] = -4 },
	} {
		placements := beast("Biped", false)
		damage(placements)
		level, objects := loadYard(t, yardFiles(placements...))
		if o := objects["Biped"]; ecs.Creatures.In(o.Prefab) != nil || ecs.ModelOf(o.Prefab) == nil || !warned(level, warning) {
			t.Errorf("want a statue and a warning with %q, got %+v and %q", warning, o.Prefab, level.Warnings)
		}
	}
}

func TestDemoAnimals(t *testing.T) {
	im := importedDemo(t)
	for name, want := range map[string]struct{ length, pelvis, speed float64 }{
		"RaptorB": {5.04, 1.22, 4.5}, "RaptorC": {4.05, 0.98, 4.16}, "TRex_Alpha_A": {14.83, 3.96, 6.4},
	} {
		var build asset.Build
		if own := ecs.Builds.In(im.named[name].prefab); own != nil {
			build = *own
		}
		if build.Rig == nil || math.Abs(build.Length-want.length)+math.Abs(build.Rig.HipHeight-want.pelvis)+math.Abs(build.RunSpeed-want.speed) > 0.04 {
			t.Errorf("%s is %+v with %+v, want %+v", name, build, build.Rig, want)
		}
	}
}
