package propulsion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// patience is the seconds for which a creature is kept from its goal before it calls that unreachable, and retry those before it will try that again.
const patience, retry = 4.5, 5.0

// unbounded stands for a distance without limit, in metres, in a number that is saved.
const unbounded = 1e6

// course is what a creature has made of its goal.
type course struct {
	// Target is where it will bring its pelvis: the goal, or the nearest to that which will do.
	Target ecs.OptionalPoint `cbor:"Target"`
	// Lands is set if a flier is to come down at the target, and Steep if it has no room to circle down.
	Lands bool `cbor:"Lands"`
	Steep bool `cbor:"Steep"`
	// Short is set if the target falls short of the goal.
	Short bool `cbor:"Short"`
	// Nearest and Highest are the best that it has done on this course, and Stalled the seconds for which it has been kept from doing better.
	Nearest float64 `cbor:"Nearest"`
	Highest float64 `cbor:"Highest"`
	Stalled float64 `cbor:"Stalled"`
	// Detour is the way round what is ahead, as last looked for.
	Detour detour `cbor:"Detour"`
}

// bound reports whether the creature has a goal that it has not given up.
func (c *creature) bound() bool { return c.journey.Goal.Set && !c.journey.Unreachable }

// newGoal notes the intent's goal, and reports whether it has moved, so that a target must be chosen for it.
func (c *creature) newGoal() bool {
	const slack, drift = 0.04, 0.15 // sizes within which a goal is the same, and the share of its distance within which progress carries over
	j, goal := c.journey, c.intent.Goal
	if !steering.Usable(goal) {
		if c.bound() {
			j.Goal, j.Reached, c.Course = ecs.OptionalPoint{}, false, course{}
		}
		return false
	}
	if j.Serves(goal.At) && (!j.Unreachable || c.world.Time() < c.GaveUp+retry) {
		if j.Unreachable {
			c.intent.Goal = ecs.OptionalPoint{}
		}
		return false
	}
	if !c.bound() || j.Goal.At.Dist(goal.At) > max(c.near(), drift*c.at.Position.Dist(goal.At)) {
		c.Course = course{Nearest: unbounded, Highest: c.at.Position.Z, Detour: c.Course.Detour}
	} else {
		c.Course.Nearest += j.Goal.At.Dist(goal.At)
	}
	*j = ecs.Journey{Stage: j.Stage, Goal: goal, Slack: slack * c.size}
	return true
}

// near is how near to its target is near enough, in metres.
func (c *creature) near() float64 {
	const least = 0.25 // sizes
	if c.intent.Within > least*c.size {
		return c.intent.Within
	}
	return least * c.size
}

// arrive ends a course: at the goal, or as near as the creature can get.
func (c *creature) arrive() {
	if c.Course.Short {
		c.giveUp()
	} else {
		c.journey.Reached = c.bound()
	}
}

// giveUp drops a goal that cannot be reached.
func (c *creature) giveUp() {
	if c.bound() {
		c.journey.Unreachable, c.intent.Face, c.intent.Goal = true, c.intent.Goal, ecs.OptionalPoint{}
		c.GaveUp = c.world.Time()
	}
	c.Course = course{}
}

// watchProgress gives up if the creature is hindered for long without getting nearer. Left is the metres that it has to go.
func (c *creature) watchProgress(left float64, hindered bool) {
	const headway = 0.1 // sizes
	k := &c.Course
	switch {
	case left < k.Nearest-headway*c.size:
		k.Nearest, k.Stalled = left, 0
	case c.at.Position.Z > k.Highest+headway*c.size:
		k.Highest, k.Stalled = c.at.Position.Z, 0
	case hindered:
		k.Stalled += dt
	}
	if k.Stalled > patience {
		c.giveUp()
	}
}

// report tells minds how the journey goes.
func (c *creature) report() {
	c.activity.Arrived = !c.intent.Goal.Set || c.journey.Arrived(c.intent)
	if route := ecs.Routes.Get(c.world, c.id); route != nil {
		route.Unreachable = c.journey.Unreachable
	}
}
