package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// The actions that steer the game and other triggers.
type (
	// Wait takes time in an order that runs in turn, and otherwise does nothing.
	Wait struct{ Seconds float64 }

	// Fire gives another trigger an occasion.
	Fire struct{ Trigger string }

	// SetFlag sets, clears or flips the flag of a trigger.
	SetFlag struct {
		Trigger string
		To      Switch
	}

	// Win ends the level, and leads on to the next if it names one.
	Win struct{ NextLevel string }

	// Checkpoint asks for the game to be saved.
	Checkpoint struct{ Name string }

	// Hint sets what the player is told when she asks for help.
	Hint struct{ Text string }

	// ShowText shows a text once those before it have gone. In turn, it takes until it has gone too.
	ShowText struct {
		Text    string
		Seconds float64
		// Side is -1 for the left, 0 for the middle and 1 for the right.
		Side   int
		Colour color.NRGBA
	}

	// ShowPicture lays a picture over the view, in place of any other. A nil one only takes that away.
	ShowPicture struct {
		Picture *Texture
		// At is where its top left goes, in shares of the view's width and height. Nil centres it.
		At *geom.Vec2
	}
)

// Switch is a change to something that is on or off.
type Switch uint8

// The changes.
const (
	On Switch = iota
	Off
	Flip
)

// Apply returns what the change makes of a state.
func (s Switch) Apply(on bool) bool { return s == On || s == Flip && !on }

// The actions on things.
type (
	// Show draws or hides things. They collide either way.
	Show struct {
		Things []string
		To     Switch
	}

	// Animate runs things through the frames of those surfaces that do not play by themselves.
	Animate struct {
		Things []string
		Frame  *int
		// Interval is the seconds for each frame. Zero stands still.
		Interval *float64
		// Split, if above zero, divides the frames into two loops, the second beginning with this one.
		Split *int
		// StopAt is a frame at which to stand still, or negative for none.
		StopAt *int
	}

	// Freeze fixes a loose thing where it is.
	Freeze struct{ Thing string }

	// Push frees a loose thing from being frozen or pinned, and wakes it. It then strikes it, or
	// a walker, with Impulse or, if that is zero, gives it Velocity.
	Push struct {
		Thing             string
		Velocity, Impulse geom.Vec3
		// At is where the impulse lands, in the world. Nil is the thing's origin.
		At *geom.Vec3
	}

	// Teleport moves a thing, the player or a creature.
	Teleport struct {
		Thing    string
		Position *geom.Vec3
		Rotation *geom.Quat
		// Stand puts it on the ground there, or on top of whatever is in the way.
		Stand bool
	}

	// Move carries things along paths, through anything in the way. It takes no time in turn.
	Move struct{ Paths []Path }

	// Spawn makes a new thing or creature from the catalogue.
	Spawn struct {
		Prefab, Name string
		Transform    geom.Transform
	}

	// Remove takes things out of the world for good.
	Remove struct{ Things []string }

	// Relink replaces whatever links a loose thing to Other, which is the world if it is empty.
	Relink struct {
		Thing, Other string
		// Coupling has its pivot and axis in the thing's own space. Nil only takes the old links away.
		Coupling *Coupling
		// KeepPivot takes the pivot from the link that it replaces, if there is one.
		KeepPivot bool
	}

	// TuneLink changes the links of a thing.
	TuneLink struct {
		Thing string
		// Speed is the motor's. A negative Force runs it the other way.
		Speed, Force, Damping, BreakForce *float64
		// Add adds all but Speed to what the link has.
		Add bool
		// Lever names a hinged or sliding thing whose travel multiplies Force.
		Lever string
	}

	// Splash disturbs water as a thing of this size, in metres, would by falling in.
	Splash struct {
		Position geom.Vec3
		Size     float64
	}
)

// Path is the way that one thing goes. It sets out from wherever it is, and goes straight from stop to stop.
type Path struct {
	Thing string
	// Stops are in order of time.
	Stops []Stop
}

// Stop is where a thing is, some seconds after setting out.
type Stop struct {
	Seconds  float64   `cbor:"Seconds"`
	Position geom.Vec3 `cbor:"Position"`
	Rotation geom.Quat `cbor:"Rotation"`
}

// The actions on the player and creatures.
type (
	// SetHealth changes a creature's health, and can bring it back to life. Damage is done afterwards.
	SetHealth struct {
		Thing                     string
		Points, Max, Regeneration *float64
		Damage                    float64
	}

	// LetGo makes the player drop what she holds.
	LetGo struct{}

	// ShapeHand chooses one of the avatar's [HandShape]s for the empty hand. Empty lets the arm choose.
	ShapeHand struct{ Shape string }

	// Direct changes what creatures want.
	Direct struct {
		// Creatures are those named, those in Zone or, with neither, all.
		Creatures []string
		Zone      *Zone
		Direction
	}
)

// Direction is a change to a creature's mind.
type Direction struct {
	// Drives sets those named, from 0 to 1, and Behaviours allows or forbids those named.
	Drives     map[string]float64 `cbor:"Drives"`
	Behaviours map[string]bool    `cbor:"Behaviours"`
	// StayNear and StayAway, if set, name a new thing to keep near to or away from.
	StayNear string `cbor:"StayNear"`
	StayAway string `cbor:"StayAway"`
	// Awake wakes it or makes it dormant.
	Awake *bool `cbor:"Awake"`
	// Suspended stops it thinking, whatever happens, until it is set to false.
	Suspended *bool `cbor:"Suspended"`
}

// The actions on the surroundings.
type (
	// Play plays a mod's sound, or one in the level's own packs. In turn, an ambient one takes its length.
	Play struct {
		Sound string
		Kind  SoundKind
		// At is where it is, and On a thing that it follows. With neither, it is heard the same everywhere.
		At *geom.Vec3
		On string
		// Diffuse makes a placed sound fade with distance but come from no direction.
		Diffuse bool
		// Gain is picked at random between two bounds, in decibels.
		Gain [2]float64
		// It is at full volume out to Near metres, then loses Falloff decibels a metre, and is
		// silent beyond Far. Each may be zero for the usual.
		Near, Falloff, Far float64
		// Repeats is how many more times it plays, or negative for ever.
		Repeats int
		// Text is a subtitle for speech.
		Text string
	}

	// Fade changes the volume of one sound that is playing or, with no name, of all of a kind.
	Fade struct {
		Sound string
		Kind  SoundKind
		// Rate is in decibels a second, and negative to turn it down. Zero stops it at once.
		Rate float64
		// Keep lets it run on unheard, so that it can be faded in again.
		Keep bool
	}

	// SetReverb chooses the echo. Nil lets it follow the player's surroundings again.
	SetReverb struct{ Reverb *Reverb }

	// SetAir changes the light, fog and sky of the [Environment].
	SetAir struct {
		SunDirection *geom.Vec3   `cbor:"SunDirection"`
		Sun          *Light       `cbor:"Sun"`
		Ambient      *Light       `cbor:"Ambient"`
		FogColour    *color.NRGBA `cbor:"FogColour"`
		SkyColour    *color.NRGBA `cbor:"SkyColour"`
		FogHalf      *float64     `cbor:"FogHalf"`
		FogPower     *float64     `cbor:"FogPower"`
		SkyHeight    *float64     `cbor:"SkyHeight"`
		SkyRepeat    *float64     `cbor:"SkyRepeat"`
		Haze         *float64     `cbor:"Haze"`
		ViewDistance *float64     `cbor:"ViewDistance"`
		Wind         *geom.Vec2   `cbor:"Wind"`
		// Zoom magnifies the view: 1 is as the player has chosen.
		Zoom *float64 `cbor:"Zoom"`
	}

	// SetWater changes how the sheet of water with this name, or else every sheet, is drawn.
	SetWater struct {
		Water  string
		Shown  *bool
		Colour *color.NRGBA
	}
)
