package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// topOfStroke is the phase at which the wings are highest.
const topOfStroke = 0.25

// beatWings moves a flier's posture on by a tick: how hard it beats, and how it leans.
func (c *creature) beatWings() {
	const (
		cadence, hurry  = 0.4, 0.55 // strokes a beat, and the share more at full effort
		levelEffort     = 0.55      // share of a full stroke that keeps it up
		burstBeats      = 19        // from one burst of strokes to the next, in level flight
		gliding, rising = -0.1, 0.3 // climbs, as shares of its easy pace, at which it makes no effort and all
		flarePitch      = 0.75      // radians
		pathPitch       = 0.75      // share of the slope of its path
	)
	p, stage := &c.Posture, c.journey.Stage
	if !c.walker.Borne {
		p.Spread = max(0, p.Spread-dt/(2.2*c.beat))
		for _, v := range []*float64{&p.Effort, &p.Pitch, &p.Bank, &p.Swept, &p.Flare, &p.Tuck} {
			steering.Ease(v, 0, 0.6*c.beat)
		}
		return
	}
	velocity, cruise := c.walker.Velocity, c.cruise()
	speed, climb := velocity.XY().Len()/cruise, velocity.Z/cruise
	slow := geom.Smoothstep(0.8, 0.3, speed)
	burst := geom.Smoothstep(-0.1, 0.4, steering.Wave(c.world.Time()/(burstBeats*c.beat)+stagger(c.id)))
	effort := max(
		geom.Smoothstep(gliding, 0, climb)*levelEffort*burst, geom.Smoothstep(0.03, rising, climb), slow*geom.Lerp(0.7, 1, geom.Smoothstep(gliding, 0, climb)),
		geom.Smoothstep(gliding, 0, climb)*max(geom.Smoothstep(1.1, 1.6, speed), geom.Smoothstep(0, 0.3, c.Drive.Wanted/cruise-speed)))
	flare, tuck := slow, 1.0
	switch {
	case stage == ecs.TakingOff && c.Drive.Time <= crouching*c.beat:
		p.Phase += steering.Limit(math.Remainder(topOfStroke-p.Phase, 1), dt/c.beat) - cadence*dt/c.beat
		effort, flare, tuck = 1, 0, 0
	case stage == ecs.TakingOff:
		effort, flare, tuck = 1, 0.4, 0.3
	case stage == ecs.Landing:
		flare, tuck = max(slow, 0.6), 0
	case climb > 0:
		flare /= 2
	}
	p.Spread = min(1, p.Spread+dt/(0.9*crouching*c.beat))
	p.Phase = math.Mod(p.Phase+cadence*(1+hurry*p.Effort*p.Effort)*dt/c.beat, 1)
	steering.Ease(&p.Effort, effort, 0.5*c.beat)
	steering.Ease(&p.Flare, flare, 0.6*c.beat)
	steering.Ease(&p.Tuck, tuck, 0.7*c.beat)
	steering.Ease(&p.Swept, geom.Smoothstep(-0.2, -0.7, climb)*geom.Smoothstep(0.8, 1.3, speed), c.beat)
	steering.Ease(&p.Pitch, (1-slow)*pathPitch*math.Atan2(climb, speed)+flarePitch*p.Flare, 0.4*c.beat)
	steering.Ease(&p.Bank, -math.Atan(c.Drive.Turn*speed*cruise/ecs.Gravity), 0.4*c.beat)
}

// stroke is how high the wings are in their beat, from -1 to 1, at a share of a cycle ago. They come down more slowly than they go up.
func (p *posture) stroke(ago float64) float64 {
	const dwell = 0.04 // cycles
	return steering.Wave(p.Phase - ago - dwell*steering.Wave(p.Phase-ago))
}

// poseFlier holds the trunk, neck, tail and legs of a flier that is not on foot.
func (c *creature) poseFlier(g gesture) {
	const (
		bob, rock   = 0.014, 0.05 // sizes and radians, at full effort
		joltRoll    = 0.7         // radians
		stretch     = 0.6         // share of its rise that the neck loses in flight
		beakDown    = 0.15        // radians
		steadyHead  = 0.75        // share of the bank that the head undoes
		tailSteer   = 0.6         // beats of turning that the tail shows
		tailWave    = 0.1         // radians
		crouchPitch = 0.2         // radians
	)
	k, p := &c.skeleton, &c.Posture
	crouch := 0.0
	if c.journey.Stage == ecs.TakingOff {
		crouch = steering.Pulse(c.Drive.Time/(crouching*c.beat), 0, 0.75, 0.85, 1.1)
	}
	airborne := geom.Smoothstep(0, 0.5, max(p.Tuck, p.Flare))
	// The body rises on the downstroke, and the neck keeps that from the head.
	heave := -airborne * p.Effort * p.stroke(0.1)
	pitch := p.Pitch + k.trim*airborne + rock*heave - crouchPitch*crouch
	trunk := geom.Orient(0, p.Pitch, p.Bank+joltRoll*p.jolt()).Mul(geom.AxisAngle(right, pitch-p.Pitch))
	k.root = geom.V3(0, g.lunge*k.length, bob*k.size*heave)
	k.hold(k.Pelvis, trunk)
	for i, j := range k.neck {
		t := float64(i+1) / float64(len(k.neck))
		slope := geom.Lerp(p.Pitch/2, p.Lift, t*geom.Lerp(0.4, 1, g.aim)) - 2*rock*heave - k.rise(i)*geom.Lerp(stretch*airborne, 1, g.aim)
		if j == k.Head {
			slope = p.Lift + g.nod - k.rise(i) - beakDown*(1-g.aim)
		}
		k.hold(j, geom.Orient((p.Turn+g.shake)*t, slope, p.Bank*(1-steadyHead*t)))
	}
	k.openJaw(g.jaw)
	for i, j := range k.Tail {
		t := float64(i+1) / float64(len(k.Tail))
		swing := geom.Orient((g.lash-tailSteer*c.Drive.Turn*c.beat)*t, tailWave*t*p.Effort*p.stroke(0.3+0.4*t)-0.5*t*p.Pitch*airborne, 0)
		k.hold(j, trunk.Mul(swing))
	}
	for i := range k.Legs {
		c.poseLeg(i, geom.Orient(0, p.Pitch, p.Bank), crouch)
	}
	if len(k.Legs) > 0 && crouch > 0 {
		k.solve()
		foot := k.Legs[0].Foot
		k.root = k.root.Add(k.bind(foot).Sub(k.places[foot]).Mul(geom.V3(0, 1, 1)).Scale(geom.Smoothstep(0, 0.2, crouch)))
	}
}

// poseLeg trails a leg behind the body in flight, lets it down to land, and folds it in a crouch.
func (c *creature) poseLeg(index int, body geom.Quat, crouch float64) {
	const (
		squat, reach = 0.45, 0.3 // radians that each bone folds by in a crouch, and swings forward to land
		trail, toes  = 0.2, 2.4  // radians below level at which a leg trails, and by which its foot turns back
	)
	k, p := &c.skeleton, &c.Posture
	leg := k.Legs[index]
	chain, count := [...]int{leg.Hip, leg.Knee, leg.Ankle, leg.Foot}, 4
	if leg.Ankle == asset.NoJoint {
		chain[2], count = leg.Foot, 3
	}
	tuck := geom.Smoothstep(0, 1, p.Tuck)
	frame := geom.IdentityQuat().Slerp(body, tuck)
	landing := 0.0
	if c.journey.Stage == ecs.Landing {
		landing = reach * p.Flare
	}
	for i, j := range chain[:count-1] {
		bone := k.bind(chain[i+1]).Sub(k.bind(j))
		// Angles are forward from straight down. A hind leg streams behind, and a foreleg folds up under the chest.
		stands, flies := math.Atan2(bone.Y, -bone.Z), trail-math.Pi/2
		flies += 0.3 * stands
		if index >= 2 && i > 0 {
			flies = [...]float64{1.2, -0.6}[i-1]
		}
		k.hold(j, frame.Mul(geom.AxisAngle(right, tuck*(flies-stands)+landing+math.Copysign(squat*crouch, stands))))
	}
	k.hold(leg.Foot, frame.Mul(geom.AxisAngle(right, landing-toes*tuck)))
}
