package player

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The player's movement. Speeds are in metres a second and times in seconds.
const (
	runSpeed      = 3.7
	sprintSpeed   = 6.2
	walkSpeed     = 1.8
	sidewaysSpeed = 2.2
	backSpeed     = 1.5
	response      = 0.1
	// crouchedPace and wadingPace are the shares of speed left when crouched and when in water to the hip.
	crouchedPace = 0.5
	wadingPace   = 0.5
	crouchTime   = 0.25
	jumpSpeed    = 4.0
	// In the air, a run tends to leapSpeed over leapTime, which makes a running jump 3.5 m long.
	leapSpeed = 7.4
	leapTime  = 2.0
	// A sprint slows to sprintLeapSpeed in the air, which keeps a jump from one under 4.2 m.
	sprintLeapSpeed = 5.0
	// Below airControlSpeed the player can also steer in the air, at airControl metres a second squared. That carries a standing jump on to a ledge.
	airControlSpeed = 1.5
	airControl      = 12.0

	// maxSlope and MaxPitch are in radians.
	maxSlope = 34 * math.Pi / 180
	// MaxPitch is the furthest that the player looks up or down.
	MaxPitch = 69 * math.Pi / 180
)

// walk sets the player's wishes on land and in the air.
func walk(walker *ecs.Walker, control *ecs.Control, input ecs.Input, sprinting bool) {
	ahead := runSpeed
	if sprinting && walker.Grounded {
		ahead = sprintSpeed
	}
	pace := geom.Lerp(1, crouchedPace, control.Crouch) * geom.Lerp(1, wadingPace, min(1, walker.Wading/StandingHip)) *
		(1 - geom.Clamp(control.Burden, 0, 1))
	walker.Wish = wishVelocity(input, ahead).Scale(pace).Rotate(walker.WishHeading)
	walker.Thrust = airAcceleration(walker, walker.WishHeading)
	if velocity := walker.Velocity.Sub(walker.Carried).XY(); sprinting && velocity.Len() > sprintLeapSpeed {
		walker.Thrust = velocity.Normalize().Scale(-airControl)
	}
	if input.Pressed.Has(ecs.Jump) {
		walker.Jump = jumpSpeed
	}
}

// wishVelocity returns the velocity that input asks for, with Y ahead, given the top speed that way.
func wishVelocity(input ecs.Input, ahead float64) geom.Vec2 {
	stick := geom.V3(geom.Clamp(input.Right, -1, 1), geom.Clamp(input.Forward, -1, 1), 0).Limit(1)
	if stick.Y < 0 {
		ahead = backSpeed
	}
	if input.Held.Has(ecs.Walk) {
		return geom.V2(stick.X*walkSpeed, stick.Y*min(ahead, walkSpeed))
	}
	return geom.V2(stick.X*sidewaysSpeed, stick.Y*ahead)
}

// airAcceleration returns the player's acceleration in the air.
func airAcceleration(walker *ecs.Walker, heading float64) geom.Vec2 {
	velocity, way := walker.Velocity.XY(), walker.Wish.Normalize()
	if velocity.Dot(way) < min(airControlSpeed, walker.Wish.Len()) && !walker.Sliding {
		return way.Scale(airControl)
	}
	target := walker.Wish
	if target.Dot(geom.Facing(heading)) > walkSpeed && !walker.Sliding {
		target = target.Scale(leapSpeed / runSpeed)
	}
	return target.Sub(velocity).Scale(1 / leapTime)
}

// crouch lowers the body, or raises it as far as there is room.
func (p *Player) crouch(walker *ecs.Walker, control *ecs.Control, down bool) {
	const rate = ecs.TickSeconds / crouchTime
	hip := func(crouch float64) float64 {
		return geom.Lerp(StandingHip, crouchedHip, geom.Smoothstep(0, 1, crouch))
	}
	trunk := &walker.Segments[0]
	if down {
		control.Crouch = min(1, control.Crouch+rate)
	} else if next := max(0, control.Crouch-rate); control.Crouch > 0 && p.hasHeadroom(walker.Feet+trunk.Top, walker.Feet+hip(next)+headHeight) {
		control.Crouch = next
	}
	walker.Hip = hip(control.Crouch)
	trunk.Top = walker.Hip + headHeight
}

// hasHeadroom reports whether the player would fit between two heights, without moving.
func (p *Player) hasHeadroom(low, high float64) bool {
	return p.hasRoom(ecs.Transforms.Get(p.world, ecs.PlayerID).Position.XY(), low, high)
}

// hasRoom reports whether the player would fit at a place between two heights. Things that are awake, such as a held one, do not count.
func (p *Player) hasRoom(place geom.Vec2, low, high float64) bool {
	const half = radius * 0.7 // a square that fits inside the player
	room := geom.Box{Centre: place.At((low + high) / 2), Rotation: geom.IdentityQuat(), Half: geom.V3(half, half, (high-low)/2)}
	p.found = p.physics.OverlapBox(p.found[:0], room, ecs.Filter{Skip: ecs.WalkerLayer})
	for _, solid := range p.found {
		if !solid.Awake {
			return false
		}
	}
	return true
}
