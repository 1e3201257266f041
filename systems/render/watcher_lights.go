package render

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// AddLamp adds the lights of a thing, which has a key as a [Thing] does.
func (s *Scene) AddLamp(key uint64, lamp *asset.Lamp, at geom.Transform, followsView bool) {
	for _, light := range lamp.Lights {
		b := light.Beam
		s.Lights = append(s.Lights, Light{
			Key: key, Position: at.Apply(light.Position), Rotation: at.Rotation.Mul(geom.Orient(b.Heading, b.Pitch, 0)),
			Colour: b.Colour, Strength: b.Strength, Range: b.Range, Cone: b.Cone, FollowsView: followsView,
		})
	}
}

// captureLights lists the lights of all entities that are not hidden.
func (w *Watcher) captureLights(s *snapshot) {
	for id, lamp := range ecs.Lamps.All(w.world) {
		if look, _ := ecs.Appearances.Read(w.world, id); !look.Hidden {
			at, _ := ecs.Transforms.Read(w.world, id)
			s.AddLamp(uint64(id), lamp, at, look.FollowsView)
		}
	}
}

// blendLights adds lights part of the way from where they were a tick earlier. Both lists are in order of key.
func (s *snapshot) blendLights(earlier, later []Light, blend float64, withView geom.Transform) {
	for _, light := range later {
		for len(earlier) > 0 && earlier[0].Key < light.Key {
			earlier = earlier[1:]
		}
		at := light.pose()
		if len(earlier) > 0 && earlier[0].Key == light.Key && light.Key != 0 {
			at, earlier = blendTransform(earlier[0].pose(), at, blend), earlier[1:]
		}
		if light.FollowsView {
			at = withView.Mul(at)
		}
		light.Position, light.Rotation = at.Position, at.Rotation
		s.Lights = append(s.Lights, light)
	}
}
