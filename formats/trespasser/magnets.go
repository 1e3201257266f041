package trespasser

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

const (
	// defaultDrag, in newton metres for each radian a second, is what a magnet's Friction of zero stands for.
	defaultDrag = 5
	// hingeWeight, in newtons, is all the weight that the game gives a hinged thing, and only to one above minSolverMass.
	hingeWeight = 5.0
	// minBreakStrength is the square of the least force, in newtons, that breaks a magnet.
	minBreakStrength = 100_000
	// maxMagnetValue keeps a damaged number within what physics accepts.
	maxMagnetValue = 1e8
)

// magnetProps returns the group that holds a magnet's flags and numbers.
func magnetProps(props *grf.Group) *grf.Group { return cmp.Or(props.Group("CMagnet"), props) }

// magnetOf reads the settings of a magnet, a socket or an action. The game reads limits and springs but never applies them.
func magnetOf(props *grf.Group) scn.Magnet {
	p := magnetProps(props)
	m := scn.Magnet{
		Breakable: p.Bool("Breakable", false), Grip: p.Bool("HandPickup", false) || p.Bool("ShoulderHold", false),
		BreakStrength: p.Real("BreakStrength", 0), Friction: p.Real("Friction", 0), Drive: p.Real("Drive", 0),
	}
	for i, letter := range [3]string{"X", "Y", "Z"} {
		m.Free[i], m.Slides[i] = p.Bool(letter+"Free", false), p.Bool(letter+"TFree", false)
	}
	return m
}

func breakForce(m scn.Magnet) float64 {
	if !m.Breakable {
		return 0
	}
	return math.Sqrt(geom.Clamp(m.BreakStrength, minBreakStrength, maxMagnetValue*maxMagnetValue))
}

// importMagnets turns magnets into links, and sockets into plugs. Magnets that mark where the hand holds a thing are not joints.
func (im *importer) importMagnets() {
	for t := range im.ofClass("CInstance", "CGun", "CEntityAttached", "CSocket") {
		if isLoose(t) && t.props.Bool("Frozen", false) {
			im.addLink(t.name, scn.Magnet{}, t, nil, geom.Vec3{})
		}
		if t.is("CSocket") && t.prefab != nil {
			t.add(ecs.Plugs.With(plugOf(t.master)))
		}
	}
	for magnet := range im.ofClass("CMagnet", "MasterMagnet") {
		im.importMagnet(magnet)
	}
	im.restoreMagnets()
	for _, link := range im.level.Links {
		if prefab := im.level.Objects[link.Object].Prefab; link.Kind.Turns() {
			ecs.Bodies.In(prefab).Inertia = inertiaOf(ecs.BoxesOf(prefab))
		}
	}
}

func (im *importer) importMagnet(magnet *placed) {
	m := magnetOf(magnet.props)
	if m.Grip {
		return
	}
	held, other := im.magnetEnds(magnet)
	if held == nil {
		return
	}
	local := held.placed.Unapply(magnet.placed.Position)
	im.addLink(magnet.name, m, held, other, local)
	if other != nil || held.master != held || !magnet.props.Bool("Instance", false) {
		return
	}
	for _, copied := range im.things {
		if copied.master == held && copied != held && isLoose(copied) {
			im.addLink(magnet.name+" on "+copied.name, m, copied, nil, local)
		}
	}
}

// restoreMagnets replaces the level's links with the scene's. Each takes the name of one that the level has between the same things.
func (im *importer) restoreMagnets() {
	things := im.byHandle()
	saved := im.savedPhysics(things)
	if saved == nil {
		return
	}
	type ends [2]int
	stated := map[ends][]int{}
	for i, l := range im.level.Links {
		pair := ends{min(l.Object, l.Other), max(l.Object, l.Other)}
		stated[pair] = append(stated[pair], i)
	}
	links, added := make([]asset.Link, len(im.level.Links)), []asset.Link(nil)
	for _, m := range saved.Magnets {
		link, holds := im.savedLink(m, things[m.Master], things[m.Slave])
		pair := ends{min(link.Object, link.Other), max(link.Object, link.Other)}
		if places := stated[pair]; holds && len(places) > 0 {
			link.Name = im.level.Links[places[0]].Name
			links[places[0]], stated[pair] = link, places[1:]
		} else if holds {
			added = append(added, link)
		}
	}
	im.level.Links = append(slices.DeleteFunc(links, func(l asset.Link) bool { return l == asset.Link{} }), added...)
}

func (im *importer) savedLink(m scn.Magnet, master, slave *placed) (link asset.Link, holds bool) {
	ends := looseAmong(master, slave)
	if m.Grip || len(ends) == 0 || master == nil || master.object == noObject {
		return link, false
	}
	held, other := ends[0], (*placed)(nil)
	if len(ends) > 1 {
		other = ends[1]
	}
	link = im.link(held.name, m, held, other, im.placeOf(held).Unapply(im.placeOf(master).Apply(m.Position)))
	const atRest = 1e-3 // radians
	if turned := im.placeOf(held).Rotation.Mul(m.Rest.Inverse()).Vector().Dot(link.Axis); link.Kind == asset.Hinge && held == master && math.Abs(turned) > atRest {
		link.Turned = geom.WrapAngle(turned)
	}
	return link, true
}

func looseAmong(things ...*placed) []*placed {
	return slices.Compact(slices.DeleteFunc(things, func(t *placed) bool { return !isLoose(t) }))
}

// plugOf returns a socket's plug, whose connector is where the modeller put its pivot.
func plugOf(t *placed) ecs.Plug {
	mesh := t.meshOwner.stored.Mesh
	point := mesh.Pivot.Neg()
	if !mesh.Heap {
		point = point.Scale(1 / t.placed.Scale)
	}
	return ecs.Plug{Gender: t.props.Int("Gender", 0), Radius: nonNegative(t.props, "Radius", 1), Point: point, BreakForce: breakForce(magnetOf(t.props))}
}

func (im *importer) addLink(name string, m scn.Magnet, held, other *placed, local geom.Vec3) {
	im.level.Links = append(im.level.Links, im.link(name, m, held, other, local))
}

// link returns what a magnet does at a point of a thing's mesh. Between two things it is always a weld.
func (im *importer) link(name string, m scn.Magnet, held, other *placed, local geom.Vec3) asset.Link {
	link := asset.Link{Name: name, Object: held.object, Other: asset.ToWorld}
	if other != nil {
		link.Other, m.Free, m.Slides = other.object, [3]bool{}, [3]bool{}
	}
	link.Coupling = coupling(m, held.prefab, im.placeOf(held), local)
	if axis := slices.Index(m.Slides[:], true); link.Kind == asset.Guide && count(m.Slides) == 1 {
		link.Kind, link.Axis, link.Slides = asset.Slide, [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}[axis], [3]bool{}
	}
	return link
}

func count(flags [3]bool) int {
	return len(slices.DeleteFunc(flags[:], func(set bool) bool { return !set }))
}

func isLoose(t *placed) bool {
	return t != nil && t.object != noObject && ecs.Bodies.In(t.prefab) != nil
}

func (im *importer) placeOf(t *placed) geom.Transform { return im.level.Objects[t.object].Transform }

// magnetEnds returns the loose things that a magnet joins. Other is nil for the world, and both are if it holds nothing.
func (im *importer) magnetEnds(magnet *placed) (held, other *placed) {
	candidates := []*placed{im.referent(magnet, "MasterObject"), im.referent(magnet, "SlaveObject")}
	if magnet.props.Text("MasterObject", "")+magnet.props.Text("SlaveObject", "") == "" {
		candidates = im.overlapping(magnet)
	}
	for _, t := range candidates {
		switch {
		case !isLoose(t) || t == held:
		case held == nil:
			held = t
		case other == nil:
			other = t
		}
	}
	return held, other
}

// overlapping returns the loose things that have a box within reach of a magnet's own.
func (im *importer) overlapping(magnet *placed) (found []*placed) {
	half := magnet.box().Half.Scale(magnet.placed.Scale)
	for _, t := range im.things {
		if !isLoose(t) {
			continue
		}
		for _, collider := range ecs.BoxesOf(t.prefab) {
			box := collider.Box.Transformed(t.placed)
			turn := box.Rotation.Inverse().Mul(magnet.placed.Rotation)
			box.Half = box.Half.Add(geom.Box{Rotation: turn, Half: half}.Bounds().Max)
			if box.Contains(magnet.placed.Position) {
				found = append(found, t)
				break
			}
		}
	}
	return found
}

// coupling returns how a magnet holds a loose thing to the world, at a point of its mesh.
func coupling(m scn.Magnet, prefab *asset.Prefab, place geom.Transform, local geom.Vec3) asset.Coupling {
	c := asset.Coupling{Pivot: place.Apply(local), BreakForce: breakForce(m), Slides: m.Slides, Floating: true}
	// It turns about the axes of its first box. The magnet's own rotation means nothing.
	boxes := ecs.BoxesOf(prefab)
	own := place.Rotation.Mul(boxes[0].Box.Rotation).Mat3()
	axes := [3]geom.Vec3{own.X, own.Y, own.Z}
	switch count(m.Free) {
	case 1:
		c.Kind, c.Axis = asset.Hinge, axes[slices.Index(m.Free[:], true)]
	case 2:
		c.Kind, c.Axis = asset.Universal, axes[slices.Index(m.Free[:], false)]
	case 3:
		c.Kind = asset.Ball
	}
	switch {
	case count(m.Slides) > 0: // it turns freely, about its own middle
		c.Kind, c.Pivot = cmp.Or(c.Kind, asset.Guide), place.Apply(centreOf(boxes))
	case c.Kind != asset.Weld:
		c.Drag, c.Counterweight = cmp.Or(geom.Clamp(m.Friction, 0, maxMagnetValue), defaultDrag), 1
		if m.Free[2] {
			c.Torque = geom.Clamp(m.Drive, -maxMagnetValue, maxMagnetValue)
		}
		if mass := ecs.Bodies.In(prefab).Mass * place.Scale * place.Scale * place.Scale; mass > minSolverMass {
			c.Counterweight = 1 - hingeWeight/(ecs.Gravity*min(mass, maxSolverMass))
		}
	}
	return c
}

// centreOf returns the centre of mass of boxes that are all as dense.
func centreOf(boxes []asset.Collider) (centre geom.Vec3) {
	total := 0.0
	for _, c := range boxes {
		volume := c.Box.Half.X * c.Box.Half.Y * c.Box.Half.Z
		centre, total = centre.AddScaled(c.Box.Centre, volume), total+volume
	}
	return centre.Scale(1 / total)
}
