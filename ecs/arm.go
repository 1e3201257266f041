package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Grips are on things that are meant to be held in one way.
	Grips = NewComponent[asset.Grip]("grip", Excludes(Creatures), Help("Where a loose thing is held. Without one, it is taken where the hand touches it."))
	// Arms are on the player.
	Arms = NewComponent[Arm]("arm")
	// HandEvents report what the player's hand does.
	HandEvents = NewEvent[HandEvent]("hand")
	// Speeches are lines to be voiced and shown as subtitles.
	Speeches = NewEvent[Speech]("speech")
)

// Arm is what other systems know of the player's right arm.
type Arm struct {
	// Classic is true while the mouse moves the arm itself. The [ArmMode] button switches it.
	Classic bool `cbor:"Classic"`
	// Palm is where the hand is in the world.
	Palm geom.Transform `cbor:"Palm"`
	// Held is the thing in the hand, and Hip and Back are the things stowed. Each may be [None].
	Held ID `cbor:"Held"`
	Hip  ID `cbor:"Hip"`
	Back ID `cbor:"Back"`
	// Target is what the assisted arm would take if [Grab] were pressed now.
	Target ID `cbor:"Target"`
	// Trigger is true while the player presses the trigger of the held gun.
	Trigger bool `cbor:"Trigger"`
	// Swinging is true during the stroke of a swing.
	Swinging bool `cbor:"Swinging"`
	// Thrown is the thing that was last thrown, and ThrownAt the tick of the throw.
	Thrown   ID    `cbor:"Thrown"`
	ThrownAt int64 `cbor:"ThrownAt"`

	// Others may set these. Shape names a hand shape for the empty hand to keep, such as one that
	// presses keys. LetGo makes the hand drop what it holds, and is then cleared.
	Shape string `cbor:"Shape"`
	LetGo bool   `cbor:"LetGo"`
}

// HandAction is something that the hand does.
type HandAction string

// The actions of the hand.
const (
	Touched HandAction = "touch" // the empty hand met something, as in pressing a key
	Took    HandAction = "take"
	Dropped HandAction = "drop" // put down, or torn from the hand
	Threw   HandAction = "throw"
	Swung   HandAction = "swing"
	Used    HandAction = "use" // the Use button was pressed with it in hand
	Stowed  HandAction = "stow"
	Drew    HandAction = "draw"
)

// HandEvent is one action of the hand on one thing.
type HandEvent struct {
	Action HandAction `cbor:"Action"`
	Thing  ID         `cbor:"Thing"`
	Point  geom.Vec3  `cbor:"Point"`
}

// Speech is one spoken line.
type Speech struct {
	Speaker ID `cbor:"Speaker"`
	// Text is the subtitle. A cry has none.
	Text    string  `cbor:"Text"`
	Seconds float64 `cbor:"Seconds"`
	// Line is a key for the voice: "count-N" after a shot, "found-N" on taking a gun, "count-half",
	// "count-low", "found-low", "found-half", "found-most", "found-full", "hurt", "hurt-badly",
	// "death", "fall" or "fall-death".
	Line string `cbor:"Line"`
	// Sample names a recording to play if the level has it.
	Sample string `cbor:"Sample"`
}
