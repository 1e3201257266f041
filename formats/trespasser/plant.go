package trespasser

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// plantTolerance is the gap, in metres, below which a copy keeps the mesh that it shares with the others.
const plantTolerance = 0.05

// plantObjects stretches the feet of planted things to the terrain, so that trunks meet slopes.
// A copy that changes gets a prefab of its own, which still shares all but its positions.
func (im *importer) plantObjects() {
	for _, t := range im.things {
		if t.object == noObject || ecs.ModelOf(t.prefab) == nil || ecs.Bodies.In(t.prefab) != nil || !t.props.Bool("Planted", false) {
			continue
		}
		object := &im.level.Objects[t.object]
		model, changed := *ecs.ModelOf(object.Prefab), false
		model.Details = slices.Clone(model.Details)
		for i, detail := range model.Details {
			if source := im.source(detail.Mesh); source == nil || !source.owner.props.Bool("Planted", false) {
				continue
			}
			if planted := im.plant(t, detail.Mesh, object.Transform); planted != nil {
				model.Details[i].Mesh, changed = planted, true
			}
		}
		if changed {
			object.Prefab = object.Prefab.With(ecs.Drawings.With(drawing(t, &model)))
		}
	}
}

// plant returns a mesh with its low vertices on the terrain, or nil if they are there already.
func (im *importer) plant(t *placed, mesh *asset.Mesh, at geom.Transform) *asset.Mesh {
	master, bounds := t.master.placed, mesh.Bounds()
	depth := im.source(mesh).owner.props.Real("Height", 0)
	planted, furthest := *mesh, 0.0
	planted.Positions = slices.Clone(mesh.Positions)
	for i, stored := range mesh.Positions {
		p := stored.F64()
		if master.Apply(p).Z >= master.Position.Z-depth {
			continue
		}
		world := at.Apply(p).XY()
		if ground, ok := im.level.Terrain.Height(world); ok {
			moved := at.Unapply(world.At(ground)).Max(bounds.Min).Min(bounds.Max)
			planted.Positions[i], furthest = moved.F32(), math.Max(furthest, moved.Dist(p)*at.Scale)
		}
	}
	if furthest < plantTolerance {
		return nil
	}
	return &planted
}
