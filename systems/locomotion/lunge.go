package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

const (
	// lungeFrom and lungeUntil are the progress of a bite between which a lunge carries the body.
	lungeFrom, lungeUntil = 0.06, 0.85
	// lungeReach is the furthest that it does, in hip heights, and lungeEffort its acceleration over the usual.
	lungeReach, lungeEffort = 1.4, 6.0
)

// beginLunge commits a bite to its target, and works out how far the body must go for the jaws to get there.
func (c *creature) beginLunge() {
	const (
		unaimed = 0.5  // share of the longest lunge
		running = 0.45 // share of its run that it averages in one, at most
	)
	longest := min(lungeReach*c.hip, running*c.runSpeed()*(snap-lungeFrom)*c.biteSeconds())
	here, way, far := c.at.Position.XY(), c.forward, unaimed*longest
	if steering.Usable(c.Act.Target) {
		way = c.Act.Target.At.XY().Sub(here)
		far = geom.Clamp(way.Len()-c.body.Snout.Y*c.at.Scale, 0, longest)
	}
	c.Act.Lunging, c.Act.Flight = true, flight{To: here.Add(way.Normalize().Scale(far)).At(c.walker.Feet)}
	c.activity.Progress = lungeFrom
}

func (c *creature) biteSeconds() float64 {
	return timings[ecs.Bite].seconds + timings[ecs.Bite].beats*c.neckBeat()
}

// lunge darts forward, so as to arrive as the jaws meet, and then pulls up.
func (c *creature) lunge() {
	const minLeft, fastest = 0.07, 0.6 // seconds, and the share of its run
	d := &c.Drive
	left := max((snap-c.activity.Progress)*c.biteSeconds(), minLeft)
	// It allows for the way that it will make while its feet get their grip.
	ahead := c.Act.Flight.To.XY().Sub(c.at.Position.XY()).Dot(c.forward) - grip*c.Gait.Velocity.Dot(c.forward)
	d.Wanted, d.Bearing = geom.Clamp(ahead/left, 0, fastest*c.runSpeed()), 0
	if c.activity.Progress >= snap {
		d.Wanted = 0
	} else if steering.Usable(c.Act.Target) {
		d.Bearing = c.bearingOf(c.Act.Target.At)
	}
	c.accelerate(geom.Vec2{Y: d.Wanted}, lungeEffort)
	c.turn()
}
