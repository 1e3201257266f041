package render

import (
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
)

// open returns a level, and the scene at its start.
func open(t *testing.T, name string) (*asset.Level, *Scene) {
	t.Helper()
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := catalogue.Open(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	world := ecs.NewWorld(level, catalogue, 0)
	world.Populate()
	return level, Watch(world).Scene(1, 0, 0)
}

// standingEye returns the eye of someone on open, walkable ground within a rectangle.
func standingEye(r *rand.Rand, level *asset.Level, low, high geom.Vec2) geom.Vec3 {
	const steepest, eyeHeight = 34 * degree, 1.65
search:
	for {
		p := geom.V2(geom.Lerp(low.X, high.X, r.Float64()), geom.Lerp(low.Y, high.Y, r.Float64()))
		height, ok := level.Terrain.Height(p)
		if !ok || level.Terrain.Normal(p).Z < math.Cos(steepest) {
			continue
		}
		for _, object := range level.Objects {
			for _, collider := range ecs.BoxesOf(object.Prefab) {
				if collider.Box.Transformed(object.Transform).Contains(p.At(height + eyeHeight)) {
					continue search
				}
			}
		}
		return p.At(height + eyeHeight)
	}
}

// checkOcclusion compares pictures with and without occlusion culling, from the start and from seeded places.
func checkOcclusion(t *testing.T, level *asset.Level, scene *Scene, low, high geom.Vec2) {
	t.Helper()
	const width, height, strays, turns = 640, 360, 20, 4
	places := 3
	if testenv.IsLong() {
		places = 60
	}
	r, random, occluded := New(level, Options{}), rand.New(rand.NewPCG(15, 16)), 0
	for range places {
		for range turns {
			scene.Camera.Rotation = geom.Orient(2*math.Pi*random.Float64(), 0.25*random.NormFloat64(), 0)
			r.options.NoOcclusion = false
			culled := takeSized(r, scene, width, height)
			r.options.NoOcclusion = true
			if n := culled.differences(takeSized(r, scene, width, height)); n > strays {
				t.Errorf("occlusion culling changes %d pixels from %v at heading %.0f", n, scene.Camera.Eye, geom.Degrees(scene.Camera.Rotation.Heading()))
			}
			occluded += culled.Occluded
		}
		scene.Camera.Eye = standingEye(random, level, low, high)
	}
	if occluded == 0 {
		t.Error("nothing was occluded, so nothing was tested")
	}
}

func TestOcclusionChangesNoPictureOfTheValley(t *testing.T) {
	level, scene := open(t, "base:valley")
	checkOcclusion(t, level, scene, level.Terrain.Bounds.Min.XY(), level.Terrain.Bounds.Max.XY())
}

func TestOcclusionChangesNoPictureOfTheDemo(t *testing.T) {
	level, scene := open(t, testenv.Data(t, "trespasser-demo"))
	checkOcclusion(t, level, scene, geom.V2(620, 200), geom.V2(875, 480))
}

// The reference pictures have other textures and a plain sky, so the skyline is what can be compared.
// Mirrored, turned by a few degrees or missing its trees, a view falls well short.
func TestTheDemoHasTheSkylinesOfItsReferenceViews(t *testing.T) {
	folder := testenv.Data(t, "trespasser-demo")
	level, scene := open(t, folder)
	marker := color.NRGBA{R: 255, B: 255, A: 255}
	level.Environment.Sky, level.Environment.Fog, level.Environment.ViewDistance = asset.Sky{Colour: marker}, asset.Fog{Colour: marker}, 600
	level.Ground = asset.Ground{}
	r := New(level, Options{})
	for name, view := range map[string][4]float64{
		"start": {764.9, 326.9, 68.8, 0}, "road": {735, 380, 57.7, -20}, "gate": {752, 425, 52.47, 10},
		"trex": {690, 492, 49.34, 52}, "back": {752, 410, 53.8, 175},
	} {
		reference := readJPEG(t, filepath.Join(folder, "views", name+".jpg"))
		size := reference.Bounds().Size()
		scene.Camera = Camera{Eye: geom.V3(view[0], view[1], view[2]), Rotation: geom.Yaw(view[3] * degree), FOV: DefaultFOV}
		ours, agreed, total := takeSized(r, scene, size.X, size.Y), 0, 0
		for y := 0; y < size.Y/2; y += 3 {
			for x := 0; x < size.X; x += 3 {
				c, _ := color.NRGBAModel.Convert(reference.At(x, y)).(color.NRGBA)
				if isSky := c.B > 195 && c.B > c.R+30; isSky == (color.NRGBA(ours.RGBAAt(x, y)) == marker) {
					agreed++
				}
				total++
			}
		}
		share := float64(agreed) / float64(total)
		t.Logf("%s: %.3f", name, share)
		if share < 0.9 {
			t.Errorf("the %s view has sky where its reference does in only %.0f%% of the upper half", name, 100*share)
		}
	}
}

func readJPEG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := jpeg.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}
