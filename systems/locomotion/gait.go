package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// gait is how a creature has been moving, and the rhythm of its legs.
type gait struct {
	// Place and Heading are from the last tick, and Turned the change of heading in it.
	Place   geom.Vec3 `cbor:"Place"`
	Heading float64   `cbor:"Heading"`
	Turned  float64   `cbor:"Turned"`
	// Velocity is over its floor, Surge its acceleration and Turn its rate of turn, all smoothed.
	Velocity geom.Vec2 `cbor:"Velocity"`
	Surge    geom.Vec2 `cbor:"Surge"`
	Turn     float64   `cbor:"Turn"`
	// Slope is the rise of the ground under it for each metre along X and along Y.
	// Slopes holds the same for each girdle.
	Slope  geom.Vec2    `cbor:"Slope"`
	Slopes [2]geom.Vec2 `cbor:"Slopes"`

	// Phase counts strides. The left hind foot lifts as it passes 0.
	Phase float64 `cbor:"Phase"`
	// Cadence is strides a second.
	Cadence float64 `cbor:"Cadence"`
	// Duties are the shares of a stride for which a hind foot and a fore foot are down,
	// and Sweeps how far each travels under the body in that time, in metres.
	Duties [2]float64 `cbor:"Duties"`
	Sweeps [2]float64 `cbor:"Sweeps"`
	// Run goes from 0 at a walk to 1 at a run, and Gallop from 0 at a trot to 1 at a gallop.
	Run    float64 `cbor:"Run"`
	Gallop float64 `cbor:"Gallop"`
	// Stepping is set while the phase advances. Stir follows how briskly, from 0 to 1.
	Stepping bool    `cbor:"Stepping"`
	Stir     float64 `cbor:"Stir"`
	Airborne bool    `cbor:"Airborne"`
	// Sidestep goes from 0 to 1 as it steps sideways.
	Sidestep float64 `cbor:"Sidestep"`
	// Lame is the leg that a limp spares.
	Lame int     `cbor:"Lame"`
	Feet [4]foot `cbor:"Feet"`
}

const (
	// strideAtPace and stridePower give a stride, in hip heights, from a speed in hip heights a beat.
	// They are near to Alexander's rule for trackways, which holds from mice to elephants.
	strideAtPace, stridePower = 2.1, 0.6
	// shortestStride is in hip heights. Slower than that allows, it is the cadence that drops.
	shortestStride = 0.8
	// walkSweep and runSweep are the furthest that a planted foot travels, as a share of its leg.
	// More, and the hips must sink too far to keep it on the ground.
	walkSweep, runSweep = 0.84, 0.95
	// bipedDuty, quadrupedDuty and minDuty are shares of a walking stride for which a foot is down.
	bipedDuty, quadrupedDuty, minDuty = 0.62, 0.66, 0.54
	// slowestSwing is in beats, and shuffle is the beats of a stride that only tidies the feet.
	slowestSwing, shuffle = 1.5, 3.0
	// maxTwist is how far the body turns over a planted foot, in radians.
	maxTwist = 0.9
	// maxHurry is how many times its usual cadence a stride can be hurried to.
	maxHurry = 2.2
	// maxCadence, in strides a second, leaves a tiny animal's swing a few ticks.
	maxCadence = 6.0
	// gallopMass is the weight, in kilograms, above which a quadruped ambles instead, as an elephant does.
	gallopMass = 1500.0
	// teleportDistance is how far a creature must move in a tick, in hip heights, to count as having been put somewhere else.
	teleportDistance = 1.5
)

// gallopLags are the shares of a stride by which each leg follows the left hind one at a gallop.
var gallopLags = [4]float64{0, 0.16, 0.48, 0.64}

// track notes how physics has moved the creature.
func (c *creature) track() {
	const (
		teleportTurn = 1   // radians in a tick
		velocityLag  = 0.1 // beats
		surgeLag     = 0.5 // beats
	)
	g := &c.Gait
	if (c.world.Tick()+int64(c.id))%lookAround == 0 {
		c.lookAbout()
	}
	moved := c.at.Position.Sub(g.Place)
	g.Turned = wrap(c.heading - g.Heading)
	if moved.Len() > teleportDistance*c.hip+2*c.walker.Velocity.Len()*dt || math.Abs(g.Turned) > teleportTurn {
		c.resetStance()
		c.was = c.at
		return
	}
	c.was = geom.Transform{Position: g.Place, Rotation: angles{heading: -g.Turned}.quat().Mul(c.at.Rotation), Scale: c.at.Scale}
	g.Place, g.Heading = c.at.Position, c.heading
	c.activity.Travelled += moved.XY().Len()

	carried := c.walker.Carried.Scale(dt)
	for i := range c.body.legs {
		g.Feet[i].carry(carried)
	}
	velocity := moved.Sub(carried).XY().Scale(1 / dt)
	c.activity.Speed = velocity.Len()
	change := velocity.Sub(g.Velocity).Scale(steering.Smoothing(velocityLag * c.beat))
	g.Velocity = g.Velocity.Add(change)
	g.Surge = g.Surge.Lerp(change.Scale(1/dt), steering.Smoothing(surgeLag*c.beat))
	steering.Ease(&g.Turn, g.Turned/dt, velocityLag*c.beat)
}

// resetStance forgets all motion and puts every foot at its home.
func (c *creature) resetStance() {
	c.Gait = gait{Place: c.at.Position, Heading: c.heading, Lame: c.Gait.Lame, Duties: [2]float64{bipedDuty, bipedDuty}}
	c.Drive, c.Yield = drive{}, yield{Hemmed: true}
	c.plantAll()
}

// measureFeet notes each foot's home, how fast the body is moving over it, in metres a second
// along the model's axes, and the pace, which is the fastest of those.
func (c *creature) measureFeet() {
	velocity := c.toModelDirection(c.Gait.Velocity.At(0)).XY()
	c.pace = 0
	for i := range c.body.legs {
		swing := c.body.legs[i].home.Scale(c.at.Scale * c.Gait.Turn)
		c.homes[i], c.velocities[i] = c.home(i), velocity.Add(geom.V2(-swing.Y, swing.X))
		c.pace = max(c.pace, c.velocities[i].Len())
	}
}

// chooseGait sets the rhythm that suits the speed.
func (c *creature) chooseGait() {
	const (
		runPace         = 0.62 // hip heights a beat at which a run begins
		overWalk        = 1.15 // times its walking speed, below which it never runs
		runBand         = 0.45 // hip heights a beat over which walk blends into run
		runLag          = 0.4  // beats
		dutyAtRest      = 0.54 // share of a running stride on the ground, extended to no speed
		dutyDrop        = 0.12 // lost for each hip height a beat
		minRunDuty      = 0.27 // share of a stride
		maxRunDuty      = 0.45 // share of a stride
		gallopFrom      = 1.4  // hip heights a beat
		gallopFull      = 1.8  // hip heights a beat
		gallopLag       = 2    // beats
		foreDuty        = 0.75 // share of the running duty that short legs keep
		slopeShortening = 0.55 // for each unit of slope
		shufflePace     = 0.08 // hip heights a beat below which it only tidies its feet
		anticipation    = 4    // times its present speed that it steps for, at most
		minStir         = 0.3  // share of the stride's motion that a shuffle shows
		fullStir        = 0.35 // hip heights a beat at which all of it shows
		sidePace        = 0.1  // hip heights a beat sideways at which the stance is widest
		sideLag         = 0.3  // beats
		sideSweep       = 0.85 // share of the stance's width that a foot travels sideways
		stirLag         = 0.6  // beats
	)
	g, b := &c.Gait, c.body
	natural := c.hip / c.beat
	pace := c.pace
	froude := pace / natural

	runFrom := max(runPace*natural, overWalk*c.walkSpeed())
	steering.Ease(&g.Run, geom.Smoothstep(runFrom, runFrom+runBand*natural, g.Velocity.Len()), runLag*c.beat)
	walkDuty, runDuty := bipedDuty, geom.Clamp(dutyAtRest-dutyDrop*froude, minRunDuty, maxRunDuty)
	if !b.biped() {
		walkDuty = quadrupedDuty
		if c.walker.Mass < gallopMass {
			steering.Ease(&g.Gallop, geom.Smoothstep(gallopFrom, gallopFull, froude), gallopLag*c.beat)
		}
	}
	duty := geom.Lerp(walkDuty, runDuty, g.Run)
	// Short forelegs keep up with long hind ones by spending less of the stride on the ground.
	floorDuty := geom.Lerp(minDuty, foreDuty*runDuty, g.Run)

	// On a slope the downhill foot is further from the hip, so steps are shorter.
	sweep := geom.Lerp(walkSweep, runSweep, g.Run) * c.at.Scale / (1 + slopeShortening*g.Slope.Len())
	// Steps to the side are shorter still, or the legs would cross.
	steering.Ease(&g.Sidestep, geom.Smoothstep(0, sidePace*natural, math.Abs(c.Drive.Slip)), sideLag*c.beat)
	if g.Sidestep < 1e-3 {
		g.Sidestep = 0
	} else {
		across := math.Abs(c.toModelDirection(g.Velocity.Normalize().At(0)).X)
		sweep /= max(1, g.Sidestep*across*sweep*b.shortest/(sideSweep*2*math.Abs(c.homes[0].X)*c.at.Scale+1e-9))
	}
	longest := sweep * min(b.shortest/floorDuty, max(b.shortest, b.girdles[0].reach)/duty)
	stride := min(max(shortestStride, strideAtPace*math.Pow(froude, stridePower))*c.hip, longest)
	// While it gathers speed it steps in time with the speed to come, or its first step would be late.
	tidying := geom.Smoothstep(shufflePace, 0, froude) / (shuffle * c.beat)
	starting := min(c.Drive.Wanted, c.walkSpeed(), anticipation*pace) / longest
	g.Cadence = min(maxCadence, max(pace/stride, math.Abs(g.Turn)*duty/maxTwist, tidying, starting))
	for i, girdle := range b.girdles {
		g.Duties[i] = min(max(duty, 1-slowestSwing*c.beat*g.Cadence), sweep*girdle.reach*g.Cadence/max(pace, 1e-6))
		g.Duties[i] = max(g.Duties[i], floorDuty)
		g.Sweeps[i] = pace * g.Duties[i] / g.Cadence
	}

	stir := 0.0
	if g.Stepping {
		stir = geom.Lerp(minStir, 1, geom.Smoothstep(0, fullStir, froude))
	}
	steering.Ease(&g.Stir, stir, stirLag*c.beat)
}

// lag returns the share of a stride by which a leg follows the left hind one.
func (c *creature) lag(leg int) float64 {
	const (
		walkLag  = 0.25 // strides by which a fore foot follows its hind foot
		trotLag  = 0.5  // the same at a trot
		ambleLag = 0.36 // the same at an amble
		limpLead = 0.1  // strides by which the worst limp lifts a foot early
	)
	g := &c.Gait
	// At a walk each fore foot follows the hind one on its side. At a trot it moves with the one across from it.
	fore := geom.Lerp(walkLag, trotLag, g.Run)
	if c.walker.Mass >= gallopMass {
		fore = geom.Lerp(walkLag, ambleLag, g.Run)
	}
	// Their landings keep time, so a foot that is longer in the air lifts sooner.
	fore -= g.Duties[0] - g.Duties[leg/2]
	lag := geom.Lerp([...]float64{0, 0.5, fore, fore + 0.5}[leg], gallopLags[leg], g.Gallop)
	if leg == g.Lame {
		lag -= limpLead * c.limp // it is snatched up early
	}
	return lag
}

// stance returns the phase, in radians, since the middle of a leg's time on the ground.
func (c *creature) stance(leg int) float64 {
	return 2 * math.Pi * (c.Gait.Phase - c.lag(leg) + c.Gait.Duties[leg/2]/2)
}

// walk moves the feet on by a tick.
func (c *creature) walk() {
	const slopeLag = 0.2 // beats
	g := &c.Gait
	if c.fly() {
		return
	}
	if c.Act.Fall > toppled {
		g.Stepping, g.Stir, g.Run, g.Sweeps = false, 0, 0, [2]float64{}
		c.plantAll()
		return
	}
	c.measureFeet()
	c.chooseGait()
	c.advancePhase()
	for i := range c.body.legs {
		c.step(i)
	}
	for i := range c.body.girdles {
		normal := g.Feet[2*i].Now.Normal.Add(g.Feet[2*i+1].Now.Normal)
		g.Slopes[i] = g.Slopes[i].Lerp(normal.XY().Scale(-1/normal.Z), steering.Smoothing(slopeLag*c.beat))
	}
	g.Slope = g.Slope.Lerp(g.Slopes[0].Lerp(g.Slopes[len(c.body.girdles)-1], 0.5), steering.Smoothing(slopeLag*c.beat))
}

// advancePhase advances the phase for as long as any foot is in the air or out of place.
func (c *creature) advancePhase() {
	g := &c.Gait
	worst, strain, swinging := 0, 0.0, false
	for i := range c.body.legs {
		f := &g.Feet[i]
		if f.Swinging {
			swinging = true
		} else if s := c.strain(i); s > strain {
			worst, strain = i, s
		}
	}
	was := g.Stepping
	g.Stepping = swinging || c.moving() || strain > untidy
	if !g.Stepping {
		return
	}
	if !was {
		g.Phase = fraction(c.lag(worst))
		for i := range c.body.legs {
			g.Feet[i].Clock = fraction(g.Phase - c.lag(i))
		}
		g.Feet[worst].Clock = 1
	}
	g.Cadence = geom.Clamp(c.hurry(), g.Cadence, maxHurry*g.Cadence)
	g.Phase = fraction(g.Phase + g.Cadence*dt)
}

// hurry returns the cadence at which every planted foot has its turn before the body has left it too far
// behind. Quickening the whole stride, as in starting off or taking a shove, keeps the feet in order.
func (c *creature) hurry() (cadence float64) {
	const (
		trail   = 0.55 // share of the sweep that a foot may be left behind its home
		minRoom = 0.02 // leg reaches
	)
	g := &c.Gait
	for i := range c.body.legs {
		if f := &g.Feet[i]; !f.Swinging {
			reach, velocity := c.body.legs[i].reach*c.at.Scale, c.velocities[i]
			ahead := c.toModel(f.Now.At).XY().Sub(c.homes[i]).Dot(velocity.Normalize()) * c.at.Scale
			room := ahead + trail*geom.Lerp(walkSweep, runSweep, g.Run)*reach + velocity.Len()*dt
			cadence = max(cadence, (1-f.Clock)*velocity.Len()/max(room, minRoom*reach))
		}
	}
	return cadence
}

// moving reports whether the body is going anywhere.
func (c *creature) moving() bool {
	const minPace = 0.02 // hip heights a beat
	return c.pace*c.beat > minPace*c.hip
}

// fly hangs the feet under a creature that has left the ground, and reports whether it has.
func (c *creature) fly() bool {
	const (
		probeAbove = 0.1 // hip heights
		probeDepth = 0.4 // hip heights; a shorter drop is no flight
		stilling   = 0.3 // beats in which the motion of a stride dies away
		maxLanding = 2   // hip heights a beat that the legs absorb
	)
	g := &c.Gait
	was := g.Airborne
	g.Airborne = c.seized || c.leaping() && !c.walker.Grounded
	if !c.walker.Grounded && !g.Airborne {
		_, near := c.ground.Ground(c.at.Position.XY().At(c.walker.Feet+probeAbove*c.hip), probeDepth*c.hip, underfoot)
		g.Airborne = !near
	}
	c.activity.Airborne = g.Airborne
	if !g.Airborne && !was {
		return false
	}
	g.Stepping, g.Slope, g.Slopes, g.Surge = false, geom.Vec2{}, [2]geom.Vec2{}, geom.Vec2{}
	for _, v := range [...]*float64{&g.Stir, &g.Run, &g.Sweeps[0], &g.Sweeps[1]} {
		steering.Ease(v, 0, stilling*c.beat)
	}
	c.plantAll()
	if !g.Airborne {
		for i := range c.body.legs {
			c.footfall(i)
			c.Posture.Levels[i/2].V = -min(maxLanding*c.hip/c.beat, max(c.walker.Landing, -c.walker.Velocity.Z))
		}
	}
	return true
}

// outOfRange reports whether a share, slope or normal is far beyond anything that walking makes of it.
func (g *gait) outOfRange() bool {
	const bound = 1000
	largest := max(math.Abs(g.Run), g.Slopes[0].Len(), g.Slopes[1].Len())
	for _, f := range g.Feet {
		largest = max(largest, math.Abs(f.Swing), f.Now.Normal.Len(), f.From.Normal.Len(), f.To.Normal.Len(), f.Plan.Normal.Len())
	}
	return largest > bound
}
