package props

import (
	"image/color"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var markModels = sync.OnceValue(func() []*asset.Model {
	return []*asset.Model{
		asset.BulletMark: markModel(func(reach, ragged, _ float64) color.NRGBA {
			if reach < 0.3+0.1*ragged {
				return color.NRGBA{R: 12, G: 10, B: 9, A: 255}
			}
			return color.NRGBA{R: 45, G: 40, B: 35, A: uint8(170 * (1 - geom.Smoothstep(0.3, 0.5+0.45*ragged, reach)))}
		}),
		asset.BloodMark: markModel(func(reach, ragged, mottled float64) color.NRGBA {
			wet := geom.Smoothstep(0, 0.08, 0.55*mottled+0.2*ragged+0.15-reach*0.85)
			return color.NRGBA{R: uint8(70 + 45*reach), G: 6, B: 8, A: uint8(225 * wet)}
		}),
		asset.ScorchMark: markModel(func(reach, ragged, mottled float64) color.NRGBA {
			return color.NRGBA{R: 16, G: 14, B: 12, A: uint8((195 + 45*mottled) * (1 - geom.Smoothstep(0.15, 0.65+0.35*ragged, reach)))}
		}),
	}
})

// markSurface paints a square from -1 to 1. Paint is given a texel's place, and two noises from 0 to 1:
// one that goes by its bearing, and one by its place.
func markSurface(paint func(at geom.Vec2, ragged, mottled float64) color.NRGBA) *asset.Surface {
	const side = 64
	texture := asset.NewTexture("mark", side, side)
	for i := range side * side {
		at := geom.V2(float64(i%side)+0.5, float64(i/side)+0.5).Scale(2.0 / side).Sub(geom.V2(1, 1))
		bearing := at.Heading()
		ragged := 0.5 + (math.Sin(3*bearing+1)+math.Sin(7*bearing)+math.Sin(12*bearing+2))/6
		mottled := 0.5 + (math.Sin(13*at.X+3*math.Sin(7*at.Y))+math.Sin(17*at.Y+2*math.Sin(11*at.X+1)))/4
		texture.Set(i%side, i/side, paint(at, ragged, mottled))
	}
	return &asset.Surface{Texture: texture, Alpha: asset.Blend}
}

// markModel returns a square that faces up, two metres wide. Paint is given a texel's distance from the middle instead.
func markModel(paint func(reach, ragged, mottled float64) color.NRGBA) *asset.Model {
	surface := markSurface(func(at geom.Vec2, ragged, mottled float64) color.NRGBA { return paint(at.Len(), ragged, mottled) })
	mesh := &asset.Mesh{
		Positions: []geom.Vec3f{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}},
		UVs:       []asset.UV{{}, {U: 1}, {U: 1, V: 1}, {V: 1}},
		Parts:     []asset.Part{{Surface: surface, Triangles: []asset.Triangle{{0, 1, 2}, {0, 2, 3}}}},
	}
	mesh.SmoothNormals()
	return asset.NewModel("mark", mesh)
}

// woundSurfaces are painted on a square from -1 to 1, in which +Y is down.
var woundSurfaces = sync.OnceValue(func() (surfaces [woundKinds]*asset.Surface) {
	// bloody is dark where the flesh is open, and a thinning stain round that. Both amounts are from 0 to 1.
	bloody := func(open, stain, mottled float64) color.NRGBA {
		return color.NRGBA{R: uint8(geom.Lerp(105+45*mottled, 38, open)), G: uint8(geom.Lerp(12, 3, open)), B: 10, A: uint8(255 * max(open, 0.88*stain))}
	}
	paints := [woundKinds]func(at geom.Vec2, ragged, mottled float64) color.NRGBA{
		shotWound: func(at geom.Vec2, ragged, mottled float64) color.NRGBA {
			stain := geom.Smoothstep(0.28+0.2*ragged+0.12*mottled, 0.22, at.Len())
			for _, run := range [...]struct{ x, end float64 }{{-0.13, 0.62}, {0.03, 0.97}, {0.17, 0.75}} {
				across := math.Abs(at.X - run.x - 0.025*math.Sin(9*at.Y+20*run.x))
				stain = max(stain, geom.Smoothstep(0.075, 0.035, across)*geom.Smoothstep(run.end, run.end-0.15, at.Y)*geom.Smoothstep(0, 0.1, at.Y))
			}
			return bloody(geom.Smoothstep(0.2+0.05*ragged, 0.12, at.Len()), stain, mottled)
		},
		tornWound: func(at geom.Vec2, ragged, mottled float64) color.NRGBA {
			nearest, at := math.Inf(1), at.Rotate(0.5)
			for _, gash := range [...]struct{ x, half float64 }{{-0.36, 0.6}, {0, 0.85}, {0.34, 0.66}} {
				along := at.Y / gash.half
				nearest = min(nearest, math.Abs(at.X-gash.x-0.1*along*along+0.04*mottled)+0.2*along*along*along*along)
			}
			smear := 0.6 * geom.Smoothstep(0.6+0.35*ragged, 0.3, at.Len()) * (0.4 + 0.6*mottled)
			return bloody(geom.Smoothstep(0.085, 0.03, nearest), max(smear, geom.Smoothstep(0.17, 0.1, nearest)), mottled)
		},
		burntWound: func(at geom.Vec2, ragged, mottled float64) color.NRGBA {
			raw := geom.Smoothstep(0.7, 0.9, mottled) * geom.Smoothstep(0.6, 0.3, at.Len())
			return color.NRGBA{R: uint8(18 + 90*raw), G: 13, B: 11, A: uint8((190 + 45*mottled) * geom.Smoothstep(0.65+0.35*ragged, 0.2, at.Len()))}
		},
	}
	for kind, paint := range paints {
		surfaces[kind] = markSurface(paint)
	}
	return surfaces
})
