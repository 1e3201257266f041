package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readMove reads the path of a move action, and those of its [[trigger.do.also]] tables.
func (st *stage) readMove(s *store.Source) asset.Action {
	var move asset.Move
	for _, section := range append([]*store.Source{s}, s.Sections("also")...) {
		move.Paths = append(move.Paths, st.readPath(section))
	}
	return move
}

// readPath reads a thing's stops. What one leaves out is as at the stop before, or as the level places the thing.
func (st *stage) readPath(s *store.Source) asset.Path {
	s.Require("stop")
	path := asset.Path{Thing: st.target(s)}
	place, known := st.objects[path.Thing]
	last := asset.Stop{Position: place.Transform.Position, Rotation: place.Transform.Rotation}
	if !known {
		last.Position, last.Rotation = st.level.Start.Position, geom.Yaw(st.level.Start.Heading)
	}
	for _, stop := range s.Sections("stop") {
		stop.Require("seconds")
		last.Seconds, last.Position = stop.Float("seconds", last.Seconds, last.Seconds, assets.LongestWait), stop.Vec3("position", last.Position)
		if rotation := stop.Rotation(); stop.Has("heading") || stop.Has("pitch") || stop.Has("roll") {
			last.Rotation = rotation
		}
		path.Stops = append(path.Stops, last)
	}
	return path
}
