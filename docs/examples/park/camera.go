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

// Orbit places the camera round its entity.
type Orbit struct {
	Heading  float64 `key:"heading" unit:"degrees" help:"The way that the camera looks."`
	Pitch    float64 `key:"pitch" unit:"degrees" range:"-80,-9" default:"-21" help:"How far it looks down."`
	Distance float64 `key:"distance" unit:"metres" range:"15,160" default:"42" help:"How far back it stands."`
}

var orbits = ecs.NewComponent[Orbit]("park:orbit")

// moveCamera gives the entity a View, which makes it the game's camera and its ears.
func (p park) moveCamera() {
	input := p.world.Input
	for id, o := range orbits.All(p.world) {
		if input.Held.Has(orbitButton) {
			o.Heading = geom.WrapAngle(o.Heading + dragGain*input.Turn)
			o.Pitch = geom.Clamp(o.Pitch+dragGain*input.Tilt, minPitch, maxPitch)
		}
		o.Distance = geom.Clamp(o.Distance*math.Pow(zoomPerNotch, input.Wheel), minDistance, maxDistance)
		pan := geom.V2(input.Right, input.Forward).Rotate(o.Heading).Scale(panSpeed * o.Distance * ecs.TickSeconds)
		at := ecs.Transforms.Get(p.world, id)
		centre := at.Position.XY().Add(pan)
		at.Position = p.onGround(geom.V2(geom.Clamp(centre.X, -parkRadius, parkRadius), geom.Clamp(centre.Y, -parkRadius, parkRadius)))

		view := ecs.View{Heading: o.Heading, Pitch: o.Pitch}
		view.Eye = at.Position.AddScaled(view.Rotation().Forward(), -o.Distance)
		view.Eye.Z = max(view.Eye.Z, p.onGround(view.Eye.XY()).Z+groundClearance)
		ecs.Views.Set(p.world, id, view)
	}
}

func (p park) onGround(at geom.Vec2) geom.Vec3 {
	height, _ := p.world.Level.Terrain.Height(at) // 0 off its edge
	return at.At(height)
}
