package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

const (
	// awash is how far under the surface the middle of a swimmer's trunk is at its highest, and cruising when it is given no height, in girths.
	awash, cruising = 0.55, 1.8
	// surge is the beats taken to reach its fastest.
	surge = 4.0
	// shoal is the share of its draught below which it leaves off all else to find deeper water.
	shoal = 0.9
	// steepestDive is a fall over a run.
	steepestDive = 0.6
)

// swim steers a swimmer, in the water or out of it.
func (c *creature) swim() {
	if c.newGoal() {
		c.chooseWaterTarget(c.intent.Goal.At)
	}
	water, here := c.sound(c.at.Position.XY()), c.at.Position
	afloat := water.depth() > c.girth() && here.Z < water.level
	switch {
	case c.journey.Stage == ecs.Leaping:
		c.leap(water)
	case !afloat:
		c.flounder()
	default:
		if c.journey.Stage != ecs.Swimming {
			c.enter(ecs.Swimming)
			c.walker.Borne, c.Drive.Climb = true, c.walker.Velocity.Z
		}
		c.keepSwimming(water)
	}
}

// highestLeap is how far above the water it can throw its pelvis.
func (c *creature) highestLeap() float64 {
	const upward = 0.8 // share of its fastest
	speed := upward * c.pace(c.build.RunSpeed)
	return speed * speed / (2 * ecs.Gravity)
}

// chooseWaterTarget works out the nearest that the swimmer can come to a goal.
func (c *creature) chooseWaterTarget(goal geom.Vec3) {
	place, found := c.nearestWater(goal.XY())
	if !found {
		// It is far inland, so the target is the last water on the way there.
		place = c.at.Position.XY()
		step := goal.XY().Sub(place).Normalize().Scale(c.cell())
		for i := 0; i < 4*horizon && c.navigable(place.Add(step)); i++ {
			place = place.Add(step)
		}
	}
	const inches = 4 // steps in a cell
	for step, i := goal.XY().Sub(place).Normalize().Scale(c.cell()/inches), 0; i < inches && place.Dist(goal.XY()) > c.cell()/inches && c.navigable(place.Add(step)); i++ {
		place = place.Add(step)
	}
	water, height := c.sound(place), goal.Z
	if bed, _ := c.world.Level.Terrain.Height(goal.XY()); height <= bed+c.girth()/10 && bed < water.level {
		height = water.level - cruising*c.girth() // a goal on the bed has been given no height
		goal.Z = height
	}
	highest := water.level - awash*c.girth()
	if height > water.level+c.near()/2 && height < water.level+c.highestLeap()+c.near() && place == goal.XY() && water.depth() > 2*c.draught() {
		highest = water.level + c.highestLeap()
	}
	target := place.At(min(max(height, water.bed+c.girth()), highest))
	c.Course.Target, c.Course.Short = ecs.SomePoint(target), target.Dist(goal) > c.near()
	if c.Course.Short {
		c.Course.Target.At.Z = min(target.Z, water.level-awash*c.girth())
	}
}

// swimmingCourse returns the heading, speed and height to make for.
func (c *creature) swimmingCourse(water sounding) (heading, speed, height float64) {
	const spare, pivot = 0.8, 0.35 // shares of its turning that it plans to use, and of its easy pace in the sharpest turn
	k, here := &c.Course, c.at.Position
	easy, fastest := c.pace(c.build.WalkSpeed), c.pace(c.build.RunSpeed)
	heading, height = c.heading, here.Z
	if water.depth() < shoal*c.draught() {
		heading = c.toDeeperWater()
		if c.Channel.Escape.Set {
			return heading, easy * max(0, math.Cos(heading-c.heading)), height
		}
		c.watchProgress(unbounded, true)
		return heading, 0, height
	}
	c.Channel.Escape, c.Channel.Sought = ecs.OptionalPoint{}, false
	if !k.Target.Set || c.journey.Reached || settles(c.activity.Action) {
		if steering.Usable(c.intent.Face) && c.intent.Face.At.XY().Dist(here.XY()) > c.girth() {
			heading = c.intent.Face.At.Sub(here).XY().Heading()
		}
		if k.Target.Set {
			height = k.Target.At.Z
		}
		return heading, 0, height
	}
	next, left, ready := c.pilot()
	if !ready {
		return heading, 0, height
	}
	height = k.Target.At.Z
	rise, leaps := height-here.Z, height > water.level
	// It allows for how far short of the goal its target is.
	within := max(c.near()-k.Target.At.XY().Dist(c.journey.Goal.At.XY()), c.size/10)
	switch {
	case c.Channel.Ends && left < c.near():
		c.giveUp()
	case !c.Channel.Ends && math.Hypot(left, rise) <= within && !leaps:
		c.arrive()
	default:
		c.watchProgress(math.Hypot(left, rise), math.Abs(c.Drive.Turn)*c.beat < 0.1 || c.walker.Blocked || c.due(3))
	}
	speed = easy
	if c.intent.Speed > 0 {
		speed = min(c.intent.Speed, max(fastest, easy))
	}
	if left > c.size/12 {
		heading = next.Sub(here.XY()).Heading()
	}
	bearing := math.Abs(geom.WrapAngle(heading - c.heading))
	if leaps {
		speed, height = fastest, water.level-c.draught()
		c.timeLeap(left, bearing, water)
	} else {
		speed = min(speed, math.Sqrt(2*spare*fastest/(surge*c.beat)*max(0, left-within/2)))
	}
	radius := max(next.Dist(here.XY()), c.cell()) / (2*math.Sin(min(bearing, math.Pi/2)) + 1e-6)
	return heading, min(speed, max(pivot*easy, geom.Smoothstep(2, 0.6, bearing)*spare*c.turnRate()*radius)), height
}

func (c *creature) turnRate() float64 {
	return steering.Positive(c.build.TurnRate) / math.Sqrt(c.at.Scale)
}

// keepSwimming works the drive round to the course, within the water.
func (c *creature) keepSwimming(water sounding) {
	const closing, drifting, overBed = 0.5, 0.4, 1.25 // share of a rise made in a beat, of its easy pace at which it rises at rest, and girths
	d, here := &c.Drive, c.at.Position
	heading, speed, height := c.swimmingCourse(water)
	if c.journey.Stage == ecs.Leaping {
		return
	}
	push := c.pace(c.build.RunSpeed) / (surge * c.beat)
	forward, snout := geom.Facing(c.heading), c.body.Snout.Y*c.at.Scale
	stop := d.Speed * d.Speed / (4 * push)
	chest, beyond := c.sound(here.XY().Add(forward.Scale(stop+c.cell()/2))), c.sound(here.XY().Add(forward.Scale(stop+snout)))
	// Whatever its course, it goes no further into shoal water, and creeps while its chin is over the bank.
	if speed > 0 && water.depth() >= shoal*c.draught() {
		heading += c.shy(stop+snout) * geom.Smoothstep(snout, 2*snout, c.Course.Target.At.Dist(here))
		if chest.depth() < c.draught() && chest.depth() <= water.depth() {
			heading, speed = c.heading+math.Copysign(1, c.shy(c.cell())), 0
		} else if beyond.depth() < c.girth() {
			speed = min(speed, drifting*c.pace(c.build.WalkSpeed))
		}
	}
	bed := max(water.bed, chest.bed, min(beyond.bed, water.level))
	height = min(max(height, bed+overBed*c.girth()), water.level-awash*c.girth())
	if c.activity.Action == ecs.Bite && steering.Usable(c.Act.Target) {
		height = min(max(height, min(c.Act.Target.At.Z, here.Z+c.girth())), water.level-awash*c.girth())
	}
	d.Wanted = speed
	if speed < d.Speed {
		push *= 2
	}
	d.Speed = steering.Towards(d.Speed, speed, push*dt)
	if c.walker.Blocked {
		d.Speed = min(d.Speed, c.walker.Velocity.Len()+c.pace(c.build.WalkSpeed))
	}
	climb := steering.Limit(closing*(height-here.Z)/c.beat, max(steepestDive*d.Speed, drifting*c.pace(c.build.WalkSpeed)))
	d.Climb = steering.Towards(d.Climb, climb, (push+math.Abs(d.Climb)/c.beat)*dt)
	if top := water.level - here.Z; d.Climb > 0 && top < c.girth() && top+d.Climb*dt >= c.girth() {
		c.splashAt(c.activity.Snout)
	}
	c.turnTowards(heading, c.turnRate())
	c.propel()
}

// shy returns the turn, in radians, that takes the swimmer away from the shallower side of what is some metres ahead.
func (c *creature) shy(far float64) float64 {
	const aside, most = 0.5, 0.5 // radians
	want := func(turn float64) float64 {
		depth := c.sound(c.at.Position.XY().Add(geom.Facing(c.heading + turn).Scale(far))).depth()
		return max(0, 1-depth/(1.5*c.draught()))
	}
	return most * (want(-aside) - want(aside))
}

// timeLeap starts a leap at the moment from which the top of it will be at the target.
func (c *creature) timeLeap(left, bearing float64, water sounding) {
	const square = 0.35 // radians
	speed := math.Sqrt(2 * ecs.Gravity * max(0, c.Course.Target.At.Z-water.level))
	rising := speed/ecs.Gravity + 1.5*(water.level-c.at.Position.Z)/max(speed, 1e-3)
	ahead := geom.Facing(c.heading).Scale(c.size + 2*c.Drive.Speed*speed/ecs.Gravity)
	if left > max(c.Drive.Speed*rising, c.size/8) || bearing > square && left > c.size/8 {
		return
	}
	if c.straight(c.at.Position.XY().Add(ahead)) {
		c.enter(ecs.Leaping)
	} else {
		c.giveUp() // it would come down on the shore
	}
}

// leap drives up to the surface, and leaves the rest to gravity.
func (c *creature) leap(water sounding) {
	const spurt, longest = 2.5, 8.0 // gravities, and the beats after which it is given up
	d, w, k := &c.Drive, c.walker, &c.Course
	if k.Target.Set && k.Target.At.Dist(c.at.Position) <= c.near() {
		c.arrive()
	}
	switch above := c.at.Position.Z > water.level; {
	case w.Borne && above:
		w.Borne = false
		c.splashAt(c.at.Position)
	case w.Borne && k.Target.Set && d.Time < longest*c.beat:
		d.Climb = steering.Towards(d.Climb, math.Sqrt(2*ecs.Gravity*max(0, k.Target.At.Z-water.level)), spurt*ecs.Gravity*dt)
		d.Turn = 0
		c.propel()
	case !above || w.Grounded:
		c.splashAt(c.at.Position)
		c.enter(ecs.Swimming)
		w.Borne, d.Climb = true, w.Velocity.Z
		c.propel()
		if !c.journey.Reached && k.Target.At.Z > water.level {
			c.giveUp()
		}
	}
}

// toDeeperWater returns the heading of the nearest water that it can swim in, or its own if there is none.
func (c *creature) toDeeperWater() float64 {
	const searchTicks = 60
	ch, here := &c.Channel, c.at.Position.XY()
	if !ch.Sought || c.due(searchTicks) {
		place, found := c.nearestWater(here)
		*ch, c.Course.Detour.Looked = channel{Sought: true, Escape: ecs.OptionalPoint{Set: found, At: place.At(0)}}, false
	}
	if !ch.Escape.Set {
		return c.heading
	}
	return ch.Escape.At.XY().Sub(here).Heading()
}

// flounder heaves a stranded swimmer back towards water, if there is any near.
func (c *creature) flounder() {
	const crawl, turning = 0.3, 0.4 // shares of its easy pace and of its fastest turn
	if c.journey.Stage != ecs.Grounded {
		c.enter(ecs.Grounded)
	}
	d, heading := &c.Drive, c.toDeeperWater()
	c.walker.Borne, d.Climb, d.Speed = false, 0, 0
	if c.Channel.Escape.Set {
		heave := math.Abs(steering.Wave(c.Posture.Phase))
		d.Speed = crawl * c.pace(c.build.WalkSpeed) * heave * max(0, math.Cos(heading-c.heading))
	} else if c.bound() && d.Time > 1 {
		c.giveUp()
	}
	d.Wanted = d.Speed
	c.turnTowards(heading, turning*c.turnRate())
	c.propel()
}
