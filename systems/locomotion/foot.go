package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// foothold is a place for a sole, in the world.
type foothold struct {
	At      geom.Vec3 `cbor:"At"`
	Normal  geom.Vec3 `cbor:"Normal"`
	Heading float64   `cbor:"Heading"`
	On      ecs.ID    `cbor:"On"`
	// Loose is set on something that may move.
	Loose bool `cbor:"Loose"`
}

func (h foothold) lerp(to foothold, t float64) foothold {
	return foothold{h.At.Lerp(to.At, t), h.Normal.Lerp(to.Normal, t), h.Heading + wrap(to.Heading-h.Heading)*t, to.On, to.Loose}
}

// foot is the state of one foot.
type foot struct {
	// Now is where it stands. In a swing it goes straight From one foothold To the next, and the foot is Lift above it.
	Now      foothold `cbor:"Now"`
	From     foothold `cbor:"From"`
	To       foothold `cbor:"To"`
	Lift     float64  `cbor:"Lift"`
	Swinging bool     `cbor:"Swinging"`
	// Swing goes from 0 to 1. Height is the top of its arc and Bump what the ground has added to that, in metres.
	Swing  float64 `cbor:"Swing"`
	Height float64 `cbor:"Height"`
	Bump   float64 `cbor:"Bump"`
	// Plan is the foothold that was last chosen, and Planned the Swing at that time.
	Plan    foothold `cbor:"Plan"`
	Planned float64  `cbor:"Planned"`
	// Rise is how far the ground is above Now.
	Rise float64 `cbor:"Rise"`
	// Clock is its own phase in the stride. It is due to lift as that passes 0.
	Clock float64 `cbor:"Clock"`
}

func (f *foot) carry(by geom.Vec3) {
	f.Now.At, f.From.At, f.To.At = f.Now.At.Add(by), f.From.At.Add(by), f.To.At.Add(by)
}

// arc is the shape of a swing's height, from 0 to 1. It is steep at the ends, so the foot does not scuff.
func arc(swing float64) float64 {
	bow := 4 * swing * (1 - swing)
	return bow * (1.5 - 0.5*bow)
}

// Strains are a planted foot's distance from its home, as a share of the leg's reach.
const (
	// untidy is the strain that makes a standing creature shift the foot.
	untidy = 0.13
	// overstretched is the strain that lifts the foot out of turn.
	overstretched = 0.72
)

const (
	// walkLift and runLift are the heights of a swing, as shares of the hind leg's length.
	walkLift, runLift = 0.09, 0.24
	// committed is the share of a swing after which its landing place is fixed.
	committed = 0.75
	// replan is the share of a swing between one choice of foothold and the next.
	replan = 0.08
	// narrowing is how much closer to the midline a biped's feet fall on the move.
	narrowing = 0.35
	// probeSlope is how far above and below a foothold the ground is sought, for each metre from the hip.
	probeSlope = 0.7
	// stagger is how far a standing foot is ahead of its hip or behind it, as a share of its leg.
	stagger = 0.07
)

// clearanceProbes are the shares of a step at which the ground is checked for obstacles.
var clearanceProbes = [...]float64{0.15, 0.4, 0.65, 0.85}

// underfoot finds what can be stood on.
var underfoot = ecs.Filter{Skip: ecs.WalkerLayer}

// bareGround finds the terrain alone.
var bareGround = ecs.Filter{Skip: ^ecs.TerrainLayer}

// home returns where a sole would rest under the body as it is now held, in the model's space.
func (c *creature) home(i int) geom.Vec2 {
	const (
		fullStride = 0.4  // hip heights a beat at which the feet fall as on the move
		uphill     = 0.25 // leg reaches for each unit of slope
		straddle   = 0.16 // leg reaches further out in a sidestep
		halfUp     = 0.4  // progress of lying down above which the feet stay tucked
		hindTuck   = 0.25 // leg reaches forward
		foreTuck   = 0.45 // leg reaches forward
	)
	b := c.body
	home := b.legs[i].home
	going := geom.Smoothstep(0, fullStride*c.hip/c.beat, c.Gait.Velocity.Len())
	if b.biped() {
		home.X *= 1 - narrowing*going*(1-c.Gait.Sidestep)
	}
	home.X += math.Copysign(straddle*c.Gait.Sidestep*b.shortest, home.X)
	// No animal stands at attention: one foot of each pair is a little ahead.
	home.Y += (1 - going) * stagger * b.legs[i].reach * math.Copysign(1, home.X*hashNoise(uint64(c.id), uint64(8+i/2)))
	home.Y += c.drawnIn(i / 2)
	// Steps fall a little uphill, or the downhill end of each would be out of reach.
	home = home.Add(c.toModelDirection(c.Gait.Slope.At(0)).XY().Scale(uphill * going * b.legs[i].reach))
	if c.activity.Action == ecs.LieDown && (c.intent.Action == ecs.LieDown || c.activity.Progress > halfUp) {
		home.Y += [...]float64{hindTuck, foreTuck}[i/2] * b.legs[i].reach
	}
	return home
}

// drawnIn returns how far ahead of its place in the bind pose a girdle is. As a quadruped's trunk pitches, its
// ends come closer together over the ground. The longer hind legs take up more of that.
func (c *creature) drawnIn(girdle int) float64 {
	const (
		hindShare = 0.65 // of the foreshortening
		foreShare = 0.35 // of the foreshortening
	)
	return [...]float64{-hindShare, foreShare}[girdle] * c.Posture.Foreshortening
}

// strain returns how far a planted foot is from where it belongs. Being ahead of a moving body does not count.
func (c *creature) strain(i int) float64 {
	const (
		leadAllowance = 1.2 // times the limit that a foot may be ahead
		twistStrain   = 0.5 // strain for each radian that the body has turned over the foot
	)
	f := &c.Gait.Feet[i]
	off := f.Now.At.XY().Sub(c.toWorld(c.homes[i].At(0)).XY())
	// A foot can only lift on a tick, which for a small, quick animal is a good part of its stance.
	strain := max(0, off.Len()-c.Gait.Velocity.Len()*dt) / (c.body.legs[i].reach * c.at.Scale)
	if off.Dot(c.Gait.Velocity) > 0 && strain < leadAllowance*overstretched && c.moving() {
		strain = min(strain, untidy) / 2
	}
	return max(strain, twistStrain*math.Abs(wrap(f.Now.Heading-c.heading)))
}

// plantAll puts each foot at its home, and the body over them.
func (c *creature) plantAll() {
	for g := range c.body.girdles {
		c.Posture.Levels[g] = spring{X: c.walker.Feet}
		level := 0.0
		for i := 2 * g; i < 2*g+2; i++ {
			hold := foothold{At: c.toWorld(c.home(i).At(0)).XY().At(c.walker.Feet), Normal: geom.Vec3{Z: 1}}
			if !c.Gait.Airborne {
				hold, _ = c.probe(hold.At, c.walker.Step+probeSlope*hold.At.XY().Dist(c.at.Position.XY()))
			}
			hold.Heading = c.heading
			c.Gait.Feet[i] = foot{Now: hold}
			level += hold.At.Z / 2
		}
		c.Posture.Levels[g].X = level
	}
}

// probe returns the surface that is within a margin above or below a point, or else the point itself.
func (c *creature) probe(near geom.Vec3, margin float64) (foothold, bool) {
	const (
		minUp   = 0.1 // least upward part of a normal, so that a wall's slope is finite
		maxTilt = 0.9 // steepest slope of a sole, rise over run
	)
	filter := bareGround
	if c.Yield.Hemmed {
		filter = underfoot
	}
	hit, ok := c.ground.Ground(near.Add(geom.Vec3{Z: margin}), 2*margin, filter)
	if !ok {
		return foothold{At: near, Normal: geom.Vec3{Z: 1}}, false
	}
	// No foot lies along a wall.
	tilt := geom.V3(hit.Normal.X, hit.Normal.Y, 0).Scale(1 / max(hit.Normal.Z, minUp)).Limit(maxTilt)
	return foothold{At: hit.Point, Normal: tilt.Add(geom.Vec3{Z: 1}).Normalize(), On: hit.ID, Loose: hit.Layer == ecs.LooseLayer}, true
}

// step moves one foot on by a tick.
func (c *creature) step(i int) {
	const buckled = 0.3 // share of a collapse after which it takes no more steps
	g := &c.Gait
	f := &g.Feet[i]
	clock := fraction(g.Phase - c.lag(i))
	due := clock < f.Clock-0.5
	f.Clock = clock
	if !f.Swinging {
		strain := c.strain(i)
		due = due && (c.moving() || strain > untidy/2)
		if c.down && c.Act.Fall > buckled || !due && strain < overstretched {
			c.keepFooting(f)
			return
		}
		*f = foot{Now: f.Now, From: f.Now, Swinging: true, Clock: clock}
	}
	c.swing(i)
}

// keepFooting lets a planted foot follow a loose thing that sinks, rises or rolls away under it.
func (c *creature) keepFooting(f *foot) {
	const deadBand = 0.005 // hip heights of movement that are ignored
	if f.Now.Loose {
		if hold, ok := c.probe(f.Now.At, c.walker.Step); ok && math.Abs(hold.At.Z-f.Now.At.Z) > deadBand*c.hip {
			f.Now.At.Z = steering.Towards(f.Now.At.Z, hold.At.Z, c.hip/c.beat*dt)
		}
	}
}

func (c *creature) swing(i int) {
	const (
		lameSwing  = 0.25  // share by which the worst limp lengthens the lame leg's swing
		soundSwing = 0.28  // share by which it shortens the other's
		liftOff    = 0.015 // share of a swing spent rising straight up
		travel     = 0.955 // share of a swing spent moving forward
		walkBrisk  = 0.35  // share of the brisk curve at a walk
		runBrisk   = 0.55  // share that a run adds
		walkSkew   = 0.15  // how early the arc peaks at a walk
		runSkew    = 0.35  // and at a run
	)
	g := &c.Gait
	f := &g.Feet[i]
	seconds := (1 - g.Duties[i/2]) / g.Cadence
	// A lame leg is swung slowly, and the other is hurried down to take the weight off it.
	switch i {
	case g.Lame:
		seconds *= 1 + lameSwing*c.limp
	case g.Lame ^ 1:
		seconds *= 1 - soundSwing*c.limp
	}
	was := f.Swing
	f.Swing = min(1, was+dt/seconds)
	if was < committed {
		// The target drifts as the plan changes, and has caught up with the plan by the time that it is fixed.
		if was == 0 || f.Swing-f.Planned > replan && !c.held {
			f.Plan, f.Planned = c.nextFoothold(i, (1-f.Swing)*seconds), f.Swing
		}
		if was == 0 {
			f.To = f.Plan
			f.Height = c.clearance(i)
		}
		f.To = f.To.lerp(f.Plan, min(1, 2*(f.Swing-was)/(committed-was)))
	}
	if f.Swing == 1 {
		*f = foot{Now: f.To, Clock: f.Clock}
		c.footfall(i)
		return
	}

	t := f.Swing
	// The foot leaves the ground straight up and meets it straight down.
	u := saturate((t - liftOff) / travel)
	gentle, brisk := u*u*u*(10+u*(6*u-15)), u*u*(3-2*u)
	f.Now = f.From.lerp(f.To, geom.Lerp(gentle, brisk, walkBrisk+runBrisk*g.Run))
	// The foot is highest early, as the leg folds behind, and then reaches forward low.
	early := t + geom.Lerp(walkSkew, runSkew, g.Run)*t*(1-t)
	// Where the ground stands above the straight way, the arc is measured from the ground, and eases back after.
	if !c.held {
		under, _ := c.probe(f.Now.At, c.walker.Step+f.Height)
		f.Rise = under.At.Z - f.Now.At.Z
	}
	f.Bump = max(f.Bump*(1-t)/(1-was), f.Rise-(f.Height-c.defaultLift(i))*arc(early))
	f.Lift = f.Height*arc(early) + f.Bump
}

func (c *creature) defaultLift(i int) float64 {
	b := c.body
	return geom.Lerp(walkLift*b.LegLength, max(walkLift*b.LegLength, runLift*b.legs[i].reach), c.Gait.Run) * c.at.Scale
}

// clearance returns how high a swing must be to pass over what lies on its way.
func (c *creature) clearance(i int) float64 {
	const humpShare = 0.8 // share of an obstacle's height that is planned for; the swing finds the rest
	if c.inTheOpenAfar() {
		return c.defaultLift(i)
	}
	f := &c.Gait.Feet[i]
	toes := c.forward.Scale(c.body.legs[i].Toe * c.at.Scale).At(0)
	toes.Z = c.Gait.Slope.Dot(toes.XY())
	hump := 0.0
	for _, t := range clearanceProbes {
		on := f.From.At.Lerp(f.To.At, t).AddScaled(toes, 1-t)
		under, _ := c.probe(on, c.walker.Step)
		hump = max(hump, under.At.Z-on.Z)
	}
	return c.defaultLift(i) + humpShare*hump
}

func (c *creature) footfall(i int) {
	hold := c.Gait.Feet[i].Now
	ecs.Footfalls.Send(c.world, ecs.Footfall{
		Creature: c.id, Leg: i, Position: hold.At, On: hold.On, Mass: c.walker.Mass, Speed: c.activity.Speed,
	})
}
