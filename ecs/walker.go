package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// Walkers are on the player and on creatures. Whoever sets one decides its shape and its wishes;
// physics moves the entity's transform, which places the pelvis and only ever turns about Z.
var Walkers = NewComponent[Walker]("walker")

// These limits of every walker's footing are shared by physics and navigation.
const (
	// MinFloorNormalZ is the least upward part of a solid's normal for standing on it: 45 degrees.
	MinFloorNormalZ = 0.7071
	// SlopeSpan is the distance each way, in metres, over which terrain must be steep to count as such.
	SlopeSpan = 0.4
)

// Walker is a body that stays upright. Its shape and limits may be changed on any tick.
type Walker struct {
	// Segments is its shape. The first is the trunk, which turns about the pelvis.
	Segments []Segment `cbor:"Segments"`
	Mass     float64   `cbor:"Mass"`
	Material string    `cbor:"Material"`
	// Hip is the height of the pelvis above the feet. Changing it moves the pelvis, not the feet.
	Hip float64 `cbor:"Hip"`
	// Step is the height of the tallest ledge that it walks on to.
	Step float64 `cbor:"Step"`
	// MaxSlope is the steepest terrain that it climbs, in radians.
	MaxSlope float64 `cbor:"MaxSlope"`
	// Response is the time, in seconds, in which it gets most of the way to the wished velocity.
	// At zero it gets there at once.
	Response float64 `cbor:"Response"`
	// TurnRate is its fastest turn, in radians a second. At zero it turns at once.
	TurnRate float64 `cbor:"TurnRate"`
	// PushLimit, where above zero, is the true mass from which it cannot push a thing.
	PushLimit float64 `cbor:"PushLimit"`
	// Parked walkers are not moved, though others still collide with them.
	Parked bool `cbor:"Parked"`
	// Carrier, while it exists, is what carries the walker. Physics then neither moves it nor lets other walkers collide with it.
	Carrier ID `cbor:"Carrier"`

	// Wish is the velocity that it wants over its floor, and WishHeading the way it wants to face.
	Wish        geom.Vec2 `cbor:"Wish"`
	WishHeading float64   `cbor:"WishHeading"`
	// Thrust is its acceleration while in the air, where Wish does nothing.
	Thrust geom.Vec2 `cbor:"Thrust"`
	// Jump is an upward speed to leave the ground with. Physics clears it each tick, used or not.
	Jump float64 `cbor:"Jump"`
	// Borne is set while wings or water hold it up. It then has no weight, and goes by Wish, and upwards at Climb.
	Borne bool    `cbor:"Borne"`
	Climb float64 `cbor:"Climb"`

	Footing
}

// Footing is what physics says of a walker after each tick.
type Footing struct {
	Velocity geom.Vec3 `cbor:"Velocity"`
	// Feet is the height of its soles.
	Feet float64 `cbor:"Feet"`
	// Grounded is set while it stands, and Sliding while it is on something too steep to stand on.
	Grounded bool `cbor:"Grounded"`
	Sliding  bool `cbor:"Sliding"`
	// Floor is what it stands or slides on, or last did. Floor.ID is [None] for terrain.
	Floor Hit `cbor:"Floor"`
	// Carried is the velocity of the floor.
	Carried geom.Vec3 `cbor:"Carried"`
	// Jumped is set for the tick in which it took off.
	Jumped bool `cbor:"Jumped"`
	// Landing is the downward speed that it lost by landing in this tick, or zero.
	Landing float64 `cbor:"Landing"`
	// Blocked is set if something stood in the way of its wish.
	Blocked bool `cbor:"Blocked"`
	// Wading is the depth of water above its feet.
	Wading float64 `cbor:"Wading"`
	// Wedged is the time, in seconds, for which it has been sliding without getting anywhere.
	Wedged float64 `cbor:"Wedged"`
	// Touching lists what it pressed against sideways.
	Touching []ID `cbor:"Touching"`
}

// Segment is one piece of a walker: a rounded strip in the ground plane, between two heights.
// With the walker straight, it runs from From to To metres ahead of the pelvis (negative is
// behind) and reaches Radius beyond that line all round.
type Segment struct {
	// Parent indexes the earlier segment to which this one is jointed at From. The trunk has none.
	Parent int     `cbor:"Parent"`
	From   float64 `cbor:"From"`
	To     float64 `cbor:"To"`
	Radius float64 `cbor:"Radius"`
	// Bottom and Top are heights above the feet. The trunk always reaches down to the walker's Step.
	Bottom float64 `cbor:"Bottom"`
	Top    float64 `cbor:"Top"`
	// Swing is the most that it bends from its parent, in radians either way.
	Swing float64 `cbor:"Swing"`
	// Rest is the bend that it springs back to, and Frequency, in hertz, how quickly. Zero gives 1.
	Rest      float64 `cbor:"Rest"`
	Frequency float64 `cbor:"Frequency"`

	// Bend is its heading less its parent's, and Spin how fast its own heading changes. Physics sets them.
	Bend float64 `cbor:"Bend"`
	Spin float64 `cbor:"Spin"`
	// Rise is how far steps or a ramp have climbed under its far end, in metres. Physics sets it while they are in reach.
	Rise float64 `cbor:"Rise"`
	// Start and End are where From and To now lie in the world. Physics sets them.
	Start geom.Vec2 `cbor:"Start"`
	End   geom.Vec2 `cbor:"End"`
}
