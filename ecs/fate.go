package ecs

import (
	"cmp"
	"strings"
)

// Fates is on the player from death until revival.
var Fates = NewComponent[Fate]("fate", PlayOnly(), Help("What killed the player."))

// Fate is what killed the player.
type Fate struct {
	Cause  Cause  `cbor:"Cause" key:"cause,fixed" help:"That of the fatal harm, such as attack, fall, drowning, explosion or impact."`
	Killer string `cbor:"Killer" key:"killer,fixed" help:"The species to blame, if there is one, such as base:raptor."`
}

// Sentence tells the fate to the player, such as "Killed by a raptor."
func (f Fate) Sentence() string {
	animal := strings.NewReplacer("-", " ", "_", " ").Replace(f.Killer[strings.LastIndexAny(f.Killer, ":/")+1:])
	switch {
	case animal == "":
	case strings.ContainsAny(animal[:1], "aeiouAEIOU"):
		animal = "an " + animal
	default:
		animal = "a " + animal
	}
	switch f.Cause {
	case ByDrowning:
		return "Drowned."
	case ByFall:
		return "Killed by a fall."
	case ByExplosion:
		return "Killed by an explosion."
	case ByBullet:
		return "Shot."
	case ByImpact:
		return "Crushed by " + cmp.Or(animal, "something heavy") + "."
	case ByAttack, ByScript, "":
		if animal == "" {
			return "Died of wounds."
		}
		return "Killed by " + animal + "."
	default:
		return "Killed by " + cmp.Or(animal, string(f.Cause)) + "."
	}
}
