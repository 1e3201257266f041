package trigger

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxStride, in metres, is a little more than physics moves anything in a tick. A longer move is a teleport.
	maxStride = 2.1
	// sweepStep is the least distance, in metres, between the places along a stride at which a thing's boxes are tried.
	sweepStep = 0.02
)

// stride is the line along which physics moved a subject in this tick.
type stride struct {
	subject
	from, to geom.Vec3
}

// Sweep returns the parts of the tick that note where things are just before and just after physics moves them.
// A teleport falls outside the two, so it crosses no zone.
func (s *Triggers) Sweep() (before, after ecs.System) {
	return ecs.System{Name: "stride starts", Step: s.startStrides}, ecs.System{Name: "stride ends", Step: s.endStrides}
}

func (s *Triggers) startStrides() {
	clear(s.strides)
	for _, t := range s.all {
		for i, condition := range t.When {
			if visit, ok := condition.(asset.Visit); ok {
				s.startStridesNear(&visit, &t.Watches[i])
			}
		}
	}
}

func (s *Triggers) startStridesNear(c *asset.Visit, w *watch) {
	region := c.Zone.Bounds().Grow(maxStride)
	for _, sub := range s.candidates(c, region) {
		if !s.world.Exists(sub.ID) {
			continue
		}
		if from := s.origin(sub); c.AnyPart || region.Overlaps(geom.Bounds{Min: from, Max: from}) {
			s.strides[w] = append(s.strides[w], stride{sub, from, from})
		}
	}
}

func (s *Triggers) endStrides() {
	for _, strides := range s.strides {
		for i, st := range strides {
			if s.world.Exists(st.ID) {
				strides[i].to = s.origin(st.subject)
			}
		}
	}
}

func (s *Triggers) origin(sub subject) geom.Vec3 {
	if sub.Part != whole {
		return s.playerPart(sub.Part).Centre
	}
	return ecs.Transforms.Get(s.world, sub.ID).Position
}

// passers returns those who were outside a visit's zone and have met it in this tick. They count as inside for the tick.
func (s *Triggers) passers(c *asset.Visit, w *watch) (found []subject) {
	for _, st := range s.strides[w] {
		length := st.from.Dist(st.to)
		if _, old := slices.BinarySearchFunc(w.Inside, st.subject, compareSubjects); old || length == 0 || length > maxStride || !s.world.Exists(st.ID) {
			continue
		}
		if crosses(st, &c.Zone) || c.AnyPart && s.brushes(st, &c.Zone) {
			found = append(found, st.subject)
		}
	}
	return found
}

// crosses reports whether any point of a stride is in a zone.
func crosses(st stride, zone *asset.Zone) bool {
	travel := st.to.Sub(st.from)
	if zone.Radius > 0 {
		nearest := geom.Clamp(zone.Box.Centre.Sub(st.from).Dot(travel)/travel.Dot(travel), 0, 1)
		return zone.Contains(st.from.AddScaled(travel, nearest))
	}
	enter, leave, met := zone.Box.Cross(st.from, travel)
	return met && enter <= 1 && leave >= 0 && zone.OutlineMeets(st.from, st.to)
}

// brushes reports whether any of a subject's boxes reached a zone along a stride.
func (s *Triggers) brushes(st stride, zone *asset.Zone) bool {
	if st.Part == whole {
		s.solids = s.physics.SolidsOf(s.solids[:0], st.ID)
	} else {
		s.solids = append(s.solids[:0], ecs.Solid{Box: s.playerPart(st.Part)})
	}
	now := s.origin(st.subject)
	for _, solid := range s.solids {
		box := solid.Box
		steps := math.Ceil(st.from.Dist(st.to) / max(sweepStep, min(box.Half.X, box.Half.Y, box.Half.Z)))
		for step := 1.0; step < steps; step++ {
			box.Centre = solid.Box.Centre.Add(st.from.Lerp(st.to, step/steps).Sub(now))
			if reaches(box, zone) {
				return true
			}
		}
	}
	return false
}
