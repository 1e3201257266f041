package render

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxRipples is the most that a watcher keeps. The oldest go first.
	maxRipples = 48
	// rippleRange is the distance from the eye, in metres, beyond which a thing of a metre makes none.
	rippleRange = 60.0
	// What moves in water leaves a ring every wakeInterval seconds, of full strength at wakeSpeed metres a second.
	wakeInterval, wakeSpeed = 0.3, 3.0
	// bowLead is how many seconds ahead of a walker its rings start, as the water that it pushes does.
	bowLead = 0.35
	// stillWake is the strength of the rings round someone who keeps still, which come only every stillBeats intervals.
	stillWake, stillBeats = 0.25, 3
	// A foot makes rings of footStrength in water up to footDepth metres deep. Its size grows by footSize for each footMass kilograms.
	footStrength, footDepth, footMass = 0.8, 2, 1500
	// These are the sizes, in metres, that a bullet and the lightest foot count as, and the least and most that anything does.
	bulletSize, footSize, minRipple, maxRipple = 0.2, 0.25, 0.05, 4.0
)

// captureRipples keeps the ripples that are still spreading, and adds the tick's. They are only for show, so no save holds them.
func (w *Watcher) captureRipples(s *snapshot) {
	world := w.world
	s.Ripples = slices.DeleteFunc(append(s.Ripples, w.before.Ripples...), func(r Ripple) bool { return s.Time < r.Start || s.Time > r.Start+r.life() })
	if len(world.Level.Waters) == 0 || s.Time == w.before.Time {
		return
	}
	for _, splash := range ecs.Splashes.Read(world) {
		s.disturb(splash.Point, splash.Size, 1)
	}
	for _, hit := range ecs.BulletHits.Read(world) {
		if hit.Material == "water" {
			s.disturb(hit.Point, bulletSize, 1)
		}
	}
	for _, step := range ecs.Footfalls.Read(world) {
		if surface, wet := w.surfaceWithin(step.Position, 0, footDepth); wet {
			s.disturb(surface, footSize*(1+step.Mass/footMass), footStrength)
		}
	}
	if beat := int(s.Time / wakeInterval); beat != int(w.before.Time/wakeInterval) {
		w.captureWakes(s, beat%stillBeats == 0)
	}
}

func (w *Watcher) captureWakes(s *snapshot, stillToo bool) {
	for id, walker := range ecs.Walkers.All(w.world) {
		strength := stillWake + walker.Velocity.Len()/wakeSpeed
		if walker.Wading <= 0 || len(walker.Segments) == 0 || strength < 2*stillWake && !stillToo {
			continue
		}
		at, _ := ecs.Transforms.Read(w.world, id)
		girth := 2 * walker.Segments[0].Radius
		if surface, wet := w.surfaceWithin(at.Position.Add(walker.Velocity.XY().Scale(bowLead).At(0)), walker.Hip, walker.Hip+girth); wet {
			s.disturb(surface, girth, strength)
		}
	}
	for id, body := range ecs.Bodies.All(w.world) {
		strength := body.Velocity.Len() / wakeSpeed
		if drawing := ecs.Drawings.Get(w.world, id); strength > stillWake/4 && drawing != nil && drawing.Model != nil {
			at, _ := ecs.Transforms.Read(w.world, id)
			if _, near := w.surfaceWithin(at.Position, maxRipple, maxRipple); !near {
				continue
			}
			size := drawing.Model.Bounds().Size().Len() * at.Scale / 2
			if surface, wet := w.surfaceWithin(at.Position, size, size); wet {
				s.disturb(surface, size, stillWake+strength)
			}
		}
	}
}

// surfaceWithin returns the point of a water's surface that is at most some metres below or above another, if there is one.
func (w *Watcher) surfaceWithin(at geom.Vec3, below, above float64) (geom.Vec3, bool) {
	level := w.world.Level
	for i := range level.Waters {
		if sheet := &level.Waters[i]; sheet.Height > at.Z-below && sheet.Height < at.Z+above && sheet.Covers(at.XY()) {
			return at.XY().At(sheet.Height), true
		}
	}
	return at, false
}

func (s *snapshot) disturb(at geom.Vec3, size, strength float64) {
	size = geom.Clamp(size, minRipple, maxRipple)
	if at.Dist(s.Camera.Eye) < rippleRange*max(size, 0.5) {
		s.Ripples = append(slices.Delete(s.Ripples, 0, max(len(s.Ripples)+1-maxRipples, 0)), Ripple{Position: at, Size: size, Strength: strength, Start: s.Time})
	}
}
