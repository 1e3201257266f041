package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Mind is what a species senses and wants. Scripts decide what comes of it.
type Mind struct {
	Carnivore   bool    `cbor:"Carnivore" key:"diet" choices:"plants,meat" help:"What it eats."`
	Solitary    bool    `cbor:"Solitary" key:"solitary" help:"Gives it no kin but its team. Other animals are kin to their species."`
	Sight       float64 `cbor:"Sight" key:"sight" unit:"metres" default:"60" range:"0,1000" help:"How far it sees."`
	FieldOfView float64 `cbor:"FieldOfView" key:"field_of_view" unit:"degrees" default:"240" range:"0,360" help:"How wide it sees, from side to side."`
	Hearing     float64 `cbor:"Hearing" key:"hearing" default:"1" range:"0,100" help:"Multiplies the distance at which it hears a noise."`
	Smell       float64 `cbor:"Smell" key:"smell" unit:"metres" default:"4" range:"0,100" help:"How far it smells a living thing. Blood carries further."`
	Memory      float64 `cbor:"Memory" key:"memory" unit:"seconds" default:"25" range:"1,3600" help:"How long it remembers where a thing was."`
	WakeRange   float64 `cbor:"WakeRange" key:"wake_range" unit:"metres" range:"0,100000" help:"If above zero, it lies dormant until the player is this near, or it is hurt."`
	SleepRange  float64 `cbor:"SleepRange" key:"sleep_range" unit:"metres" range:"0,100000" help:"It goes dormant again once the player is this far. It is at least the wake range."`
	MaxSlope    float64 `cbor:"MaxSlope" key:"max_slope" unit:"degrees" range:"0,80" help:"If above zero, the steepest ground that it plans a path over."`

	Drives        map[string]float64 `cbor:"Drives" key:"drives" range:"0,1" help:"Its needs and moods at the start, such as hunger."`
	Traits        map[string]float64 `cbor:"Traits" key:"traits" help:"Numbers for scripts to go by, such as bravery. A mod may add its own."`
	PlayerOpinion map[string]float64 `cbor:"PlayerOpinion" key:"player_opinion" range:"0,1" help:"Feelings about the player, in place of those that it would form."`
	Never         []string           `cbor:"Never" key:"never,append" names:"behaviour" help:"Behaviours that it does not run. They add to those of its species."`
	StayNear      Leash              `cbor:"StayNear" key:"stay_near" help:"A thing to keep near to. It starts at 30 metres and stops at 15."`
	StayAway      Leash              `cbor:"StayAway" key:"stay_away" help:"A thing to keep away from. It starts at 15 metres and stops at 25."`
}

// SetDefaults gives each leash its distances.
func (m *Mind) SetDefaults() {
	m.StayNear, m.StayAway = Leash{Start: 30, Stop: 15}, Leash{Start: 15, Stop: 25}
}

// Complete applies the rules that span a mind's keys.
func (m *Mind) Complete(given schema.Keys) {
	m.SleepRange = max(m.WakeRange, m.SleepRange)
	if given.Has("stay_near") && m.StayNear.Stop > m.StayNear.Start {
		given.Errorf("stay_near", "stop (%g) must not be more than start (%g)", m.StayNear.Stop, m.StayNear.Start)
	}
	if given.Has("stay_away") && m.StayAway.Stop < m.StayAway.Start {
		given.Errorf("stay_away", "stop (%g) must not be less than start (%g)", m.StayAway.Stop, m.StayAway.Start)
	}
}

// Leash keeps an animal near to a thing, or away from it.
type Leash struct {
	Target string  `cbor:"Target" key:"target" help:"The thing's name. Without one there is no leash."`
	Start  float64 `cbor:"Start" key:"start" unit:"metres" range:"0,100000" help:"The distance at which the animal sets off."`
	Stop   float64 `cbor:"Stop" key:"stop" unit:"metres" range:"0,100000" help:"The distance at which it is content."`
}

// Scripting is what a level gives to scripts and to the minds of its animals.
type Scripting struct {
	// Script is the level's own Lua, or nil.
	Script *Script
	// KeepOut are boxes that animals plan no path through.
	KeepOut []geom.Box
}

// Script is one file of Lua.
type Script struct {
	// Name is what messages call the file. If OnDisk is set it is also its path, and edits are noticed.
	Name   string
	OnDisk bool
	// Mod is the id of the mod that holds it, if any.
	Mod    string
	Source []byte
}
