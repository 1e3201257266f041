package asset

// The actions on the player and creatures.
var (
	_ = NewAction("health", "Changes the health of a creature or the player, and can revive.", SetHealth{}).
		WithExample(`damage = 20, cause = "a live fence"`)
	_ = NewAction("let_go", "Makes the player drop what is in the hand.", LetGo{})
	_ = NewAction("hand", "Chooses the shape of the player's empty hand.", ShapeHand{}).
		WithExample(`shape = "pointing"`)
	_ = NewAction("mind", "Changes what creatures want: those named, those in a zone or, with neither, all.", Direct{}).
		WithExample(`target = "raptor", drives = { hunger = 1 }`)
)

// SetHealth is the action "health".
type SetHealth struct {
	Thing        string   `key:"target" names:"creature" help:"The creature. Left out, the player."`
	Points       *float64 `key:"points" range:"0,1000000000" help:"Its new health. If that is above its maximum and max is left out, the maximum rises too."`
	Max          *float64 `key:"max" range:"0.001,1000000000" help:"The most that it can have."`
	Regeneration *float64 `key:"regeneration" unit:"points a second" range:"0,1000000000" help:"How fast it heals."`
	Damage       float64  `key:"damage" unit:"points" help:"Harm that is done afterwards. Below 0 it heals."`
	Attacker     string   `key:"attacker" names:"thing" help:"Who does the damage."`
	Cause        string   `key:"cause" help:"What kind of damage it is. A death is told as \"Killed by\" and this, such as \"a live fence\"."`
	StaysDead    bool     `key:"revive,inverse" help:"If false, the dead stay dead."`
}

// LetGo is the action "let_go".
type LetGo struct{}

// ShapeHand is the action "hand".
type ShapeHand struct {
	Shape string `key:"shape" help:"One of the avatar's, such as pointing. Left out, the arm chooses."`
}

// Direct is the action "mind".
type Direct struct {
	Creatures []string `key:"target" names:"thing" help:"Which creatures."`
	Zone      *Zone    `key:",inline"`
	Direction
}

// Direction is a change to a creature's mind.
type Direction struct {
	Drives     map[string]float64 `cbor:"Drives" key:"drives" range:"0,1" help:"Sets drives, as in { hunger = 1 }."`
	Behaviours map[string]bool    `cbor:"Behaviours" key:"behaviours" help:"Allows or forbids behaviours, as in { \"base:flee\" = false }."`
	StayNear   string             `cbor:"StayNear" key:"stay_near" names:"thing" help:"A new thing to keep near to."`
	StayAway   string             `cbor:"StayAway" key:"stay_away" names:"thing" help:"A new thing to keep away from."`
	Awake      *bool              `cbor:"Awake" key:"awake" help:"Wakes it, or makes it dormant."`
	Suspended  *bool              `cbor:"Suspended" key:"suspended" help:"Stops it thinking, whatever happens, until it is set to false."`
}
