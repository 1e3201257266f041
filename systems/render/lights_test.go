package render

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// duskLevel is flat grey ground under a weak sky.
func duskLevel() *asset.Level {
	level := withTerrain(plainLevel(), flat)
	level.Environment.Sun, level.Environment.Ambient = asset.Light{}, asset.Light{R: 0.2, G: 0.2, B: 0.2}
	return level
}

func bulb(at geom.Vec3) Light { return Light{Position: at, Colour: white, Strength: 1, Range: 8} }

func litFromAbove(lights ...Light) *Scene {
	scene := lookDown(12)
	scene.Lights = lights
	return scene
}

// scatterLights hangs point and spot lights before a scene's eye.
func scatterLights(r *rand.Rand, scene *Scene, count int) {
	for i := range count {
		p := scene.Camera.Eye.Add(scene.Camera.Rotation.Rotate(geom.V3(4*r.NormFloat64(), 4+20*r.Float64(), 0))).XY()
		light := bulb(p.At(hills(p) + 2))
		light.Cone, light.Rotation = float64(i%4), randomTurn(r)
		scene.Lights = append(scene.Lights, light)
	}
}

func TestALightHasItsColourAndFadesToNothingAtItsRange(t *testing.T) {
	r, light := New(duskLevel(), Options{}), bulb(geom.V3(0, 0, 1))
	light.Colour = red
	dark, lit := take(r, litFromAbove()), take(r, litFromAbove(light))
	under, aside, was := lit.colourAt(geom.Vec3{}), lit.colourAt(geom.V3(3, 0, 0)), dark.colourAt(geom.Vec3{})
	if under.R < was.R+90 || under.G != was.G || aside.R >= under.R || aside.R <= was.R {
		t.Errorf("ground of %v is %v under a red light, and %v beside it", was, under, aside)
	}
	if beyond := geom.V3(8.2, 0, 0); lit.colourAt(beyond) != dark.colourAt(beyond) {
		t.Errorf("past its range the ground is %v", lit.colourAt(beyond))
	}
	if n := take(r, litFromAbove(bulb(geom.V3(60, 0, 1)))).differences(dark); n != 0 {
		t.Errorf("a light out of view changes %d pixels", n)
	}
}

func TestALightShowsAFacesOwnColourInPitchDarkness(t *testing.T) {
	level, brown := plainLevel(), color.NRGBA{R: 200, G: 100, B: 40, A: 255}
	level.Environment.Sun, level.Environment.Ambient = asset.Light{}, asset.Light{}
	place(level, card(&asset.Surface{Colour: brown}), faceUp(geom.Vec3{}, 5))
	light := bulb(geom.V3(0, 0, 1))
	light.Range, light.Strength = 100, 0.5
	if got := take(New(level, Options{}), litFromAbove(light)).colourAt(geom.Vec3{}); !near(got, color.NRGBA{R: 90, G: 45, B: 18}, 6) {
		t.Errorf("under half a light, %v shows as %v", brown, got)
	}
}

func TestASpotLightKeepsToItsCone(t *testing.T) {
	r, spot := New(duskLevel(), Options{}), bulb(geom.V3(0, 0, 3))
	spot.Rotation = geom.Orient(0, -math.Pi/2, 0)
	for _, cone := range []float64{60 * degree, 130 * degree} {
		spot.Cone = cone
		lit, rim := take(r, litFromAbove(spot)), 3*math.Tan(cone/2)
		if in, out := lit.colourAt(geom.V3(0, rim/3, 0)), lit.colourAt(geom.V3(0, rim+0.4, 0)); in.R < out.R+20 || out != take(r, litFromAbove()).colourAt(geom.V3(0, rim+0.4, 0)) {
			t.Errorf("the ground is %v in a cone of %.1f, and %v outside it", in, cone, out)
		}
	}
}

func TestAWallStopsALightUntilItGoes(t *testing.T) {
	for _, eighth := range []int{0, 1, 2, 4, 6} {
		level, turn := duskLevel(), geom.Yaw(float64(eighth)*math.Pi/4)
		wall := geom.Transform{Position: turn.Rotate(geom.V3(0, 2, 0)), Rotation: turn, Scale: 5}
		place(level, card(&asset.Surface{Colour: white}), wall)
		r, scene, behind := New(level, Options{}), litFromAbove(bulb(geom.V3(0, 0, 2))), turn.Rotate(geom.V3(0, 4, 0))
		scene.Camera.Eye = wall.Position.XY().At(12)
		unlit := take(r, &Scene{Camera: scene.Camera}).colourAt(behind)
		if shot := take(r, scene); shot.colourAt(behind) != unlit || shot.colourAt(behind.Neg()).R < unlit.R+10 {
			t.Errorf("turn %d: the ground is %v behind the wall and %v before it", eighth, shot.colourAt(behind), shot.colourAt(behind.Neg()))
		}
		scene.Absent = []int{0}
		if take(r, scene).colourAt(behind) == unlit {
			t.Errorf("turn %d: the shadow outlasts its wall", eighth)
		}
		scene.Things = []Thing{{Key: 1, Model: card(&asset.Surface{Colour: white}), Transform: wall}}
		if take(r, scene).colourAt(behind) != unlit {
			t.Errorf("turn %d: light passes through a door", eighth)
		}
	}
}

func TestLitPixelsDependOnNeitherKernelsNorThreadsNorEarlierFrames(t *testing.T) {
	level, random := busyLevel(), rand.New(rand.NewPCG(3, 4))
	buildShed(level, geom.At(geom.V3(0, 0, -1)), 0.2)
	level.Objects = level.Objects[:2]
	bumpy := chequer(8, white, grey)
	bumpy.Normals, bumpy.Glow = chequer(64, red, blue), chequer(16, green, color.NRGBA{})
	scene, earlier := busyScene(random, ball(random, &asset.Surface{Texture: bumpy})), busyScene(random, ball(random, glowing(red)))
	plain := New(level, Options{Threads: 1, Kernels: "portable"})
	unlit := take(plain, scene)
	scatterLights(random, scene, MaxLights+2)
	earlier.Lights = scene.Lights[:9]
	want := take(plain, scene)
	if want.differences(unlit) < 1000 {
		t.Fatal("the lights do not show")
	}
	for _, name := range Kernels() {
		r := New(level, Options{Threads: 3, Kernels: name})
		take(r, earlier)
		if n := take(r, scene).differences(want); n != 0 {
			t.Errorf("%d pixels differ with %s", n, name)
		}
	}
	if n := testing.AllocsPerRun(2, func() { plain.Draw(want.RGBA, scene) }); n != 0 {
		t.Errorf("a lit frame allocates %v times", n)
	}
}

func TestWildLightsDoNoHarm(t *testing.T) {
	level, random := duskLevel(), rand.New(rand.NewPCG(5, 6))
	place(level, ball(random, &asset.Surface{Colour: white}), geom.At(geom.V3(2, 0, 1)))
	wild := func() float64 {
		return []float64{math.NaN(), math.Inf(1), -1e300, 1e30, 1e-40, 0, 1, 1, 2, 5, 5, 9}[random.IntN(12)]
	}
	r := New(level, Options{})
	want := take(r, litFromAbove(bulb(geom.V3(0, 0, 1))))
	for range 150 {
		takeSized(r, litFromAbove(Light{
			Position: geom.V3(wild(), 0, wild()), Rotation: geom.Quat{X: wild(), W: 1}, Colour: white, Strength: wild(), Range: wild(), Cone: wild(),
		}), 32, 24)
	}
	if n := take(r, litFromAbove(bulb(geom.V3(0, 0, 1)))).differences(want); n != 0 {
		t.Errorf("%d pixels differ afterwards", n)
	}
}

func TestLightsAreBlendedBetweenTicks(t *testing.T) {
	at := func(key uint64, x float64) Light { return Light{Key: key, Position: geom.V3(x, 0, 0)} }
	var s snapshot
	s.blendLights([]Light{at(0, 0), at(1, 9), at(2, 0), at(2, 4)}, []Light{at(0, 1), at(2, 1), at(2, 5), at(3, 7)}, 0.5, geom.Identity())
	for i, want := range []float64{1, 0.5, 4.5, 7} {
		if got := s.Lights[i].Position.X; got != want {
			t.Errorf("light %d is at %v, not %v", i, got, want)
		}
	}
}

func TestDaylightShortensALightThatHasADayRange(t *testing.T) {
	light, aside := bulb(geom.V3(0, 0, 1)), geom.V3(3, 0, 0)
	light.DayRange = 1.5
	for _, c := range []struct {
		sun  float64
		want bool
	}{{0.1, true}, {1, false}} {
		level := duskLevel()
		level.Environment.Sun, level.Environment.Ambient = asset.Light{R: c.sun, G: c.sun, B: c.sun}, asset.Light{}
		r := New(level, Options{})
		dark := take(r, litFromAbove()).colourAt(aside)
		if lit := take(r, litFromAbove(light)).colourAt(aside) != dark; lit != c.want {
			t.Errorf("under a sun of %v, the ground 3 m away is lit: %v", c.sun, lit)
		}
	}
}

func TestALightShowsTheGroundsOwnColourWithNoOtherLight(t *testing.T) {
	level, moss := duskLevel(), color.NRGBA{R: 60, G: 160, B: 30, A: 255}
	level.Ground.Layers[0].Texture, level.Environment.Ambient = chequer(2, moss, moss), asset.Light{}
	light := Light{Position: geom.V3(0, 0, 1), Colour: white, Strength: 1, Range: 100}
	r := New(level, Options{})
	got := take(r, litFromAbove(light)).colourAt(geom.Vec3{})
	share := float64(got.G) / float64(moss.G)
	if share < 0.6 || !near(got, color.NRGBA{R: uint8(60 * share), G: got.G, B: uint8(30 * share)}, 4) {
		t.Errorf("%v shows as %v", moss, got)
	}
	if most := brightest(take(r, litFromAbove())); most != 0 {
		t.Errorf("with the light out it has a pixel of %d", most)
	}
}

func TestNightLooksTheSameWhetherOrNotLampsAreAllowed(t *testing.T) {
	level, random := busyLevel(), rand.New(rand.NewPCG(3, 4))
	level.Environment.Sun, level.Environment.Ambient = asset.Light{R: 0.1, G: 0.13, B: 0.2}, asset.Light{R: 0.07, G: 0.09, B: 0.14}
	scene, off := busyScene(random, ball(random, glowing(red))), NoEffects()
	want := take(New(level, Options{Effects: off}), scene)
	off.NoLamps = false
	got, wrong := take(New(level, Options{Effects: off}), scene), 0
	for i, v := range got.Pix {
		if math.Abs(float64(v)-float64(want.Pix[i])) > 8 {
			wrong++
		}
	}
	if wrong > len(got.Pix)/100 {
		t.Errorf("%d of %d values differ", wrong, len(got.Pix))
	}
}

func TestARidgeStopsALight(t *testing.T) {
	level := withTerrain(duskLevel(), func(p geom.Vec2) float64 { return max(0, 3-1.5*math.Abs(p.X-2)) })
	r, light := New(level, Options{}), bulb(geom.V3(-1, 0, 1))
	light.Range = 30
	dark, lit := take(r, litFromAbove()), take(r, litFromAbove(light))
	if behind, before := geom.V3(6, 0, 0), geom.V3(-8, 0, 0); lit.colourAt(behind) != dark.colourAt(behind) || lit.colourAt(before).R < dark.colourAt(before).R+10 {
		t.Errorf("the ground is %v behind it and %v as far the other way", lit.colourAt(behind), lit.colourAt(before))
	}
}

func TestAnAnimalCastsALightsShadowAsItIsPosed(t *testing.T) {
	animal := ball(rand.New(rand.NewPCG(1, 1)), &asset.Surface{Colour: white})
	body := animal.Details[0].Mesh
	animal.Joints, body.Bindings = []asset.Joint{{Parent: -1, Bind: geom.Identity()}}, slices.Repeat([]asset.Binding{{Weights: [4]float32{1}}}, len(body.Positions))
	r, scene := New(duskLevel(), Options{}), litFromAbove(bulb(geom.V3(0, 0, 2)))
	pose := []geom.Transform{geom.Identity()}
	scene.Things = []Thing{{Key: 1, Model: animal, Transform: geom.Identity(), Pose: pose}}
	for _, side := range []float64{1, -1} {
		pose[0].Position = geom.V3(2*side, 0, 1)
		shot := take(r, scene)
		if behind, beside := shot.colourAt(geom.V3(4.2*side, 0, 0)), shot.colourAt(geom.V3(-4.2*side, 0, 0)); beside.R < behind.R+8 {
			t.Errorf("the ground is %v behind it and %v on the other side", behind, beside)
		}
	}
}

func TestWaterAndGlassTakeALight(t *testing.T) {
	lake, window := duskLevel(), duskLevel()
	lake.Waters = []asset.Water{{Height: 5, Colour: grey, Triangles: [][3]geom.Vec2{{{X: -90, Y: -90}, {X: 90, Y: -90}, {Y: 90}}}}}
	place(window, card(&asset.Surface{Colour: color.NRGBA{R: 200, G: 200, B: 200, A: 200}, Alpha: asset.Blend}), faceUp(geom.V3(0, 0, 5), 5))
	for name, level := range map[string]*asset.Level{"water": lake, "glass": window} {
		r, light, p := New(level, Options{}), bulb(geom.V3(0, 0, 6)), geom.V3(0, 0, 5)
		light.Range = 4 // short of the ground
		if dark, lit := take(r, litFromAbove()).colourAt(p), take(r, litFromAbove(light)).colourAt(p); lit.R < dark.R+30 {
			t.Errorf("%s goes from %v to %v", name, dark, lit)
		}
	}
}
