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
)

const dt = ecs.TickSeconds

// Ground finds what there is to stand on.
type Ground interface {
	// Ground returns the highest surface straight below a point and within depth of it.
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
}

// motions are on every creature whose species has a rig.
var motions = ecs.NewComponent[motion]("motion")

// motion is all that locomotion remembers of a creature.
type motion struct {
	Drive   drive   `cbor:"Drive"`
	Gait    gait    `cbor:"Gait"`
	Posture posture `cbor:"Posture"`
	Act     act     `cbor:"Act"`

	body *body `cbor:"-"`
}

// locomotion holds what the two systems share.
type locomotion struct {
	world   *ecs.World
	ground  Ground
	bodies  map[*asset.Species]*body
	scratch shape
	// turns and places are the pose being built: how each joint has turned from its bind pose, and where it is.
	turns  []geom.Quat
	places []geom.Vec3
}

// New returns the system that steers creatures, which must run before physics, and the one that poses them after it.
func New(w *ecs.World, ground Ground) (steer, pose ecs.System) {
	l := &locomotion{world: w, ground: ground, bodies: map[*asset.Species]*body{}}
	return ecs.System{Name: "steering", Spawned: l.spawned, Step: l.steer, Loaded: l.loaded},
		ecs.System{Name: "locomotion", Step: l.pose}
}

// creature is one animal during one tick.
type creature struct {
	*locomotion
	*motion
	id       ecs.ID
	at       geom.Transform
	walker   *ecs.Walker
	intent   *ecs.Intent
	activity *ecs.Activity
	heading  float64
	forward  geom.Vec2
	// hip is its hip height in metres, and beat its unit of time in seconds.
	hip, beat float64
	// down is set while it is dead or tranquillised.
	down, dead bool
	// limp is how lame it is, from 0 to 1.
	limp float64
	// homes, velocities and pace are set by [creature.measureFeet].
	homes, velocities [4]geom.Vec2
	pace              float64
}

// bodyOf returns the measurements of the entity's species, or nil if it is no rigged creature.
func (l *locomotion) bodyOf(id ecs.ID) *body {
	prefab := l.world.Prefab(id)
	if prefab == nil || prefab.Species == nil || prefab.Species.Build.Rig == nil || prefab.Model == nil {
		return nil
	}
	b := l.bodies[prefab.Species]
	if b == nil {
		if n := len(prefab.Model.Joints); n > len(l.turns) {
			l.turns, l.places = make([]geom.Quat, n), make([]geom.Vec3, n)
		}
		b = newBody(prefab.Model, prefab.Species.Build)
		l.tabulateStoop(b)
		l.bodies[prefab.Species] = b
	}
	return b
}

// creature gathers an entity's components. It reports false if another system has taken one away.
func (l *locomotion) creature(c *creature, id ecs.ID, m *motion) bool {
	w := l.world
	if m.body == nil {
		m.body = l.bodyOf(id)
	}
	*c = creature{
		locomotion: l, motion: m, id: id, at: *ecs.Transforms.Get(w, id),
		walker: ecs.Walkers.Get(w, id), intent: ecs.Intents.Get(w, id), activity: ecs.Activities.Get(w, id),
	}
	if m.body == nil || c.walker == nil || len(c.walker.Segments) < segmentCount || c.intent == nil || c.activity == nil {
		return false
	}
	c.forward = c.at.Rotation.Forward().XY().Normalize()
	c.heading = c.forward.Heading()
	c.hip = m.body.HipHeight * c.at.Scale
	c.beat = math.Sqrt(c.hip / ecs.Gravity)
	if health := ecs.Healths.Get(w, id); health != nil && health.Max > 0 {
		c.dead, c.down = health.Dead, health.Dead || health.Sedated
		c.limp = geom.Smoothstep(limpFrom, limpWorst, health.Fraction())
	}
	return true
}

// limpFrom and limpWorst are the shares of its health at which a creature begins to limp, and limps most.
const limpFrom, limpWorst = 0.5, 0.15

func (l *locomotion) spawned(id ecs.ID) {
	b := l.bodyOf(id)
	if b == nil {
		return
	}
	w := l.world
	at := ecs.Transforms.Get(w, id)
	at.Rotation = geom.Yaw(at.Rotation.Heading())
	ecs.Walkers.Set(w, id, b.walker(*at))
	if ecs.Intents.Get(w, id) == nil {
		ecs.Intents.Set(w, id, ecs.Intent{})
	}
	ecs.Activities.Set(w, id, ecs.Activity{Arrived: true})
	ecs.Mouths.Set(w, id, ecs.Mouth{})
	ecs.HitBoxes.Set(w, id, [asset.BodyPartCount]ecs.HitBox{})
	var c creature
	l.creature(&c, id, motions.Set(w, id, motion{}))
	c.resetStance()
	c.applyPose(c.shape(c.gesture()))
}

// loaded mends indices and gaits that are out of range, in case a save has been tampered with.
func (l *locomotion) loaded() {
	var c creature
	for id, m := range motions.All(l.world) {
		m.Gait.Lame &= 1
		if m.Gait.outOfRange() && l.creature(&c, id, m) {
			m.Gait = gait{}
			c.resetStance()
		}
	}
	for _, activity := range ecs.Activities.All(l.world) {
		activity.Action %= ecs.ActionCount
	}
}

func (l *locomotion) steer() {
	var c creature
	for id, m := range motions.All(l.world) {
		if l.creature(&c, id, m) {
			c.act()
			c.steer()
		}
	}
}

func (l *locomotion) pose() {
	var c creature
	for _, hurt := range ecs.Hurts.Read(l.world) {
		if m := motions.Get(l.world, hurt.Victim); m != nil && l.creature(&c, hurt.Victim, m) {
			c.flinch(hurt)
		}
	}
	for id, m := range motions.All(l.world) {
		if !l.creature(&c, id, m) || c.atRest() {
			continue
		}
		c.track()
		c.walk()
		g := c.gesture()
		c.balance(g)
		c.applyPose(c.shape(g))
		if !c.poseIsFinite() {
			*m = motion{body: m.body}
			for i := range c.walker.Segments {
				c.walker.Segments[i].Rest = 0
			}
			c.resetStance()
			c.applyPose(c.shape(c.gesture()))
		}
	}
}

// poseIsFinite reports whether the pose just shown is made of numbers. A forged save can hold a motion for which it is not.
func (c *creature) poseIsFinite() bool {
	sum := 0.0
	for _, joint := range ecs.Poses.Get(c.world, c.id).Joints {
		sum += joint.Position.X + joint.Position.Y + joint.Position.Z + joint.Rotation.W
	}
	return geom.Finite(sum)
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

// usable reports whether a spot is set, and to somewhere that arithmetic can cope with.
func usable(s ecs.OptionalPoint) bool {
	const farthest = 1e9 // metres
	return s.Set && s.At.Len() < farthest
}
