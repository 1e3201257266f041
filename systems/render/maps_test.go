package render

import (
	"image/color"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mappedCard returns a level with a grey card that faces -Y, and a view of it. V grows with Z, so its picture is upside down.
func mappedCard(normals, glow *asset.Texture) (*asset.Level, *Scene) {
	level, texture := plainLevel(), chequer(2, grey, grey)
	texture.Normals, texture.Glow = normals, glow
	place(level, card(&asset.Surface{Texture: texture}), geom.Identity())
	return level, lookFrom(geom.V3(0, -2, 0), geom.IdentityQuat())
}

func TestABumpIsLighterOnTheSideOfTheSunOrOfALamp(t *testing.T) {
	first, second := geom.V3(-0.5, 0, -0.5), geom.V3(0.5, 0, -0.5)
	for way, leans := range map[geom.Vec3][2]color.NRGBA{
		{X: 1}:  {{R: 190, G: 128, B: 240}, {R: 66, G: 128, B: 240}},
		{Z: -1}: {{R: 128, G: 190, B: 240}, {R: 128, G: 66, B: 240}},
	} {
		for _, sign := range []float64{1, -1} {
			level, scene := mappedCard(chequer(64, leans[0], leans[1]), nil)
			from := way.Scale(sign).Add(geom.Vec3{Y: -1}).Normalize()
			level.Environment.SunDirection, level.Environment.Sun = from.Neg(), asset.Light{R: 1, G: 1, B: 1}
			check := func(light string) {
				shot := take(New(level, Options{}), scene)
				if a, b := shot.colourAt(first).G, shot.colourAt(second).G; (float64(a)-float64(b))*sign < 15 {
					t.Errorf("with %s at %v, a bump that leans to %v is %d, and the other %d", light, from, way, a, b)
				}
			}
			check("the sun")
			level.Environment.Sun, level.Environment.Ambient = asset.Light{}, asset.Light{}
			scene.Lights = []Light{{Position: from.Scale(20), Colour: white, Strength: 1, Range: 100}}
			check("a lamp")
		}
	}
}

func TestBumpsGoWithDistanceAndWithTheirEffect(t *testing.T) {
	level, scene := mappedCard(chequer(64, red, blue), nil)
	smooth, _ := mappedCard(nil, nil)
	differences := func() int { return take(New(level, Options{}), scene).differences(take(New(smooth, Options{}), scene)) }
	if differences() == 0 {
		t.Error("they do not show")
	}
	if scene.Effects.NoBumpMaps = true; differences() != 0 {
		t.Error("they show when they are off")
	}
	if scene.Effects.NoBumpMaps, scene.Camera.Eye.Y = false, -bumpRange-0.1; differences() != 0 {
		t.Error("they show beyond their range")
	}
}

func TestWhatGlowsKeepsItsColourInTheDark(t *testing.T) {
	level, scene := mappedCard(nil, chequer(64, red, color.NRGBA{}))
	level.Environment.Sun, level.Environment.Ambient = asset.Light{}, asset.Light{}
	place(level, card(glowing(green)), geom.At(geom.V3(2.1, 0, 0)))
	shot := take(New(level, Options{}), scene)
	for p, want := range map[geom.Vec3]color.NRGBA{{X: -0.5, Z: -0.5}: red, {X: 0.5, Z: -0.5}: {}, {X: 1.5}: green} {
		if got := shot.colourAt(p); !near(got, want, 1) {
			t.Errorf("%v is %v, not %v", p, got, want)
		}
	}
	if sky := shot.colourAt(geom.V3(-2, 0, math.Sqrt2)); sky != blue {
		t.Errorf("the sky is %v", sky)
	}
}
