package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// PlayerName stands for the player wherever a trigger names a thing.
const PlayerName = "Player"

// Trigger does something when something happens. Times are in seconds.
//
// On each occasion that one of its conditions gives, it is refused if it is used up, cooling down
// or still running its actions; then If is tested, then chance. A refused occasion is lost.
type Trigger struct {
	Name string
	// When lists what gives it an occasion. With none, only a script or another trigger does.
	When []Condition
	If   *Expression
	// Times is how often it may fire. Zero is without end.
	Times int
	// OnLast keeps it silent on all but the last of its Times, and Renews then starts the count again.
	OnLast, Renews bool
	// Miss is the share of occasions, from 0 to 1, that it lets go by chance.
	Miss float64
	// Delay is the wait between occasion and firing, which a new occasion starts afresh.
	// Cooldown is the least time between firings.
	Delay, Cooldown float64
	// Set is its flag at the start. It holds while that is set, as well as when a condition does.
	Set bool

	Do    []Action
	Order Order
	// Loops repeats an order that takes time until whoever it waits for has left its zone.
	Loops bool
	// Pause is the least and the most time added after each step of such an order.
	Pause [2]float64
}

// Order is how a trigger goes through its actions.
type Order uint8

// The orders. Only the last two take time.
const (
	Together  Order = iota // all at once
	OneByOne               // the next one at each firing, and then round again
	AnyOne                 // one at random at each firing
	InTurn                 // each when the one before has finished
	AnyInTurn              // as many random picks as there are actions, in turn
)

// Expression is a test of other triggers.
type Expression struct {
	Op Operator
	// Trigger is the subject of [Fired] and [Holds].
	Trigger string
	// Terms are one for [Not], and two or more, taken from left to right, for the rest.
	Terms []Expression
}

// Operator is the kind of an [Expression].
type Operator uint8

// The operators.
const (
	Fired Operator = iota // the trigger has fired at least once
	Holds                 // the trigger's flag is set, or one of its conditions is true now
	Not
	And
	Or
	Xor
	Same
)

// Who is a set of things: all that any field names. The zero value is anything at all.
type Who struct {
	// Player is all of her but her Hand. Feet counts only what she stands on, and where.
	Player, Hand, Feet bool
	Creatures          bool
	// Things are the loose ones.
	Things  bool
	Bullets bool
	Names   []string
	// Materials count only in a [Touch]. They match in any letter case.
	Materials []string
}

// Anything reports whether w is the zero value.
func (w Who) Anything() bool {
	return !w.Player && !w.Hand && !w.Feet && !w.Creatures && !w.Things && !w.Bullets && len(w.Names)+len(w.Materials) == 0
}

// Zone is a part of the world: a ball round the box's centre if it has a radius, or else the box.
type Zone struct {
	Box    geom.Box
	Radius float64
}

// Contains reports whether p is in the zone.
func (z Zone) Contains(p geom.Vec3) bool {
	if z.Radius > 0 {
		return p.Dist(z.Box.Centre) <= z.Radius
	}
	return z.Box.Contains(p)
}

// Bounds returns the least aligned box that holds the zone.
func (z Zone) Bounds() geom.Bounds {
	if z.Radius > 0 {
		return geom.NoBounds().Include(z.Box.Centre).Grow(z.Radius)
	}
	return z.Box.Bounds()
}

// Condition gives a trigger its occasions, and may be true or false between them.
// It is one of the types below.
type Condition interface{ condition() }

type (
	// AtStart comes in the first tick, and is not subject to If, chance or delay.
	AtStart struct{}

	// Whenever comes in every tick in which the trigger's If is true, and holds as long.
	Whenever struct{}

	// Visit comes as things cross a zone's edge or stay within it. It holds while one is inside.
	// All count as outside at first, so to start inside is to enter.
	Visit struct {
		Crossing Crossing
		Zone     Zone
		Who      Who
		// AnyPart counts a thing as inside if any of its boxes reaches in, and not by its origin.
		AnyPart bool
		// Every, if above 1, passes only each such number of crossings.
		Every int
	}

	// Touch comes when one of A meets one of B.
	Touch struct {
		A, B Who
		// MinEnergy and, if above zero, MaxEnergy bound the blow, in joules.
		MinEnergy, MaxEnergy float64
		// Lasting makes it come in every tick in which they press on each other.
		Lasting bool
	}

	// Fate comes when something befalls the player or a creature. It holds while one of them is dead.
	Fate struct {
		Change Change
		Who    Who
		// Above is the harm, in points, that a hit must exceed to count as [IsHurt].
		Above float64
		// All makes it hold only when all of them are dead.
		All bool
	}

	// Handled comes when the player does something with a thing. It holds while she has one in her hand.
	Handled struct {
		Interaction Interaction
		Who         Who
	}

	// Timer is off and on by turns, each for a random time between two bounds.
	// It comes on going on, and holds while on.
	Timer struct {
		Off, On  [2]float64
		StartsOn bool
	}

	// Code notes the firings of the triggers that are its Keys. Once it has as many as are in its
	// Answer, or one of Enter fires, it compares and forgets them. It comes if they match, and
	// otherwise gives an occasion to the trigger Wrong.
	Code struct {
		Keys, Answer, Enter []string
		Wrong               string
	}

	// Weight never comes. It holds while the loose things and walkers in a zone, leaving out Except,
	// have more mass than Above kilograms plus that in the zone of the trigger Than.
	Weight struct {
		Zone   Zone
		Except []string
		Above  float64
		Than   string
	}
)

func (AtStart) condition()  {}
func (Whenever) condition() {}
func (Visit) condition()    {}
func (Touch) condition()    {}
func (Fate) condition()     {}
func (Handled) condition()  {}
func (Timer) condition()    {}
func (Code) condition()     {}
func (Weight) condition()   {}

// Crossing is what a [Visit] waits for.
type Crossing uint8

// The crossings.
const (
	Enters Crossing = iota
	Leaves
	Stays // in every tick
)

// Change is what a [Fate] waits for.
type Change uint8

// The changes. A death is seen before it is final, so that a trigger can prevent it.
const (
	Dies Change = iota
	IsHurt
	Wakes
	FallsAsleep
)

// Interaction is what a [Handled] waits for.
type Interaction uint8

// The deeds.
const (
	Takes    Interaction = iota // picks up or draws
	PutsDown                    // drops, throws or stows
	Uses
)

// Attachment makes one object follow another, keeping the place beside it that it starts with.
type Attachment struct {
	// Object names one of the level's objects, and To another or the player.
	Object, To string
}
