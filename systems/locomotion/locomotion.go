// Package locomotion moves creatures by their intents alone. No clip is played.
//
// Before physics, it turns each [ecs.Intent] into the wish of an [ecs.Walker]. After physics, it plans
// footsteps from where the body really went, then fits the trunk, neck, tail and legs to them.
//
// Tuning is free of scale, so one set of numbers serves a fox and a sauropod. Lengths are in hip
// heights and times in beats: a beat is the square root of hip height over gravity, which is how
// long a leg takes to swing through one radian.
package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

const dt = ecs.TickSeconds

// Physics is what locomotion needs of the physical world.
type Physics interface {
	// Ground returns the highest surface straight below a point and within depth of it.
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid
	NewVicinity() *physics.Vicinity
}

// motions are on every entity whose [ecs.Builds] component has a rig.
var motions = ecs.NewComponent[motion]("motion")

// creatures are the entities that locomotion moves.
var creatures = ecs.NewQuery(motions, ecs.Builds, ecs.Walkers)

// motion is all that locomotion remembers of a creature.
type motion struct {
	Drive   drive   `cbor:"Drive"`
	Gait    gait    `cbor:"Gait"`
	Posture posture `cbor:"Posture"`
	Act     act     `cbor:"Act"`
	Yield   yield   `cbor:"Yield"`
	Fit     fit     `cbor:"Fit"`

	body *body `cbor:"-"`
}

// locomotion holds what the two systems share.
type locomotion struct {
	world   *ecs.World
	ground  Physics
	player  bystander
	bodies  map[*asset.Rig]*body
	scratch shape
	// These stand in for the components of a creature that lacks them.
	noIntent   ecs.Intent
	noActivity ecs.Activity
	// turns and places are the pose being built: how each joint has turned from its bind pose, and where it is.
	turns  []geom.Quat
	places []geom.Vec3
	// The rest is scratch memory for keeping a pose out of obstacles. Unbent holds the turns before that.
	vicinity *physics.Vicinity
	faces    []physics.Face
	contacts []contact
	unbent   []geom.Quat
	axes     []geom.Vec3
}

// New returns the system that steers creatures, which must run before physics, and the one that poses them after it.
func New(w *ecs.World, ground Physics) (steer, pose ecs.System) {
	l := &locomotion{world: w, ground: ground, vicinity: ground.NewVicinity(), bodies: map[*asset.Rig]*body{}}
	builds := ecs.Builds.Observe(ecs.Hooks[asset.Build]{Added: l.start, Changed: l.change, Removed: l.stop})
	limps := ecs.Limps.Observe(ecs.Hooks[ecs.Limp]{Removed: l.cured})
	ecs.BindAction(w, l.staggerAction)
	ragdolls := ecs.Ragdolls.Observe(ecs.Hooks[ecs.Ragdoll]{Removed: l.getUp})
	return ecs.System{Name: "steering", Observers: []ecs.Observer{builds, limps, ragdolls}, Step: l.steer, Loaded: l.loaded},
		ecs.System{Name: "locomotion", Step: l.pose}
}

// creature is one animal during one tick.
type creature struct {
	*locomotion
	*motion
	id ecs.ID
	// at is its transform, and was that of the last tick, which [creature.track] sets.
	at, was  geom.Transform
	build    *asset.Build
	walker   *ecs.Walker
	intent   *ecs.Intent
	activity *ecs.Activity
	heading  float64
	forward  geom.Vec2
	// hip is its hip height in metres, and beat its unit of time in seconds.
	hip, beat float64
	// paceScale is how much faster it is than one of its species' own size.
	paceScale float64
	// seized is set while it is in another's jaws.
	seized bool
	// slowing is its [ecs.SlowingOf], and held is set in a tick through which it therefore keeps its pose.
	slowing int64
	held    bool
	// down is set while it is dead or tranquillised.
	down, dead bool
	// limp is how lame it is, from 0 to 1.
	limp float64
	// homes, velocities and pace are set by [creature.measureFeet].
	homes, velocities [4]geom.Vec2
	pace              float64
}

// bodyOf returns the measurements of a rig.
func (l *locomotion) bodyOf(rig *asset.Rig) *body {
	b := l.bodies[rig]
	if b == nil {
		if n := len(rig.Model.Joints); n > len(l.turns) {
			l.turns, l.places = make([]geom.Quat, n), make([]geom.Vec3, n)
		}
		b = newBody(rig)
		l.tabulateStoop(b)
		l.bodies[rig] = b
	}
	return b
}

// creature gathers an entity's components, and reports whether they are enough to move it.
// Without an intent it stands, and without an activity it does nothing but walk.
func (l *locomotion) creature(c *creature, id ecs.ID) bool {
	w := l.world
	*c = creature{
		locomotion: l, motion: motions.Get(w, id), id: id, build: ecs.Builds.Get(w, id),
		walker: ecs.Walkers.Get(w, id), intent: ecs.Intents.Get(w, id), activity: ecs.Activities.Get(w, id),
	}
	if c.motion == nil || c.build == nil || c.build.Rig == nil || c.walker == nil || len(c.walker.Segments) < segmentCount {
		return false
	}
	if c.body == nil {
		c.body = l.bodyOf(c.build.Rig)
	}
	c.at = *ecs.Transforms.Get(w, id)
	c.forward = c.at.Rotation.Forward().XY().Normalize()
	c.heading = c.forward.Heading()
	c.hip = c.body.HipHeight * c.at.Scale
	c.beat, c.paceScale = math.Sqrt(c.hip/ecs.Gravity), math.Sqrt(c.at.Scale)
	c.slowing = ecs.SlowingOf(w, id)
	c.seized, c.limp = c.walker.Carrier != ecs.None && seized.Has(w, id), c.Act.Limp
	if c.intent == nil {
		l.noIntent, c.intent = ecs.Intent{}, &l.noIntent
	}
	if c.activity == nil {
		l.noIntent, l.noActivity, c.activity = *c.intent, ecs.Activity{Snout: c.toWorld(c.body.Snout)}, &l.noActivity
		l.noIntent.Action, c.intent = ecs.NoAction, &l.noIntent
	}
	if health := ecs.Healths.Get(w, id); health != nil && health.Max > 0 {
		c.dead, c.down = health.Dead, health.Dead || health.Sedated
		c.limp = max(c.limp, geom.Smoothstep(limpFrom, limpWorst, health.Fraction()))
	}
	return true
}

func (l *locomotion) steer() {
	l.player = findPlayer(l.world)
	l.healLimps()
	var c creature
	for id := range creatures.All(l.world) {
		if l.creature(&c, id) && !c.walker.Borne {
			if c.at.Scale != c.Fit.Scale {
				c.refit(c.at.Scale)
			}
			if c.isRagdoll() {
				c.goLimp()
				continue
			}
			c.act()
			c.steer()
		}
	}
}

func (l *locomotion) pose() {
	l.player = findPlayer(l.world)
	var c creature
	for _, hurt := range ecs.Hurts.Read(l.world) {
		if l.creature(&c, hurt.Victim) && !c.walker.Borne {
			c.flinch(hurt)
		}
	}
	for id := range creatures.All(l.world) {
		if !l.creature(&c, id) || c.walker.Borne || c.isRagdoll() || c.atRest() {
			continue
		}
		stood := c.Gait.Place
		c.track()
		c.held = c.holdsPose(stood)
		if c.held {
			c.keepUp()
			continue
		}
		c.walk()
		g := c.gesture()
		c.balance(g)
		if c.applyPose(c.shape(g)) {
			c.ram()
		} else {
			*c.motion = motion{Fit: c.Fit, body: c.body}
			for i := range c.walker.Segments {
				c.walker.Segments[i].Rest = 0
			}
			c.resetStance()
			c.activity.Stagger, c.was = 0, geom.Transform{}
			c.applyPose(c.shape(c.gesture()))
		}
	}
	l.carryPrey()
}

// toWorld and toModel convert points. They are the entity's transform, which only turns about Z.
func (c *creature) toWorld(p geom.Vec3) geom.Vec3 {
	f := c.forward
	return c.at.Position.AddScaled(geom.V3(p.X*f.Y+p.Y*f.X, p.Y*f.Y-p.X*f.X, p.Z), c.at.Scale)
}

func (c *creature) toModel(p geom.Vec3) geom.Vec3 {
	return c.toModelDirection(p.Sub(c.at.Position)).Scale(1 / c.at.Scale)
}

// toModelDirection converts a direction.
func (c *creature) toModelDirection(d geom.Vec3) geom.Vec3 {
	f := c.forward
	return geom.V3(d.X*f.Y-d.Y*f.X, d.X*f.X+d.Y*f.Y, d.Z)
}
