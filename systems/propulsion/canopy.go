package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// canopyCell is the side of a cell of the canopy's grid, and widestCrown the greatest radius that a crown is given, in metres.
	canopyCell, widestCrown = 16.0, 32.0
	// shortestTree is the height, in metres, below which a plant is flown through.
	shortestTree = 3.0
)

// crown is the leaves of one tree, as an upright cylinder. Only trunks collide, so physics knows nothing of it.
type crown struct {
	centre            geom.Vec2
	radius, low, high float64
}

// canopy holds the crowns of a level's trees, as the level placed them.
type canopy struct {
	cells map[[2]int32][]crown
}

func cellOf(p geom.Vec2) [2]int32 {
	return [2]int32{int32(math.Floor(p.X / canopyCell)), int32(math.Floor(p.Y / canopyCell))}
}

// trees returns the canopy, which is gathered when something first flies.
func (p *propulsion) trees() *canopy {
	if p.canopy != nil {
		return p.canopy
	}
	p.canopy = &canopy{cells: map[[2]int32][]crown{}}
	shapes := map[*asset.Model]crown{}
	plant := func(prefab *asset.Prefab, places ...geom.Transform) {
		model := ecs.ModelOf(prefab)
		if model == nil || model.Sway == 0 || len(model.Details) == 0 {
			return
		}
		shape, known := shapes[model]
		if !known {
			shape = crownOf(model)
			shapes[model] = shape
		}
		for _, at := range places {
			if shape.high*at.Scale >= shortestTree {
				p.canopy.add(shape, at)
			}
		}
	}
	for _, scatter := range p.world.Level.Scatter {
		plant(scatter.Prefab, scatter.Places...)
	}
	for _, object := range p.world.Level.Objects {
		plant(object.Prefab, object.Transform)
	}
	return p.canopy
}

// crownOf returns the part of a plant that is wider than its trunk.
func crownOf(model *asset.Model) crown {
	const trunk = 0.4 // share of the crown's radius
	bounds := model.Bounds()
	c := crown{centre: bounds.Centre().XY(), radius: max(bounds.Size().X, bounds.Size().Y) / 2, low: bounds.Max.Z, high: bounds.Max.Z}
	for _, p := range model.Details[0].Mesh.Positions {
		if p.F64().XY().Len() > trunk*c.radius {
			c.low = min(c.low, float64(p.Z))
		}
	}
	return c
}

func (t *canopy) add(shape crown, at geom.Transform) {
	top := at.Apply(shape.centre.At(shape.high))
	c := crown{top.XY(), min(shape.radius*at.Scale, widestCrown), at.Position.Z + shape.low*at.Scale, top.Z}
	reach := geom.V2(c.radius, c.radius)
	first, last := cellOf(c.centre.Sub(reach)), cellOf(c.centre.Add(reach))
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			t.cells[[2]int32{x, y}] = append(t.cells[[2]int32{x, y}], c)
		}
	}
}

// each visits the crowns that come within a margin of a place, some of them more than once.
func (t *canopy) each(at geom.Vec2, margin float64, visit func(*crown)) {
	margin = min(margin, widestCrown)
	reach := geom.V2(margin, margin)
	first, last := cellOf(at.Sub(reach)), cellOf(at.Add(reach))
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			crowns := t.cells[[2]int32{x, y}]
			for i := range crowns {
				if crowns[i].centre.Dist(at) < crowns[i].radius+margin {
					visit(&crowns[i])
				}
			}
		}
	}
}

// top returns the height of the highest crown within a margin of a place, or minus infinity.
func (t *canopy) top(at geom.Vec2, margin float64) float64 {
	top := math.Inf(-1)
	t.each(at, margin, func(c *crown) { top = max(top, c.high) })
	return top
}

// free returns how much of a length a body of some radius can go before it meets a crown. It may leave one that it is in.
func (t *canopy) free(from, way geom.Vec3, length, radius float64) float64 {
	const stride, thickness, maxSteps = 2.0, 0.3, 100 // metres, and a share of the radius
	holds := func(c *crown, p geom.Vec3) bool { return p.Z > c.low-thickness*radius && p.Z < c.high+thickness*radius }
	steps := min(int(length/stride)+1, maxSteps)
	for i := 1; i <= steps && len(t.cells) > 0; i++ {
		p, met := from.AddScaled(way, length*float64(i)/float64(steps)), false
		t.each(p.XY(), radius, func(c *crown) {
			leaving := holds(c, from) && c.centre.Dist(from.XY()) < min(c.radius+radius, c.centre.Dist(p.XY()))
			met = met || holds(c, p) && !leaving
		})
		if met {
			return length * float64(i-1) / float64(steps)
		}
	}
	return length
}
