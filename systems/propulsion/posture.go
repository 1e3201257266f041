package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// posture is the parts of the pose that have inertia. Angles are in radians, and shares from 0 to 1.
type posture struct {
	// Phase counts beats of the wings or the tail, and Effort is the share of a full stroke that they make.
	Phase  float64 `cbor:"Phase"`
	Effort float64 `cbor:"Effort"`
	// Pitch lifts the front of the body and Bank leans it right. Bend curves it left and Arch upwards, over its whole length.
	Pitch float64 `cbor:"Pitch"`
	Bank  float64 `cbor:"Bank"`
	Bend  float64 `cbor:"Bend"`
	Arch  float64 `cbor:"Arch"`
	// Turn and Lift point the head, from the body's heading and from level.
	Turn float64 `cbor:"Turn"`
	Lift float64 `cbor:"Lift"`
	// Spread is how far the wings are unfolded, Swept how far they are drawn back for speed, and Flare how far they are set to brake.
	Spread float64 `cbor:"Spread"`
	Swept  float64 `cbor:"Swept"`
	Flare  float64 `cbor:"Flare"`
	// Tuck is how far the legs are drawn up.
	Tuck float64 `cbor:"Tuck"`
	// Jolted is what is left of a flinch, and JoltSide is 1 if that is to the right.
	Jolted   float64 `cbor:"Jolted"`
	JoltSide float64 `cbor:"JoltSide"`
	// Hands are the wrists of a flier that walks on its folded wings.
	Hands [2]hand `cbor:"Hands"`
	Fade  fade    `cbor:"Fade"`
}

// fade blends from the last pose that one system made into the first that the other makes, at take-off and landing.
type fade struct {
	// Afoot is whether locomotion made the last pose, which Root and Turns hold.
	Afoot bool        `cbor:"Afoot"`
	Root  geom.Vec3   `cbor:"Root"`
	Turns []geom.Quat `cbor:"Turns"`
	// Left is the share of the blend that is still to come.
	Left float64 `cbor:"Left"`
}

// show poses the creature, and reports whether the pose is made of numbers.
func (c *creature) show() bool {
	k, p := &c.skeleton, &c.Posture
	k.reset(c.body)
	pose := ecs.Poses.Get(c.world, c.id)
	made := pose != nil && len(pose.Joints) == len(k.joints)
	if !made {
		pose = ecs.Poses.Set(c.world, c.id, ecs.Pose{Joints: make([]geom.Transform, len(k.joints))})
	}
	var g gesture
	if !c.afoot() {
		g = c.gesture()
		c.activity.Airborne = c.journey.Stage != ecs.Grounded && c.journey.Stage != ecs.Swimming
		c.activity.Speed = c.walker.Velocity.XY().Len()
		c.activity.Travelled += c.activity.Speed * dt
		p.Jolted = max(0, p.Jolted-dt/(2*c.beat))
		c.look(g)
	}
	switch {
	case c.build.Moves == asset.Swims:
		c.poseSwimmer(g)
	case !c.afoot():
		c.beatWings()
		c.poseFlier(g)
	case made:
		c.beatWings()
		k.read(pose.Joints)
	}
	k.solve()
	if len(k.Legs) > 0 && c.build.Moves == asset.Flies {
		c.blend()
	}
	for i := range k.wings {
		if c.build.Moves == asset.Swims {
			c.poseFlipper(i)
		} else {
			c.poseWing(i)
		}
	}
	k.solve()
	if !c.afoot() {
		c.placeHitBoxes(g.armed)
	}
	c.placeWingBoxes()
	if c.journey.Stage == ecs.Swimming {
		c.wake()
	}
	return k.write(pose.Joints)
}

// blend eases the skeleton out of the pose in which the creature left the ground or the air.
func (c *creature) blend() {
	const beats = 0.9
	k, f := &c.skeleton, &c.Posture.Fade
	if len(f.Turns) != len(k.turns) {
		*f = fade{Afoot: c.afoot()}
	} else if f.Afoot != c.afoot() {
		f.Afoot, f.Left = c.afoot(), 1
	}
	f.Left = max(0, f.Left-dt/(beats*c.beat))
	if f.Left == 0 {
		f.Root, f.Turns = k.root, append(f.Turns[:0], k.turns...)
		return
	}
	old := geom.Smoothstep(0, 1, f.Left)
	k.root = k.root.Lerp(f.Root, old)
	for j, held := range k.held {
		if held {
			k.turns[j] = k.turns[j].Slerp(f.Turns[j], old)
		}
	}
	k.solve()
}

// look turns the head to the target of an action, to what the intent names, or else into the turn.
func (c *creature) look(g gesture) {
	const (
		lead, glance      = 0.9, 0.2 // beats of turning that the head leads by, and radians that it wanders
		glanceBeats       = 17
		maxTurn, maxLift  = 0.9, 1.1 // radians
		lookLag, strikeIn = 0.5, 0.2 // beats
	)
	p := &c.Posture
	turn := lead*c.Drive.Turn*c.beat + glance*steering.Wave(c.world.Time()/(glanceBeats*c.beat)+stagger(c.id))*(1-g.aim)
	lift, lag := math.Atan2(c.walker.Velocity.Z, c.activity.Speed+c.size/c.beat/2), lookLag
	at := c.intent.Look
	if g.aim > 0 && steering.Usable(c.Act.Target) {
		at, lag = c.Act.Target, strikeIn
	}
	if steering.Usable(at) && !c.down {
		out := c.at.Unapply(at.At).Sub(c.body.bind(c.body.neck[0]))
		if behind := geom.Smoothstep(2*maxTurn, math.Pi-maxTurn/2, math.Abs(out.XY().Heading())); behind < 1 {
			turn, lift = geom.Lerp(out.XY().Heading(), turn, behind), geom.Lerp(math.Atan2(out.Z, out.XY().Len()), lift, behind)
		}
	}
	steering.Ease(&p.Turn, steering.Limit(turn, maxTurn), lag*c.beat)
	steering.Ease(&p.Lift, steering.Limit(lift, maxLift), lag*c.beat)
}

// jolt is the swing of a flinch, from -1 to 1.
func (p *posture) jolt() float64 { return p.JoltSide * p.Jolted * steering.Wave(1.5*(1-p.Jolted)) }
