package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Colliders are on things that are solid. A creature has none, as it collides as a walker.
	Colliders = NewComponent[asset.Shape]("collider", Switch("solid", true), Excludes(Creatures),
		Help("The shape with which a thing collides. Without one, things pass through it."))
	// Bodies are on loose things.
	Bodies = NewComponent[Body]("body", Switch("loose", false), Excludes(Creatures),
		Help("Makes a solid thing fall and tumble. Without one, it is fixed to the world."),
		placed(func(object *asset.Object, given *Body) *Body {
			if given == nil || !object.Asleep {
				return given
			}
			body := *given
			body.Asleep = true
			return &body
		}))
	// Plugs are on things that the player can plug into each other.
	Plugs = NewComponent[Plug]("plug", Excludes(Creatures), Help("Lets the player join a thing to another plug, or part the two, by using it."))
	// Drives are on loose things that are being pulled to a pose, such as one in the hand.
	Drives = NewComponent[Drive]("drive")
	// Hands are on walkers that have a hand out.
	Hands = NewComponent[Hand]("hand")

	// Contacts has a message for each pair of things that pressed on each other in a tick.
	// Sleeping things send none, and a walker sends one for its floor only on arriving there.
	Contacts = NewEvent[Contact]("contact")
	// Splashes has a message for each thing that entered water.
	Splashes = NewEvent[Splash]("splash")
	// LinkMotions has a message each tick for each hinge or slide that moves.
	LinkMotions = NewEvent[LinkMotion]("link-motion")
	// LinkBreaks has a message for each link that gave way under load.
	LinkBreaks = NewEvent[LinkBreak]("link-break")
)

// Body is a rigid body: the mass and motion of a loose thing.
type Body struct {
	Mass        float64    `cbor:"Mass" key:"mass" unit:"kilograms" range:"0.000000001,1000000000" help:"Its true mass at scale 1, which rules such as lifting go by. Left out, it is that of wood."`
	SolverRange [2]float64 `cbor:"SolverRange" key:"solver_mass" unit:"kilograms" range:"0,1000000000" help:"Where above zero, bounds on the mass with which it moves and collides, whatever its scale."`
	Inertia     float64    `cbor:"Inertia,omitempty" key:"inertia" range:"0,1000" help:"Above zero, how many times harder it is to turn than its shape and mass make it."`
	Viscosity   float64    `cbor:"Viscosity,omitempty" key:"viscosity" range:"0,1000" help:"The rate, per second, at which each fixed thing that it lies on slows its sliding, besides by friction."`
	Floats      bool       `cbor:"Floats" key:"floats" help:"Makes it float, however dense it is."`
	Velocity    geom.Vec3  `cbor:"Velocity" key:"velocity" unit:"metres a second" help:"That of its centre of mass."`
	Spin        geom.Vec3  `cbor:"Spin" key:"spin" unit:"degrees a second" help:"Its turning about the world's axes."`
	Frozen      bool       `cbor:"Frozen" key:"frozen" help:"Keeps it as fixed as scenery, until it is pushed or thawed."`
	Asleep      bool       `cbor:"Asleep" key:"asleep,play" help:"Set while it is at rest, until something disturbs it."`
	// Wet is set while any of it is under water.
	Wet bool `cbor:"Wet"`
	// Still is the time, in seconds, for which it has barely moved.
	Still float64 `cbor:"Still"`

	// ScaledMass is Mass at the entity's scale, and SolverMass what it moves with. Physics derives both.
	ScaledMass, SolverMass float64 `cbor:"-"`
}

// Plug is one half of a connector.
type Plug struct {
	Gender     int       `cbor:"Gender" key:"gender" range:"-2147483648,2147483647" help:"It fits the nearest plug that has another."`
	Radius     float64   `cbor:"Radius" key:"radius" unit:"metres" default:"1" range:"0,1000000" help:"How near that must be."`
	Point      geom.Vec3 `cbor:"Point" key:"point" unit:"metres" help:"Where they meet, in the thing's own space."`
	BreakForce float64   `cbor:"BreakForce" key:"break_force" unit:"newtons" range:"0,100000000" help:"The load at which they part. At 0 they never do."`
}

// Drive pulls a body to a pose like a damped spring of limited strength.
// The body stays awake, collides as usual and never passes through a wall.
type Drive struct {
	// Grip is the frame on the body that is pulled, in the model's space. Target is where to,
	// in the world, by the end of the tick. The scale of both is ignored.
	Grip   geom.Transform `cbor:"Grip"`
	Target geom.Transform `cbor:"Target"`
	// Velocity is that of the target. Giving it keeps the body from trailing behind.
	Velocity geom.Vec3 `cbor:"Velocity"`
	// Frequency, in hertz, and DampingRatio tune the spring. It sags by Gravity / (2π Frequency)².
	Frequency    float64 `cbor:"Frequency"`
	DampingRatio float64 `cbor:"DampingRatio"`
	// MaxForce, in newtons, and MaxTorque, in newton metres, act on the body's true mass.
	// Without torque the body dangles from the grip.
	MaxForce  float64 `cbor:"MaxForce"`
	MaxTorque float64 `cbor:"MaxTorque"`
	// Holder is a walker that neither collides with the body nor stands on it. Nor does its hand.
	Holder ID `cbor:"Holder"`
	// Bone is the one that is pulled, of a [Ragdoll]. Grip is then in the space of that bone's pose.
	Bone int `cbor:"Bone,omitempty"`

	// Force and Torque are what the drive exerted in the last tick. Physics sets them.
	Force  geom.Vec3 `cbor:"Force"`
	Torque geom.Vec3 `cbor:"Torque"`
}

// Hand is a small weightless box, driven about by its walker, that pushes and presses things.
// In contacts it is part [HandPart] of the walker. Queries do not find it.
type Hand struct {
	Half geom.Vec3 `cbor:"Half"` // half the length of each side
	Mass float64   `cbor:"Mass"`
	// Drive moves it. Its Holder is ignored.
	Drive Drive `cbor:"Drive"`
	// Pose places the middle of the box in the world. Physics moves it; setting it teleports the hand.
	Pose     geom.Transform `cbor:"Pose"`
	Velocity geom.Vec3      `cbor:"Velocity"`
	Spin     geom.Vec3      `cbor:"Spin"`
}

// HandPart is the part number of a walker's [Hand].
const HandPart = -1

// Contact is two things pressing on each other. If only one of them can move, it is A.
type Contact struct {
	A ID `cbor:"A"`
	B ID `cbor:"B"`
	// PartA and PartB index a thing's boxes or a walker's segments, or are [HandPart].
	PartA     int       `cbor:"PartA"`
	PartB     int       `cbor:"PartB"`
	MaterialA string    `cbor:"MaterialA"`
	MaterialB string    `cbor:"MaterialB"`
	Point     geom.Vec3 `cbor:"Point"`
	Normal    geom.Vec3 `cbor:"Normal"` // the way that A is pushed
	// Began is set if they did not press on each other in the tick before.
	Began bool `cbor:"Began"`
	// Impulse is the push along the normal in this tick, in newton seconds of true mass.
	Impulse float64 `cbor:"Impulse"`
	// Closing is the speed at which they met, and Sliding that at which they now rub.
	Closing float64 `cbor:"Closing"`
	Sliding float64 `cbor:"Sliding"`
	// ClosingA and ClosingB are how fast each was itself moving towards the other. Either is zero for a walker.
	ClosingA float64 `cbor:"ClosingA,omitzero"`
	ClosingB float64 `cbor:"ClosingB,omitzero"`
	// Energy is the kinetic energy that the blow took, in joules of true mass.
	Energy float64 `cbor:"Energy"`
}

// Splash is a thing entering water.
type Splash struct {
	ID    ID        `cbor:"ID"`
	Point geom.Vec3 `cbor:"Point"` // on the surface
	Speed float64   `cbor:"Speed"`
	Mass  float64   `cbor:"Mass"`
	Size  float64   `cbor:"Size"` // metres across
}

// LinkID names a link for the life of its world. The level's links count from 1, in order.
type LinkID uint32

// LinkMotion is a hinge turning or a slide sliding.
type LinkMotion struct {
	Link  LinkID         `cbor:"Link"`
	ID    ID             `cbor:"ID"` // the thing that moves
	Kind  asset.LinkKind `cbor:"Kind"`
	Point geom.Vec3      `cbor:"Point"`
	// Travel and Speed are in radians for a hinge and in metres for a slide.
	Travel float64 `cbor:"Travel"`
	Speed  float64 `cbor:"Speed"`
	// Slam is the speed at which it ran into one of its limits in this tick, or zero.
	Slam float64 `cbor:"Slam"`
}

// LinkBreak is a link giving way.
type LinkBreak struct {
	Link  LinkID    `cbor:"Link"`
	Name  string    `cbor:"Name"`
	A     ID        `cbor:"A"`
	B     ID        `cbor:"B"`
	Point geom.Vec3 `cbor:"Point"`
}
