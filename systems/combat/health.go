package combat

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxHarm bounds the points of one harm or cure, so that no sum of them overflows.
	maxHarm = 1e9
	// maxSedation is the largest dose that counts, as a multiple of a creature's points.
	// It bounds how long any number of darts keep it down.
	maxSedation = 2.5
)

// victims are on whatever has health.
var victims = ecs.NewComponent[victim]("victim")

// victim is what combat remembers of a creature.
type victim struct {
	// Last is the latest harm to it, which is blamed if it dies.
	Last ecs.Harm `cbor:"Last"`
	// Velocity is what it had before this tick's collisions.
	Velocity geom.Vec3 `cbor:"Velocity"`
	// Pushed is the loose thing that it last pushed, and PushedAt the tick.
	Pushed   ecs.ID `cbor:"Pushed"`
	PushedAt int64  `cbor:"PushedAt"`
	// Vigour is the [ecs.VigourOf] it that its health is for. Zero, from a save of format 1, stands for whatever that is now.
	Vigour float64 `cbor:"Vigour"`
}

// regenerate heals wounds, wears off tranquilliser, and keeps health in step with scale.
func (c *Combat) regenerate() {
	for id, health := range ecs.Healths.All(c.world) {
		c.followScale(id)
		if health.Points <= 0 || health.Points == health.Max && health.Sedation == 0 && !health.Sedated {
			continue
		}
		health.Points = min(health.Max, health.Points+clampPoints(health.Regeneration)*ecs.TickSeconds)
		health.Sedation = max(0, health.Sedation-health.WakingRate()*ecs.TickSeconds)
		health.Sedated = health.Sedation >= health.Max
	}
}

// clampPoints limits a number from a script to the range 0 to maxHarm. NaN gives 0.
func clampPoints(points float64) float64 {
	if points > 0 {
		return min(points, maxHarm)
	}
	return 0
}

// hurt does a harm, less what armour keeps out, and reports it.
func (c *Combat) hurt(harm ecs.Harm) {
	health := ecs.Healths.Get(c.world, harm.Victim)
	if health == nil || health.Dead {
		return
	}
	harm.Part %= asset.BodyPartCount
	if harm.Cause == "" {
		harm.Cause = ecs.ByScript
	}
	if !harm.Point.Finite() || !harm.Direction.Finite() {
		harm.Point, harm.Direction = geom.Vec3{}, geom.Vec3{}
	}
	through := 1 - c.vitals(harm.Victim).Parts[harm.Part].Armour
	if harm.Victim == ecs.PlayerID && ecs.Creatures.Has(c.world, harm.Attacker) {
		through *= ecs.ProgressOf(c.world).Difficulty.AttackShare()
	}
	harm.Points, harm.Sedation = clampPoints(harm.Points*through), clampPoints(harm.Sedation*through)
	if c.Filter != nil && harm.Points+harm.Sedation > 0 {
		c.Filter(&harm)
	}
	if harm.Points == 0 && harm.Sedation == 0 {
		return
	}
	health.Points = max(0, health.Points-harm.Points)
	health.Sedation = max(health.Sedation, min(health.Sedation+harm.Sedation, maxSedation*health.Max))
	health.Sedated = health.Sedation >= health.Max
	if v := victims.Get(c.world, harm.Victim); v != nil {
		v.Last = harm
	}
	ecs.Hurts.Send(c.world, harm)
	if harm.Victim == ecs.PlayerID {
		c.noteBlow(harm, harm.Points/health.Max)
		c.cry(harm, *health)
	}
}

func (c *Combat) velocityBefore(id ecs.ID) geom.Vec3 {
	if v := victims.Get(c.world, id); v != nil {
		return v.Velocity
	}
	return geom.Vec3{}
}

func (c *Combat) resolveDeaths() {
	w := c.world
	for _, heal := range ecs.Heals.Read(w) {
		if health := ecs.Healths.Get(w, heal.Patient); health != nil && (heal.Revive || !health.Dead) {
			health.Points = min(health.Max, max(0, health.Points)+clampPoints(heal.Points))
			if health.Points > 0 {
				health.Dead, health.DiedAt = false, 0
				ecs.Fates.Remove(w, heal.Patient)
			}
		}
	}
	for id, health := range ecs.Healths.All(w) {
		if health.Points > 0 || health.Dead {
			continue
		}
		health.Dead, health.DiedAt, health.Sedated = true, w.Tick(), false
		var fatal ecs.Harm
		if v := victims.Get(w, id); v != nil {
			fatal = v.Last
		}
		fatal.Victim = id
		ecs.Deaths.Send(w, fatal)
		if id == ecs.PlayerID {
			c.lastCry(fatal)
			c.sealFate(fatal)
		}
	}
	c.feelPain()
}

// sealFate records what killed the player.
func (c *Combat) sealFate(fatal ecs.Harm) {
	fate := ecs.Fate{Cause: fatal.Cause}
	for _, id := range [...]ecs.ID{fatal.With, fatal.Attacker} {
		if creature := ecs.Creatures.Get(c.world, id); creature != nil {
			fate.Killer = creature.Species
		}
	}
	ecs.Fates.Set(c.world, ecs.PlayerID, fate)
}
