package render

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func expectColour(t *testing.T, s shot, at geom.Vec3, want color.NRGBA, tolerance float64) {
	t.Helper()
	if got := s.colourAt(at); !near(got, want, tolerance) {
		t.Errorf("%v shows %v, want %v", at, got, want)
	}
}

func TestNoSkyShowsFromInsideAClosedMesh(t *testing.T) {
	random, r := rand.New(rand.NewPCG(3, 4)), New(plainLevel(), Options{})
	surface := glowing(red)
	surface.TwoSided = true
	model := ball(random, surface)
	for range 150 {
		// Near a wall of a large ball, triangles cross the near plane and the guard band.
		scale := 1 + 100*random.Float64()
		scene := lookFrom(randomTurn(random).Forward().Scale(0.8*scale), randomTurn(random))
		scene.Things = []Thing{{Model: model, Transform: geom.Transform{Rotation: randomTurn(random), Scale: scale}, Drawing: asset.Drawing{NoShadow: true}}}
		if s := take(r, scene); s.count(blue) != 0 {
			t.Fatalf("%d pixels of sky show from %+v", s.count(blue), scene.Camera)
		}
	}
}

func TestEdgesFallBetweenTheRightPixels(t *testing.T) {
	r, model := New(plainLevel(), Options{}), card(glowing(red))
	const pixel = 10.0 / 75 // metres, at 10 m
	for _, c := range []struct {
		shift float64 // pixels to the right
		first int
	}{{0, 90}, {0.49, 90}, {0.51, 91}, {-0.49, 90}, {-0.51, 89}} {
		scene := lookFrom(geom.Vec3{}, geom.IdentityQuat())
		scene.Things = []Thing{{Model: model, Transform: geom.Transform{Position: geom.V3(c.shift*pixel, 10, 0), Rotation: geom.IdentityQuat(), Scale: 10 * pixel}}}
		s := take(r, scene)
		if s.RGBAAt(c.first, 75).R == 0 || s.RGBAAt(c.first-1, 75).R != 0 || s.count(blue) != 200*150-20*20 {
			t.Errorf("shifted by %v, the square does not start at column %d, or is not 20 by 20", c.shift, c.first)
		}
	}
}

func TestTexturesKeepTheirPlaceInPerspective(t *testing.T) {
	level := plainLevel()
	place(level, card(&asset.Surface{Texture: chequer(64, red, green), Unlit: true}), faceUp(geom.Vec3{}, 10))
	s := take(New(level, Options{}), lookFrom(geom.V3(0, -9, 4), geom.Orient(0, -0.4, 0)))
	for at, want := range map[geom.Vec3]color.NRGBA{{X: -2, Y: -1}: red, {X: 2, Y: -1}: green, {X: -2, Y: 1}: green, {X: 2, Y: 1}: red} {
		expectColour(t, s, at, want, 8)
	}
}

func TestFineDetailBlendsWithDistance(t *testing.T) {
	level, model := plainLevel(), card(&asset.Surface{Texture: chequer(2, red, green), Unlit: true})
	for i, uv := range model.Details[0].Mesh.UVs {
		model.Details[0].Mesh.UVs[i] = asset.UV{U: 100 * uv.U, V: 100 * uv.V}
	}
	place(level, model, geom.At(geom.V3(0, 5, 0)))
	s := take(New(level, Options{}), lookFrom(geom.Vec3{}, geom.IdentityQuat()))
	for x := -0.8; x < 0.8; x += 0.1 {
		expectColour(t, s, geom.V3(x, 5, x), color.NRGBA{R: 128, G: 128}, 2)
	}
}

func TestHolesBacksAndTranslucency(t *testing.T) {
	level := plainLevel()
	place(level, card(&asset.Surface{Texture: chequer(32, red, color.NRGBA{G: 255}), Alpha: asset.Cutout, Unlit: true}), geom.At(geom.V3(0, 4, 0)))
	place(level, card(glowing(white)), geom.Pose(geom.V3(3, 4, 0), geom.Yaw(math.Pi)))
	place(level, card(&asset.Surface{Colour: color.NRGBA{R: 255, A: 128}, Alpha: asset.Blend, Unlit: true}), geom.At(geom.V3(-3, 4, 0)))
	s := take(New(level, Options{}), lookFrom(geom.Vec3{}, geom.IdentityQuat()))
	expectColour(t, s, geom.V3(-0.06, 4, -0.5), red, 1) // no fringe of the holes' green
	expectColour(t, s, geom.V3(0.5, 4, -0.5), blue, 0)
	expectColour(t, s, geom.V3(3, 4, 0), blue, 0)
	expectColour(t, s, geom.V3(-3, 4, 0), color.NRGBA{R: 128, B: 127}, 3)
}

func TestFogFollowsItsCurve(t *testing.T) {
	for _, power := range []float64{0, 0.9, 1.5} {
		level := plainLevel()
		level.Environment.Fog.Half, level.Environment.Fog.Power = 60, power
		r, model := New(level, Options{}), card(glowing(red))
		for _, distance := range []float64{20, 60, 110, 250} {
			scene, at := lookFrom(geom.Vec3{}, geom.IdentityQuat()), geom.V3(0, distance, 0)
			scene.Things = []Thing{{Model: model, Transform: geom.Transform{Position: at, Rotation: geom.IdentityQuat(), Scale: 10}}}
			fog := uint8(255 * level.Environment.Fog.Amount(distance))
			expectColour(t, take(r, scene), at, color.NRGBA{R: 255 - fog, B: fog}, 7)
		}
	}
}

func TestShadowsFallAlongTheSunAndTakeOnlySunlight(t *testing.T) {
	level := withTerrain(plainLevel(), flat)
	level.Environment.SunDirection = geom.V3(1, 0, -1).Normalize()
	roof := card(glowing(red))
	bare := take(New(level, Options{}), lookDown(10))
	// The ground has 0.5 of ambient light and 0.5 cos 45° of sun.
	shaded := func(at geom.Vec3) color.NRGBA {
		value := uint8(float64(bare.colourAt(at).R) / (1 + math.Sqrt2/2))
		return color.NRGBA{R: value, G: value, B: value}
	}
	place(level, roof, faceUp(geom.V3(0, 3, 3), 1))
	r, scene := New(level, Options{}), lookDown(10)
	scene.Things = []Thing{{Key: 1, Model: roof, Transform: faceUp(geom.V3(0, -3, 3), 1)}, {Key: 2, Model: roof, Transform: faceUp(geom.V3(1, 3, 2), 1)}}
	still, moving, open := geom.V3(3.5, 3, 0), geom.V3(3, -3, 0), geom.V3(-3, -3, 0)
	s := take(r, scene)
	expectColour(t, s, still, shaded(still), 2) // where two shadows overlap, it is no darker
	expectColour(t, s, moving, shaded(moving), 5)
	expectColour(t, s, open, bare.colourAt(open), 0)
	expectColour(t, s, geom.V3(0, -3, 3), red, 1)

	scene.Things, scene.Absent = nil, []int{0}
	if n := take(r, scene).differences(bare); n != 0 {
		t.Errorf("%d pixels still show the absent object or its shadow", n)
	}
}

func TestDecalsArePaintedInOrder(t *testing.T) {
	level := withTerrain(plainLevel(), flat)
	level.Ground.Decals = []asset.Decal{
		{Mesh: card(&asset.Surface{Colour: red}).Details[0].Mesh, Transform: faceUp(geom.V3(0, 0, 50), 4)},
		{Mesh: card(&asset.Surface{Texture: chequer(32, green, color.NRGBA{}), Alpha: asset.Cutout}).Details[0].Mesh, Transform: faceUp(geom.Vec3{}, 2)},
		{Mesh: card(&asset.Surface{Colour: white}).Details[0].Mesh, Transform: faceUp(geom.Vec3{}, 9), Unpainted: true},
	}
	s := take(New(level, Options{}), lookDown(8))
	const mottled = 60
	for at, want := range map[geom.Vec3]color.NRGBA{{X: -1, Y: -1}: green, {X: 1, Y: -1}: red, {X: 3}: red, {X: 6}: grey} {
		expectColour(t, s, at, want, mottled)
	}
}

func TestACliffIsPaintedFromTheSide(t *testing.T) {
	// The cliff is 2 m deep, so from above it would get one colour all the way up.
	level := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return geom.Clamp(10*p.Y, 0, 20) })
	level.Ground.Layers[0] = asset.GroundLayer{Texture: chequer(32, red, green), Repeat: 8}
	s := take(New(level, Options{}), lookFrom(geom.V3(2, -12, 10), geom.IdentityQuat()))
	changes, wasRed := 0, false
	for z := 4.0; z < 17; z++ {
		c := s.colourAt(geom.V3(2, z/10, z))
		if isRed := c.R > c.G; z > 4 && isRed != wasRed {
			changes++
		}
		wasRed = c.R > c.G
	}
	if changes < 2 {
		t.Errorf("the colour changes %d times up the cliff", changes)
	}
}

func TestOnlyANearCliffHasGrain(t *testing.T) {
	rocky := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return geom.Clamp(10*p.Y, 0, 20) })
	rocky.Ground.Rocky = true
	r := New(rocky, Options{})
	// roughness sums the steps in brightness between neighbouring pixels, along a line of the world.
	roughness := func(scene *Scene, from, step geom.Vec3) (sum int) {
		s := take(r, scene)
		for i := range 40 {
			a, b := s.colourAt(from.AddScaled(step, float64(i))), s.colourAt(from.AddScaled(step, float64(i+1)))
			sum += int(max(a.G, b.G) - min(a.G, b.G))
		}
		return sum
	}
	foot, up := geom.V3(2, 0.8, 8), geom.V3(0, 0.01, 0.1)
	distant := lookFrom(geom.V3(2, -2*grainRange, 10), geom.IdentityQuat())
	distant.Zoom = 2 * grainRange / 12
	near, far := roughness(lookFrom(geom.V3(2, -12, 10), geom.IdentityQuat()), foot, up), roughness(distant, foot, up)
	level := roughness(lookDown(12), geom.V3(-2, -4, 0), geom.V3(0.1, 0, 0))
	if near < 100 || near < 3*far || near < 3*level {
		t.Errorf("the cliff's roughness is %d from near and %d from far, and level ground's %d", near, far, level)
	}
}

func TestWaterHidesTheBedByItsDepth(t *testing.T) {
	level := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return -p.X / 2 })
	level.Waters = []asset.Water{{Colour: blue, Triangles: [][3]geom.Vec2{{{X: -90, Y: -90}, {X: 90, Y: -90}, {Y: 90}}}}}
	s := take(New(level, Options{}), lookDown(10))
	blueness := func(x float64) int { c := s.colourAt(geom.V3(x, 0, 0)); return int(c.B) - int(c.R) }
	if dry, shallow, deep := blueness(-2), blueness(1), blueness(9); dry != 0 || shallow <= 0 || deep < 2*shallow {
		t.Errorf("blueness is %d on the shore, %d in the shallows and %d in the deep", dry, shallow, deep)
	}

	r, scene, deep := New(level, Options{}), lookDown(10), geom.V3(9, 0, 0)
	scene.Waters = []WaterLook{{Colour: red}}
	expectColour(t, take(r, scene), deep, red, 90)
	scene.Waters[0].Hidden = true
	expectColour(t, take(r, scene), deep, grey, 40)
}

func TestABackdropShowsThroughFogAndBeyondTheView(t *testing.T) {
	level, at := plainLevel(), geom.V3(0, 2000, 0)
	level.Environment.Fog.Half = 20
	place(level, card(&asset.Surface{Texture: chequer(64, red, green), Unlit: true, Scroll: asset.UV{U: 0.25}}), geom.Transform{Position: at, Rotation: geom.IdentityQuat(), Scale: 200})
	ecs.Drawings.In(level.Objects[0].Prefab).Backdrop = true
	r, scene, corner := New(level, Options{}), lookFrom(geom.Vec3{}, geom.IdentityQuat()), at.Add(geom.V3(-100, 0, -100))
	scene.Zoom = 4
	s := take(r, scene)
	if drawn := 200*150 - s.count(blue); drawn != 60*60 {
		t.Errorf("zoomed four times, the backdrop covers %d pixels, want 60 by 60", drawn)
	}
	expectColour(t, s, corner, red, 1)
	scene.Time = 2 // scrolled by one square
	expectColour(t, take(r, scene), corner, green, 1)
}

func TestCloudsDriftWithTheWind(t *testing.T) {
	level := plainLevel()
	level.Environment.Sky = asset.Sky{Clouds: chequer(64, red, green), Height: 100, Repeat: 200, Wind: geom.V2(10, 0)}
	level.Environment.Sun = asset.Light{}
	r, scene, overhead := New(level, Options{}), lookFrom(geom.Vec3{}, geom.Orient(0, math.Pi/2, 0)), geom.V3(50, 50, 100)
	expectColour(t, take(r, scene), overhead, red, 1)
	scene.Time = 10
	expectColour(t, take(r, scene), overhead, green, 1)
}

func TestDetailPoseAndFrameChooseWhatIsDrawn(t *testing.T) {
	model := card(&asset.Surface{Frames: []*asset.Texture{chequer(2, red, red), chequer(2, white, white)}, Unlit: true})
	model.Details = append(model.Details, asset.Detail{Mesh: card(glowing(green)).Details[0].Mesh, Below: 0.2})
	model.Joints = []asset.Joint{{Bind: geom.Identity()}, {Bind: geom.At(geom.V3(0, 0, 1))}}
	half := asset.Binding{Joints: [4]uint16{0, 1}, Weights: [4]float32{0.5, 0.5}}
	model.Details[0].Mesh.Bindings = []asset.Binding{half, half, half, half}

	r, scene := New(plainLevel(), Options{}), lookFrom(geom.Vec3{}, geom.IdentityQuat())
	scene.Things = []Thing{
		{Key: 1, Model: model, Transform: geom.At(geom.V3(0, 6, 0)), Pose: []geom.Transform{geom.Identity(), geom.At(geom.V3(8, 0, 1))}},
		{Key: 2, Model: model, Transform: geom.At(geom.V3(-4, 6, 0)), Frame: 1},
		{Key: 3, Model: model, Transform: geom.At(geom.V3(0, 20, 0))},
	}
	s := take(r, scene)
	expectColour(t, s, geom.V3(4, 6, 0), red, 1)
	expectColour(t, s, geom.V3(-4, 6, 0), white, 1)
	expectColour(t, s, geom.V3(0, 20, 0), green, 1)
}

func TestTerrainHasNoCracksBetweenItsDetailLevels(t *testing.T) {
	level, random := withTerrain(plainLevel(), hills), rand.New(rand.NewPCG(5, 6))
	r := New(level, Options{})
	for range 6 {
		scene := lookFrom(geom.V3(10*random.NormFloat64(), 10*random.NormFloat64(), 20+60*random.Float64()), geom.Orient(7*random.Float64(), -1.45, 0))
		scene.Camera.FOV = 1
		if s := take(r, scene); s.count(blue) != 0 {
			t.Errorf("%d pixels of sky show through the ground from %v", s.count(blue), scene.Camera.Eye)
		}
	}
}

func TestSmallThingsAreShadedByWhatStandsOverThem(t *testing.T) {
	level, mat := withTerrain(plainLevel(), flat), card(&asset.Surface{Colour: white})
	place(level, card(glowing(red)), faceUp(geom.V3(4, 0, 12), 3))
	place(level, mat, faceUp(geom.V3(3, 1, 1), 0.5))
	place(level, mat, faceUp(geom.V3(-3, 1, 1), 0.5))
	r, scene := New(level, Options{}), lookDown(8)
	scene.Things = []Thing{{Model: mat, Transform: faceUp(geom.V3(3, -1, 1), 0.5)}}
	s := take(r, scene)
	expectColour(t, s, geom.V3(3, 1, 1), grey, 3)
	expectColour(t, s, geom.V3(3, -1, 1), grey, 3)
	expectColour(t, s, geom.V3(-3, 1, 1), white, 3)
	scene.Absent = []int{0}
	expectColour(t, take(r, scene), geom.V3(3, 1, 1), white, 3)
}

func TestOneDetailLevelDissolvesIntoTheNextWithoutGaps(t *testing.T) {
	level, model := plainLevel(), card(glowing(red))
	model.Details = append(model.Details, asset.Detail{Mesh: card(glowing(green)).Details[0].Mesh, Below: math.Sqrt(8) / 5})
	place(level, model, geom.Identity())
	r, before := New(level, Options{}), 1.0
	for distance := 4.4; distance < 5.1; distance += 0.02 {
		s := take(r, lookFrom(geom.V3(0, -distance, 0), geom.IdentityQuat()))
		reds, greens := 0, 0
		for i := range 16 {
			c := s.RGBAAt(100+i%4, 74+i/4)
			reds, greens = reds+int(c.R)/250, greens+int(c.G)/250
		}
		share := float64(reds) / 16
		if reds+greens != 16 || share > before || before-share > 0.13 {
			t.Fatalf("at %.2f m there are %d red and %d green pixels of 16, after a red share of %v", distance, reds, greens, before)
		}
		before = share
	}
	if before != 0 {
		t.Errorf("beyond the change, %v is still red", before)
	}
}

func TestWaterMirrorsTheSkyEdgeOnAndFoamsAtTheShore(t *testing.T) {
	level := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return -p.Y / 8 })
	level.Environment.Sky.Colour, level.Environment.Fog.Colour = red, red
	level.Waters = []asset.Water{{Colour: blue, Triangles: [][3]geom.Vec2{{{X: -99, Y: -20}, {X: 99, Y: -20}, {Y: 199}}}}}
	s := take(New(level, Options{}), lookFrom(geom.V3(0, -4, 3), geom.Orient(0, -0.4, 0)))
	if c := s.colourAt(geom.V3(0, 80, 0)); c.R < 2*c.B {
		t.Errorf("far water is %v under a red sky", c)
	}
	whitest := func(y float64) (green uint8) {
		for x := -2.0; x < 2; x += 0.1 {
			green = max(green, s.colourAt(geom.V3(x, y, 0)).G)
		}
		return green
	}
	if beach, edge := whitest(-0.5), whitest(0.25); edge < beach+30 {
		t.Errorf("the beach is at most %d green, and the water's edge %d", beach, edge)
	}
}
