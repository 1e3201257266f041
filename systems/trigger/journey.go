package trigger

import (
	"sort"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// journeys are on things that are being moved along a path.
var journeys = ecs.NewComponent[journey]("journey")

type journey struct {
	// Move is the action, and Path indexes its paths.
	Move actionRef `cbor:"Move"`
	Path int       `cbor:"Path"`
	// Began is the tick in which it set out, and From where it was then.
	Began int64      `cbor:"Began"`
	From  asset.Stop `cbor:"From"`
}

func (s *Triggers) setOut(a asset.Move, ref actionRef) {
	for i, path := range a.Paths {
		s.each(func(id ecs.ID) {
			at := ecs.Transforms.Get(s.world, id)
			journeys.Set(s.world, id, journey{ref, i, s.world.Tick(), asset.Stop{Position: at.Position, Rotation: at.Rotation}})
		}, path.Thing)
	}
}

func (s *Triggers) travelOn() {
	for id, j := range journeys.All(s.world) {
		var stops []asset.Stop
		if move, _ := s.action(j.Move).(asset.Move); j.Path >= 0 && j.Path < len(move.Paths) {
			stops = move.Paths[j.Path].Stops
		}
		seconds := float64(s.world.Tick()-j.Began) * ecs.TickSeconds
		next, at := sort.Search(len(stops), func(i int) bool { return stops[i].Seconds > seconds }), j.From
		if next > 0 {
			at = stops[next-1]
		}
		if next < len(stops) {
			to := stops[next]
			share := geom.Clamp((seconds-at.Seconds)/(to.Seconds-at.Seconds), 0, 1)
			at.Position, at.Rotation = at.Position.Lerp(to.Position, share), at.Rotation.Slerp(to.Rotation, share)
		} else {
			journeys.Remove(s.world, id)
		}
		s.physics.Teleport(id, at.Position, at.Rotation)
	}
}
