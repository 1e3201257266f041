package extract

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// zoneSlack is how far, in metres, the zone of one of a thing's own triggers may reach beyond it.
const zoneSlack = 1

// whole is a prefab with all that belongs to it, as one copy in the level has that.
type whole struct {
	// exemplar is that copy.
	exemplar int
	// boxes are the hidden ones, in the prefab's space, and friction is theirs.
	boxes    []asset.Collider
	friction float64
	parts    []int
	links    []asset.Link
	triggers []asset.Trigger
	// names gives what the assembly calls each object and trigger, those of the wholes within it included.
	names map[string]string
}

func (h *whole) isAssembly() bool { return len(h.parts)+len(h.links)+len(h.triggers) > 0 }

// wholes returns that of each prefab that has one.
func (s *site) wholes() map[*asset.Prefab]*whole {
	var firsts []int
	for _, copies := range s.copies {
		if s.things[copies[0]].role == visible {
			firsts = append(firsts, copies[0])
		}
	}
	// The smallest come first, since they may be parts of others.
	slices.SortFunc(firsts, func(a, b int) int { return cmp.Or(cmp.Compare(s.things[a].size, s.things[b].size), cmp.Compare(a, b)) })
	wholes := map[*asset.Prefab]*whole{}
	for _, first := range firsts {
		if h := s.wholeOf(s.things[first].Prefab, wholes); len(h.boxes) > 0 || h.isAssembly() {
			wholes[s.things[first].Prefab] = h
		}
	}
	return wholes
}

// wholeOf takes from the copies of a prefab only what most of them have, since one may stand beside anything.
func (s *site) wholeOf(p *asset.Prefab, smaller map[*asset.Prefab]*whole) *whole {
	copies, having := slices.Clone(s.copies[p]), map[*asset.Prefab]int{}
	boxesOf := func(owner int) []int {
		return slices.DeleteFunc(slices.Clone(s.things[owner].members), func(i int) bool { return !s.things[i].merges() })
	}
	slices.SortStableFunc(copies, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(boxesOf(a)), len(boxesOf(b))), cmp.Compare(len(s.things[a].members), len(s.things[b].members)))
	})
	for _, i := range copies {
		seen := map[*asset.Prefab]bool{}
		for _, member := range s.things[i].members {
			if part := s.things[member].Prefab; !seen[part] {
				seen[part], having[part] = true, having[part]+1
			}
		}
	}
	// Of those with the usual number of boxes, it is the one with the most else.
	usual := len(boxesOf(copies[len(copies)/2]))
	copies, count := slices.DeleteFunc(copies, func(i int) bool { return len(boxesOf(i)) != usual }), len(copies)
	h := &whole{exemplar: copies[len(copies)-1]}
	body := &s.things[h.exemplar]
	h.names = map[string]string{body.Name: asset.Self}
	for _, i := range body.members {
		switch member := &s.things[i]; {
		case member.merges():
			h.addBoxes(body, member)
		case 2*having[member.Prefab] > count:
			h.parts = append(h.parts, i)
			name := h.name(member.Name)
			if inner := smaller[member.Prefab]; inner != nil && inner.exemplar == i {
				for original, local := range inner.names {
					h.names[original] = asset.PartName(name, local)
				}
			}
		}
	}
	s.addLinks(h, count)
	if count == 1 && body.worked || len(h.parts) > 0 { // a trigger on one crate of many is the level's
		s.addTriggers(h)
	}
	return h
}

// merges reports whether a member is only a collider of its owner.
func (t *thing) merges() bool { return t.role == hiddenBox && !t.worked }

// name gives a part or a trigger its name in the assembly.
func (h *whole) name(original string) string {
	taken := map[string]bool{"player": true}
	for _, name := range h.names {
		taken[name] = true
	}
	name := kindName(original)
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d", kindName(original), n)
	}
	h.names[original] = name
	return name
}

func (h *whole) addBoxes(body, member *thing) {
	shape, local := ecs.Colliders.In(member.Prefab), body.Transform.Inverse().Mul(member.Transform)
	for i, collider := range shape.Boxes {
		collider.Box, collider.Material = collider.Box.Transformed(local), shape.MaterialOf(i)
		h.boxes, h.friction = append(h.boxes, collider), shape.Friction
	}
}

// addLinks takes those between a whole's own objects, and those that hold a part to the world.
// The body keeps one to the world only if most copies turn or slide on one, as doors do.
func (s *site) addLinks(h *whole, copies int) {
	own := func(i int) bool { return i == h.exemplar || slices.Contains(h.parts, i) }
	hung := 0
	for _, l := range s.level.Links {
		if l.Other == asset.ToWorld && l.Kind != asset.Weld && s.things[l.Object].Prefab == s.things[h.exemplar].Prefab && s.things[l.Object].owner == none {
			hung++
		}
	}
	for _, l := range s.level.Links {
		if l.Other == asset.ToWorld && l.Object == h.exemplar && (l.Kind == asset.Weld || 2*hung <= copies) {
			continue
		}
		if own(l.Object) && (l.Other == asset.ToWorld || own(l.Other)) {
			h.links = append(h.links, l)
		}
	}
}

// addTriggers takes those that work a whole: each keeps to its parts, its place and the others, and some name a part or wait for the hand.
func (s *site) addTriggers(h *whole) {
	reach := grown(s.things[h.exemplar].box, zoneSlack)
	kept := slices.DeleteFunc(slices.Clone(s.level.Triggers), func(t asset.Trigger) bool { return h.names[t.Name] != "" || !isLocal(t, reach) })
	among := func(triggers []asset.Trigger, name string) bool {
		return slices.ContainsFunc(triggers, func(t asset.Trigger) bool { return t.Name == name })
	}
	for before := 0; before != len(kept); {
		all := slices.Clone(kept)
		before, kept = len(kept), slices.DeleteFunc(kept, func(t asset.Trigger) bool {
			// One that does nothing, or waits for nothing, is of use only to another.
			idle := (len(t.Do) == 0 && !slices.ContainsFunc(t.When, isCode) || len(t.When) == 0) &&
				!slices.ContainsFunc(all, func(other asset.Trigger) bool { return slices.Contains(s.named[other.Name], t.Name) })
			return idle || slices.ContainsFunc(s.named[t.Name], func(name string) bool { return h.names[name] == "" && !among(all, name) })
		})
	}
	// Those that are tied to it draw in all that they name, and all that name them.
	tied := map[string]bool{}
	for grew := true; grew; {
		grew = false
		for _, t := range kept {
			names := s.named[t.Name]
			if !tied[t.Name] && (len(h.parts) == 0 || !waitsForHand(t)) && !slices.ContainsFunc(names, func(name string) bool { return tied[name] || h.names[name] != "" }) {
				continue
			}
			for _, name := range append([]string{t.Name}, names...) {
				grew, tied[name] = grew || !tied[name], true
			}
		}
	}
	for _, t := range kept {
		if tied[t.Name] {
			h.triggers = append(h.triggers, t)
			h.name(t.Name)
		}
	}
}

// isLocal reports whether a trigger waits only within a box, and leaves the rest of the game alone.
func isLocal(t asset.Trigger, reach geom.Box) bool {
	for _, condition := range t.When {
		var zone *asset.Zone
		switch c := condition.(type) {
		case asset.Visit:
			zone = &c.Zone
		case asset.Weight:
			zone = &c.Zone
		case asset.Handled, asset.Fate:
			return false // those tell the story
		}
		if zone != nil && (!reach.Contains(zone.Box.Centre) || zone.Bounds().Size().Len() > 2*reach.Half.Len()) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Do, func(action asset.Action) bool {
		switch action.(type) {
		case asset.Win, asset.Checkpoint, asset.SetAir, asset.SetWater, asset.Direct, asset.Hint:
			return true
		}
		return false
	})
}

func isCode(condition asset.Condition) bool {
	_, is := condition.(asset.Code)
	return is
}

func waitsForHand(t asset.Trigger) bool {
	return slices.ContainsFunc(t.When, func(condition asset.Condition) bool {
		visit, _ := condition.(asset.Visit)
		return visit.Who.Hand && !visit.Who.Player
	})
}
