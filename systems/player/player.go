// Package player turns input into the wishes of the player's walker, on land and in water, counts breath,
// and puts the view where the eyes are.
package player

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The player's size, in metres and kilograms.
const (
	// StandingHip is the height of the pelvis above the feet.
	StandingHip = 1.05
	crouchedHip = 0.33
	// headHeight is the height of the top of the head above the pelvis.
	headHeight = 0.7
	radius     = 0.3
	// step and the 0.8 m of a jump let the player mount 1.2 m. Levels count on 1.1 m being in reach, and 1.6 m not.
	step = 0.4
	mass = 60.0
	// pushLimit is the mass from which the player cannot push a thing.
	pushLimit = 95.0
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

// addComponents gives the player whichever components are missing.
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
