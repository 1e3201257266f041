package editor

import (
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/levels"
)

// region is some columns of the world. Beyond a few, they are joined into one.
type region []geom.Bounds

// add takes in the column of an item that stands on things or is stood on. The item may be nil.
func (r *region) add(it *item) {
	const maxColumns, margin = 8, 0.1 // metres; a floor must reach a little beyond what it bears
	if it == nil || it.template == nil && it.entry.Kind != kindPlayer {
		return
	}
	*r = append(*r, column(it.reach.Grow(margin)))
	if len(*r) > maxColumns {
		all := geom.NoBounds()
		for _, b := range *r {
			all = all.Union(b)
		}
		*r = append((*r)[:0], all)
	}
}

func (r region) meets(it *item) bool {
	for i := range r {
		if r[i].Overlaps(it.reach) {
			return true
		}
	}
	return false
}

// settle stands things on floors, as the game will. Only those in a region that has changed can have a new floor,
// and only those over a floor that this moves in turn.
func (s *scene) settle(changed region) {
	const maxStoreys = 16 // floors that bear each other could otherwise climb for ever
	for storey := 0; len(changed) > 0 && storey < maxStoreys; storey++ {
		var around region
		unsettled := map[*item]bool{}
		for _, it := range s.items {
			if it.grounded && changed.meets(it) && (it.template != nil || it.entry.Kind == kindPlayer) {
				unsettled[it] = true
				around.add(it)
			}
		}
		changed = s.settleAmong(unsettled, around)
	}
}

// settleAmong stands some items on the floors in a region, and returns the region of the floors that this moved.
func (s *scene) settleAmong(unsettled map[*item]bool, around region) (moved region) {
	var objects []asset.Object
	var onGround []bool
	var indices []int
	for i, it := range s.items {
		if it.template == nil || !around.meets(it) || !it.template.floor && !unsettled[it] {
			continue
		}
		object := it.Objects[0]
		if unsettled[it] {
			object.Transform = it.onTerrain
		}
		objects, onGround, indices = append(objects, object), append(onGround, unsettled[it]), append(indices, i)
	}
	floors := ecs.Settle(objects, onGround, s.terrain)
	for n, i := range indices {
		if place := objects[n].Transform; place != s.items[i].place {
			it := s.renew(i)
			s.stand(it, place)
			if it.template.floor {
				moved.add(it)
			}
		}
	}
	if i := slices.IndexFunc(s.entries, isPlayer); i >= 0 && unsettled[s.items[i]] {
		it := s.renew(i)
		it.Start.Position = levels.RaisedStart(it.onTerrain.Position, floors, s.terrain)
		it.setPlace(geom.Pose(it.Start.Position, it.onTerrain.Rotation), playerBox)
	}
	return moved
}

func isPlayer(entry *document.Entry) bool { return entry.Kind == kindPlayer }

// renew replaces an item by a copy, which may be changed until the scene has been brought up to date.
func (s *scene) renew(i int) *item {
	it := *s.items[i]
	s.serial++
	it.serial = s.serial
	s.items[i], s.byID[it.entry.ID] = &it, &it
	return &it
}
