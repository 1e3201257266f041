package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// beatTail moves a swimmer's posture on by a tick.
func (c *creature) beatTail(g gesture) {
	const (
		idleCadence  = 0.11 // strokes a beat, at rest
		stride       = 0.75 // lengths gone in a stroke
		idleEffort   = 0.22 // share of a full stroke
		tightestBend = 1.7  // radians from snout to tail tip
		bankGain     = 1.6  // radians for each g sideways
		maxBank      = 0.5  // radians
		maxPitch     = 1.0  // radians
		archBeats    = 1.6  // of pitching that the spine shows
		strikePitch  = 0.45 // share of the way to a target that the whole body pitches
	)
	p, velocity := &c.Posture, c.walker.Velocity
	length, fastest := c.body.length*c.at.Scale, c.pace(c.build.RunSpeed)
	speed := velocity.Len()
	effort := idleEffort + (1-idleEffort)*math.Sqrt(min(1, max(speed, c.Drive.Wanted)/fastest))
	cadence := idleCadence/c.beat + max(speed, (speed+c.Drive.Wanted)/2)/(stride*length)
	pitch := math.Atan2(velocity.Z, velocity.XY().Len()+c.pace(c.build.WalkSpeed)/2) + strikePitch*g.aim*p.Lift
	switch {
	case c.down:
		effort, cadence, pitch = 0, 0, 0
	case c.journey.Stage == ecs.Grounded:
		effort, cadence = 0.7, 2*idleCadence/c.beat
	}
	// Neither end goes into the bed.
	forward, least, most := geom.Facing(c.heading), -maxPitch, maxPitch
	slopeTo := func(reach float64) float64 {
		bed := c.sound(c.at.Position.XY().Add(forward.Scale(reach))).bed
		return math.Asin(steering.Limit((bed+c.girth()/2-c.at.Position.Z)/max(math.Abs(reach), c.hip), math.Sin(maxPitch)))
	}
	if c.world.Level.Terrain != nil {
		least, most = slopeTo(c.body.Snout.Y*c.at.Scale), -slopeTo(c.body.TailTip.Y*c.at.Scale)
	}
	pitch = min(max(pitch, least), most)
	if least > most || c.journey.Stage == ecs.Grounded && c.walker.Grounded {
		pitch = (least + most) / 2
	}
	was := p.Pitch
	p.Phase, p.Spread = math.Mod(p.Phase+cadence*dt, 1), 1
	steering.Ease(&p.Effort, effort, c.beat)
	steering.Ease(&p.Pitch, pitch, 0.5*c.beat)
	steering.Ease(&p.Arch, steering.Limit(archBeats*c.beat*(p.Pitch-was)/dt, tightestBend/2), 0.5*c.beat)
	steering.Ease(&p.Bend, steering.Limit(c.Drive.Turn*length/max(speed, length*c.turnRate()/tightestBend), tightestBend), 0.6*c.beat)
	steering.Ease(&p.Bank, steering.Limit(-bankGain*c.Drive.Turn*speed/ecs.Gravity, maxBank), c.beat)
	steering.Ease(&p.Swept, geom.Smoothstep(0, 0.8, speed/fastest), c.beat)
	steering.Ease(&p.Flare, geom.Smoothstep(0.05, 0.3, (speed-c.Drive.Wanted)/fastest), 0.5*c.beat)
}

// poseSwimmer runs a wave down the backbone, which grows towards the tail, and lays that along the swimmer's path.
func (c *creature) poseSwimmer(g gesture) {
	const (
		headSwing, tailSwing = 0.07, 0.72 // radians at full effort
		waves                = 1.05       // along the body
		flukeSwing           = 0.65       // share of that swing, up and down
		stiffNeck, longNeck  = 0.45, 0.3  // share of a look that the shortest neck takes, and the lengths of one that takes all
		joltBend             = 0.9        // radians
	)
	c.beatTail(g)
	k, p := &c.skeleton, &c.Posture
	trunk := geom.Orient(0, p.Pitch, p.Bank)
	bend := p.Bend + joltBend*p.jolt()
	// curve returns the turn of the backbone at so many metres ahead of the pelvis.
	curve := func(y, heading, pitch float64) geom.Quat {
		back := geom.Clamp((k.Snout.Y-y)/k.length, 0, 1)
		swing := p.Effort * (1 - 0.7*k.paddling) * geom.Lerp(headSwing, tailSwing, back*back) * steering.Wave(p.Phase-waves*back)
		if k.fluked {
			pitch += flukeSwing * swing
		} else {
			heading += swing
		}
		return trunk.Mul(geom.Orient(heading+bend*y/k.length, pitch+p.Arch*y/k.length, 0))
	}
	supple := geom.Lerp(stiffNeck, 1, min(1, (k.bind(k.Head).Y-k.bind(k.neck[0]).Y)/(longNeck*k.length)))
	supple = geom.Lerp(supple, 1, g.aim)
	turn, lift := supple*p.Turn-bend*k.bind(k.Head).Y/k.length/2*g.aim+g.shake, supple*(p.Lift-p.Pitch)*geom.Lerp(0.5, 1, g.aim)
	k.hold(k.Pelvis, curve(0, 0, 0))
	for _, j := range k.fore {
		y := k.bind(j).Y
		t := geom.Clamp(y/steering.Positive(k.bind(k.Head).Y), 0, 1)
		k.hold(j, curve(y, turn*t*t, (lift+g.nod*t)*t*t))
	}
	for _, j := range k.Tail {
		y := k.bind(j).Y
		k.hold(j, curve(y, g.lash*y/min(k.TailTip.Y, -1e-6), 0))
	}
	// The hips swing against the tail, so that the head keeps to its path.
	sway := p.Effort * (1 - 0.7*k.paddling) * 0.018 * k.length * steering.Wave(p.Phase-waves*k.Snout.Y/k.length+0.25)
	k.root = geom.V3(sway, g.lunge*k.length, 0)
	if k.fluked {
		k.root.X, k.root.Z = 0, -flukeSwing*sway
	}
	k.root = trunk.Rotate(k.root)
	c.clearBed(k.Tail, k.TailTip, k.tailTip)
	c.clearBed(k.fore, k.Snout, func() geom.Vec3 { return k.carry(k.Head, k.Snout) })
	k.openJaw(g.jaw)
}

// clearBed arches one end of the backbone upwards by as much as brings its tip out of the terrain.
func (c *creature) clearBed(chain []int, tip geom.Vec3, posed func() geom.Vec3) {
	const room, most, rounds = 0.4, 0.6, 2 // girths under the tip, and radians in one round
	k := &c.skeleton
	for range rounds {
		k.solve()
		if len(chain) == 0 {
			return
		}
		end := c.at.Apply(posed())
		bed, over := c.world.Level.Terrain.Height(end.XY())
		sunk := (bed + room*c.girth() - end.Z) / c.at.Scale
		if !over || sunk <= 0 {
			return
		}
		// With the bend growing evenly along the chain, its tip rises by half the last bend times its length.
		bend := min(most, 2*sunk/tip.Dist(k.bind(chain[0])))
		axis := posed().Sub(k.places[chain[0]]).Cross(up).Normalize()
		for i, j := range chain {
			k.turns[j] = geom.AxisAngle(axis, bend*float64(i+1)/float64(len(chain))).Mul(k.turns[j])
		}
	}
}

// poseFlipper sculls with a flipper when slow, lays it back at speed, and sets it against the water to turn or stop.
func (c *creature) poseFlipper(index int) {
	const (
		scull, paddle = 0.2, 0.6   // radians up and down
		row           = 0.16       // radians fore and aft
		laidBack      = 0.6        // radians
		steer, brake  = 0.35, 0.45 // radians for each radian of bend, and at most
		feather       = 0.35       // radians of twist
		waveLag       = 0.2        // cycles from root to tip
		pairLag       = 0.3        // cycles from one pair to the next
	)
	k, p := &c.skeleton, &c.Posture
	w := &k.wings[index]
	frame := k.turns[k.joints[w.bones[0].joint].Parent]
	idle := 1 - p.Swept*(1-k.paddling)
	stroke := geom.Lerp(scull*idle, paddle*p.Effort, k.paddling)
	if c.down {
		stroke = 0
	}
	// A limb that hangs down, as a leg does, swings about another axis than one that sticks out.
	back := w.direction.Cross(ahead.Neg()).Normalize()
	inside := max(0, -w.side*p.Bend)
	for _, bone := range w.bones {
		phase := p.Phase - waveLag*bone.along - pairLag*float64(index/2)
		sweep := laidBack*(1-idle) - min(brake, steer*inside+brake*p.Flare) + stroke*row/scull*(0.5+math.Abs(w.direction.Z))*steering.Wave(phase+0.25)
		flap := stroke*(0.6+0.8*bone.along)*steering.Wave(phase)*math.Abs(w.direction.X) - 0.4*inside*steer
		twist := stroke/scull*feather*bone.along*steering.Wave(phase+0.25)/2 + feather*(p.Flare+p.Arch)
		k.hold(bone.joint, frame.Mul(geom.AxisAngle(ahead, -w.side*flap)).Mul(geom.AxisAngle(back, sweep)).Mul(geom.AxisAngle(w.direction, w.side*twist)))
	}
}
