package physics

import "github.com/cycad-engine/cycad/systems/physics/internal/rigid"

// islands groups the bodies that touch or are linked, by union-find over their slots in the solver.
type islands struct {
	parents  []int
	restless []bool // by root: some body of the island has moved lately
}

// reset makes each of a number of bodies an island of its own.
func (is *islands) reset(bodies int) {
	is.parents, is.restless = is.parents[:0], is.restless[:0]
	for i := range bodies {
		is.parents, is.restless = append(is.parents, i), append(is.restless, false)
	}
}

func (is *islands) find(slot int) int {
	for is.parents[slot] != slot {
		is.parents[slot] = is.parents[is.parents[slot]]
		slot = is.parents[slot]
	}
	return slot
}

// union merges the islands of two colliders. Static ones, and nil, join nothing.
func (is *islands) union(a, b *collider) {
	if a != nil && b != nil && a.slot != rigid.Static && b.slot != rigid.Static {
		is.parents[is.find(a.slot)] = is.find(b.slot)
	}
}

// sleep puts to sleep the bodies of every island that has come to rest.
func (is *islands) sleep(awake []*collider) {
	for _, c := range awake {
		if c.body.Still < sleepDelay {
			is.restless[is.find(c.slot)] = true
		}
	}
	for _, c := range awake {
		if !is.restless[is.find(c.slot)] {
			c.sleep()
		}
	}
}
