package render

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/skylight"
)

// minSolid is the diagonal, in metres, below which a model keeps out no sky.
const minSolid = 1

// rooms are the level's roofed spaces.
type rooms struct {
	found  bool
	solids []skylight.Solid
	// instances has the index of each solid among the static instances.
	instances []int
	all       []skylight.Room
	aimed     []kernel.SkyVolume
	// version is that of the static instances when the rooms were last baked.
	version int
	// baking, unless it is nil, will bring rooms to take the place of all. Until then the solids must not change.
	baking chan []skylight.Room
}

// updateRooms finds and bakes the rooms when they are first needed, and bakes again any whose roof has come or gone.
// A hurried scene does not wait for that: a large cave takes many frames.
func (r *Renderer) updateRooms() {
	s := &r.rooms
	if r.effects.NoSkyVisibility {
		return
	}
	if s.baking != nil && r.scene.Hurried && len(s.baking) == 0 {
		r.stats.Unfinished = true
		return
	}
	if s.baking != nil {
		s.all, s.baking = <-s.baking, nil
	}
	if !s.found || s.version != r.statics.version {
		r.bakeRooms()
	}
}

func (r *Renderer) bakeRooms() {
	s, first := &r.rooms, !r.rooms.found
	if first {
		r.findRooms()
	}
	var stale []int
	changed := func(solid int) bool { return s.solids[solid].Absent != r.statics.all[s.instances[solid]].absent }
	for i := range s.all {
		if first || slices.ContainsFunc(s.all[i].Roofs, changed) {
			stale = append(stale, i)
		}
	}
	for i, instance := range s.instances {
		s.solids[i].Absent = r.statics.all[instance].absent
	}
	s.found, s.version = true, r.statics.version
	switch terrain := r.terrain(); {
	case len(stale) == 0:
	case first || !r.scene.Hurried:
		r.jobs.Run(len(stale), func(_, job int) { s.all[stale[job]].Bake(s.solids, terrain) })
	default:
		rooms, done := slices.Clone(s.all), make(chan []skylight.Room, 1)
		s.baking, r.stats.Unfinished = done, true
		go func() {
			for _, i := range stale {
				rooms[i].Bake(s.solids, terrain)
			}
			done <- rooms
		}()
	}
}

func (r *Renderer) findRooms() {
	s := &r.rooms
	for i := range r.statics.all {
		in := &r.statics.all[i]
		isPlant := in.model.Source.Sway != 0 || in.scattered && in.model.Leafy
		if !isPlant && blocksLight(in.model, in.drawing) && in.model.Size*in.transform.Scale >= minSolid {
			s.solids = append(s.solids, skylight.Solid{Mesh: in.model.Blocker(), Transform: *in.transform, Bounds: in.bounds})
			s.instances = append(s.instances, i)
		}
	}
	s.all = skylight.FindRooms(s.solids, r.terrain())
	s.aimed = make([]kernel.SkyVolume, len(s.all))
}

func (r *Renderer) cullRooms() {
	for i := 0; i < len(r.rooms.all) && !r.effects.NoSkyVisibility; i++ {
		if v := r.rooms.all[i].Volume; v != nil && r.addReach(v.Box, reach{sky: &r.rooms.aimed[i]}) {
			r.rooms.aimed[i] = v.Aim(r.view.eye)
		}
	}
}

// skyAt returns how much of the sky's light reaches a point: 1 outdoors, and 0 deep under a roof.
func (r *Renderer) skyAt(p geom.Vec3) float64 {
	light := float32(1)
	for i := 0; i < len(r.rooms.all) && !r.effects.NoSkyVisibility; i++ {
		if v := r.rooms.all[i].Volume; v != nil && p.Dist(v.Box.Centre) < v.Box.Half.Len() {
			aimed := v.Aim(p)
			light = min(light, aimed.At([3]float32{}))
		}
	}
	return float64(light)
}
