package viewer

import (
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Measures of the stage, in paces: the subject's leg length, so that all sizes of animal meet the same ground.
const (
	stageReach = 64.0
	// courseEnd is how far from the middle a walker turns back.
	courseEnd = 48.0
	// roughCell is the spacing of the rough ground's heights.
	roughCell = 0.5
)

func (s *Subject) pace() float64 {
	if s.moves() == asset.Flies {
		return max(s.bounds.Size().X, s.bounds.Size().Y) / 2 // room to fly
	}
	if s.Animal != nil {
		return s.rig().LegLength
	}
	return max(s.bounds.Size().Len()/4, minSize/4)
}

// stage returns an empty level whose ground is chequered, so that a sliding foot shows.
func stage(pace float64, rough bool) *asset.Level {
	cell := stageReach / 4
	if rough {
		cell = roughCell
	}
	columns := int(2*stageReach/cell) + 1
	heights := make([]float32, columns*columns)
	for i := range heights {
		if x, y := float64(i%columns)*cell, float64(i/columns)*cell; rough {
			heights[i] = float32(pace * (0.9*paint.Noise(1).At(x/14, y/7) + 0.16*paint.Noise(2).At(x/1.7, y/1.7)))
		}
	}
	environment := asset.DefaultEnvironment()
	environment.SunDirection = geom.V3(-0.5, -0.35, -0.8).Normalize() // from ahead and to the right
	environment.Fog.Half, environment.Fog.Power = stageReach*pace, 2
	corner := geom.V2(-stageReach, -stageReach).Scale(pace)
	return &asset.Level{
		Name:        "viewer",
		Terrain:     asset.NewGridTerrain(corner, cell*pace, columns, heights),
		Ground:      asset.Ground{Layers: []asset.GroundLayer{{Texture: chequer(), Repeat: 2 * pace}}},
		Environment: environment,
		Start:       asset.Start{Position: corner.Scale(0.95).At(2*pace + 2)}, // a game needs its player: out of the way
	}
}

func chequer() *asset.Texture {
	const side = 128
	canvas := paint.NewCanvas(side, side)
	canvas.Fill(func(u, v float64) (paint.Colour, float64) {
		light := 1 + 0.1*paint.Noise(3).Tiled(u, v, 16, 16, 2)
		if (u < 0.5) == (v < 0.5) {
			light -= 0.1
		}
		return paint.Hex(0x96978a).Scale(light), 0.5
	})
	return canvas.Relief("chequer")
}
