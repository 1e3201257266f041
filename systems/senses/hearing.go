package senses

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// shotRange, in metres, is for a gun that does not say how loud it is, and clickRange for an empty one.
	shotRange, clickRange = 200.0, 6.0
	// blowRange is how far a blow of one joule carries, in metres. It grows with the cube root of the energy.
	blowRange, farthestBlow = 13.0, 90.0
	// softestBlow is the speed, in metres a second, below which things meet unheard.
	softestBlow = 2.0
	// callRange is how far the voice of an animal of one kilogram carries, in metres. It grows with the fourth root of mass.
	callRange = 14.0
	// stepRange is how far the steps of 100 kg carry, in metres, at one metre a second. It grows with the square of the speed.
	stepRange, farthestStep = 1.6, 60.0
	// maxNoises bounds those that are heard in one tick, loudest first.
	maxNoises = 24
	// attentionTicks is how long a noise keeps an animal from attending to a softer one.
	attentionTicks = 3 * ecs.TickRate
	// settlingTicks is the start of a level, in which loose things come to rest unheard.
	settlingTicks = ecs.TickRate / 2
)

// gatherNoises turns the last tick's events into noises, and adds those that other systems sent.
func (s *senses) gatherNoises() {
	w := s.world
	for _, shot := range ecs.Shots.Read(w) {
		noise := ecs.Noise{Kind: "shot", Source: shot.Shooter, Position: shot.Muzzle, Range: shotRange}
		if gun := ecs.Guns.Get(w, shot.Gun); shot.Dry {
			noise.Kind, noise.Range = "impact", clickRange
		} else if gun != nil && gun.Loudness > 0 {
			noise.Range = gun.Loudness
		}
		ecs.Noises.Send(w, noise)
	}
	for _, contact := range ecs.Contacts.Read(w) {
		if contact.Began && contact.Closing > softestBlow && w.Tick() > settlingTicks &&
			ecs.Walkers.Get(w, contact.A) == nil && ecs.Walkers.Get(w, contact.B) == nil {
			ecs.Noises.Send(w, ecs.Noise{Kind: "impact", Source: contact.A, Position: contact.Point, Range: rangeOfBlow(contact.Energy)})
		}
	}
	for _, splash := range ecs.Splashes.Read(w) {
		if splash.Speed > softestBlow {
			energy := splash.Mass * splash.Speed * splash.Speed / 2
			ecs.Noises.Send(w, ecs.Noise{Kind: "splash", Source: splash.ID, Position: splash.Point, Range: rangeOfBlow(energy)})
		}
	}
	for _, call := range ecs.Calls.Read(w) {
		quiet := slices.Contains([]string{"chew", "drink", "breath", "sniff", "stalk", "bite"}, call.Kind)
		if walker := ecs.Walkers.Get(w, call.Creature); walker != nil && !quiet {
			ecs.Noises.Send(w, ecs.Noise{Kind: "call", Source: call.Creature, Position: call.Position, Range: callRange * math.Pow(walker.Mass, 0.25)})
		}
	}
	s.noises = append(s.noises[:0], ecs.Noises.Read(w)...)
	if len(s.noises) > maxNoises {
		slices.SortStableFunc(s.noises, func(a, b ecs.Noise) int { return cmp.Compare(b.Range, a.Range) })
		s.noises = s.noises[:maxNoises]
	}
}

func rangeOfBlow(joules float64) float64 { return min(farthestBlow, blowRange*math.Cbrt(joules)) }

// stepRange returns how far a walker's steps are heard.
func (a *animal) stepRange(c candidate) float64 {
	speed := c.Velocity.XY().Sub(c.Carried.XY()).Len()
	reach := min(farthestStep, stepRange*speed*speed*math.Cbrt(c.Mass/100))
	if control := ecs.Controls.Get(a.world, c.ID); control != nil {
		reach *= geom.Lerp(1, crouchedSight, control.Crouch)
	}
	return reach
}

// hear attends to a noise if it is near enough, and places the creature that made it.
func (a *animal) hear(noise ecs.Noise) {
	w := a.world
	if noise.Source == a.id || noise.Position.Dist(a.at.Position) > noise.Range*a.mind.Hearing {
		return
	}
	if ecs.Walkers.Get(w, noise.Source) != nil {
		if known := a.Of(noise.Source); known == nil || !known.Visible {
			a.notice(noise.Source, ecs.Transforms.Get(w, noise.Source).Position, ecs.BySound)
		}
		if ecs.Kin(w, a.id, noise.Source) {
			return
		}
	}
	if a.HeardAt == 0 || noise.Range >= a.Heard.Range || w.Tick()-a.HeardAt > attentionTicks {
		a.Heard, a.HeardAt = noise, w.Tick()
	}
}
