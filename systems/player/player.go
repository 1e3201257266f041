// Package player turns input into the wishes of the player's walker, on land and in water, counts her breath,
// and puts the view where her eyes are.
package player

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Her size, in metres and kilograms.
const (
	// StandingHip is the height of her pelvis above her feet.
	StandingHip = 1.05
	crouchedHip = 0.33
	// headHeight is the height of the top of her head above her pelvis.
	headHeight = 0.7
	radius     = 0.3
	// step and the 0.8 m of a jump let her mount 1.2 m. Levels count on her mounting 1.1 m but not 1.6 m.
	step = 0.4
	mass = 60.0
	// pushLimit is the mass from which she cannot push a thing.
	pushLimit = 95.0
)

// Her movement. Speeds are in metres a second and times in seconds.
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
	// Below airControlSpeed she can also steer in the air, at airControl metres a second squared. That carries a standing jump on to a ledge.
	airControlSpeed = 1.5
	airControl      = 12.0

	// maxSlope and MaxPitch are in radians.
	maxSlope = 34 * math.Pi / 180
	// MaxPitch is the furthest that she looks up or down.
	MaxPitch = 69 * math.Pi / 180
)

// Physics is what the player needs of the physical world.
type Physics interface {
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
}

// Player is the system. It runs in two parts, [Player.Steer] before physics and [Player.Look] after.
type Player struct {
	world   *ecs.World
	physics Physics
	eye     eye
	haul    haul
	diving  bool
	found   []ecs.Solid
}

// New returns the player of a world that has yet to be populated.
func New(w *ecs.World, physics Physics) *Player {
	p := &Player{world: w, physics: physics}
	ecs.Register(w, "player", &p.eye)
	ecs.Register(w, "player-haul", &p.haul)
	ecs.Register(w, "player-diving", &p.diving)
	vitals := w.Level.Start.Avatar.Vitals
	if vitals.Points <= 0 {
		vitals = asset.HumanVitals()
	}
	w.AddPlayer(ecs.Vitals.With(vitals))
	return p
}

// Steer returns the part of the tick that reads input.
func (p *Player) Steer() ecs.System {
	return ecs.System{Name: "player", Spawned: p.spawned, Step: p.steer, Loaded: p.addComponents}
}

// Look returns the part of the tick that places the eye.
func (p *Player) Look() ecs.System { return ecs.System{Name: "player-eye", Step: p.look} }

func (p *Player) spawned(id ecs.ID) {
	if id == ecs.PlayerID {
		p.addComponents()
		p.look()
	}
}

// addComponents gives the player whichever of her components she lacks.
func (p *Player) addComponents() {
	at := ecs.Transforms.Get(p.world, ecs.PlayerID)
	if at == nil {
		return
	}
	if walker := ecs.Walkers.Get(p.world, ecs.PlayerID); walker == nil || len(walker.Segments) == 0 {
		p.eye = eye{Feet: at.Position.Z - StandingHip}
		ecs.Walkers.Set(p.world, ecs.PlayerID, ecs.Walker{
			Segments: []ecs.Segment{{Radius: radius, Top: StandingHip + headHeight}},
			Mass:     mass, Material: "base:flesh", Hip: StandingHip, Step: step, MaxSlope: maxSlope,
			Response: response, PushLimit: pushLimit, WishHeading: at.Rotation.Heading(),
			Footing: ecs.Footing{Feet: p.eye.Feet},
		})
	}
	if ecs.Views.Get(p.world, ecs.PlayerID) == nil {
		ecs.Views.Set(p.world, ecs.PlayerID, ecs.View{Heading: at.Rotation.Heading()})
	}
	if ecs.Controls.Get(p.world, ecs.PlayerID) == nil {
		ecs.Controls.Set(p.world, ecs.PlayerID, ecs.Control{})
	}
	if !ecs.Breaths.Has(p.world, ecs.PlayerID) {
		breath := schema.Default[ecs.Breath]()
		breath.CanSprint, breath.CanSwim = !p.world.Level.Start.NoSprint, !p.world.Level.Start.NoSwim
		ecs.Breaths.Set(p.world, ecs.PlayerID, breath)
	}
}

func (p *Player) steer() {
	if !p.world.Exists(ecs.PlayerID) {
		return
	}
	p.addComponents()
	walker, view := ecs.Walkers.Get(p.world, ecs.PlayerID), ecs.Views.Get(p.world, ecs.PlayerID)
	control, input := ecs.Controls.Get(p.world, ecs.PlayerID), p.world.Input
	if control.Limp || !geom.Finite(input.Forward+input.Right+input.Turn+input.Tilt) {
		input = ecs.Input{}
	}
	if !control.MouseTaken {
		view.Heading = geom.WrapAngle(view.Heading + input.Turn)
		view.Pitch = geom.Clamp(view.Pitch+input.Tilt, -MaxPitch, MaxPitch)
	}
	breath := ecs.Breaths.Get(p.world, ecs.PlayerID)
	walker.WishHeading = view.Heading
	p.float(breath, walker, input)
	if breath.Swimming {
		p.crouch(walker, control, p.tucks(walker, input))
		breath.Sprinting = sprints(breath, walker, control, input)
		p.swim(breath, walker, view, control, input)
	} else {
		p.crouch(walker, control, input.Held.Has(ecs.Crouch) || control.Stoop || control.Limp)
		breath.Sprinting = sprints(breath, walker, control, input)
		walk(walker, control, input, breath.Sprinting)
	}
	p.breathe(breath, walker)
}

// walk sets her wishes on land and in the air.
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

// wishVelocity returns the velocity that input asks for, with Y ahead, given her top speed that way.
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

// airAcceleration returns her acceleration in the air.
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

// crouch lowers her, or raises her as far as there is room.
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

// hasHeadroom reports whether there is nothing above her between two heights, but what she holds.
func (p *Player) hasHeadroom(low, high float64) bool {
	return p.hasRoom(ecs.Transforms.Get(p.world, ecs.PlayerID).Position.XY(), low, high)
}

// hasRoom reports whether she would fit at a place between two heights.
func (p *Player) hasRoom(place geom.Vec2, low, high float64) bool {
	const half = radius * 0.7 // a square that fits inside her
	room := geom.Box{Centre: place.At((low + high) / 2), Rotation: geom.IdentityQuat(), Half: geom.V3(half, half, (high-low)/2)}
	p.found = p.physics.OverlapBox(p.found[:0], room, ecs.Filter{Skip: ecs.WalkerLayer})
	for _, solid := range p.found {
		if !solid.Awake {
			return false
		}
	}
	return true
}
