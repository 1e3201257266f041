package trigger

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// clearance is the gap, in metres, that a thing stood somewhere has beneath it.
	clearance = 0.1
	// maxClimbs is how many boxes, one above another, a teleported thing is lifted over.
	maxClimbs = 16
	// A splash is that of a thing as dense as water, in kilograms a cubic metre, at this speed in metres a second.
	splashDensity, splashSpeed = 1000.0, 3.0
)

func (s *Triggers) actOnThings(action asset.Action) (err error) {
	w := s.world
	switch a := action.(type) {
	case asset.Show:
		s.each(func(id ecs.ID) {
			look := s.appearance(id)
			look.Hidden = !a.To.Apply(!look.Hidden)
		}, a.Things...)
	case asset.Animate:
		s.each(func(id ecs.ID) { s.animate(id, a) }, a.Things...)
	case asset.Freeze:
		s.each(func(id ecs.ID) { s.physics.Freeze(id, true) }, a.Thing)
	case asset.Push:
		s.each(func(id ecs.ID) { s.push(id, a) }, a.Thing)
	case asset.Teleport:
		s.each(func(id ecs.ID) { s.teleport(id, a) }, a.Thing)
	case asset.Spawn:
		_, err = w.Spawn(a.Prefab, a.Name, a.Transform)
	case asset.Remove:
		s.each(w.Remove, a.Things...)
	case asset.Relink:
		s.each(func(id ecs.ID) { err = cmp.Or(err, s.relink(id, a)) }, a.Thing)
	case asset.TuneLink:
		s.each(func(id ecs.ID) { err = cmp.Or(err, s.tuneLinks(id, a)) }, a.Thing)
	case asset.Splash:
		ecs.Splashes.Send(w, ecs.Splash{Point: a.Position, Speed: splashSpeed, Mass: splashDensity * math.Pow(a.Size/2, 3), Size: a.Size})
	case asset.SetHealth:
		s.each(func(id ecs.ID) { s.setHealth(id, a) }, a.Thing)
	case asset.LetGo:
		s.arm().LetGo = true
	case asset.ShapeHand:
		s.arm().Shape = a.Shape
	default:
		err = (&ecs.ActionCall{World: w}).Run(action)
	}
	return err
}

func (s *Triggers) arm() *ecs.Arm {
	if arm := ecs.Arms.Get(s.world, ecs.PlayerID); arm != nil {
		return arm
	}
	return &ecs.Arm{}
}

func (s *Triggers) appearance(id ecs.ID) *ecs.Appearance {
	if look := ecs.Appearances.Get(s.world, id); look != nil {
		return look
	}
	return ecs.Appearances.Set(s.world, id, ecs.Appearance{})
}

// set copies a setting, if it is given.
func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func (s *Triggers) push(id ecs.ID, a asset.Push) {
	s.physics.Freeze(id, false)
	if a.Impulse == (geom.Vec3{}) {
		s.physics.SetVelocity(id, a.Velocity, geom.Vec3{})
		return
	}
	point := ecs.Transforms.Get(s.world, id).Position
	set(&point, a.At)
	s.physics.Impulse(id, point, a.Impulse)
}

func (s *Triggers) teleport(id ecs.ID, a asset.Teleport) {
	to := *ecs.Transforms.Get(s.world, id)
	set(&to.Position, a.Position)
	set(&to.Rotation, a.Rotation)
	if arm := s.arm(); arm.Held == id {
		arm.LetGo = true
	}
	s.physics.Teleport(id, to.Position, to.Rotation)
	if a.Stand {
		to.Position.Z += s.rise(id)
		s.physics.Teleport(id, to.Position, to.Rotation)
	}
}

// rise returns how far up a thing must go to stand on the ground, or on whatever is in the way there.
func (s *Triggers) rise(id ecs.ID) float64 {
	room := s.room(id)
	bottom := room.Centre.Z - room.Half.Z
	floor, found := s.world.Level.Terrain.Height(room.Centre.XY())
	if !found {
		floor = bottom
	}
	for range maxClimbs {
		room.Centre.Z = floor + clearance + room.Half.Z
		s.solids = s.physics.OverlapBox(s.solids[:0], room, ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{id}})
		if len(s.solids) == 0 {
			break
		}
		for _, solid := range s.solids {
			floor = max(floor, solid.Box.Bounds().Max.Z)
		}
	}
	return floor + clearance - bottom
}

// room returns the upright box that a thing needs. A walker can step out from among things, so it needs only a post.
func (s *Triggers) room(id ecs.ID) geom.Box {
	at := ecs.Transforms.Get(s.world, id).Position
	bounds := geom.NoBounds().Include(at)
	if walker := ecs.Walkers.Get(s.world, id); walker != nil {
		return bounds.Include(at.Sub(geom.Vec3{Z: walker.Hip})).Box()
	}
	s.solids = s.physics.SolidsOf(s.solids[:0], id)
	for _, solid := range s.solids {
		bounds = bounds.Union(solid.Box.Bounds())
	}
	return bounds.Box()
}

func (s *Triggers) relink(id ecs.ID, a asset.Relink) error {
	other, name, at := s.find(a.Other), s.world.Name(id), ecs.Transforms.Get(s.world, id)
	if a.Other != "" && other == ecs.None {
		return nil
	}
	var c asset.Coupling
	set(&c, a.Coupling)
	c.Pivot, c.Axis = at.Apply(c.Pivot), at.Rotation.Rotate(c.Axis)
	for _, l := range s.physics.LinksOf(id) {
		partner := l.B
		if partner == id {
			partner = l.A
		}
		// Whatever cannot move is as good as the world.
		if partner == other || other == ecs.None && ecs.Bodies.Get(s.world, partner) == nil {
			if name = l.Name; a.KeepPivot {
				c.Pivot = l.Pivot
			}
			s.physics.Unjoin(l.ID)
		}
	}
	if a.Coupling == nil {
		return nil
	}
	if arm := s.arm(); arm.Held != ecs.None && (arm.Held == id || arm.Held == other) {
		arm.LetGo = true
	}
	_, err := s.physics.Join(name, id, other, c)
	return err
}

func (s *Triggers) tuneLinks(id ecs.ID, a asset.TuneLink) error {
	for _, l := range s.physics.LinksOf(id) {
		c := s.tuned(l.Coupling, a)
		if c == l.Coupling {
			continue
		}
		if err := s.physics.Tune(l.ID, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Triggers) tuned(c asset.Coupling, a asset.TuneLink) asset.Coupling {
	change := func(old float64, given *float64, scale float64) float64 {
		switch {
		case given == nil:
			return old
		case a.Add:
			return old + *given*scale
		}
		return *given * scale
	}
	lever := 1.0
	if a.Lever != "" {
		lever = s.travel(s.find(a.Lever))
	}
	// A motor's direction is the sign of its speed, which here goes with the force so that forces can be summed.
	force := math.Copysign(c.Motor.Force, c.Motor.Speed)
	if a.Speed != nil && !a.Add {
		force = c.Motor.Force
	}
	force, speed := change(force, a.Force, lever), math.Abs(c.Motor.Speed)
	set(&speed, a.Speed)
	c.Motor = asset.Motor{Speed: speed * math.Copysign(1, force), Force: math.Abs(force)}
	c.Damping, c.BreakForce = max(0, change(c.Damping, a.Damping, 1)), max(0, change(c.BreakForce, a.BreakForce, 1))
	return c
}

// travel returns how far a thing has turned on its hinge or moved along its slide.
func (s *Triggers) travel(id ecs.ID) float64 {
	if id == ecs.None {
		return 0
	}
	for _, l := range s.physics.LinksOf(id) {
		if l.Kind == asset.Hinge || l.Kind == asset.Slide {
			return l.Travel
		}
	}
	return 0
}

func (s *Triggers) setHealth(id ecs.ID, a asset.SetHealth) {
	health := ecs.Healths.Get(s.world, id)
	if health == nil {
		return
	}
	set(&health.Max, a.Max)
	set(&health.Regeneration, a.Regeneration)
	if set(&health.Points, a.Points); a.Max == nil {
		health.Max = max(health.Max, health.Points)
	}
	health.Points = geom.Clamp(health.Points, 0, health.Max)
	if health.Dead && health.Points > 0 || a.Damage < 0 {
		ecs.Heals.Send(s.world, ecs.Heal{Patient: id, Points: max(0, -a.Damage), Revive: true})
	}
	if a.Damage > 0 {
		ecs.Harms.Send(s.world, ecs.Harm{Victim: id, Points: a.Damage, Cause: ecs.ByScript})
	}
}
