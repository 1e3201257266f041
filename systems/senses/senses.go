// Package senses works out what each animal sees, hears and smells, and keeps where it last noticed things.
package senses

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/nearby"
)

const (
	// maxKin and maxStrangers bound the creatures that one animal attends to, nearest first.
	// The player comes on top. They keep the cost of a crowd in proportion to its size.
	maxKin, maxStrangers = 5, 5
	// maxKnown bounds those that it remembers.
	maxKnown = 14
	// kinRange is the distance, in metres, within which kin keep in touch without seeing each other.
	kinRange = 45.0
	// touchRange is the distance, in metres beyond its snout, within which it feels a thing on any side.
	touchRange = 0.5
	// crouchedSight is the share of its sight at which it makes out someone crouching.
	crouchedSight = 0.45
	// bloodScent multiplies the range of smell for a carcass, and in proportion for the wounded.
	bloodScent = 12.0
	// scentSpread is how far off, as a share of its distance, a smelt thing may be placed.
	scentSpread = 0.15
	// cellWidth, in metres, suits the usual range of sight.
	cellWidth = 40.0
)

// Physics finds what blocks a line of sight.
type Physics interface {
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
}

type senses struct {
	world       *ecs.World
	physics     Physics
	environment func() *asset.Environment
	visibility  visibility
	grid        nearby.Grid
	candidates  []candidate
	noises      []ecs.Noise
}

type candidate struct {
	*nearby.Walker
	distance float64
}

// New returns the system, which must run before scripts.
func New(w *ecs.World, physics Physics, environment func() *asset.Environment) ecs.System {
	s := &senses{world: w, physics: physics, environment: environment, grid: nearby.Grid{Cell: cellWidth}}
	return ecs.System{Name: "senses", Step: s.step}
}

// animal is one creature while it senses.
type animal struct {
	*senses
	*ecs.Perception
	id   ecs.ID
	mind *asset.Mind
	at   geom.Transform
}

func (s *senses) step() {
	w := s.world
	if ecs.AIStates.Len(w) == 0 {
		return
	}
	s.visibility = visibilityIn(s.environment(), w.Time())
	s.gatherNoises()
	s.grid.Fill(w)
	hurts := ecs.Hurts.Read(w)
	for id, ai := range ecs.AIStates.All(w) {
		turn, awake := ecs.ThinksNow(w, id), ai.Thinking(w, id)
		if awake && !turn && len(s.noises) == 0 && len(hurts) == 0 {
			continue
		}
		perception, mind := ecs.Perceptions.Get(w, id), ecs.Minds.Get(w, id)
		if perception == nil || mind == nil {
			continue
		}
		a := animal{s, perception, id, mind, *ecs.Transforms.Get(w, id)}
		if !awake {
			a.senseNothing(turn)
		}
		if ai.Conscious(w, id) { // a dormant animal feels the blow that wakes it
			a.feel(hurts)
		}
		if !awake {
			continue
		}
		for _, noise := range s.noises {
			a.hear(noise)
		}
		if turn {
			a.survey()
		}
	}
}

// senseNothing is the tick of an animal whose mind is not running. Its memories fade, and the dead have none.
func (a *animal) senseNothing(turn bool) {
	if !ecs.Alive(a.world, a.id) {
		*a.Perception = ecs.Perception{}
		return
	}
	a.loseSight()
	if turn {
		a.forget()
	}
}

func (a *animal) loseSight() {
	for i := range a.Known {
		a.Known[i].Visible = false
	}
}

// feel notices whoever has hurt the animal.
func (a *animal) feel(hurts []ecs.Harm) {
	for _, hurt := range hurts {
		if hurt.Victim == a.id && hurt.Attacker != a.id && a.world.Exists(hurt.Attacker) {
			a.notice(hurt.Attacker, ecs.Transforms.Get(a.world, hurt.Attacker).Position, ecs.ByTouch)
		}
	}
}

// notice records a thing as being at a place now.
func (a *animal) notice(id ecs.ID, where geom.Vec3, sense ecs.Sense) {
	known := a.Of(id)
	if known == nil {
		a.Known = append(a.Known, ecs.Percept{ID: id, Kin: ecs.Kin(a.world, a.id, id)})
		known = &a.Known[len(a.Known)-1]
		ecs.Sightings.Send(a.world, ecs.Sighting{Creature: a.id, Thing: id, Sense: sense})
	}
	known.Where, known.Tick, known.Sense = where, a.world.Tick(), sense
	known.Visible = known.Visible || sense == ecs.BySight
}

// survey tries every sense on the nearest creatures, and forgets what is stale.
func (a *animal) survey() {
	a.loseSight()
	a.candidates = a.candidates[:0]
	for other, distance := range a.grid.Within(a.at.Position.XY(), max(a.mind.Sight, a.mind.Smell*bloodScent, kinRange)) {
		if other.ID != a.id && !ecs.Unnoticeds.Has(a.world, other.ID) {
			a.candidates = append(a.candidates, candidate{other, distance})
		}
	}
	slices.SortFunc(a.candidates, func(p, q candidate) int { return cmp.Or(cmp.Compare(p.distance, q.distance), cmp.Compare(p.ID, q.ID)) })
	kin, strangers := 0, 0
	for _, c := range a.candidates {
		switch {
		case c.ID == ecs.PlayerID:
			a.sense(c)
		case kin == maxKin && strangers == maxStrangers:
		case !ecs.Kin(a.world, a.id, c.ID):
			if strangers < maxStrangers {
				strangers++
				a.sense(c)
			}
		case kin == maxKin || !ecs.Alive(a.world, c.ID):
		case c.distance < kinRange:
			kin++
			a.notice(c.ID, c.Position, ecs.BySound)
		default:
			kin++
			a.sense(c)
		}
	}
	a.forget()
}

func (a *animal) sense(c candidate) {
	health := ecs.Healths.Get(a.world, c.ID)
	smell := a.mind.Smell
	if health != nil {
		wounds := 1 - health.Fraction()
		smell *= geom.Lerp(1, bloodScent, wounds*wounds)
	}
	switch distance := c.Position.Dist(a.at.Position); {
	case a.sees(c):
		a.notice(c.ID, c.Position, ecs.BySight)
	case distance < a.eye().Dist(a.at.Position)+touchRange && a.clear(c.Position, c.ID):
		a.notice(c.ID, c.Position, ecs.ByTouch)
	case distance < a.stepRange(c)*a.mind.Hearing:
		a.notice(c.ID, c.Position, ecs.BySound)
		a.hear(ecs.Noise{Kind: "step", Source: c.ID, Position: c.Position, Range: a.stepRange(c)})
	case distance < smell:
		drift := geom.Facing(2 * math.Pi * a.world.Rand.Float64()).Scale(scentSpread * distance)
		a.notice(c.ID, c.Position.Add(drift.At(0)), ecs.ByScent)
	}
}

func (a *animal) eye() geom.Vec3 {
	if activity := ecs.Activities.Get(a.world, a.id); activity != nil && activity.Snout != (geom.Vec3{}) {
		return activity.Snout
	}
	return a.at.Position
}

func (a *animal) sees(c candidate) bool {
	if ecs.Blindnesses.Has(a.world, a.id) {
		return false
	}
	sight, top := a.mind.Sight, c.Position.AddScaled(geom.Vec3{Z: 1}, c.Hip/4)
	if c.ID == ecs.PlayerID {
		if control, view := ecs.Controls.Get(a.world, c.ID), ecs.Views.Get(a.world, c.ID); control != nil && view != nil {
			sight, top = sight*geom.Lerp(1, crouchedSight, control.Crouch), view.Eye
		}
	} else if intent := ecs.Intents.Get(a.world, c.ID); intent != nil {
		sight *= geom.Lerp(1, crouchedSight, intent.Crouch)
	}
	gaze := a.at.Rotation.Forward()
	if activity := ecs.Activities.Get(a.world, a.id); activity != nil {
		gaze = gaze.Add(activity.Gaze) // the head may point straight down, as in grazing
	}
	bearing := geom.WrapAngle(c.Position.Sub(a.at.Position).XY().Heading() - gaze.XY().Heading())
	return math.Abs(bearing) <= a.mind.FieldOfView/2 && a.makesOut(top, c.distance, sight) && a.clear(top, c.ID)
}

// clear reports whether nothing opaque lies between the animal's eyes and a point.
func (a *animal) clear(point geom.Vec3, of ecs.ID) bool {
	// The eyes are taken to be well behind the snout, which may poke through a wall.
	eye := a.eye().Lerp(a.at.Position, 0.4)
	eye.Z = max(a.eye().Z, a.at.Position.Z)
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{1: of}, Through: asset.PassesSight}
	if arm := ecs.Arms.Get(a.world, of); arm != nil {
		filter.Ignore[0] = arm.Held
	}
	_, blocked := a.physics.Ray(eye, point, filter)
	return !blocked
}

func (a *animal) forget() {
	oldest := a.world.Tick() - int64(a.mind.Memory*ecs.TickRate)
	a.Known = slices.DeleteFunc(a.Known, func(p ecs.Percept) bool { return p.Tick < oldest || !a.world.Exists(p.ID) })
	if len(a.Known) > maxKnown {
		slices.SortStableFunc(a.Known, func(p, q ecs.Percept) int { return cmp.Compare(q.Tick, p.Tick) })
		a.Known = a.Known[:maxKnown]
	}
	square := func(p ecs.Percept) float64 {
		offset := p.Where.Sub(a.at.Position)
		return offset.Dot(offset)
	}
	slices.SortStableFunc(a.Known, func(p, q ecs.Percept) int { return cmp.Compare(square(p), square(q)) })
	if a.HeardAt < oldest {
		a.Heard, a.HeardAt = ecs.Noise{}, 0
	}
}
