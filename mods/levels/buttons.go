package levels

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A wall's box is often a little thicker than the wall that is drawn. A button that is set on what is drawn then lies
// within the box, where no hand could touch it.

const (
	// maxRecess is the deepest, in metres, that a button may lie in a box and still be pressed.
	maxRecess = 0.3
	// proud is how far, in metres, its collider then stands out of that box.
	proud = 0.02
)

// button is a fixed object that a trigger waits for the hand to touch.
type button struct {
	index int
	box   geom.Box
}

// exposeButtons gives each such button a collider that reaches out of the box that it lies in.
func (y *layout) exposeButtons() {
	buttons := y.buttons()
	if len(buttons) == 0 {
		return
	}
	slices.SortFunc(buttons, func(a, b button) int {
		return cmp.Or(cmp.Compare(a.box.Centre.X, b.box.Centre.X), cmp.Compare(a.index, b.index))
	})
	buttons = slices.Compact(buttons)
	try := func(p *asset.Prefab, at geom.Transform, index int) {
		shape := ecs.Colliders.In(p)
		if shape == nil || shape.Model != nil || ecs.Bodies.In(p) != nil {
			return
		}
		for _, collider := range shape.Boxes {
			wall := collider.Box.Transformed(at)
			first, _ := slices.BinarySearchFunc(buttons, wall.Centre.X-wall.Half.Len(), func(b button, x float64) int { return cmp.Compare(b.box.Centre.X, x) })
			for _, b := range buttons[first:] {
				if b.box.Centre.X > wall.Centre.X+wall.Half.Len() {
					break
				}
				if b.index != index && collider.Primitive == asset.Cuboid && wall.Contains(b.box.Centre) {
					y.expose(b, wall)
				}
			}
		}
	}
	for i, o := range y.level.Objects {
		try(o.Prefab, o.Transform, i)
	}
	for _, scenery := range y.level.Scatter {
		for _, place := range scenery.Places {
			try(scenery.Prefab, place, -1)
		}
	}
}

func (y *layout) buttons() (all []button) {
	for _, t := range y.level.Triggers {
		for _, condition := range t.When {
			touch, _ := condition.(asset.Touch)
			for _, sides := range [...][2]asset.Who{{touch.A, touch.B}, {touch.B, touch.A}} {
				for _, name := range sides[1].Names {
					i, placed := y.indices[name]
					if !placed || !sides[0].Hand {
						continue
					}
					o := &y.level.Objects[i]
					if bounds := ecs.Colliders.In(o.Prefab).Bounds(); !bounds.Empty() && ecs.Bodies.In(o.Prefab) == nil {
						all = append(all, button{i, bounds.Box().Transformed(o.Transform)})
					}
				}
			}
		}
	}
	return all
}

// expose lengthens a button towards the nearest face of a box, unless some of it already stands out.
func (y *layout) expose(b button, wall geom.Box) {
	inWall, local := geom.Pose(wall.Centre, wall.Rotation), geom.NoBounds()
	for _, corner := range b.box.Corners() {
		local = local.Include(inWall.Unapply(corner))
	}
	depth, out := math.Inf(1), geom.Vec3{}
	for _, axis := range [...]geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if to := wall.Half.Dot(axis.Abs()) - max(local.Min.Dot(axis), local.Max.Dot(axis)); to < depth {
			depth, out = to, axis
		}
	}
	o, section := &y.level.Objects[b.index], y.placed[b.index].section
	switch {
	case depth < 0:
	case depth <= maxRecess:
		shift, shape := out.Scale(depth+proud), *ecs.Colliders.In(o.Prefab)
		stem := local.Include(local.Min.Add(shift)).Include(local.Max.Add(shift)).Box().Transformed(o.Transform.Inverse().Mul(inWall))
		shape.Boxes, shape.Model, shape.Fit = []asset.Collider{{Box: stem, Material: shape.MaterialOf(0)}}, nil, asset.FitAuto
		o.Prefab = o.Prefab.With(ecs.Colliders.With(shape))
	case section != nil:
		doubt(section, y.level, "position", "%q is %.2f m inside something solid, where the hand cannot touch it", o.Name, depth)
	}
}
