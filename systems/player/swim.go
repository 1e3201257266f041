package player

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Depths are of the player's feet below the surface, in metres.
const (
	// The player floats with the eye freeboard metres above the water. Swimming begins at swimDepth, a little
	// deeper than that, and ends at standDepth, a little shallower.
	freeboard             = 0.22
	swimDepth, standDepth = 1.46, 1.41
	// From tuckDepth the legs are drawn up, so that a swimmer gets through any gap that could be crawled through.
	tuckDepth = 2.1
	// From haulDepth the player is too deep to jump out, and climbs out instead.
	haulDepth = 1.0
)

const (
	// swimSpeed, swimSprintSpeed and riseSpeed are in metres a second.
	swimSpeed, swimSprintSpeed, riseSpeed = 2.0, 3.0, 1.6
	// driftSpeed is how fast an idle swimmer floats up, and sinkSpeed how fast a limp one sinks.
	driftSpeed, sinkSpeed = 0.8, 0.4
	// swimResponse is the time, in seconds, in which water takes most of a swimmer's speed. A plunge goes that many times its speed deep.
	swimResponse = 0.3
	// bobRate, per second, brings a swimmer to floating height. Higher, and it overshoots.
	bobRate = 2.5
	// divePitch is how far down the player looks, in radians, to leave the surface by swimming forward.
	divePitch = 35 * math.Pi / 180
	// diveDepth is the depth of the eye, in metres, above which a dive is over and the player tends to the surface.
	diveDepth = 0.6

	// haulHeight is the highest ledge that the player climbs out on to, in metres above the water.
	haulHeight = 0.9
	// haulOver is how far above the ledge the player aims, in metres, to clear its lip.
	haulOver = 0.1
	// haulSpeed is in metres a second, and haulSeconds is how long a climb is tried for.
	haulSpeed, haulSeconds = 2.2, 2.5
)

// haul is a climb out of the water.
type haul struct {
	// Left is the time for which it will go on, in seconds. It is zero if there is no climb.
	Left float64 `cbor:"Left"`
	// To is the place on the ledge that the player makes for, and Way the direction to it.
	To  geom.Vec3 `cbor:"To"`
	Way geom.Vec2 `cbor:"Way"`
}

// eyeDepth returns how far the eye is under water. It is negative above it.
func eyeDepth(walker *ecs.Walker) float64 { return walker.Wading - (walker.Hip + neckAbove + eyeAbove) }

// float decides whether water holds the player up in this tick.
func (p *Player) float(breath *ecs.Breath, walker *ecs.Walker, input ecs.Input) {
	const lifted = 0.7 // how far the eye may be above the water, in metres, before the player falls back into it
	able := breath.CanSwim && !p.world.Exists(walker.Carrier)
	p.haul.Left = max(0, p.haul.Left-ecs.TickSeconds)
	if !able || p.isOut(walker) || input.Forward < 0 || ecs.Controls.Get(p.world, ecs.PlayerID).Limp {
		p.haul.Left = 0
	}
	if p.haul.Left == 0 {
		p.haul = haul{}
		pressing := walker.Blocked && input.Forward > 0 || input.Held.Has(ecs.Jump)
		if able && pressing && walker.Wading > haulDepth && eyeDepth(walker) < 0 {
			p.haul = p.findLedge(walker)
		}
	}
	stands := walker.Grounded && walker.Wading < standDepth || eyeDepth(walker) < -lifted
	swimming := able && (p.haul.Left > 0 || walker.Wading > swimDepth || breath.Swimming && !stands)
	if swimming != breath.Swimming {
		breath.Swimming, walker.Borne, walker.Climb, walker.Response = swimming, swimming, 0, response
		p.diving = false
		if swimming {
			walker.Response = swimResponse
		}
	}
	breath.Submerged = breath.CanSwim && eyeDepth(walker) > 0
}

// isOut reports whether a climb has brought the player on to its ledge.
func (p *Player) isOut(walker *ecs.Walker) bool {
	at := ecs.Transforms.Get(p.world, ecs.PlayerID).Position
	return walker.Feet > p.haul.To.Z-haulOver/2 && (walker.Grounded || p.haul.To.Sub(at).XY().Dot(p.haul.Way) <= 0)
}

// findLedge returns a climb on to what is before the player, if that is low enough, level enough and has room to crouch on.
func (p *Player) findLedge(walker *ecs.Walker) haul {
	const clearance = 0.05 // metres
	at, way := ecs.Transforms.Get(p.world, ecs.PlayerID).Position.XY(), geom.Facing(walker.WishHeading)
	filter := ecs.Filter{Skip: ecs.WalkerLayer}
	if arm := ecs.Arms.Get(p.world, ecs.PlayerID); arm != nil {
		filter.Ignore[0] = arm.Held
	}
	highest := walker.Feet + walker.Wading + haulHeight + clearance
	for _, ahead := range [...]float64{0.55, 0.9, 1.3, 1.7} { // metres; the further ones are for a steep bank
		place := at.Add(way.Scale(ahead))
		floor, found := p.physics.Ground(place.At(highest), highest-walker.Feet-step, filter)
		if !found || floor.Distance <= 0 || floor.Normal.Z < math.Cos(maxSlope) {
			continue
		}
		top := floor.Point.Z
		_, walled := p.physics.Ray(at.At(top+step), place.At(top+step), filter)
		if !walled && p.hasRoom(place, top+step, top+crouchedHip+headHeight) {
			return haul{Left: haulSeconds, To: floor.Point, Way: way}
		}
	}
	return haul{}
}

// tucks reports whether a swimmer draws up the legs: to dive, and to get over the edge of a ledge.
func (p *Player) tucks(walker *ecs.Walker, input ecs.Input) bool {
	const overEdge, dryLedge = 0.9, 0.3 // metres from the feet up to the ledge, and from the ledge up to the surface
	if p.haul.Left > 0 {
		return p.haul.To.Z-walker.Feet < overEdge && walker.Feet+walker.Wading-p.haul.To.Z < dryLedge
	}
	return walker.Wading > tuckDepth || input.Held.Has(ecs.Crouch)
}

// swim sets the player's wishes in the water. A dive follows the view, but after a fall the player comes up.
func (p *Player) swim(breath *ecs.Breath, walker *ecs.Walker, view *ecs.View, control *ecs.Control, input ecs.Input) {
	walker.Thrust = geom.Vec2{}
	if p.haul.Left > 0 {
		walker.Wish = p.haul.Way.Scale(swimSpeed)
		walker.Climb = geom.Clamp((p.haul.To.Z+haulOver-walker.Feet)*bobRate, 0, haulSpeed)
		return
	}
	speed := swimSpeed
	if breath.Sprinting {
		speed = swimSprintSpeed
	}
	stroke := wishVelocity(input, runSpeed).Scale(speed / runSpeed * (1 - geom.Clamp(control.Burden, 0, 1)))
	toSurface := (eyeDepth(walker) + freeboard) * bobRate
	climb := min(toSurface, driftSpeed)
	down := input.Held.Has(ecs.Crouch) || stroke.Y > 0 && view.Pitch < -divePitch
	p.diving = down || p.diving && eyeDepth(walker) > diveDepth
	if p.diving && stroke.Y > 0 {
		sin, cos := math.Sincos(view.Pitch)
		climb, stroke.Y = min(toSurface, stroke.Y*sin), stroke.Y*cos
	}
	switch {
	case control.Limp:
		climb = -sinkSpeed
	case input.Held.Has(ecs.Crouch):
		climb = -riseSpeed
	case input.Held.Has(ecs.Jump):
		climb = min(toSurface, riseSpeed)
	}
	walker.Wish, walker.Climb = stroke.Rotate(view.Heading), climb
}
