package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Vitals are on whatever can be hurt.
	Vitals = NewComponent[asset.Vitals]("vitals", Help("How much harm a thing takes and does. It gives the thing health."))
	// Healths are on whatever has [Vitals]. To hurt or heal, send a [Harm] or a [Heal].
	Healths = NewComponent[Health]("health", Help("How near a thing is to death."),
		derivedFrom(Vitals, startingHealth))
	// Guns are on things that shoot.
	Guns = NewComponent[asset.Gun]("gun", Excludes(Creatures), Help("Makes a loose thing shoot, along its own +Y."))
	// Magazines are on guns.
	Magazines = NewComponent[Magazine]("magazine", Help("The state of a gun."),
		DerivedFrom(Guns, func(gun *asset.Gun) Magazine { return Magazine{Rounds: gun.Rounds} }))
	// Weapons are on things that do more or less harm than their mass and speed would.
	Weapons = NewComponent[Weapon]("weapon", Flat(), Help("How hard a thing strikes."))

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

// Weapon is how hard a thing strikes.
type Weapon struct {
	DamageScale float64 `cbor:"DamageScale" key:"damage_scale" default:"1" range:"0,1000000" help:"Multiplies the harm that it does by striking."`
}

// Health is how near a creature is to death.
type Health struct {
	Points       float64 `cbor:"Points" key:"points" help:"What it has left. At none it dies."`
	Max          float64 `cbor:"Max" key:"max" range:"0.001,1000000000" help:"Its points when unhurt."`
	Regeneration float64 `cbor:"Regeneration" key:"regeneration" unit:"points a second" range:"0,1000000000" help:"How fast it heals."`
	Sedation     float64 `cbor:"Sedation" key:"sedation" unit:"points" range:"0,1000000000" help:"The tranquilliser in its blood, which wears off as wounds heal."`
	Sedated      bool    `cbor:"Sedated" key:"sedated,fixed" help:"Set while it lies limp."`
	// Dead is set at the very end of a tick that leaves no points, so a [Heal] sent in answer to
	// the fatal hurt, in the same tick, prevents it.
	Dead bool `cbor:"Dead" key:"dead,fixed" help:"Set once it has died. The health action can revive it."`
	// DiedAt is the tick of its death.
	DiedAt int64 `cbor:"DiedAt"`
}

// WakingRate returns the points of sedation that wear off in a second. Even what never heals must wake.
func (h Health) WakingRate() float64 {
	const slowest = 0.005 // of its points, a second
	return max(h.Regeneration, slowest*h.Max)
}

// Fraction returns the share of its points that it has left, from 0 to 1.
func (h Health) Fraction() float64 {
	if h.Max <= 0 {
		return 0
	}
	return geom.Clamp(h.Points/h.Max, 0, 1)
}

// Down reports whether it is dead or sedated.
func (h Health) Down() bool { return h.Dead || h.Sedated }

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
	ByBullet   Cause = "bullet"
	ByAttack   Cause = "attack" // a bite, ram or tail
	ByImpact   Cause = "impact" // a thing that fell or was thrown or swung
	ByFall     Cause = "fall"
	ByDrowning Cause = "drowning"
	ByScript   Cause = "script"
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
	Rounds int `cbor:"Rounds" key:"rounds" range:"0,100000" help:"What it has left."`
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
