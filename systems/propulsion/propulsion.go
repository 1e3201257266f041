// Package propulsion moves the animals that fly and swim, by their intents alone. No clip is played.
//
// Before physics, it finds a way to each one's goal and sets the wish of its [ecs.Walker], which is
// borne up while it is in the air or the water. After physics, it poses the skeleton to suit how the
// body really moved. A flier on foot is left to locomotion, but for its wings.
//
// Tuning is free of scale. Lengths are in sizes, where an animal's size is the greater of its span
// and its length, and times in beats: a beat is the square root of a quarter of that over gravity.
package propulsion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
	"github.com/cycad-engine/cycad/systems/render"
)

const dt = ecs.TickSeconds

// Physics answers questions about what is where.
type Physics interface {
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	Water(at geom.Vec2) (height float64, ok bool)
	SweepBox(box geom.Box, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
}

// scenery finds all but the animals and the player, who get out of each other's way by pushing.
var scenery = ecs.Filter{Skip: ecs.WalkerLayer}

// motions are on every entity whose rigged build flies, swims or has wings.
var motions = ecs.NewComponent[motion]("propulsion")

// creatures are the entities that are moved here. A limp one belongs to its ragdoll.
var creatures = ecs.NewQuery(motions, ecs.Builds, ecs.Walkers).Without(ecs.Ragdolls)

// motion is all that is remembered of a creature.
type motion struct {
	Course  course  `cbor:"Course"`
	Drive   drive   `cbor:"Drive"`
	Posture posture `cbor:"Posture"`
	Act     act     `cbor:"Act"`
	Channel channel `cbor:"Channel"`
	// Fit is the mass and scale that the walker was last made for, where it is made here.
	Fit [2]float64 `cbor:"Fit"`
	// GaveUp is the time at which it last found a goal unreachable.
	GaveUp float64 `cbor:"GaveUp"`
	// Stepped is the last tick in which it was steered here.
	Stepped int64 `cbor:"Stepped"`
}

// drive is how a creature is trying to move.
type drive struct {
	// Speed is level and Climb upward, in metres a second. Turn is in radians a second.
	Speed float64 `cbor:"Speed"`
	Climb float64 `cbor:"Climb"`
	Turn  float64 `cbor:"Turn"`
	// Wanted is the speed that it is working up or down to.
	Wanted float64 `cbor:"Wanted"`
	// Time is the seconds since its stage began.
	Time float64 `cbor:"Time"`
}

// propulsion holds what the two systems share.
type propulsion struct {
	world   *ecs.World
	physics Physics
	bodies  map[*asset.Rig]*body
	canopy  *canopy // nil until something flies
	solids  []ecs.Solid
	sprays  []spray
	// skeleton is the pose being built.
	skeleton skeleton
	// These stand in for the components of a creature that lacks them.
	noIntent   ecs.Intent
	noActivity ecs.Activity
	noJourney  ecs.Journey
}

// New returns the system that steers fliers and swimmers, and the one that poses them. Each must run after locomotion's own.
// Show adds the spray that they throw up to a scene.
func New(w *ecs.World, physics Physics) (steer, pose ecs.System, show func(*render.Scene)) {
	p := &propulsion{world: w, physics: physics, bodies: map[*asset.Rig]*body{}}
	ecs.Register(w, "spray", &p.sprays)
	builds := ecs.Builds.Observe(ecs.Hooks[asset.Build]{Added: p.start, Changed: p.change, Removed: p.stop})
	return ecs.System{Name: "flying and swimming", Observers: []ecs.Observer{builds}, Step: p.steer, Loaded: p.loaded},
		ecs.System{Name: "wings and fins", Step: p.pose}, p.showSpray
}

// creature is one animal during one tick.
type creature struct {
	*propulsion
	*motion
	id       ecs.ID
	at       geom.Transform
	body     *body
	build    *asset.Build
	walker   *ecs.Walker
	intent   *ecs.Intent
	activity *ecs.Activity
	journey  *ecs.Journey
	heading  float64
	// size and hip are in metres, and beat in seconds.
	size, hip, beat float64
	// down is set while it is dead or tranquillised.
	down bool
}

// creature gathers an entity's components, and reports whether they are enough to move it.
func (p *propulsion) creature(c *creature, id ecs.ID) bool {
	w := p.world
	*c = creature{
		propulsion: p, motion: motions.Get(w, id), id: id, build: ecs.Builds.Get(w, id), walker: ecs.Walkers.Get(w, id),
		intent: ecs.Intents.Get(w, id), activity: ecs.Activities.Get(w, id), journey: ecs.Journeys.Get(w, id),
	}
	if c.motion == nil || c.build == nil || c.build.Rig == nil || c.walker == nil || len(c.walker.Segments) < asset.BodyPartCount {
		return false
	}
	c.body, c.at = p.bodyOf(c.build.Rig), *ecs.Transforms.Get(w, id)
	c.heading = c.at.Rotation.Heading()
	c.size, c.hip = c.body.size*c.at.Scale, c.body.HipHeight*c.at.Scale
	c.beat = math.Sqrt(c.size / 4 / ecs.Gravity)
	if c.intent == nil {
		p.noIntent, c.intent = ecs.Intent{}, &p.noIntent
	}
	if c.activity == nil {
		p.noActivity, c.activity = ecs.Activity{}, &p.noActivity
	}
	if c.journey == nil {
		p.noJourney, c.journey = ecs.Journey{}, &p.noJourney
	}
	if health := ecs.Healths.Get(w, id); health != nil {
		c.down = health.Dead || health.Sedated
	}
	return true
}

func (p *propulsion) bodyOf(rig *asset.Rig) *body {
	if p.bodies[rig] == nil {
		p.bodies[rig] = newBody(rig)
	}
	return p.bodies[rig]
}

// afoot reports whether locomotion is moving the creature.
func (c *creature) afoot() bool { return len(c.body.Legs) > 0 && !c.walker.Borne }

func (c *creature) enter(stage ecs.Stage) { c.journey.Stage, c.Drive.Time = stage, 0 }

func (p *propulsion) steer() {
	var c creature
	for id := range creatures.All(p.world) {
		if !p.creature(&c, id) || c.build.Moves == asset.Walks {
			continue
		}
		c.refit()
		if woken := c.Stepped != 0 && c.Stepped < p.world.Tick()-1; woken || c.down {
			c.slacken()
		}
		c.Stepped = p.world.Tick()
		c.Drive.Time += dt
		switch {
		case c.down:
		case c.build.Moves == asset.Flies:
			c.fly()
		default:
			c.swim()
		}
		if !c.afoot() {
			c.act()
		}
		c.report()
	}
}

// slacken leaves off flying or swimming, so that the body falls.
func (c *creature) slacken() {
	c.walker.Borne, c.walker.Wish, c.Drive = false, geom.Vec2{}, drive{}
	c.journey.Stage, c.journey.Goal = ecs.Grounded, ecs.OptionalPoint{}
}

// propel sets the walker's wish from the drive. A creature only moves the way that it faces.
func (c *creature) propel() {
	d := &c.Drive
	c.walker.WishHeading = geom.WrapAngle(c.heading + d.Turn*dt)
	c.walker.Wish, c.walker.Climb = geom.Facing(c.walker.WishHeading).Scale(d.Speed), d.Climb
}

// turnTowards works the rate of turn up or down so as to end at a heading. Its limit is in radians a second.
func (c *creature) turnTowards(heading, fastest float64) {
	const closing, turnUp = 0.9, 1.2 // times the bearing that is turned in a beat, and the beats taken to reach the fastest turn
	wanted := steering.Limit(closing*geom.WrapAngle(heading-c.heading)/c.beat, fastest)
	c.Drive.Turn = steering.Towards(c.Drive.Turn, wanted, max(fastest, math.Abs(c.Drive.Turn))*dt/(turnUp*c.beat))
}

// pace returns a speed of its build at the creature's scale.
func (c *creature) pace(speed float64) float64 {
	return steering.Positive(speed) * math.Sqrt(c.at.Scale)
}

// due reports whether this is the creature's turn for something that is done once in so many ticks.
func (c *creature) due(ticks int64) bool { return (c.world.Tick()+int64(c.id))%ticks == 0 }

func (p *propulsion) pose() {
	p.sprays = slices.DeleteFunc(p.sprays, func(s spray) bool { return p.world.Tick()-s.Tick > sprayTicks })
	var c creature
	for _, hurt := range ecs.Hurts.Read(p.world) {
		if creatures.Matches(p.world, hurt.Victim) && p.creature(&c, hurt.Victim) && !c.afoot() {
			c.flinch(hurt)
		}
	}
	for id := range creatures.All(p.world) {
		if p.creature(&c, id) && !c.show() {
			c.Posture, c.Drive = posture{}, drive{} // a forged save can hold numbers that make no pose
			c.show()
		}
	}
}

// loaded follows a species that has taken to another medium since the save, and mends what a tampered save could have put out of range.
func (p *propulsion) loaded() {
	for id, build := range ecs.Builds.All(p.world) {
		m, travels := motions.Get(p.world, id), build.Moves != asset.Walks
		// A program may add or remove a journey, so that alone does not show how the animal used to move.
		switched := m != nil && travels != ecs.Journeys.Has(p.world, id) && travels != (m.Stepped != 0)
		if switched || isPropelled(build) != (m != nil) {
			p.stop(id, build)
			p.start(id, build)
		}
	}
	for _, journey := range ecs.Journeys.All(p.world) {
		journey.Stage %= ecs.StageCount
	}
	for _, m := range motions.All(p.world) {
		m.Channel.Search.restore()
	}
}
