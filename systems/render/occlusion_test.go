package render

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func scaled(at geom.Vec3, scale float64) geom.Transform {
	return geom.Transform{Position: at, Rotation: geom.IdentityQuat(), Scale: scale}
}

// rockField is flat ground with 200 red rocks to the north.
func rockField() *asset.Level {
	level, random := withTerrain(plainLevel(), flat), rand.New(rand.NewPCG(13, 14))
	rock := ball(random, glowing(red))
	for range 200 {
		place(level, rock, geom.At(geom.V3(40*random.Float64()-20, 35+60*random.Float64(), 1)))
	}
	return level
}

func TestWallsAndRidgesHideWhatIsBehindThem(t *testing.T) {
	wall := card(glowing(white))
	wall.Sway = 1e-9 // so that only its polygon can hide things
	wall.Occluders = [][]geom.Vec3{{{X: -1, Z: -1}, {X: 1, Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1}}}
	walled := withTerrain(plainLevel(), flat)
	place(walled, wall, geom.Transform{Position: geom.V3(0, 10, 0), Rotation: geom.IdentityQuat(), Scale: 12})
	ridged := withTerrain(plainLevel(), func(p geom.Vec2) float64 { return 10 * geom.Smoothstep(12, 0, math.Abs(p.Y-18)) })

	for name, level := range map[string]*asset.Level{"wall": walled, "ridge": ridged} {
		random := rand.New(rand.NewPCG(13, 14))
		rock := ball(random, &asset.Surface{Colour: red})
		for range 200 {
			place(level, rock, geom.At(geom.V3(120*random.Float64()-60, 35+60*random.Float64(), 1)))
		}
		place(level, rock, geom.At(geom.V3(0, 30, 39))) // in view above both
		scene := lookFrom(geom.V3(0, 0, 2), geom.Orient(0, 0.3, 0))
		culled, all := take(New(level, Options{}), scene), take(New(level, Options{NoOcclusion: true}), scene)
		if n := culled.differences(all); n != 0 || float64(culled.Triangles) > 0.3*float64(all.Triangles) || all.Occluded != 0 {
			t.Errorf("behind a %s, culling leaves %d of %d triangles and changes %d pixels", name, culled.Triangles, all.Triangles, n)
		}
	}
}

func TestSolidModelsHideThingsByThemselves(t *testing.T) {
	wall, boulder := card(glowing(white)), ball(rand.New(rand.NewPCG(1, 1)), glowing(white))
	wire, glass := glowing(white), glowing(white)
	wire.Texture, wire.Alpha, glass.Alpha, glass.Colour.A = chequer(2, white, color.NRGBA{}), asset.Cutout, asset.Blend, 100
	for name, c := range map[string]struct {
		model  *asset.Model
		places []geom.Transform
		hides  bool
	}{
		"a wall":               {wall, []geom.Transform{scaled(geom.V3(0, 10, 0), 12)}, true},
		"a boulder":            {boulder, []geom.Transform{scaled(geom.V3(0, 12, 2), 9)}, true},
		"walls with a chink":   {wall, []geom.Transform{scaled(geom.V3(-12.1, 10, 0), 12), scaled(geom.V3(12.1, 10, 0), 12)}, true},
		"the back of a wall":   {wall, []geom.Transform{{Position: geom.V3(0, 10, 0), Rotation: geom.Yaw(math.Pi), Scale: 12}}, false},
		"a fence":              {card(wire), []geom.Transform{scaled(geom.V3(0, 10, 0), 12)}, false},
		"a pane":               {card(glass), []geom.Transform{scaled(geom.V3(0, 10, 0), 12)}, false},
		"a wall beyond it all": {wall, []geom.Transform{scaled(geom.V3(0, 99, 0), 90)}, false},
	} {
		for _, moving := range []bool{false, true} {
			level, scene := rockField(), lookFrom(geom.V3(0, 0, 2), geom.IdentityQuat())
			for _, at := range c.places {
				if moving {
					scene.Things = append(scene.Things, Thing{Model: c.model, Transform: at})
				} else {
					place(level, c.model, at)
				}
			}
			r := New(level, Options{Effects: NoEffects()})
			culled := takeSized(r, scene, 400, 300)
			r.options.NoOcclusion = true
			if n := culled.differences(takeSized(r, scene, 400, 300)); n != 0 || (culled.Occluded > 100) != c.hides {
				t.Errorf("%s, moving %v, hides %d rocks and changes %d pixels", name, moving, culled.Occluded, n)
			}
			if len(c.places) > 1 && culled.count(red) == 0 {
				t.Errorf("no rock shows through %s", name)
			}
		}
	}
}

func TestAGroveLooksLikeItsPlantsOneByOne(t *testing.T) {
	tree := card(&asset.Surface{Texture: chequer(4, green, white)})
	tree.Details[0].FaceCamera, tree.Sway = true, 0.1
	random, scatter := rand.New(rand.NewPCG(3, 4)), asset.Scatter{Prefab: drawn(asset.Drawing{Model: tree, Range: 60})}
	for range 61 {
		scatter.Places = append(scatter.Places, scaled(geom.V3(60*random.Float64()-30, 10+55*random.Float64(), 2), 1+random.Float64()))
	}
	level := withTerrain(plainLevel(), flat)
	level.Scatter, level.Environment.SunDirection = []asset.Scatter{scatter}, geom.V3(0.6, 0.6, -0.5).Normalize()
	r, scene := New(level, Options{Effects: NoEffects()}), lookFrom(geom.V3(0, 0, 6), geom.IdentityQuat())
	scene.Time = 7
	together, draws := take(r, scene), len(r.order)
	for i := range r.statics.nodes {
		r.statics.nodes[i].grove = nil
	}
	apart, unlike := take(r, scene), 0
	for i, value := range together.Pix {
		if max(value, apart.Pix[i])-min(value, apart.Pix[i]) > 4 {
			unlike++
		}
	}
	if unlike > 30 || draws > len(r.order)-30 {
		t.Errorf("groves change %d channels, and take %d draws in place of %d", unlike, draws, len(r.order))
	}
}
