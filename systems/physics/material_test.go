package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// oneMaterial is a catalogue in which every material is the same.
type oneMaterial struct {
	asset.Catalogue
	asset.SoundLibrary
	material asset.Material
}

func (c *oneMaterial) Material(string) (*asset.Material, error) { return &c.material, nil }

func (s *scene) madeOf(material asset.Material) *scene {
	s.catalogue = &oneMaterial{material: material}
	return s
}

func ballOf(radius float64) *asset.Prefab {
	prefab := loose(2*radius, 2*radius, 2*radius, 1)
	ecs.Colliders.In(prefab).Boxes[0].Primitive = asset.Sphere
	return prefab
}

func TestABounceMatchesItsRestitution(t *testing.T) {
	for name, prefab := range map[string]*asset.Prefab{"ball": ballOf(0.1), "box": loose(0.2, 0.2, 0.2, 1)} {
		for _, restitution := range []float64{0, 0.3, 0.75, 0.95} {
			for _, drop := range []float64{0.5, 2.03, 9} {
				t.Run(fmt.Sprint(name, restitution, drop), func(t *testing.T) {
					s := newScene(t).madeOf(asset.Material{Restitution: restitution})
					id := s.put(prefab, 1, 1.5, 0.1+drop)
					fall, peak := math.Sqrt(2*drop/ecs.Gravity), 0.0
					s.start().wait(fall + 0.04)
					s.wait(1.5*fall, func() { peak = max(peak, s.at(id).Z-0.1) })
					s.between("the restitution", math.Sqrt(peak/drop), restitution-0.02, restitution+0.02)
				})
			}
		}
	}
}

func TestABouncingBallSettlesAndResumesExactly(t *testing.T) {
	s := newScene(t).madeOf(asset.Material{Restitution: 0.8, RollingResistance: 0.05})
	id := s.put(ballOf(0.1), 0, 0, 2)
	s.start().SetVelocity(id, geom.Vec3{X: 2}, geom.Vec3{})
	s.wait(1)
	other := s.resumed()
	s.wait(15)
	other.wait(15)
	s.expect("it sleeps", s.body(id).Asleep)
	s.expect("the hashes agree", s.hash() == other.hash())
}

func TestRollingResistanceStopsABallWhereTheTextbookDoes(t *testing.T) {
	const speed, radius = 5.0, 0.05
	for _, resistance := range []float64{0.04, 0.15} {
		s := newScene(t).madeOf(asset.Material{RollingResistance: resistance})
		id := s.put(ballOf(radius), 0, 1, radius)
		s.start().SetVelocity(id, geom.Vec3{X: speed}, geom.Vec3{Y: speed / radius})
		s.wait(20)
		want := 1.4 * speed * speed / (2 * resistance * ecs.Gravity)
		s.between("the distance", s.at(id).X, 0.97*want, 1.03*want)
		s.expect("it sleeps", s.body(id).Asleep)
	}
}

func TestABallRestsOnAGradientBelowItsRollingResistance(t *testing.T) {
	for gradient, rests := range map[float64]bool{0.08: true, 0.13: false} {
		s := newScene(t).madeOf(asset.Material{RollingResistance: 0.1}).shape(200, 4, func(x, _ float64) float64 { return gradient * x })
		id := s.put(ballOf(0.2), 0, 1, 0.202)
		s.start().wait(5)
		s.expect(fmt.Sprint("it rests on ", gradient, ": ", rests), s.body(id).Asleep == rests)
	}
}
