package levels

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// defaultDamping is the rate, per second, at which a link slows unless it says otherwise.
	defaultDamping = 0.5
	// maxLinkForce bounds forces and torques, and maxSpring frequencies, in hertz.
	maxLinkForce = 1e8
	maxSpring    = 10
	// defaultMotorForce is in newtons, or newton metres, for each kilogram of the thing moved.
	defaultMotorForce = 20
	// doorSwing is how far, in degrees, a door opens each way.
	doorSwing = 100
)

// readLinks reads every [[link]].
func readLinks(s *store.Source, level *asset.Level) {
	sections := s.Sections("link")
	if len(sections) == 0 {
		return
	}
	indices := make(map[string]int, len(level.Objects))
	for i, o := range level.Objects {
		indices[o.Name] = i
	}
	for _, section := range sections {
		level.Links = append(level.Links, readLink(section, level, indices))
	}
}

func readLink(s *store.Source, level *asset.Level, indices map[string]int) asset.Link {
	s.Require("object")
	find := func(key string) (int, asset.Object) {
		name := s.String(key, "")
		s.DescribeNames(key, "thing")
		i, found := indices[name]
		if found && level.Objects[i].Prefab.Species == nil {
			return i, level.Objects[i]
		}
		if s.Has(key) {
			s.Errorf(key, "there is no [[object]] named %q%s", name, tomlfile.Suggest(name, slices.Sorted(maps.Keys(indices))))
		}
		return asset.ToWorld, asset.Object{Prefab: &asset.Prefab{}, Transform: geom.Identity()}
	}
	index, object := find("object")
	other, _ := find("to")
	if index != asset.ToWorld && !object.Prefab.Loose {
		s.Errorf("object", "%q is fixed; only a thing with loose = true can be linked", object.Name)
	}
	if index != asset.ToWorld && index == other {
		s.Errorf("to", "%q cannot be linked to itself", object.Name)
	}
	return asset.Link{Name: s.String("name", object.Name), Object: index, Other: other, Coupling: readCoupling(s, object)}
}

// readCoupling reads how a link holds an object. Its pivot and axis are given in the object's own space.
func readCoupling(s *store.Source, object asset.Object) asset.Coupling {
	c := asset.Coupling{Axis: geom.Vec3{Z: 1}, BreakForce: s.Float("break_force", 0, 0, maxLinkForce)}
	var limits [2]float64
	unit := geom.Radians(1)
	switch s.Choice("kind", "weld", "weld", "hinge", "door", "slide", "ball") {
	case "door":
		c.Kind, c.Pivot, limits = asset.Hinge, leftEdge(object.Prefab), [2]float64{-doorSwing, doorSwing}
	case "hinge":
		c.Kind = asset.Hinge
	case "slide":
		c.Kind, c.Axis, unit = asset.Slide, geom.Vec3{X: 1}, 1
	case "ball":
		c.Kind = asset.Ball
	}
	c.Pivot = object.Transform.Apply(s.Vec3("pivot", c.Pivot))
	if c.Kind != asset.Weld {
		c.Damping = s.Float("damping", defaultDamping, 0, 1000)
	}
	if c.Kind == asset.Weld || c.Kind == asset.Ball {
		return c
	}
	if c.Axis = object.Transform.Rotation.Rotate(s.Vec3("axis", c.Axis)).Normalize(); c.Axis == (geom.Vec3{}) {
		s.Errorf("axis", "has no direction")
	}
	limits = s.Span("limits", limits, -tomlfile.Reach, tomlfile.Reach)
	if s.Has("limits") && (limits[0] > 0 || limits[1] < 0 || limits[0] == limits[1]) {
		s.Errorf("limits", "must leave some travel and include 0, which is how the object is placed")
	}
	c.Min, c.Max, c.Spring = limits[0]*unit, limits[1]*unit, s.Float("spring", 0, 0, maxSpring)
	if s.Has("speed") || s.Has("force") {
		scale := object.Transform.Scale
		usual := min(defaultMotorForce*object.Prefab.Mass*scale*scale*scale, maxLinkForce)
		c.Motor = asset.Motor{Speed: s.Float("speed", 0, -2000, 2000) * unit, Force: s.Float("force", usual, 0, maxLinkForce)}
	}
	return c
}

// leftEdge returns the middle of the -X side of a prefab's boxes.
func leftEdge(p *asset.Prefab) geom.Vec3 {
	if len(p.Boxes) == 0 {
		return geom.Vec3{}
	}
	bounds := geom.NoBounds()
	for _, collider := range p.Boxes {
		bounds = bounds.Union(collider.Box.Bounds())
	}
	edge := bounds.Centre()
	edge.X = bounds.Min.X
	return edge
}
