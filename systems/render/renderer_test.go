package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestPixelsDependOnNeitherKernelsNorThreadsNorEarlierFrames(t *testing.T) {
	level, random := busyLevel(), rand.New(rand.NewPCG(7, 8))
	mover := ball(random, &asset.Surface{Colour: white})
	plain, names := New(level, Options{Threads: 1, Kernels: "portable"}), Kernels()
	var others []*Renderer
	for _, name := range names[:max(1, len(names)-1)] {
		others = append(others, New(level, Options{Threads: 5, Kernels: name}))
	}
	take(others[0], lookFrom(geom.V3(-70, 60, 20), geom.Yaw(4)))
	for _, size := range []image.Point{{1, 1}, {64, 32}, {65, 33}, {7, 300}, {333, 187}, {640, 360}} {
		scene := busyScene(random, mover)
		want := takeSized(plain, scene, size.X, size.Y)
		for _, fast := range others {
			if n := takeSized(fast, scene, size.X, size.Y).differences(want); n != 0 {
				t.Errorf("at %v, %d pixels differ between %s and %s", size, n, fast.Kernel(), plain.Kernel())
			}
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	r, scene := New(busyLevel(), Options{Threads: 2}), busyScene(random, ball(random, glowing(red)))
	picture := image.NewRGBA(image.Rect(0, 0, 160, 90))
	for range 20 {
		r.Draw(picture, scene)
	}
	if n := testing.AllocsPerRun(20, func() { r.Draw(picture, scene) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestDrawStaysInsideItsPicture(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	r, scene := New(busyLevel(), Options{}), busyScene(random, ball(random, glowing(red)))
	for _, size := range []image.Point{{1, 1}, {131, 67}, {1367, 769}, {3440, 1440}} {
		inside := image.Rectangle{Max: size}.Add(image.Pt(3, 5))
		whole := image.NewRGBA(image.Rectangle{Max: inside.Max.Add(image.Pt(70, 40))})
		part, _ := whole.SubImage(inside).(*image.RGBA)
		r.Draw(part, scene)
		for i := 0; i < len(whole.Pix); i += 4 {
			at := image.Pt(i%whole.Stride/4, i/whole.Stride)
			if drawn := whole.Pix[i+3] != 0; drawn != at.In(inside) {
				t.Fatalf("in a picture of %v, pixel %v is drawn: %v", size, at, drawn)
			}
		}
	}
}

func TestWildNumbersDoNoHarm(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	wild := func() float64 {
		return []float64{math.NaN(), math.Inf(1), -1e300, 1e30, 1e9, 1e-40, 0, 1, -3, 5}[random.IntN(10)]
	}
	wildVec := func() geom.Vec3 { return geom.V3(wild(), wild(), wild()) }
	level := withTerrain(plainLevel(), flat)
	r, calm := New(level, Options{}), lookFrom(geom.V3(0, 0, 2), geom.IdentityQuat())
	before := take(r, calm)
	for i := range 200 {
		model := ball(random, &asset.Surface{Texture: chequer(8, red, green), Alpha: asset.Alpha(i % 3), TwoSided: true})
		mesh := model.Details[0].Mesh
		mesh.UVs[20+i%100] = asset.UV{U: float32(wild()), V: float32(wild())}
		mesh.Normals[30+i%100] = wildVec().F32()
		scene := *calm
		scene.Things = []Thing{{Key: 1, Model: model, Transform: geom.At(geom.V3(0, 2, 2))}}
		switch i % 5 {
		case 0:
			mesh.Positions[40] = wildVec().F32()
		case 1:
			scene.Things[0].Transform.Scale = wild()
		case 2:
			scene.Camera.FOV, scene.Time = wild(), wild()
		case 3:
			scene.Sprites, scene.Lines = []Sprite{{Position: wildVec(), Radius: wild()}}, []Line{{From: wildVec(), To: wildVec()}}
		default:
			scene.Camera.Eye.X *= wild()
			scene.Camera.Eye.Z = wild()
		}
		take(r, &scene)
	}
	if n := take(r, calm).differences(before); n != 0 {
		t.Errorf("%d pixels of a calm scene have changed", n)
	}
}

func TestExportListsWhatDrawShows(t *testing.T) {
	level, texture := plainLevel(), chequer(8, red, green)
	model := card(&asset.Surface{Texture: texture})
	place(level, model, geom.At(geom.V3(1, 5, 0)))
	place(level, model, geom.At(geom.V3(1, -5, 0)))
	place(level, model, geom.Pose(geom.V3(1, 6, 0), geom.Yaw(math.Pi)))
	batches := New(level, Options{}).ExportTriangles(lookFrom(geom.V3(1, 0, 0), geom.IdentityQuat()), 200, 150)
	if len(batches) != 1 || batches[0].Texture != texture || len(batches[0].Vertices) != 6 {
		t.Fatalf("batches = %+v", batches)
	}
	if !slices.ContainsFunc(batches[0].Vertices, func(v BatchVertex) bool {
		return v.Position.F64().Dist(geom.V3(1, 5, 1)) < 1e-4 && v.UV == asset.UV{U: 1, V: 1}
	}) {
		t.Errorf("the top right corner is missing from %+v", batches[0].Vertices)
	}
}
