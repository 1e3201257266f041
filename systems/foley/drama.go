package foley

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Distances are in metres.
const (
	// An animal counts as stalking within stalkRange, and as chasing within chaseRange.
	stalkRange, chaseRange = 50.0, 40.0
	// It is after the player if it makes for a place within aimSlack of where it last noticed them, or looks within lookSlack of it.
	aimSlack, lookSlack = 4.0, 2.0
	// To be chasing, it must close in at chaseSpeed, in metres a second, and be due within chaseSeconds. A trot from afar is a stalk.
	chaseSpeed, chaseSeconds = 3.0, 4.0
	// freshTicks is how lately it must have noticed the player.
	freshTicks = 6 * ecs.TickRate
	// An animal is great from greatMass kilograms. It is a sight within sightRange times the cube root of its mass.
	greatMass, sightRange = 2000.0, 4.0
	// sightCosine is that of the angle from the middle of the view within which it is seen: 30 degrees.
	sightCosine = 0.866
	// settleSeconds is the time after a load in which whatever is in sight is taken to have been seen before.
	settleSeconds = 20.0
)

// sight is what a first look at a great animal is.
type sight uint8

const (
	ordinary sight = iota
	wonderful
	dreadful
)

// spell is a stretch of time in which something keeps being so.
type spell struct{ first, last float64 }

// spellGap is the longest break, in seconds, that does not end a spell.
const spellGap = 1.0

func (s *spell) note(now float64) {
	if !s.lasts(now, 0) {
		s.first = now
	}
	s.last = now
}

// lasts reports whether the spell is going on, and has for so many seconds.
func (s *spell) lasts(now, seconds float64) bool {
	return s.last > 0 && now-s.last <= spellGap && s.last-s.first >= seconds
}

// drama is what the animals mean for the player. It goes by what they intend, and not by the names of behaviours, so it holds for any mod's.
type drama struct {
	stalk, chase spell
	// sight is set for the tick of a first look at a great species, and seen holds those.
	sight sight
	seen  map[string]bool
	// settled is the time from which a first look counts.
	settled float64
}

func newDrama(w *ecs.World) drama {
	d := drama{seen: map[string]bool{}}
	if w.Tick() > 1 {
		d.settled = w.Time() + settleSeconds
	}
	return d
}

func (l *Listener) watchAnimals() {
	w, d := l.world, &l.drama
	d.sight = ordinary
	player, exists := ecs.Transforms.Read(w, ecs.PlayerID)
	if !exists {
		return
	}
	for _, hurt := range ecs.Hurts.Read(w) {
		if walker := ecs.Walkers.Get(w, hurt.Attacker); hurt.Victim == ecs.PlayerID && hurt.Attacker != ecs.PlayerID && walker != nil && walker.Mass >= minPredatorMass {
			d.chase = spell{first: w.Time() - chaseOnset - ecs.TickSeconds, last: w.Time()}
		}
	}
	if w.Tick()%watchTicks != 0 {
		return
	}
	for id, mind := range ecs.Minds.All(w) {
		walker, health := ecs.Walkers.Get(w, id), ecs.Healths.Get(w, id)
		if walker == nil || walker.Mass < minPredatorMass || health != nil && health.Down() {
			continue
		}
		at, _ := ecs.Transforms.Read(w, id)
		way := player.Position.Sub(at.Position)
		makesFor, watches := interestIn(w, id)
		if makesFor && way.Len() < chaseRange && walker.Velocity.Dot(way.Normalize()) > max(chaseSpeed, way.Len()/chaseSeconds) {
			d.chase.note(w.Time())
		}
		if mind.Carnivore && (makesFor || watches) && way.Len() < stalkRange {
			d.stalk.note(w.Time())
		}
		if l.firstSees(id, at.Position, walker.Mass) && w.Time() >= d.settled {
			d.sight = wonderful
			if mind.Carnivore {
				d.sight = dreadful
			}
		}
	}
}

// interestIn reports whether an animal is making for the player, and whether it is watching them.
func interestIn(w *ecs.World, id ecs.ID) (makesFor, watches bool) {
	intent, perception, state := ecs.Intents.Get(w, id), ecs.Perceptions.Get(w, id), ecs.AIStates.Get(w, id)
	if intent == nil || perception == nil || state == nil || !state.Thinking(w, id) {
		return false, false
	}
	known := perception.Of(ecs.PlayerID)
	if known == nil || w.Tick()-known.Tick > freshTicks {
		return false, false
	}
	near := func(place ecs.OptionalPoint, slack float64) bool {
		return place.Set && place.At.XY().Dist(known.Where.XY()) < slack
	}
	return intent.Prey == ecs.PlayerID || near(intent.Goal, aimSlack), near(intent.Look, lookSlack)
}

// firstSees reports whether this is the listener's first good look at a great species.
func (l *Listener) firstSees(id ecs.ID, at geom.Vec3, mass float64) bool {
	creature, way := ecs.Creatures.Get(l.world, id), at.Sub(l.ears.at)
	if mass < greatMass || creature == nil || l.drama.seen[creature.Species] ||
		way.Len() > sightRange*math.Cbrt(mass) || way.Normalize().Dot(l.ears.forward) < sightCosine {
		return false
	}
	if look := ecs.Appearances.Get(l.world, id); look != nil && look.Hidden {
		return false
	}
	_, hidden := l.space.Ray(l.ears.at, at, ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer})
	l.drama.seen[creature.Species] = !hidden
	return !hidden
}
