package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// Walkers are on the player and on creatures. Whoever sets one decides its shape and its wishes;
// physics moves the entity's transform, which places the pelvis and only ever turns about Z.
var Walkers = NewComponent[Walker]("walker")

// Walker is a body that stays upright. Its shape and limits may be changed on any tick.
type Walker struct {
	// Segments is its shape. The first is the trunk, which turns about the pelvis.
	Segments []Segment
	Mass     float64
	Material string
	// Hip is the height of the pelvis above the feet. Changing it moves the pelvis, not the feet.
	Hip float64
	// Step is the height of the tallest ledge that it walks on to.
	Step float64
	// MaxSlope is the steepest terrain that it climbs, in radians.
	MaxSlope float64
	// Response is the time, in seconds, in which it gets most of the way to the wished velocity.
	// At zero it gets there at once.
	Response float64
	// TurnRate is its fastest turn, in radians a second. At zero it turns at once.
	TurnRate float64
	// PushLimit, where above zero, is the true mass from which it cannot push a thing.
	PushLimit float64
	// Parked walkers are not moved, though others still collide with them.
	Parked bool

	// Wish is the velocity that it wants over its floor, and WishHeading the way it wants to face.
	Wish        geom.Vec2
	WishHeading float64
	// Thrust is its acceleration while in the air, where Wish does nothing.
	Thrust geom.Vec2
	// Jump is an upward speed to leave the ground with. Physics clears it each tick, used or not.
	Jump float64

	Footing
}

// Footing is what physics says of a walker after each tick.
type Footing struct {
	Velocity geom.Vec3
	// Feet is the height of its soles.
	Feet float64
	// Grounded is set while it stands, and Sliding while it is on something too steep to stand on.
	Grounded, Sliding bool
	// Floor is what it stands or slides on, or last did. Floor.ID is [None] for terrain.
	Floor Hit
	// Carried is the velocity of the floor.
	Carried geom.Vec3
	// Jumped is set for the tick in which it took off.
	Jumped bool
	// Landing is the downward speed that it lost by landing in this tick, or zero.
	Landing float64
	// Blocked is set if something stood in the way of its wish.
	Blocked bool
	// Wading is the depth of water above its feet.
	Wading float64
	// Wedged is the time, in seconds, for which it has been sliding without getting anywhere.
	Wedged float64
	// Touching lists what it pressed against sideways.
	Touching []ID
}

// Segment is one piece of a walker: a rounded strip in the ground plane, between two heights.
// With the walker straight, it runs from From to To metres ahead of the pelvis (negative is
// behind) and reaches Radius beyond that line all round.
type Segment struct {
	// Parent indexes the earlier segment to which this one is jointed at From. The trunk has none.
	Parent           int
	From, To, Radius float64
	// Bottom and Top are heights above the feet. The trunk always reaches down to the walker's Step.
	Bottom, Top float64
	// Swing is the most that it bends from its parent, in radians either way.
	Swing float64
	// Rest is the bend that it springs back to, and Frequency, in hertz, how quickly. Zero gives 1.
	Rest, Frequency float64

	// Bend is its heading less its parent's, and Spin how fast its own heading changes. Physics sets them.
	Bend, Spin float64
	// Start and End are where From and To now lie in the world. Physics sets them.
	Start, End geom.Vec2
}
