package props

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestThePoolOfMarksKeepsTheNewest(t *testing.T) {
	p := &Props{world: ecs.NewWorld(&asset.Level{}, nil, 1)}
	for i := range 2 * maxMarks {
		p.addMark(asset.BloodMark, ecs.None, geom.At(geom.Vec3{X: float64(i)}))
	}
	var scene render.Scene
	p.showMarks(&scene)
	if len(scene.Things) != maxMarks || scene.Things[0].Transform.Position.X != maxMarks {
		t.Errorf("%d marks show, the first at %v", len(scene.Things), scene.Things[0].Transform.Position)
	}
}
