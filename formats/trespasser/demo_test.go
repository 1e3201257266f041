package trespasser

import (
	"image/color"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

var sharedDemo struct {
	sync.Once
	*importer
}

// importedDemo returns the demo after its import, which tests must not change.
func importedDemo(t *testing.T) *importer {
	t.Helper()
	dir := testenv.Data(t, "trespasser-demo")
	sharedDemo.Do(func() {
		sharedDemo.importer = tt.Must(openLevel(os.DirFS(dir), "demo.scn"))
		sharedDemo.importAll()
	})
	if sharedDemo.err != nil {
		t.Fatal(sharedDemo.err)
	}
	return sharedDemo.importer
}

func wantCounts[K comparable](t *testing.T, got, want map[K]int) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestDemoPlacementCensus(t *testing.T) {
	im := importedDemo(t)
	kinds, classes := map[string]int{}, map[string]int{}
	for _, thing := range im.things {
		if im.scene.Section(thing.name) != nil {
			kinds["in the scene"]++
		}
		switch {
		case thing.isHelper():
			kinds["helpers"]++
			continue
		case thing.master != thing:
			kinds["copies"]++
		case strings.HasSuffix(thing.name, "-00"):
			kinds["masters"]++
		default:
			kinds["alone"]++
		}
		classes[thing.class]++
	}
	// The scene holds 310 poses, 48 triggers and 2 teleports.
	wantCounts(t, kinds, map[string]int{"helpers": 341, "masters": 333, "copies": 1963, "alone": 110, "in the scene": 360})
	wantCounts(t, classes, map[string]int{
		"CInstance": 1172, "CTerrainObj": 1028, "AI Command": 87, "CLocationTrigger": 33, "CMagnet": 21, "CMuzzleFlash": 14, "CGun": 11,
		"CAnimal": 10, "Player Settings": 5, "CStartTrigger": 4, "CCreatureTrigger": 4, "CCollisionTrigger": 3, "CEntityWater": 2,
		"CObjectTrigger": 2, "CParticles": 2, "Teleport": 2, "CLightDirectional": 1, "CSequenceTrigger": 1, "CSky": 1, "CTimerTrigger": 1,
		"Player": 1, "TerrainPlacement": 1,
	})
	barrel := im.named["PMac10-00"].local(im.referent(im.named["PMac10-00"], "Barrel"))
	tt.WantNear(t, "the barrel", barrel.Position, geom.V3(-0.0008, 1.1846, 0.5907))
	tt.WantNear(t, "its scale", geom.Vec3{X: barrel.Scale}, geom.Vec3{X: 0.19622})
}

func TestDemoScenery(t *testing.T) {
	im := importedDemo(t)
	got, meshes, area := map[string]int{}, map[*grf.Mesh]bool{}, geom.NoBounds()
	for thing := range im.ofClass("CInstance", "CAnimal", "CGun") {
		object, stored := im.level.Objects[thing.object], thing.meshOwner.stored.Mesh
		got["boxes"] += len(ecs.BoxesOf(object.Prefab))
		if ecs.Bodies.In(object.Prefab) != nil {
			got["loose"]++
		}
		if object.Hidden || ecs.ModelOf(object.Prefab) == nil || len(ecs.ModelOf(object.Prefab).Details) == 0 {
			continue
		}
		got["drawn"]++
		got["triangles"] += stored.Triangles()
		for slot, s := range stored.Slots {
			if !meshes[stored] && s.Texture != "" && thing.meshOwner.raster(slot) != nil {
				got["textures found"]++
			}
		}
		meshes[stored] = true
		if thing.placed.Position.X > 300 {
			got["drawn in play"]++
			got["triangles in play"] += stored.Triangles()
			for _, p := range stored.Points {
				area = area.Include(thing.placed.Apply(p))
			}
		}
	}
	got["meshes"] = len(meshes)
	for _, polygon := range ecs.ModelOf(im.named["Scontrailershore-00"].prefab).Occluders {
		got["the trailer's occluder triangles"] += len(polygon) - 2
	}
	wantCounts(t, got, map[string]int{
		"drawn": 927, "meshes": 116, "triangles": 88415, "drawn in play": 845, "triangles in play": 79137,
		"textures found": 471, "boxes": 1324, "loose": 298, "the trailer's occluder triangles": 36,
	})
	tt.WantNear(t, "least corner of the playing area", area.Min, geom.V3(557.762, 76.444, 31.780))
	tt.WantNear(t, "greatest corner", area.Max, geom.V3(998.435, 950.444, 208.195))
	tree := im.named["VRdwood00-00"]
	trunk := ecs.BoxesOf(tree.prefab)[0].Box.Transformed(tree.placed)
	if trunk.Centre.Dist(geom.V3(-522.50, 325.82, 11.61)) > 0.01 || trunk.Half.Dist(geom.V3(0.79, 1.16, 11.82)) > 0.01 {
		t.Errorf("got the trunk %.2f", trunk)
	}
}

func TestDemoTextures(t *testing.T) {
	im := importedDemo(t)
	got, seen, ids := map[string]int{}, map[*grf.Mesh]bool{}, map[uint32]bool{}
	for _, thing := range im.things {
		for slot, s := range thing.stored.Mesh.Slots {
			if seen[thing.stored.Mesh] {
				break
			}
			got["slots"]++
			if s.Texture != "" {
				got["named"]++
			}
			if raster := thing.raster(slot); raster != nil {
				got["found"]++
				ids[raster.ID] = true
			}
		}
		seen[thing.stored.Mesh] = true
	}
	got["distinct"] = len(ids)
	wantCounts(t, got, map[string]int{"slots": 1114, "named": 855, "found": 821, "distinct": 536})

	rex := im.named["TRex_Alpha_A"]
	m, first := im.mesh(rex, rex), rex.stored.Mesh.Polygons[0]
	if piece := m.piece(rex.raster(first.Slot), 0, first); piece == nil || piece.ID != 0x3B9C0234 {
		t.Errorf("got the piece %+v", piece)
	}
	if got := m.Parts[0].Surface.Texture.Average; got != (color.NRGBA{86, 57, 40, 255}) {
		t.Errorf("the tyrannosaur's first texture has the colour %v", got)
	}
	raptor := im.named["RaptorB"]
	frame, _ := im.jointedFrame(raptor)
	tt.WantNear(t, "the raptor's new origin", frame.Unapply(geom.Vec3{}), geom.V3(-0.0015, 0.2133, 0.0383))
	tt.WantNear(t, "its shrinking", geom.Vec3{X: 1 / frame.Scale}, geom.Vec3{X: 1.2133})
}

func TestDemoGround(t *testing.T) {
	im := importedDemo(t)
	layers, materials, standing := map[int]int{}, map[string]int{}, 0
	for _, decal := range im.level.Ground.Decals {
		layers[im.named[decal.Name].props.Int("Height", 0)]++
		materials[decal.Material]++
		if decal.Unpainted != (decal.Material == "VEGE2") {
			t.Fatalf("%s: unpainted is %t", decal.Name, decal.Unpainted)
		}
	}
	wantCounts(t, layers, map[int]int{1: 16, 2: 449, 3: 128, 4: 2, 7: 1, 12: 103, 13: 2, 100: 287, 120: 40})
	wantCounts(t, materials, map[string]int{
		"Terrain - Dirt": 413, "VEGE2": 287, "Terrain - Cement": 137, "Terrain - Sand": 90, "Terrain - Grass": 59, "Blood": 40, "Terrain - Water": 2,
	})
	for at, want := range map[geom.Vec2]string{{X: 100, Y: 1500}: "Terrain - Dirt", {X: 761, Y: 269}: "Terrain - Water", {X: 750, Y: 448}: "Terrain - Cement"} {
		if got := topDecal(im.level.Ground.Decals, at).Material; got != want {
			t.Errorf("the ground at %v is %q, want %q", at, got, want)
		}
	}
	for _, thing := range im.things {
		if height, ok := im.level.Terrain.Height(thing.placed.Position.XY()); ok && thing.master.name == "VRdwood00-00" && math.Abs(thing.placed.Position.Z-height-12.691) < 0.01 {
			standing++
		}
	}
	if standing != 27 {
		t.Errorf("%d redwoods stand on the terrain, want 27", standing)
	}
}

func topDecal(decals []asset.Decal, at geom.Vec2) asset.Decal {
	for _, d := range slices.Backward(decals) {
		p, half := d.Transform.Unapply(at.At(d.Transform.Position.Z)).Abs(), d.Mesh.Bounds().Max
		if p.X <= half.X && p.Y <= half.Y {
			return d
		}
	}
	return asset.Decal{}
}

func TestDemoSurroundings(t *testing.T) {
	level := importedDemo(t).level
	env := level.Environment
	tt.WantNear(t, "sunlight", env.SunDirection, geom.V3(-0.1166, 0.0467, -0.9921))
	tt.WantNear(t, "fog and cloud height", geom.V3(env.Fog.Half, env.Fog.Power, env.Sky.Height), geom.V3(200, 0.9, 1625))
	tt.WantNear(t, "start", level.Start.Position, geom.V3(764.922, 326.917, 68.106))
	if env.Fog.Colour != (color.NRGBA{194, 196, 249, 255}) || env.Sky.Clouds.Average != (color.NRGBA{82, 148, 206, 255}) {
		t.Errorf("got the fog %v and the sky %v", env.Fog.Colour, env.Sky.Clouds.Average)
	}
	if len(level.Waters) != 2 || !level.Waters[0].Covers(geom.V2(761, 269)) || math.Abs(level.Waters[0].Height-45.86) > 0.01 {
		t.Errorf("got the waters %v", level.Waters)
	}
}
