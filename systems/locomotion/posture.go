package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// tailStations is the number of points along the tail that have inertia. Bones lie between them.
const tailStations = 3

// The ends of the body, which index Floors and Pushed.
const (
	front = iota
	rear
)

// posture is the parts of the pose that have inertia.
type posture struct {
	// Levels are the heights in the world of the ground that the hips and the shoulders stand over.
	Levels [2]spring `cbor:"Levels"`
	// Sags are how far each has sunk to keep its feet in reach, and Strides how far to make room for its stride.
	Sags    [2]float64 `cbor:"Sags"`
	Strides [2]float64 `cbor:"Strides"`
	// Foreshortening is how much further the shoulders are ahead of the hips than in the bind pose.
	Foreshortening float64 `cbor:"Foreshortening"`
	// Bank leans the body right, Tilt lifts its front, and Bend curves it left, in radians.
	Bank   spring `cbor:"Bank"`
	Tilt   spring `cbor:"Tilt"`
	Bend   spring `cbor:"Bend"`
	Crouch spring `cbor:"Crouch"`
	// Turn and Lift point the head, in radians from the body's heading and from level.
	Turn spring `cbor:"Turn"`
	Lift spring `cbor:"Lift"`
	// Reach is the stoop that brings the snout to the target.
	Reach spring `cbor:"Reach"`
	// Swings and Droops are the tail's headings and pitches.
	Swings [tailStations]spring `cbor:"Swings"`
	Droops [tailStations]spring `cbor:"Droops"`
	// Floors are the slopes of the ground from under the hips to under each end of the body. They follow those last Felt.
	Floors [2]float64 `cbor:"Floors"`
	Felt   [2]float64 `cbor:"Felt"`
	// Pushed is how far obstacles have bent each end aside, in radians.
	Pushed [2]float64 `cbor:"Pushed"`
	// Jolt is a flinch to the right and forward, and Wince the hunch that goes with it.
	Jolt  [2]spring `cbor:"Jolt"`
	Wince spring    `cbor:"Wince"`
	// Breath counts breaths, and Effort, from 0 to 1, quickens them.
	Breath float64 `cbor:"Breath"`
	Effort float64 `cbor:"Effort"`
	// Jaw is from 0 to 1.
	Jaw float64 `cbor:"Jaw"`
	// TailTip is in the model's space.
	TailTip geom.Vec3 `cbor:"TailTip"`
}

// Rates of springs, in radians a beat.
const (
	levelRate  = 5.0
	leanRate   = 3.0
	headRate   = 4.0
	tailRate   = 4.2
	flinchRate = 4.5
)

// maxHeadTurn is how far the head turns from the body's heading, in radians, on a neck as long as the legs.
const maxHeadTurn = 1.6

// balance moves the posture on by a tick.
func (c *creature) balance(g gesture) {
	p, gait := &c.Posture, &c.Gait
	c.followGround()

	// A body leans the way that it accelerates, and curves along its path.
	surge := c.toModelWay(gait.Surge.At(0)).Limit(ecs.Gravity).Scale(1 / ecs.Gravity)
	slope := c.toModelWay(gait.Slope.At(0))
	p.Bank.follow(limit(0.6*surge.X, 0.3)-0.2*slope.X, leanRate/c.beat, 1)
	p.Tilt.follow(0.4*math.Atan(slope.Y)-0.3*surge.Y-0.07*gait.Run, leanRate/c.beat, 1)
	p.Bend.follow(limit(0.55*gait.Turn*c.beat, 0.4), leanRate/c.beat, 1)
	p.Crouch.follow(unit(c.intent.Crouch), leanRate/2/c.beat, 1)
	for _, s := range [...]*spring{&p.Jolt[0], &p.Jolt[1], &p.Wince} {
		s.follow(0, flinchRate/c.beat, 0.75)
	}

	ease(&p.Effort, gait.Run, 20*c.beat)
	p.Breath = fraction(p.Breath + geom.Lerp(1, 3, p.Effort)*dt/(1.2+6*c.beat))
	jaw := max(0.2*p.Effort*(1+0.3*wave(p.Breath)), 0.8*unit(p.Wince.X), 0.35*c.Act.Fall)
	if mouth := ecs.Mouths.Get(c.world, c.id); mouth != nil {
		jaw = max(jaw, unit(mouth.Open))
	}
	ease(&p.Jaw, jaw, 0.03)

	c.look(g)
	c.wag(g)
	c.feelEnds()
}

// followGround keeps each girdle over the ground that its feet stand on.
func (c *creature) followGround() {
	p, g := &c.Posture, &c.Gait
	for i, girdle := range c.body.girdles {
		centre := girdle.centre.Add(geom.Vec3{Y: c.drawnIn(i)})
		over, level := c.toWorld(centre).XY(), 0.0
		for leg := 2 * i; leg < 2*i+2; leg++ {
			at := g.Feet[leg].Now.At
			level += (at.Z + g.Feet[leg].Rise + g.Slopes[i].Dot(over.Sub(at.XY()))) / 2
		}
		// The climb that the slope foretells is added outright, or the body would trail behind on a hill.
		aside := geom.V2(-c.forward.Y, c.forward.X).Scale(g.Turn * centre.Y * c.at.Scale)
		p.Levels[i].X += (g.Slopes[i].Dot(g.Velocity.Add(aside)) + c.walker.Carried.Z) * dt
		p.Levels[i].follow(level, levelRate/c.beat, 1)
		p.Levels[i].X = level + limit(p.Levels[i].X-level, 0.3*girdle.reach*c.at.Scale)

		half := min((g.Sweeps[i]+g.Velocity.Len()*dt)/2/c.at.Scale, 0.6*girdle.reach)
		landing := girdle.instep + math.Sqrt(girdle.reach*girdle.reach-half*half) - 0.6*half*g.Slopes[i].Len()
		ease(&p.Strides[i], max(0, girdle.stand-landing+0.6*g.Run*runBob*girdle.reach), 0.4*c.beat)
		p.Sags[i] -= p.Sags[i] * share(0.35*c.beat)
	}
}

// look turns the head to whatever has the creature's attention.
func (c *creature) look(g gesture) {
	p, b := &c.Posture, c.body
	turn, lift := c.glance()
	if usable(c.intent.Look) {
		turn, lift = c.sight(c.intent.Look.At)
	}
	rate := headRate / c.neckBeat()
	if action := c.activity.Action; action == ecs.Bite || action == ecs.Eat || action == ecs.Drink {
		height := p.Floors[front] * b.Snout.Y // food and water lie on the ground
		turn, lift, rate = 0, 0, 2*rate
		if usable(c.Act.Target) {
			turn, _ = c.sight(c.Act.Target.At)
			height = max(height, (c.Act.Target.At.Z-p.Levels[0].X)/c.at.Scale)
		} else if action == ecs.Bite {
			height += 0.75 * min(b.HipHeight+b.Snout.Z, 1.3*b.HipHeight)
		}
		// The shoulders already rise with the slope, and a quadruped's neck with them.
		height -= c.shoulderRise()
		p.Reach.follow(b.stoopFor(height), rate, 1)
		if g.aim == 0 {
			p.Reach = spring{X: b.stoopFor(height)}
		}
	}
	most := maxHeadTurn * geom.Clamp(b.neckReach/b.HipHeight, 0.5, 1.1)
	p.Turn.X = limit(p.Turn.X-c.Gait.Turned/2, most)
	p.Turn.follow(limit(turn, most), rate, 0.9)
	p.Lift.follow(geom.Clamp(lift, -0.8, 0.7), rate, 0.9)
}

// shoulderRise is how far the slope alone lifts the snout, in the model's units.
func (c *creature) shoulderRise() float64 {
	p, b := &c.Posture, c.body
	if b.biped() {
		return p.Tilt.X * (b.Snout.Y - b.neckReach*neckLevelling/2)
	}
	grade := (p.Levels[1].X - p.Levels[0].X) / c.at.Scale / b.girdles[1].centre.Dist(b.girdles[0].centre)
	return grade * (b.Snout.Y - b.neckReach*neckLevelling/2)
}

// sight returns the heading and pitch at which the head sees a point.
func (c *creature) sight(at geom.Vec3) (turn, lift float64) {
	b := c.body
	out := c.toModel(at).Sub(geom.V3(0, b.bind(b.neck[0].joint).Y, b.bind(b.Head).Z))
	turn = out.XY().Heading()
	if math.Abs(turn) > 2.6 {
		// It does not whip its head from side to side over something straight behind.
		turn = math.Copysign(turn, c.Posture.Turn.X)
	}
	return turn, math.Atan2(out.Z, max(out.XY().Len(), b.neckReach))
}

// glance returns where the head points when nothing holds its attention: where the creature is going, or about it.
func (c *creature) glance() (turn, lift float64) {
	const glanceBeats = 8
	id := uint64(c.id)
	count := uint64(c.world.Time()/(1+glanceBeats*c.neckBeat()) + 1 + quirk(id, 1))
	idle := (1 - 0.85*c.Gait.Stir) * geom.Smoothstep(0, 1, c.world.Time())
	if c.activity.Action != ecs.NoAction && c.activity.Action != ecs.LieDown {
		idle = 0
	}
	slope := c.toModelWay(c.Gait.Slope.At(0)).Y
	return limit(0.7*c.Drive.Bearing, 0.8) + 0.55*idle*quirk(id, 2*count), 0.5*math.Atan(slope) + 0.14*idle*quirk(id, 2*count+1)
}

// wag lets each station of the tail chase the one before, so that every movement of the hips runs down it as a wave.
func (c *creature) wag(g gesture) {
	p, gait := &c.Posture, &c.Gait
	sin := math.Sin(c.stance(0))
	idle := 0.06 * wave(c.world.Time()/(2+9*c.beat)+quirk(uint64(c.id), 2)) * (1 - gait.Stir) * (1 - c.Act.Fall)
	swing := gait.Stir*0.1*sin + idle + g.twist + 0.4*g.lash - 0.4*p.Bend.X - 0.3*p.Jolt[0].X
	// The tail is left behind by each rise of the hips.
	droop := gait.Stir*geom.Lerp(0.035, 0.08, gait.Run)*c.bounce(0) - 0.1*gait.Run - g.flag - 0.2*p.Wince.X
	rate := tailRate / c.beat
	if c.activity.Action == ecs.TailSwipe {
		rate *= 2.2
	}
	// In a quick gait the tail stiffens, so that it still answers each step.
	rate = max(rate, 2*math.Pi*gait.Cadence*gait.Stir*1.2)
	for i := range p.Swings {
		p.Swings[i].X = swing + limit(p.Swings[i].X-0.6*gait.Turned-swing, 0.7)
		p.Swings[i].follow(swing, rate, 0.5)
		p.Droops[i].follow(droop, 1.5*rate, 0.45)
		swing, droop = p.Swings[i].X+0.25*g.lash+0.3*g.lie*math.Copysign(1, c.Act.Side), p.Droops[i].X
	}
}

// feelEnds finds the ground under the snout and the tail tip, and how far physics has pushed each aside.
func (c *creature) feelEnds() {
	// give is the bend, in radians, that is put down to the chain's own lag rather than to an obstacle.
	const give = 0.15
	// feelEvery is the ticks from one probe under an end to the next.
	const feelEvery = 4
	p := &c.Posture
	for end, tip := range [...]geom.Vec3{front: c.activity.Snout, rear: c.toWorld(p.TailTip)} {
		if (c.world.Tick()+int64(c.id))%feelEvery == int64(end) {
			out := tip.XY().Sub(c.at.Position.XY())
			far, level := max(out.Len(), 0.2*c.hip), p.Levels[0].X
			under, _ := c.probe(tip.XY().At(level+c.Gait.Slope.Dot(out)), 0.5*far)
			p.Felt[end] = (under.At.Z - level) / far
		}
		ease(&p.Floors[end], p.Felt[end], 0.3*c.beat)

		segment := &c.walker.Segments[[...]asset.BodyPart{asset.Head, asset.Tail}[end]]
		pushed := segment.Bend - segment.Rest
		ease(&p.Pushed[end], pushed*geom.Smoothstep(give, 2*give, math.Abs(pushed)), 0.1*c.beat)
	}
}
