package mods

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func readLevel(s *source, progress Progress) (*asset.Level, error) {
	level := &asset.Level{Name: s.String("name", s.name)}
	progress("terrain", 0)
	t := s.section("terrain")
	t.Choice("generator", "flat", "flat")
	size := t.Float("size", 200, 1, 10000)
	level.Terrain = asset.NewGridTerrain(geom.V2(-size/2, -size/2), size/32, 33, make([]float32, 33*33))
	grass := asset.NewTexture("grass", 1, 1)
	grass.Set(0, 0, color.NRGBA{R: 90, G: 120, B: 60, A: 255})
	level.Ground.Layers = []asset.GroundLayer{{Texture: grass, Repeat: 4}}
	readStart(s.section("player"), level)
	readObjects(s, level)
	readLevelTopics(s, level)
	if err := s.Err(); err != nil {
		return nil, err
	}
	level.Warnings = append(level.Warnings, s.catalogue.takeWarnings()...)
	progress("done", 1)
	return level, nil
}
