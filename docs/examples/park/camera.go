package main

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	minDistance, maxDistance = 15.0, 160.0 // metres from the eye to what it orbits
	minPitch, maxPitch       = -1.4, -0.15 // radians
	zoomPerNotch             = 0.87        // multiplies the distance
	panSpeed                 = 0.9         // distances a second, so that it feels alike at any zoom
	dragGain                 = 2.0         // multiplies the mouse's turn
	groundClearance          = 3.0         // metres
)

// Orbit places the camera round a point on the ground.
type Orbit struct {
	Centre                   geom.Vec2
	Heading, Pitch, Distance float64
}

var orbits = ecs.NewComponent[Orbit]("park:orbit")

// createKeeper makes the one entity that stands for whoever plays. Its View is the game's camera and its ears.
func (p park) createKeeper() {
	start := p.world.Level.Start
	orbit := Orbit{Centre: start.Position.XY(), Heading: start.Heading, Pitch: -0.42, Distance: 52}
	_, err := p.world.Create("keeper", geom.Identity(),
		orbits.With(orbit), ecs.Views.With(p.viewFrom(orbit)), keepers.With(Keeper{Money: startingMoney}))
	if err != nil {
		panic(err) // the place and the components are constants
	}
}

func (p park) moveCamera() {
	input := p.world.Input
	for id, o := range orbits.All(p.world) {
		if input.Held.Has(orbitButton) {
			o.Heading = geom.WrapAngle(o.Heading + dragGain*input.Turn)
			o.Pitch = geom.Clamp(o.Pitch+dragGain*input.Tilt, minPitch, maxPitch)
		}
		o.Distance = geom.Clamp(o.Distance*math.Pow(zoomPerNotch, input.Wheel), minDistance, maxDistance)
		pan := geom.V2(input.Right, input.Forward).Rotate(o.Heading).Scale(panSpeed * o.Distance * ecs.TickSeconds)
		o.Centre = geom.V2(geom.Clamp(o.Centre.X+pan.X, -parkRadius, parkRadius), geom.Clamp(o.Centre.Y+pan.Y, -parkRadius, parkRadius))
		ecs.Views.Set(p.world, id, p.viewFrom(*o))
	}
}

func (p park) viewFrom(o Orbit) ecs.View {
	view := ecs.View{Heading: o.Heading, Pitch: o.Pitch}
	view.Eye = p.onGround(o.Centre).AddScaled(view.Rotation().Forward(), -o.Distance)
	view.Eye.Z = max(view.Eye.Z, p.onGround(view.Eye.XY()).Z+groundClearance)
	return view
}

func (p park) onGround(at geom.Vec2) geom.Vec3 {
	height, _ := p.world.Level.Terrain.Height(at) // 0 off its edge
	return at.At(height)
}
