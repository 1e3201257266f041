package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Healths are on the player and every creature. To change one, send a [Harm] or a [Heal].
	Healths = NewComponent[Health]("health")
	// Magazines are on guns.
	Magazines = NewComponent[Magazine]("magazine")

	// Harms ask for harm to be done.
	Harms = NewEvent[Harm]("harm")
	// Heals ask for health to be given.
	Heals = NewEvent[Heal]("heal")
	// Hurts report harm that was done, with its points after armour.
	Hurts = NewEvent[Harm]("hurt")
	// Deaths report the harm that killed, at the very end of the tick.
	Deaths = NewEvent[Harm]("death")
	// Shots report each pull of a trigger.
	Shots = NewEvent[Shot]("shot")
	// BulletHits report where each bullet or pellet ended.
	BulletHits = NewEvent[BulletHit]("bullet-hit")
)

// Health is how near a creature is to death.
type Health struct {
	Points float64 `cbor:"Points"`
	Max    float64 `cbor:"Max"`
	// Regeneration is the points that it regains in a second. It may be set directly.
	Regeneration float64 `cbor:"Regeneration"`
	// Sedation is the tranquilliser in its blood, in points. It wears off as wounds heal.
	Sedation float64 `cbor:"Sedation"`
	// Sedated is true while it lies limp.
	Sedated bool `cbor:"Sedated"`
	// Dead is set at the very end of a tick that leaves no points, so a [Heal] sent in answer to
	// the fatal hurt, in the same tick, prevents it.
	Dead bool `cbor:"Dead"`
	// DiedAt is the tick of its death.
	DiedAt int64 `cbor:"DiedAt"`
}

// Fraction returns the share of its points that it has left, from 0 to 1.
func (h Health) Fraction() float64 {
	if h.Max <= 0 {
		return 0
	}
	return geom.Clamp(h.Points/h.Max, 0, 1)
}

// Alive reports whether the entity exists and has not died.
func Alive(w *World, id ID) bool {
	if health := Healths.Get(w, id); health != nil {
		return !health.Dead
	}
	return w.Exists(id)
}

// Cause is a kind of harm.
type Cause string

// The causes that the game itself gives. Scripts may use others.
const (
	ByBullet Cause = "bullet"
	ByAttack Cause = "attack" // a bite, ram or tail
	ByImpact Cause = "impact" // a thing that fell or was thrown or swung
	ByFall   Cause = "fall"
	ByScript Cause = "script"
)

// Harm is damage to one creature. Only Victim and Points are needed.
type Harm struct {
	Victim ID `cbor:"Victim"`
	// Attacker is the creature to blame, and With the gun or thing that did it. Either may be [None].
	Attacker ID             `cbor:"Attacker"`
	With     ID             `cbor:"With"`
	Cause    Cause          `cbor:"Cause"`
	Points   float64        `cbor:"Points"`
	Sedation float64        `cbor:"Sedation"`
	Part     asset.BodyPart `cbor:"Part"`
	// Point is where it landed and Direction the way it was going, if those are known.
	Point     geom.Vec3 `cbor:"Point"`
	Direction geom.Vec3 `cbor:"Direction"`
}

// Heal gives a creature points, up to its most, counting from none if it has fewer.
type Heal struct {
	Patient ID      `cbor:"Patient"`
	Points  float64 `cbor:"Points"`
	// Revive lets it work on the dead.
	Revive bool `cbor:"Revive"`
}

// Magazine is the state of a gun.
type Magazine struct {
	Rounds int `cbor:"Rounds"`
	// ReadyAt is the time at which it can next fire, in seconds.
	ReadyAt float64 `cbor:"ReadyAt"`
	// FiredAt is the tick of its last shot.
	FiredAt int64 `cbor:"FiredAt"`
	// Clicked is true once it has been tried while empty. From then on it is swung as a club.
	Clicked bool `cbor:"Clicked"`
}

// Shot is one pull of a trigger. The gun's prefab says how loud it is and names its recordings.
type Shot struct {
	Shooter   ID        `cbor:"Shooter"`
	Gun       ID        `cbor:"Gun"`
	Muzzle    geom.Vec3 `cbor:"Muzzle"`
	Direction geom.Vec3 `cbor:"Direction"`
	// Dry is the click of an empty gun.
	Dry bool `cbor:"Dry"`
	// Rounds is the number left.
	Rounds int `cbor:"Rounds"`
}

// BulletHit is the end of a bullet's flight.
type BulletHit struct {
	Gun       ID        `cbor:"Gun"`
	Target    ID        `cbor:"Target"`
	Point     geom.Vec3 `cbor:"Point"`
	Normal    geom.Vec3 `cbor:"Normal"`
	Direction geom.Vec3 `cbor:"Direction"`
	// Material is that of the box or ground; "flesh" for a creature and "water" for water.
	Material string  `cbor:"Material"`
	Impulse  float64 `cbor:"Impulse"` // newton seconds
}
