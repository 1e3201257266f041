package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// dangle is how a leg that bears no weight is held.
type dangle struct {
	// free is how far it is given over to this, from 0 on the ground to 1.
	free float64
	// foot is how far ahead of the hip and above it the foot is, in leg reaches.
	foot geom.Vec2
	// toes is how far they hang, in radians.
	toes float64
}

func (d dangle) lerp(to dangle, t float64) dangle {
	return dangle{geom.Lerp(d.free, to.free, t), d.foot.Lerp(to.foot, t), geom.Lerp(d.toes, to.toes, t)}
}

// The keyframes of the legs through the flight of a leap, evenly spaced: pushing off, tucked, and reaching for the ground.
var (
	hindFlight   = [...]dangle{{1, geom.V2(-0.62, -0.76), 0.9}, {1, geom.V2(-0.68, -0.6), 1.3}, {1, geom.V2(0.1, -0.52), 0.9}, {1, geom.V2(0.38, -0.68), 0.2}, {1, geom.V2(0.2, -0.92), 0}}
	pounceFlight = [...]dangle{{1, geom.V2(-0.62, -0.76), 0.9}, {1, geom.V2(-0.5, -0.62), 1.2}, {1, geom.V2(0.4, -0.45), 0.2}, {1, geom.V2(0.72, -0.45), -0.6}, {1, geom.V2(0.3, -0.88), -0.1}}
	foreFlight   = [...]dangle{{1, geom.V2(0.1, -0.6), 0.9}, {1, geom.V2(0.35, -0.45), 1.1}, {1, geom.V2(0.6, -0.5), 0.6}, {1, geom.V2(0.55, -0.72), 0.2}, {1, geom.V2(0.25, -0.92), 0}}
)

// dangles works out how to hold each leg that is off the ground: in the air, in another's jaws, in rearing, or being spared.
func (c *creature) dangles(s *shape) {
	const (
		leadLeg   = 0.06 // share of a flight by which one leg of a pair leads
		falling   = 0.85 // share of a flight whose pose a fall takes
		kickBeats = 1.4  // the time of one kick
		pawBeats  = 3.2  // the time of one stroke of a raised forefoot
		spare     = 0.55 // how far the worst limp lifts a standing foot towards its tuck
	)
	air := c.Posture.Air
	if air == 0 && s.paw == 0 && c.limp == 0 {
		return
	}
	time := c.world.Time()
	for i := range c.body.legs {
		side, d := float64(i%2), &s.dangles[i]
		stroke := func(beats, size float64) geom.Vec2 {
			phase := time/(beats*c.beat) + side/2 + hashNoise(uint64(c.id), uint64(12+i/2))
			return geom.V2(steering.Wave(phase), steering.Wave(phase+0.25)/2).Scale(size)
		}
		switch {
		case c.seized:
			*d = dangle{air, geom.V2(0, -0.72), 0.9}
			if !c.down {
				d.foot = d.foot.Add(stroke(kickBeats, 0.35))
			}
		case air > 0:
			keys, t := &hindFlight, falling
			if c.activity.Action == ecs.Leap {
				t = flown(c.activity.Progress)
				t = saturate(t + (2*side-1)*leadLeg*arc(t))
			}
			if i >= 2 {
				keys = &foreFlight
			} else if c.activity.Action == ecs.Leap && c.Act.Prey != ecs.None && c.body.biped() {
				keys = &pounceFlight
			}
			t *= float64(len(keys) - 1)
			key := min(int(t), len(keys)-2)
			*d = keys[key].lerp(keys[key+1], t-float64(key))
			d.free = air
		case i >= 2 && s.paw > 0:
			*d = dangle{s.paw, geom.V2(0.4, -0.55).Add(stroke(pawBeats, 0.14)), 0.8}
		case i == c.Gait.Lame && s.lie == 0 && c.Act.Fall == 0 && s.paw == 0:
			*d = dangle{spare * c.limp * geom.Smoothstep(0.25, 0, c.Gait.Stir), geom.V2(0.1, -0.62), 1}
		}
	}
}

// hang returns where the foot of a leg that is partly off the ground goes. Planted is where it would stand, which it stays above.
func (d *dangle) hang(l *leg, hip, planted geom.Vec3) geom.Vec3 {
	foot := planted.Lerp(geom.V3(planted.X, hip.Y+d.foot.X*l.reach, hip.Z+d.foot.Y*l.reach), d.free)
	foot.Z = max(foot.Z, planted.Z)
	return foot
}
