package actions

import (
	"errors"
	"slices"
	"sort"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// journeys are on things that are being moved along a path.
var journeys = ecs.NewComponent[journey]("journey")

var errOutOfOrder = errors.New("stop: the seconds of each must be no fewer than those of the one before")

type journey struct {
	// Began is the tick in which it set out, and From the last keyframe that it has passed.
	Began int64    `cbor:"Began"`
	From  keyframe `cbor:"From"`
	// Ahead are those that are left, in order of time.
	Ahead []keyframe `cbor:"Ahead"`
	// Move and Path stand in for Ahead in a format 1 save.
	Move *triggerStep `cbor:"Move,omitempty"`
	Path int          `cbor:"Path,omitempty"`
}

// keyframe is an [asset.Stop] with nothing left out.
type keyframe struct {
	Seconds  float64   `cbor:"Seconds"`
	Position geom.Vec3 `cbor:"Position"`
	Rotation geom.Quat `cbor:"Rotation"`
	// Scale is zero on a path that leaves the size alone.
	Scale float64 `cbor:"Scale,omitempty"`
}

func (m mover) move(call *ecs.ActionCall, a asset.Move) error {
	for _, path := range a.Paths {
		if !path.InOrder() {
			return errOutOfOrder
		}
	}
	for _, path := range a.Paths {
		for _, id := range call.Things(path.Thing) {
			at := ecs.Transforms.Get(m.world, id)
			from := keyframe{Position: at.Position, Rotation: at.Rotation}
			ahead := m.keyframes(id, path.Stops)
			if len(ahead) > 0 && ahead[0].Scale > 0 {
				from.Scale = at.Scale
			}
			journeys.Set(m.world, id, journey{Began: m.world.Tick(), From: from, Ahead: ahead})
		}
	}
	return nil
}

// keyframes fills in what each stop leaves out from the one before. The first takes it from where the level
// places the thing or, for one that was made in play, from where it is.
func (m mover) keyframes(id ecs.ID, stops []asset.Stop) []keyframe {
	placed := *ecs.Transforms.Get(m.world, id)
	if object := m.world.Object(id); object != nil {
		placed = object.Transform
	} else if start := m.world.Level.Start; id == ecs.PlayerID {
		placed = geom.Pose(start.Position, geom.Yaw(start.Heading))
	}
	return fillStops(placed, stops)
}

// fillStops makes keyframes of stops, from a place to start with. They have scales only if some stop has one.
func fillStops(placed geom.Transform, stops []asset.Stop) []keyframe {
	frames, last := make([]keyframe, len(stops)), keyframe{Position: placed.Position, Rotation: placed.Rotation}
	if slices.ContainsFunc(stops, func(stop asset.Stop) bool { return stop.Scale != nil }) {
		last.Scale = placed.Scale
	}
	for i, stop := range stops {
		last.Seconds = stop.Seconds
		set(&last.Position, stop.Position)
		set(&last.Scale, stop.Scale)
		if stop.Rotation != nil {
			last.Rotation = stop.Rotation.Normalize()
		}
		frames[i] = last
	}
	return frames
}

func (j *journey) seconds(w *ecs.World) float64 { return float64(w.Tick()-j.Began) * ecs.TickSeconds }

// pass leaves behind the keyframes up to a time, and returns them.
func (j *journey) pass(seconds float64) []keyframe {
	passed := j.Ahead[:sort.Search(len(j.Ahead), func(i int) bool { return j.Ahead[i].Seconds > seconds })]
	if len(passed) > 0 {
		j.From, j.Ahead = passed[len(passed)-1], j.Ahead[len(passed):]
	}
	return passed
}

// at returns the place at a time that is before the next keyframe.
func (j *journey) at(seconds float64) keyframe {
	at := j.From
	if len(j.Ahead) > 0 && j.Ahead[0].Seconds > at.Seconds {
		to := j.Ahead[0]
		share := geom.Clamp((seconds-at.Seconds)/(to.Seconds-at.Seconds), 0, 1)
		at.Position, at.Rotation = at.Position.Lerp(to.Position, share), at.Rotation.Slerp(to.Rotation, share)
		if at.Scale != to.Scale {
			at.Scale = geom.Lerp(at.Scale, to.Scale, share)
		}
	}
	return at
}

func (m mover) stepJourneys() {
	for id, j := range journeys.All(m.world) {
		seconds, from := j.seconds(m.world), j.From
		m.jump(id, from, j.pass(seconds))
		at := j.at(seconds)
		if len(j.Ahead) == 0 {
			journeys.Remove(m.world, id)
		}
		if place := *ecs.Transforms.Get(m.world, id); at.Scale > 0 && at.Scale != place.Scale && id != ecs.PlayerID {
			place.Scale = at.Scale
			ecs.Transforms.Set(m.world, id, place)
		}
		m.physics.MoveTo(id, at.Position, at.Rotation)
	}
}

// jump teleports a thing over each leg of its path that takes no time, so that it flings nothing.
func (m mover) jump(id ecs.ID, from keyframe, passed []keyframe) {
	for _, to := range passed {
		if to.Seconds == from.Seconds && to != from {
			m.physics.Teleport(id, to.Position, to.Rotation)
		}
		from = to
	}
}

// upgradeJourneys looks up the paths that a format 1 save refers to. A thing whose path has gone stays where it is.
func (m mover) upgradeJourneys() {
	for id, j := range journeys.All(m.world) {
		if j.Move == nil {
			continue
		}
		move, _ := j.Move.in(m.world.Level).(asset.Move)
		if j.Path < 0 || j.Path >= len(move.Paths) || move.Paths[j.Path].Thing != m.world.Name(id) {
			journeys.Remove(m.world, id)
			continue
		}
		j.Ahead, j.Move, j.Path = m.keyframes(id, move.Paths[j.Path].Stops), nil, 0
	}
}
