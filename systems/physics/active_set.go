package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// activeSet lists the rigid bodies that are awake, and wakes them.
type activeSet struct {
	surface *surface
	broad   *broadPhase
	// awake is in id order after prune. Bodies woken since then follow.
	awake []*collider
	found []shape // scratch
}

// movable reports whether a collider, which may be nil, is a body that is free to wake.
func (as *activeSet) movable(c *collider) bool {
	return c != nil && c.body != nil && c.inBroadPhase && !c.body.Frozen && c.motion == nil &&
		!slices.ContainsFunc(c.links, (*link).pins) && (!c.body.Asleep || as.surface.covers(c.at.Position.XY()))
}

// wake wakes a body, if it is movable.
func (as *activeSet) wake(c *collider) {
	if as.movable(c) {
		c.setAsleep(false)
		as.add(c)
	}
}

// keepAwake is wake, and also restarts the timer that leads to sleep.
func (as *activeSet) keepAwake(c *collider) {
	if as.movable(c) {
		c.setAsleep(false)
		c.body.Still = 0
		as.add(c)
	}
}

func (as *activeSet) add(c *collider) {
	if !c.listed {
		c.listed, as.awake = true, append(as.awake, c)
	}
}

// prune drops the bodies that have gone to sleep, and sorts the rest by id.
func (as *activeSet) prune() {
	as.awake = slices.DeleteFunc(as.awake, func(c *collider) bool {
		c.listed = c.inBroadPhase && c.body != nil && !c.body.Asleep
		return !c.listed
	})
	slices.SortFunc(as.awake, byID)
}

// wakeAround wakes whatever touches a collider or is linked to it. Call it before the collider moves or goes.
func (as *activeSet) wakeAround(c *collider) {
	if !c.inBroadPhase {
		return
	}
	as.found = as.broad.overlapping(as.found[:0], c.bounds.Grow(contactMargin), ecs.Filter{Skip: ^ecs.LooseLayer, Ignore: [3]ecs.ID{c.id}})
	for i := range as.found {
		s := &as.found[i]
		if slices.ContainsFunc(c.boxes, func(box collide.Box) bool { return collide.Separation(&box, &s.box) <= contactMargin }) {
			as.keepAwake(s.collider)
		}
	}
	for _, l := range c.links {
		as.keepAwake(l.partner(c))
	}
}
