package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// nextFoothold returns where a foot that lands in some seconds should go: under its hip as
// that will be halfway through the foot's time on the ground.
func (c *creature) nextFoothold(i int, seconds float64) foothold {
	const (
		maxTurn         = 1.2  // radians that a step looks ahead round a curve
		shortStep       = 0.7  // share of the way back to the hip, before a drop
		crest           = 0.15 // fall in slope, rise over run, that counts as a crest
		crestShortening = 0.5  // leg reaches for each unit of fall
		minSidestep     = 0.01
		apart           = 0.12 // leg reaches between the feet in a sidestep
		maxShortening   = 0.25 // leg reaches
	)
	g, l := &c.Gait, &c.body.legs[i]
	speed := g.Velocity.Len()
	ahead := seconds + g.Sweeps[i/2]/2/max(c.pace, 1e-6)
	// It allows for the speed that the body is gaining or losing, up to the speed that it wants.
	gain := geom.Clamp(g.Surge.Dot(g.Velocity.Normalize())*ahead/2, min(0, c.Drive.Wanted-speed), max(0, c.Drive.Wanted-speed))
	turn := steering.Limit(g.Turn*ahead, maxTurn)
	path := g.Velocity.Normalize().Rotate(turn / 2).Scale((speed + gain) * ahead)
	place := c.at.Position.XY().Add(path).Add(c.homes[i].Scale(c.at.Scale).Rotate(c.heading + turn))

	if g.Sidestep > minSidestep {
		// The trailing foot comes up to the leading one, and no further.
		outward := geom.V2(c.forward.Y, -c.forward.X).Scale(math.Copysign(1, l.home.X))
		other := &g.Feet[i^1]
		if gap := place.Sub(other.Now.At.XY()).Dot(outward) - apart*l.reach*c.at.Scale; gap < 0 && !other.Swinging {
			place = place.Sub(outward.Scale(gap))
		}
	}

	girdle := c.toWorld(c.body.girdles[i/2].centre).XY()
	if c.Yield.Walled {
		joint := place.At(c.Posture.Levels[i/2].X + l.instep*c.at.Scale)
		place = c.footClear(l, c.toWorld(c.body.girdles[i/2].centre), joint, c.heading+turn).XY()
	}
	find := func(at geom.Vec2) (foothold, bool) {
		out := at.Sub(girdle)
		return c.probe(at.At(c.Posture.Levels[i/2].X+g.Slopes[i/2].Dot(out)), c.walker.Step+probeSlope*out.Len())
	}
	hold, ok := find(place)
	if !ok {
		// There is a drop there, so it steps short.
		if nearer, ok := find(place.Lerp(girdle, shortStep)); ok {
			hold = nearer
		}
	} else if fall := hold.Normal.XY().Scale(1 / hold.Normal.Z).Add(g.Slope).Dot(path.Normalize()); fall > crest {
		// Over a crest it steps short too, as the body has yet to tip and the ground is falling away.
		hold, _ = find(place.Sub(path.Normalize().Scale(min(crestShortening*(fall-crest), maxShortening) * l.reach * c.at.Scale)))
	}
	if g.Feet[i].Swing > committed/2 && !c.inTheOpenAfar() {
		hold = c.clearOfRisers(hold, l)
	}
	hold.Heading = c.heading + turn
	return hold
}

// clearOfRisers shifts a foothold whose toes or heel would be in the face of a step.
func (c *creature) clearOfRisers(hold foothold, l *leg) foothold {
	const backOff = 0.7 // share of the foot's length by which it shifts
	const margin = 0.08 // hip heights
	for _, length := range [...]float64{l.Toe*c.at.Scale + margin*c.hip/2, -l.Heel*c.at.Scale - margin*c.hip} {
		out := c.forward.Scale(length)
		end := hold.At.Add(out.At(-hold.Normal.XY().Dot(out) / hold.Normal.Z))
		if under, _ := c.probe(end, c.walker.Step); under.At.Z > end.Z+margin*c.hip {
			hold, _ = c.probe(hold.At.Sub(out.Scale(backOff).At(0)), c.walker.Step)
			break
		}
	}
	return hold
}
