package render

import (
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// slab is a flat-sided white box about its origin.
func slab(size geom.Vec3) *asset.Model {
	m := &asset.Mesh{Parts: []asset.Part{{Surface: &asset.Surface{Colour: color.NRGBA{R: 200, G: 200, B: 200, A: 255}}}}}
	axes := [3]geom.Vec3{{X: size.X / 2}, {Y: size.Y / 2}, {Z: size.Z / 2}}
	for side := range 6 {
		sign, first := float64(1-side%2*2), uint32(len(m.Positions))
		out, right, up := axes[side/2].Scale(sign), axes[(side/2+1)%3].Scale(sign), axes[(side/2+2)%3]
		for _, corner := range []geom.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			m.Positions = append(m.Positions, out.AddScaled(right, corner.X).AddScaled(up, corner.Y).F32())
		}
		m.Parts[0].Triangles = append(m.Parts[0].Triangles, asset.Triangle{first, first + 1, first + 2}, asset.Triangle{first, first + 2, first + 3})
	}
	m.SmoothNormals()
	return asset.NewModel("slab", m)
}

// sunnyLevel is flat ground under a sun in the south-west.
func sunnyLevel() *asset.Level {
	level := withTerrain(plainLevel(), flat)
	level.Environment.SunDirection = geom.V3(0.3, 0.7, -0.6).Normalize()
	return level
}

// buildShed makes a room 8 m square and 3 m high of separate pieces: the roof, and then the walls, of which the south one is the last.
func buildShed(level *asset.Level, at geom.Transform, thickness float64) {
	place(level, slab(geom.V3(8+thickness, 8+thickness, thickness)), at.Mul(geom.At(geom.V3(0, 0, 3))))
	for _, quarter := range []float64{1, 0, 3, 2} {
		turn := geom.Yaw(quarter * math.Pi / 2)
		place(level, slab(geom.V3(8+thickness, thickness, 3.4)), at.Mul(geom.Pose(turn.Rotate(geom.V3(0, 4, 1.3)), turn)))
	}
}

func brightest(s shot) (most uint8) {
	for i, v := range s.Pix {
		if i%4 != 3 {
			most = max(most, v)
		}
	}
	return most
}

func TestAWindowlessRoomIsDarkWithAllThatIsInIt(t *testing.T) {
	for i, thickness := range []float64{0.03, 0.25, 0.9} {
		level, at := sunnyLevel(), geom.Pose(geom.V3(1.3, -0.7, 0), geom.Yaw(0.6*float64(i)))
		buildShed(level, at, thickness)
		r, thing := New(level, Options{}), ball(rand.New(rand.NewPCG(1, 1)), &asset.Surface{Colour: white})
		for eighth := range 4 {
			scene := lookFrom(at.Apply(geom.V3(0.5, -1, 1.5)), geom.Yaw(1.7*float64(eighth)))
			scene.Things = []Thing{{Key: 1, Model: thing, Transform: at.Mul(geom.At(geom.V3(-1, 2, 1.2)))}}
			if most := brightest(take(r, scene)); most > 16 {
				t.Errorf("between walls of %v m, view %d has a pixel of %d", thickness, eighth, most)
			}
		}
		above := lookDown(15)
		dark := take(r, above)
		above.Effects.NoSkyVisibility = true
		for _, p := range []geom.Vec3{{Z: 3 + thickness/2}, {Y: -6}, {X: 6}} {
			if got, want := dark.colourAt(at.Apply(p)), take(r, above).colourAt(at.Apply(p)); !near(got, want, 2) {
				t.Errorf("outside walls of %v m, %v is %v and not %v", thickness, p, got, want)
			}
		}
	}
}

func TestARoomIsDarkerFartherFromItsOpeningAndLightWithoutItsRoof(t *testing.T) {
	level := sunnyLevel()
	level.Environment.Sun = asset.Light{}
	buildShed(level, geom.Identity(), 0.2)
	level.Objects = level.Objects[:4]
	r, scene := New(level, Options{}), lookFrom(geom.V3(0, -8, 2), geom.IdentityQuat())
	plain := take(New(level, Options{Effects: NoEffects()}), scene)
	floor := func(y float64) int { // in percent
		return 100 * int(take(r, scene).colourAt(geom.V3(0, y, 0)).G) / int(plain.colourAt(geom.V3(0, y, 0)).G)
	}
	outside, mouth, back := floor(-5.5), floor(-2), floor(3.5)
	if !(outside == 100 && mouth > back+5 && back < 85 && back > 25) {
		t.Errorf("the ground is %d outside, %d in the mouth and %d at the back", outside, mouth, back)
	}
	scene.Absent = []int{0}
	if open := floor(0); open < outside-8 {
		t.Errorf("with no roof it is %d", open)
	}
	scene.Absent, scene.Hurried = nil, true
	if shot := take(r, scene); !shot.Unfinished {
		t.Error("a hurried frame waits for the room to be lit again")
	}
	scene.Hurried = false
	if again := floor(3.5); again != back {
		t.Errorf("with the roof back it is %d, not %d", again, back)
	}
}

func TestACaveUnderAHillIsDarkUntilItIsLit(t *testing.T) {
	level, cave := withTerrain(plainLevel(), func(geom.Vec2) float64 { return 20 }), ball(rand.New(rand.NewPCG(1, 1)), &asset.Surface{Colour: white})
	inside := cave.Details[0].Mesh
	for i := range inside.Parts[0].Triangles {
		slices.Reverse(inside.Parts[0].Triangles[i][:])
	}
	inside.SmoothNormals()
	place(level, cave, geom.Transform{Rotation: geom.IdentityQuat(), Scale: 6})
	r, scene := New(level, Options{}), lookDown(1)
	if most := brightest(take(r, scene)); most > 16 {
		t.Errorf("it has a pixel of %d", most)
	}
	scene.Lights = []Light{bulb(geom.V3(0, 0, -3))}
	if lit := take(r, scene).colourAt(geom.V3(0.5, 0.5, -6)); lit.G < 80 {
		t.Errorf("under a lamp it is %v", lit)
	}
}

// treeAndWall has a bush of leaves that shades part of a wall, and returns two points on that: one in the shadow and one beside it.
func treeAndWall() (level *asset.Level, scene *Scene, shaded, sunlit geom.Vec3) {
	level, shaded, sunlit = sunnyLevel(), geom.V3(-1.5, -0.1, 2), geom.V3(2.5, -0.1, 2)
	place(level, slab(geom.V3(7, 0.2, 3)), geom.At(geom.V3(0, 0, 1.5)))
	leaves := ball(rand.New(rand.NewPCG(1, 1)), &asset.Surface{Texture: chequer(2, green, green), Alpha: asset.Cutout})
	place(level, leaves, geom.At(shaded.AddScaled(level.Environment.SunDirection, -9)))
	return level, lookFrom(geom.V3(0, -5, 2), geom.IdentityQuat()), shaded, sunlit
}

func TestATreesShadowFallsAcrossAWall(t *testing.T) {
	level, scene, shaded, sunlit := treeAndWall()
	r := New(level, Options{})
	plain, shot := take(New(level, Options{Effects: NoEffects()}), scene), take(r, scene)
	const ambientOnly = 200 * 0.5 * 0.75
	if got := shot.colourAt(shaded); math.Abs(float64(got.G)-ambientOnly) > 4 || shot.colourAt(sunlit) != plain.colourAt(sunlit) {
		t.Errorf("a wall of %v is %v in the shadow and %v beside it", plain.colourAt(sunlit), got, shot.colourAt(sunlit))
	}
	scene.Absent = []int{1}
	if got := take(r, scene).colourAt(shaded); got != plain.colourAt(shaded) {
		t.Errorf("with the tree gone it is %v", got)
	}
}

func TestShadowsOnModelsFollowTheSun(t *testing.T) {
	level, scene, shaded, _ := treeAndWall()
	level.Terrain = nil
	r, later := New(level, Options{}), level.Environment
	scene.Environment = &later
	before := take(r, scene).colourAt(shaded)
	for range 20 {
		later.SunDirection = geom.Yaw(degree).Rotate(later.SunDirection)
		take(r, scene)
	}
	for range r.sunSites.all {
		take(r, scene)
	}
	after := take(r, scene)
	if n := after.differences(take(New(level, Options{}), scene)); n != 0 || after.colourAt(shaded).G < before.G+30 {
		t.Errorf("the wall went from %v to %v, and %d pixels lag", before, after.colourAt(shaded), n)
	}
}

func TestAHurriedFrameDrawsFewSunMapsAndLaterOnesTheRest(t *testing.T) {
	level := plainLevel()
	for i := range 3 * hurriedMaps {
		place(level, slab(geom.V3(5, 1, 5)), geom.At(geom.V3(siteSide*float64(i%6)-40, 56+siteSide*float64(i/6), 8)))
	}
	r, scene := New(level, Options{}), lookFrom(geom.Vec3{}, geom.Yaw(math.Pi))
	scene.Hurried = true
	take(r, scene)
	scene.Camera.Rotation = geom.IdentityQuat()
	for _, unfinished := range []bool{true, true, false} {
		if shot := take(r, scene); shot.Unfinished != unfinished || len(r.sunSites.due) != hurriedMaps {
			t.Errorf("it drew %d maps, and is unfinished: %v", len(r.sunSites.due), shot.Unfinished)
		}
	}
}

func TestSunMapsAreKeptThroughATurnButDoNotPileUpAlongTheWay(t *testing.T) {
	const walls, gap = 5 * sunSheets, 4 * siteSide
	level := sunnyLevel()
	level.Terrain = nil
	for i := range walls {
		place(level, slab(geom.V3(5, 1, 5)), geom.At(geom.V3(8, 24+gap*float64(i), 8)))
	}
	place(level, slab(geom.V3(1, 1, 1)), geom.At(geom.V3(8, 23.5, 8).AddScaled(level.Environment.SunDirection, -5)))
	r := New(level, Options{})
	for i := range walls - 2 {
		take(r, lookFrom(geom.V3(8, gap*float64(i), 8), geom.IdentityQuat()))
	}
	sheets := map[int]float64{}
	for _, loan := range r.sunSites.maps {
		sheets[loan.shadows.Side] += float64(loan.shadows.Side) / kernel.MapSide
	}
	if most := slices.Max(slices.Collect(maps.Values(sheets))); most != sunSheets {
		t.Errorf("the sheets of each side are %v; want at most %d, and that of some", sheets, sunSheets)
	}
	eye := geom.V3(8, gap*(walls-3), 8)
	take(r, lookFrom(eye, geom.Yaw(math.Pi)))
	if take(r, lookFrom(eye, geom.IdentityQuat())); len(r.sunSites.due) != 0 {
		t.Errorf("turning back drew %d maps again", len(r.sunSites.due))
	}
	start := lookFrom(geom.V3(8, 0, 8), geom.IdentityQuat())
	if n := take(r, start).differences(take(New(level, Options{}), start)); n != 0 {
		t.Errorf("back at the start, %d pixels differ", n)
	}
}

func TestSliversThatFaceTheSunAreNoBrightSpecksUnderARoof(t *testing.T) {
	level := sunnyLevel()
	level.Environment.Sun = asset.Light{R: 1, G: 1, B: 1}
	level.Environment.Ambient = asset.Light{R: 0.4, G: 0.4, B: 0.4}
	buildShed(level, geom.Identity(), 0.2)
	level.Objects[2].Transform.Position.Z -= 2 // the north wall, where no sun comes in
	for i := range 9 {
		place(level, slab(geom.V3(0.1, 7.5, 0.3)), geom.At(geom.V3(0.3*float64(i)-1.2, 0, 2.75)))
	}
	r, sunless := New(level, Options{}), level.Environment
	sunless.Sun = asset.Light{}
	for step := range 4 {
		scene := lookFrom(geom.V3(0.07*float64(step), 3, 1.5), geom.Orient(math.Pi, 0.3, 0))
		scene.Environment = &sunless
		limit, specks := brightest(take(r, scene))/2*3, 0
		scene.Environment = nil
		for pixel := range slices.Chunk(take(r, scene).Pix, 4) {
			if pixel[1] > limit {
				specks++
			}
		}
		// A block has only two samples, so a pixel where three lit faces meet may still be off.
		if specks > 2 {
			t.Errorf("view %d has %d pixels over %d", step, specks, limit)
		}
	}
}
