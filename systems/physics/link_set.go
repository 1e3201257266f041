package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// linkSet holds the links of a world, and ties them to their colliders.
type linkSet struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	active  *activeSet
	all     []*link     // in id order
	given   []levelLink // in the level's order
	lastID  ecs.LinkID
	found   []shape // scratch
}

func (ls *linkSet) join(linkID ecs.LinkID, name string, id, other ecs.ID, coupling asset.Coupling) (*link, error) {
	if err := checkCoupling(coupling); err != nil {
		return nil, err
	}
	switch {
	case other != ecs.None && !ls.world.Exists(other):
		return nil, fmt.Errorf("entity %d is not in the world", other)
	case ecs.Walkers.Get(ls.world, other) != nil:
		return nil, fmt.Errorf("%q walks, and links hold only things", ls.world.Name(other))
	case id == other:
		return nil, errors.New("a thing cannot be linked to itself")
	}
	coupling.Axis = coupling.Axis.Normalize()
	l := &link{ID: linkID, Name: name, A: id, B: other, Coupling: coupling}
	if c := ls.broad.colliders[id]; c == nil || c.body == nil || !c.inBroadPhase {
		return nil, errors.New("it is not a solid, loose thing with boxes")
	}
	ls.attach(l)
	own := frame{coupling.Pivot, geom.IdentityQuat()}
	if coupling.Axis != (geom.Vec3{}) {
		own.Rotation = geom.Between(geom.Vec3{Y: 1}, coupling.Axis)
	}
	l.OnA, l.OnB = own.toLocal(l.a), own.toLocal(l.b)
	if l.Kind == asset.Hinge && l.Turned != 0 {
		l.Travel, l.OnB.Rotation = l.Turned, l.OnB.Rotation.Mul(geom.AxisAngle(geom.Vec3{Y: 1}, -l.Turned))
	}
	if l.pins() {
		l.a.sleep()
	} else if l.anchored() && l.Kind != asset.Ball && l.Kind != asset.Universal {
		ls.findFrame(l)
	}
	ls.lastID, ls.all = max(ls.lastID, l.ID), insertLink(ls.all, l)
	return l, nil
}

// attach ties a link to its colliders, and reports whether it has any to hold.
// A link of a thing that has lost its body is kept, and holds again once the thing is loose.
func (ls *linkSet) attach(l *link) bool {
	l.a, l.b = ls.broad.colliders[l.A], ls.broad.colliders[l.B]
	if l.a == nil || l.a.walker != nil || !l.a.inBroadPhase || l.a == l.b {
		return false
	}
	if l.b != nil && l.b.walker != nil {
		l.b = nil
	}
	l.a.links = insertLink(l.a.links, l)
	if l.b != nil {
		l.b.links = insertLink(l.b.links, l)
	}
	return true
}

// findFrame lists the fixed colliders that a body overlaps as it is linked, which it then passes through.
// One that only touches is listed for a door alone: a door moves level, so a floor would only drag on it.
func (ls *linkSet) findFrame(l *link) {
	reach := -contactMargin / 2
	if l.isDoor() {
		reach = contactMargin / 20
	}
	for part := range l.a.boxes {
		box := &l.a.boxes[part]
		ls.found = ls.broad.overlapping(ls.found[:0], l.a.bounds.Grow(contactMargin+2*box.Thinnest()), ecs.Filter{Skip: ^ecs.FixedLayer})
		for i := range ls.found {
			if s := &ls.found[i]; (collide.Separation(box, &s.box) < reach || l.hangsOn(box, &s.box)) && !l.stopsAt(box, &s.box) && !slices.Contains(l.Frame, s.ID) {
				l.Frame = append(l.Frame, s.ID)
			}
		}
		if ls.surface.terrain != nil && len(collide.TerrainManifold(nil, box, ls.surface.terrain, ls.surface.slopes.steepest(l.a.bounds), reach)) > 0 {
			l.Sunk = true
		}
	}
}

func (ls *linkSet) find(id ecs.LinkID) (int, bool) {
	return slices.BinarySearchFunc(ls.all, id, compareLinkID)
}

func compareLinkID(l *link, id ecs.LinkID) int { return cmp.Compare(l.ID, id) }

// insertLink keeps a list in id order.
func insertLink(links []*link, l *link) []*link {
	i, _ := slices.BinarySearchFunc(links, l.ID, compareLinkID)
	return slices.Insert(links, i, l)
}

// adopt hands a new collider the links to its entity, which counted as the world until now.
func (ls *linkSet) adopt(c *collider) {
	for _, l := range ls.all {
		if l.B == c.id && l.b == nil {
			l.b, l.OnB, c.links = c, l.OnB.toLocal(c), insertLink(c.links, l)
		}
	}
}

// reset readies the links of a collider that has just become fixed or loose, or changed its shape.
func (ls *linkSet) reset(c *collider) {
	for _, l := range c.links {
		clear(l.Impulses[:])
		if l.pins() {
			l.a.sleep()
		}
	}
}

// unjoin removes a link and wakes what it held.
func (ls *linkSet) unjoin(id ecs.LinkID) {
	i, found := ls.find(id)
	if !found {
		return
	}
	l := ls.all[i]
	ls.all = slices.Delete(ls.all, i, i+1)
	for _, c := range [2]*collider{l.a, l.b} {
		if c != nil {
			c.links = slices.DeleteFunc(c.links, func(other *link) bool { return other == l })
			ls.active.keepAwake(c)
		}
	}
}

// unjoinAll removes the links of an entity.
func (ls *linkSet) unjoinAll(id ecs.ID) {
	for i := 0; i < len(ls.all); {
		if l := ls.all[i]; l.A == id || l.B == id {
			ls.unjoin(l.ID)
		} else {
			i++
		}
	}
}
