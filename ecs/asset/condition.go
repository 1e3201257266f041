package asset

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// Condition is what a trigger waits for: a value of one of the structs in [Conditions].
// It comes at moments, and may hold between them.
type Condition any

// Conditions is the registry of all that a trigger's `when` can be.
var Conditions = &schema.Union{Key: "when"}

var (
	_ = Conditions.Add("start", "Comes in the first tick, whatever `if`, `chance` and `delay` say.", AtStart{})
	_ = Conditions.Add("enter", "Comes as one of `who` enters a zone; to start inside is to enter. Holds while one is inside.", Visit{Crossing: Enters})
	_ = Conditions.Add("leave", "Comes as one of `who` leaves a zone. Holds while one is inside.", Visit{Crossing: Leaves})
	_ = Conditions.Add("inside", "Comes in every tick, for each of `who` that is inside a zone. Holds as long.", Visit{Crossing: Stays})
	_ = Conditions.Add("touch", "Comes as one of `who` meets one of `with`.", Touch{})
	_ = Conditions.Add("death", "Comes as one of `who` dies, in time to prevent it. Holds while one is dead.", Fate{Change: Dies})
	_ = Conditions.Add("hurt", "Comes as one of `who` is hurt. Holds while one is dead.", Fate{Change: IsHurt})
	_ = Conditions.Add("wake", "Comes as one of `who` wakes. Holds while one is dead.", Fate{Change: Wakes})
	_ = Conditions.Add("sleep", "Comes as one of `who` goes dormant. Holds while one is dead.", Fate{Change: FallsAsleep})
	_ = Conditions.Add("take", "Comes as the player picks up or draws one of `who`. Holds while one is in the hand.", Handled{Interaction: Takes})
	_ = Conditions.Add("drop", "Comes as the player drops, throws or stows one of `who`. Holds while one is in the hand.", Handled{Interaction: PutsDown})
	_ = Conditions.Add("use", "Comes as the player uses one of `who`. Holds while one is in the hand.", Handled{Interaction: Uses})
	_ = Conditions.Add("timer", "Is off and on by turns. Comes as it goes on, and holds while on.", Timer{})
	_ = Conditions.Add("whenever", "Comes in every tick in which `if` is true, and holds as long.", Whenever{})
	_ = Conditions.Add("code", "Comes when the triggers in `answer` fire in that order.", Code{})
	_ = Conditions.Add("weight", "Never comes. Holds while the loose things and walkers in a zone weigh more than some amount.", Weight{})
	_ = Conditions.Add("never", "Is the same as no `when`: only a `fire` action or a script fires the trigger.", Never{})
)

// AtStart is the condition "start".
type AtStart struct{}

// Whenever is the condition "whenever".
type Whenever struct{}

// Never is the condition "never".
type Never struct{}

// Visit is the conditions "enter", "leave" and "inside".
type Visit struct {
	Crossing Crossing
	Zone     Zone `key:",inline"`
	Who      Who  `key:"who" names:"set of things" help:"Whom it waits for. Left out, the player."`
	AnyPart  bool `key:"any_part" help:"Counts a thing as inside when any of its collision boxes is, and not only its origin."`
	Every    int  `key:"every" range:"1,1000000000" help:"Counts only every Nth crossing: with 3, the third, the sixth and so on."`
	Moved    bool `key:"moved" help:"Counts a thing as outside while it lies asleep where the level put it."`
	Restarts bool `key:"restart" help:"For inside only, starts the trigger's delay afresh in every tick, so that it fires after they leave."`
}

// SetDefaults implements [schema.Defaulter].
func (c *Visit) SetDefaults() { c.Who.Player = true }

// Crossing is what a [Visit] waits for.
type Crossing uint8

// The crossings.
const (
	Enters Crossing = iota
	Leaves
	Stays // in every tick
)

// Touch is the condition "touch".
type Touch struct {
	A, B Who
	// MinEnergy and, if above zero, MaxEnergy bound the blow, in joules.
	MinEnergy, MaxEnergy float64
	// Lasting makes it come in every tick in which they press on each other.
	Lasting bool
	// Rubbing makes it come in every tick in which they strike or slide, and AnySide lets one thing be both A and B.
	Rubbing, AnySide bool
}

// TouchKeys is a [Touch] as it is typed.
type TouchKeys struct {
	A          Who        `key:"who" names:"set of things" help:"One side. Left out, anything."`
	AMaterials []string   `key:"who_material" help:"Materials that count as that side too."`
	B          Who        `key:"with" names:"set of things" help:"The other side. Left out, anything."`
	BMaterials []string   `key:"with_material" help:"Materials that count as the other side too."`
	Energy     [2]float64 `key:"energy" unit:"joules" range:"0,1000000000" help:"The weakest blow that counts, or the weakest and the strongest."`
	Lasting    bool       `key:"lasting" help:"Makes it come in every tick of the contact."`
	Rubbing    bool       `key:"rubbing" help:"Makes it come in every tick in which they strike or slide on each other."`
	AnySide    bool       `key:"any_side" help:"Lets the same one of the two things match both who and with."`
}

// Form implements [schema.Form].
func (c Touch) Form() TouchKeys {
	k := TouchKeys{c.A, c.A.Materials, c.B, c.B.Materials, [2]float64{c.MinEnergy, max(c.MinEnergy, c.MaxEnergy)}, c.Lasting, c.Rubbing, c.AnySide}
	k.A.Materials, k.B.Materials = nil, nil
	return k
}

// SetForm implements [schema.Form].
func (c *Touch) SetForm(k TouchKeys) {
	*c = Touch{A: k.A, B: k.B, MinEnergy: k.Energy[0], Lasting: k.Lasting, Rubbing: k.Rubbing, AnySide: k.AnySide}
	c.A.Materials, c.B.Materials = k.AMaterials, k.BMaterials
	if k.Energy[1] > k.Energy[0] {
		c.MaxEnergy = k.Energy[1]
	}
}

// Fate is the conditions "death", "hurt", "wake" and "sleep".
type Fate struct {
	Change Change
	Who    Who     `key:"who" names:"set of things" help:"Whom it waits for. Left out, anyone."`
	Above  float64 `key:"above" unit:"points" range:"0,1000000000" help:"For hurt only, the harm that a hit must exceed."`
	All    bool    `key:"all" help:"Makes it hold only while all of them are dead."`
}

// Complete implements [schema.Completer].
func (c *Fate) Complete(given schema.Keys) {
	if c.Change != IsHurt {
		refuse(given, `without when = "hurt"`, "above")
	}
}

// Change is what a [Fate] waits for.
type Change uint8

// The changes. A death is seen before it is final, so that a trigger can prevent it.
const (
	Dies Change = iota
	IsHurt
	Wakes
	FallsAsleep
)

// Handled is the conditions "take", "drop" and "use".
type Handled struct {
	Interaction Interaction
	Who         Who `key:"who" names:"set of things" help:"What is handled. Left out, anything."`
}

// Interaction is what a [Handled] waits for.
type Interaction uint8

// The interactions.
const (
	Takes    Interaction = iota // picks up or draws
	PutsDown                    // drops, throws or stows
	Uses
)

// Timer is the condition "timer".
type Timer struct {
	Off      [2]float64 `key:"off,required" unit:"seconds" range:"0,1000000" help:"How long it is off. From a range, each time is picked at random."`
	On       [2]float64 `key:"on" unit:"seconds" range:"0,1000000" help:"How long it is on."`
	StartsOn bool       `key:"starts_on" help:"Makes it come in the first tick."`
}

// Code is the condition "code". It notes the firings of its Keys, and compares them with the Answer
// once it has as many, or one of Enter fires.
type Code struct {
	Answer []string `key:"answer,required" names:"trigger" help:"The right presses, in order."`
	// Keys includes those of the Answer.
	Keys  []string `key:"keys" names:"trigger" help:"Other triggers that count as wrong presses."`
	Enter []string `key:"enter" names:"trigger" help:"Triggers that end a try early."`
	Wrong string   `key:"wrong" names:"trigger" help:"A trigger to fire after a wrong try."`
}

// Complete implements [schema.Completer].
func (c *Code) Complete(schema.Keys) {
	for _, key := range c.Answer {
		if !slices.Contains(c.Keys, key) {
			c.Keys = append(c.Keys, key)
		}
	}
}

// Weight is the condition "weight".
type Weight struct {
	Zone          Zone     `key:",inline"`
	Except        []string `key:"except" names:"thing" help:"Things that do not count."`
	Above         float64  `key:"above" unit:"kilograms" range:"0,1000000000" help:"The mass to exceed."`
	Than          string   `key:"than" names:"trigger" help:"Another weight, whose zone's mass is added to that."`
	AnyPart       bool     `key:"any_part" help:"Counts every solid thing that reaches into the zone, fixed ones too."`
	PinnedDensity float64  `key:"pinned_density" unit:"kilograms a cubic metre" range:"0,1000000" help:"Above 0, gives the mass of what is frozen or pinned."`
}

// Who is a set of things: all that any field names. The zero value is anything at all.
type Who struct {
	// Player is all of the player but the Hand. Feet counts only what the player stands on, and where.
	Player, Hand, Feet bool
	Creatures          bool
	// Things are the loose ones.
	Things  bool
	Bullets bool
	Names   []string
	// Materials count only in a [Touch]. They match in any letter case.
	Materials []string
}

// WhoWords are the words that a [Who] takes besides names.
var WhoWords = []string{"player", "hand", "feet", "creatures", "things", "bullets", "anything"}

// Flag returns the field that one of [WhoWords] sets. It is nil for "anything" and for any other word.
func (w *Who) Flag(word string) *bool {
	flags := []*bool{&w.Player, &w.Hand, &w.Feet, &w.Creatures, &w.Things, &w.Bullets}
	if i := slices.Index(WhoWords[:len(flags)], word); i >= 0 {
		return flags[i]
	}
	return nil
}

// Anything reports whether w is the zero value.
func (w Who) Anything() bool {
	return !w.Player && !w.Hand && !w.Feet && !w.Creatures && !w.Things && !w.Bullets && len(w.Names)+len(w.Materials) == 0
}

// Spell implements [schema.Speller].
func (w Who) Spell() any {
	var words []any
	for _, word := range WhoWords {
		if flag := w.Flag(word); flag != nil && *flag {
			words = append(words, word)
		}
	}
	for _, name := range w.Names {
		words = append(words, name)
	}
	switch len(words) {
	case 0:
		return "anything"
	case 1:
		return words[0]
	}
	return words
}
