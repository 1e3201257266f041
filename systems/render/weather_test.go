package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/weather"
)

// withAir returns a scene with the level's environment changed.
func withAir(scene *Scene, level *asset.Level, change func(*asset.Environment)) *Scene {
	changed, e := *scene, level.Environment
	change(&e)
	changed.Environment = &e
	return &changed
}

func without(scene *Scene, effects Effects) *Scene {
	changed := *scene
	changed.Effects = effects
	return &changed
}

func storm(e *asset.Environment) {
	e.Clock, e.Rain, e.Mist = asset.Clock{Set: true, Hour: 19}, 0.3, asset.Mist{Half: 25}
}

func TestWeatherDependsOnNeitherKernelsNorThreadsAndAllocatesNothing(t *testing.T) {
	level, random := busyLevel(), rand.New(rand.NewPCG(3, 4))
	plain, fast := New(level, Options{Threads: 1, Kernels: "portable"}), New(level, Options{Threads: 5})
	for _, eye := range []geom.Vec3{{X: -20, Y: -8, Z: -0.5}, {X: -20, Y: -8, Z: -3}} { // over the water, and under it
		scene := withAir(lookFrom(eye, geom.Orient(-2, 0, random.NormFloat64()/4)), level, storm)
		scene.Time, scene.Ripples = 1, []Ripple{{Position: geom.V3(-17, -9, -2), Size: 1, Strength: 1}}
		if n := takeSized(fast, scene, 203, 131).differences(takeSized(plain, scene, 203, 131)); n != 0 {
			t.Errorf("from %v, %d pixels differ", eye, n)
		}
		picture := image.NewRGBA(image.Rect(0, 0, 203, 131))
		if n := testing.AllocsPerRun(5, func() { fast.Draw(picture, scene) }); n != 0 {
			t.Errorf("from %v, a frame allocates %v times", eye, n)
		}
	}
}

func TestWildWeatherDoesNoHarm(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	wild := func() float64 {
		return []float64{math.NaN(), math.Inf(1), -1e300, 1e30, 1e-40, 0, 1, -3, 5}[random.IntN(9)]
	}
	level := pond(-3)
	r := New(level, Options{})
	for i := range 60 {
		scene := withAir(lookFrom(geom.V3(0, 0, float64(i%3-1)), geom.IdentityQuat()), level, func(e *asset.Environment) {
			e.Clock, e.Rain = asset.Clock{Set: i%20 == 0, Hour: wild(), Speed: wild()}, wild()
			e.Mist, e.Sky.Wind.X = asset.Mist{Half: wild(), Height: wild(), Depth: wild()}, wild()
		})
		scene.Time, scene.Hurried = wild(), true
		scene.Ripples = []Ripple{{Position: geom.V3(wild(), 5, 0), Size: wild(), Strength: wild(), Start: wild()}}
		if picture := takeSized(r, scene, 64, 40); picture.Pix[3] != math.MaxUint8 {
			t.Fatal("nothing is drawn")
		}
	}
}

func TestTintedGroundLooksAsIfItWereBakedSo(t *testing.T) {
	dusk := func(e *asset.Environment) {
		e.Sun, e.Ambient = asset.Light{R: 0.9, G: 0.5, B: 0.2}, asset.Light{R: 0.42, G: 0.45, B: 0.6}
	}
	day, evening := withTerrain(plainLevel(), flat), withTerrain(plainLevel(), flat)
	for _, level := range []*asset.Level{day, evening} {
		level.Environment.Fog.Half = 20
		place(level, card(&asset.Surface{Colour: red}), faceUp(geom.V3(0, 12, 5), 3))
	}
	dusk(&evening.Environment)
	scene := lookFrom(geom.V3(0, 0, 3), geom.IdentityQuat())
	tinted, baked := take(New(day, Options{}), withAir(scene, day, dusk)), take(New(evening, Options{}), scene)
	for _, at := range []geom.Vec3{{Y: 5}, {Y: 12}, {X: 15, Y: 30}} { // the second is in shadow
		expectColour(t, tinted, at, baked.colourAt(at), 3)
	}
}

func TestStarsShowOnlyInAClearNightSky(t *testing.T) {
	level := plainLevel()
	r, up := New(level, Options{}), lookFrom(geom.Vec3{}, geom.Orient(0, 1, 0))
	for _, c := range []struct {
		hour, rain float64
		clouds     *asset.Texture
		shown      bool
	}{{2, 0, nil, true}, {12, 0, nil, false}, {2, 1, nil, false}, {2, 0, chequer(8, white, white), false}} {
		scene := withAir(up, level, func(e *asset.Environment) {
			e.Clock, e.Rain, e.Sky.Clouds = asset.Clock{Set: true, Hour: c.hour}, c.rain, c.clouds
		})
		if n := take(r, scene).differences(take(r, without(scene, Effects{NoStars: true}))); (n > 0) != c.shown {
			t.Errorf("for %+v, stars change %d pixels", c, n)
		}
	}
}

func TestMistHidesThingsByWhatLiesBefore(t *testing.T) {
	level, places := plainLevel(), []geom.Vec3{{X: -8, Y: 20}, {Y: 40, Z: 6}, {X: 9, Y: 30, Z: 20}}
	level.Environment.Fog.Colour, level.Environment.Mist = white, asset.Mist{Half: 20, Height: 1}
	for _, at := range places {
		place(level, card(glowing(color.NRGBA{A: 255})), geom.Transform{Position: at, Rotation: geom.IdentityQuat(), Scale: 3})
	}
	r := New(level, Options{})
	for _, eye := range []geom.Vec3{{}, {Z: 12}} {
		picture := take(r, lookFrom(eye, geom.IdentityQuat()))
		for _, at := range places {
			shade := uint8(255 * weather.MistBetween(level.Environment.Mist, eye, at))
			expectColour(t, picture, at, color.NRGBA{R: shade, G: shade, B: shade}, 10)
		}
	}
}

func TestRainStopsAtRoofsAndHills(t *testing.T) {
	level := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return geom.Clamp(p.X-20, 0, 30) })
	level.Environment.Rain = 1
	place(level, card(&asset.Surface{Colour: red, TwoSided: true}), faceUp(geom.V3(-50, 0, 4), 25))
	r := New(level, Options{})
	for name, c := range map[string]struct {
		x    float64
		wet  bool
		gone []int
	}{"in the open": {0, true, nil}, "under a roof": {-50, false, nil}, "once the roof has gone": {-50, true, []int{0}}, "in a cave": {70, false, nil}} {
		scene := lookFrom(geom.V3(c.x, 0, 2), geom.IdentityQuat())
		scene.Absent = c.gone
		if n := take(r, scene).differences(take(r, without(scene, Effects{NoRain: true}))); (n > 0) != c.wet {
			t.Errorf("%s, rain changes %d pixels", name, n)
		}
	}
}

func TestAHurriedGroundIsSketchedAndThenCatchesUp(t *testing.T) {
	level := busyLevel()
	hurried, finished := New(level, Options{Threads: 2, Effects: NoEffects()}), New(level, Options{Effects: NoEffects()})
	scene := lookFrom(geom.V3(-30, 20, 9), geom.Orient(1, -0.4, 0))
	scene.Hurried = true
	if takeSized(hurried, scene, 320, 240).Unfinished {
		t.Error("the first frame is unfinished")
	}
	scene.Camera = Camera{Eye: geom.V3(10, -5, 9), Rotation: geom.Orient(4, -0.5, 0)}
	catchesUp(t, hurried, finished, scene, 4)
	catchesUp(t, hurried, finished, withAir(scene, level, func(e *asset.Environment) { e.Clock = asset.Clock{Set: true, Hour: 22} }), 8)
}

// catchesUp checks that a hurried scene starts within some mean difference of the finished one, and ends the same.
func catchesUp(t *testing.T, hurried, finished *Renderer, scene *Scene, tolerance float64) {
	t.Helper()
	const mostBlocks, mostFrames = 64, 30
	calm := *scene
	calm.Hurried = false
	want, got := takeSized(finished, &calm, 320, 240), takeSized(hurried, scene, 320, 240)
	off := 0.0
	for i, value := range got.Pix {
		off += math.Abs(float64(value)-float64(want.Pix[i])) / float64(len(got.Pix))
	}
	if !got.Unfinished || want.Unfinished || off > tolerance {
		t.Errorf("at first it is off by %.1f, and it is %v that it is unfinished", off, got.Unfinished)
	}
	for frame := 0; got.Unfinished; frame++ {
		if hurried.dueBlocks > mostBlocks || frame > mostFrames {
			t.Fatalf("frame %d bakes %d blocks", frame, hurried.dueBlocks)
		}
		got = takeSized(hurried, scene, 320, 240)
	}
	if n := got.differences(want); n != 0 {
		t.Errorf("in the end %d pixels differ", n)
	}
}

func TestALongerViewShowsTheGroundAsALevelWithThatViewDoes(t *testing.T) {
	short, long := withTerrain(plainLevel(), hills), withTerrain(plainLevel(), hills)
	short.Environment.ViewDistance = 10
	r, scene := New(short, Options{}), lookFrom(geom.V3(0, -60, 25), geom.Orient(0, -0.4, 0))
	take(r, scene)
	if n := take(r, withAir(scene, long, func(*asset.Environment) {})).differences(take(New(long, Options{}), scene)); n != 0 {
		t.Errorf("%d pixels differ", n)
	}
}
