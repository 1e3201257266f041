package ragdoll

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// stiffness is the friction of a limp joint, as a share of the torque that would hold what it carries out level.
	// Less, and a carcass flops like a wet rope; more, and its limbs stay in the air.
	stiffness = 0.12
	// muscleRate is the share of the way to its bend that a muscle asks to go in a beat.
	muscleRate = 2.5
	// lastTwitch is the beats after which every muscle has failed.
	lastTwitch = 8.0
)

func (a *animal) weight() float64 { return a.walker.Mass * ecs.Gravity }

// fading falls from 1 to 0 between two times, in beats since the animal dropped.
func (a *animal) fading(from, to float64) float64 { return 1 - geom.Smoothstep(from, to, a.Beats) }

// slacken lets the muscles fail in turn. The legs on one side give way while the others still push, which topples the body.
func (a *animal) slacken() {
	const (
		standing = 0.3  // leg lengths, times its weight, with which a leg's joints hold it up
		easing   = 0.6  // share of the way to its last bend that a muscle's aim goes in a beat
		hurry    = 4    // times as much again, for legs that buckle
		curled   = 0.25 // share of the way to lying folded that dead legs go
		arch     = 0.3  // share of its range by which a dying neck bends back
		loll     = 0.8  // share of its range by which it twists, so that the head lands on its cheek
	)
	if a.Waking > 0 {
		ecs.Drives.Remove(a.world, a.id)
		a.Waking = 0
	}
	a.Beats += dt / a.beat
	weight, buckling := a.weight()*a.at.Scale, 0.0
	if a.Side != 0 {
		// A body that something has kept from toppling would be left standing on locked legs.
		upright := geom.Smoothstep(0.6, 0.8, a.doll.Bones[0].Pose.Rotation.Rotate(geom.Vec3{Z: 1}).Z)
		buckling = upright * (1 - a.fading(1.5, 2.5)) * a.fading(lastTwitch-1, lastTwitch)
	}
	for i := 1; i < len(a.bones); i++ {
		b, muscle := &a.bones[i], &a.doll.Bones[i].Muscle
		var last geom.Vec3
		tone, prop := a.fading(0.5, 3), 0.0
		switch {
		case b.kind.isLeg():
			last, tone = b.folded.Scale(geom.Lerp(curled, 1, buckling)), 0.5*max(buckling, a.fading(2.5, 6))
			prop = standing * a.LegLength * buckling * a.fading(3.5, 5)
			if b.centre.X*a.Side < 0 {
				prop = max(prop, standing*a.LegLength*a.fading(1, 2.5))
			}
		case b.kind == neck:
			last, tone = a.shapes[i].Max.Mul(geom.V3(arch, a.Side*loll, 0)), 1.3*a.fading(1, 5)
		case b.kind == trunk:
			tone *= 2
		}
		muscle.Bend = muscle.Bend.Lerp(last, min(1, easing*(1+hurry*buckling)*dt/a.beat))
		muscle.Torque = weight * ((stiffness+tone)*b.lever + prop)
		muscle.Rate = muscleRate / a.beat * tone / (stiffness + tone)
	}
}

// right rolls an animal that has come round on to its belly, with its legs folded and its head up, and then lets it rise.
func (a *animal) right() {
	const (
		strength = 2.0  // times the torque that holds a limb out level
		rolling  = 0.6  // hip heights, times its weight, with which it rolls over
		rollRate = 0.8  // radians a beat
		stirring = 1.5  // beats in which it lifts its head and draws in its legs, before it rolls
		patience = 6.0  // beats after which it rises from however it lies
		level    = 0.25 // radians of lean from which it rises
	)
	w := a.world
	if held := ecs.Drives.Get(w, a.id); held != nil && held.MaxForce > 0 {
		return
	}
	a.Waking, a.Settled = a.Waking+dt/a.beat, false
	a.physics.Wake(a.id)
	weight, effort := a.weight()*a.at.Scale, geom.Smoothstep(0, stirring, a.Waking)
	for i := 1; i < len(a.bones); i++ {
		b := &a.bones[i]
		a.doll.Bones[i].Muscle = ecs.Muscle{Bend: b.folded, Rate: effort * muscleRate / 2 / a.beat, Torque: weight * b.lever * (stiffness + effort*strength)}
	}
	if a.Waking < stirring {
		return
	}
	up := geom.Vec3{Z: 1}
	if floor, found := a.physics.Ground(a.at.Position, a.height*a.at.Scale, ecs.Filter{Skip: ^ecs.TerrainLayer}); found {
		up = floor.Normal
	}
	// It is the broadest bone of the trunk that is rolled, as a drive is no stiffer than what it pulls is heavy.
	hub := 0
	for i, b := range a.bones {
		if b.kind == trunk && b.share > a.bones[hub].share {
			hub = i
		}
	}
	turn := a.doll.Bones[hub].Pose.Rotation
	back := turn.Rotate(geom.Vec3{Z: 1})
	forward := turn.Forward()
	lean := math.Atan2(back.Cross(up).Dot(forward), back.Dot(up))
	if math.Abs(lean) < level || a.Waking > patience {
		a.rise()
		return
	}
	// A critically damped spring that trails its target by an angle turns at that times half its angular frequency.
	const frequency = 30 // hertz
	lead := geom.AxisAngle(forward, math.Copysign(rollRate/a.beat/(math.Pi*frequency), lean))
	ecs.Drives.Set(w, a.id, ecs.Drive{
		Bone: hub, Grip: geom.Identity(), Target: geom.Pose(a.at.Position, lead.Mul(turn)),
		Frequency: frequency, DampingRatio: 1, MaxTorque: rolling * weight * a.height,
	})
}
