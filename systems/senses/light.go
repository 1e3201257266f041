package senses

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// nightSight and rainSight are the shares of its sight that an animal has by moonlight and in a downpour.
	nightSight, rainSight = 0.5, 0.75
	// lampReach is the share of a lamp's range within which a thing is seen as if by day.
	lampReach = 0.5
	// blindingMist is the share of a thing that mist must hide for it to go unseen.
	blindingMist = 0.75
)

// visibility is what the light and the air let animals see in one tick.
type visibility struct {
	// dark and rain are the shares of sight that each leaves.
	dark, rain float64
	mist       asset.Mist
}

func visibilityIn(e *asset.Environment, seconds float64) visibility {
	look := weather.At(e, seconds)
	return visibility{geom.Lerp(nightSight, 1, look.Daylight()), geom.Lerp(1, rainSight, e.Rain), e.Mist}
}

// makesOut reports whether a point is near enough to be seen, by an animal with some range of sight by day.
func (a *animal) makesOut(point geom.Vec3, distance, sight float64) bool {
	return a.visibility.reaches(a.world, a.eye(), point, distance, sight)
}

func (v *visibility) reaches(w *ecs.World, eye, point geom.Vec3, distance, sight float64) bool {
	sight *= v.rain
	return distance <= sight && (distance <= sight*v.dark || Lamplit(w, point)) && weather.MistBetween(v.mist, eye, point) < blindingMist
}

// Visible reports whether the light and the air now let an eye make out a point, if it sees some metres by day.
func Visible(w *ecs.World, e *asset.Environment, eye, point geom.Vec3, sight float64) bool {
	v := visibilityIn(e, w.Time())
	return v.reaches(w, eye, point, eye.Dist(point), sight)
}

// Lamplit reports whether a point is in the light of a lamp, or beside one, as whoever holds a torch is.
func Lamplit(w *ecs.World, point geom.Vec3) bool {
	const beside = 2.0 // metres
	for id, lamp := range ecs.Lamps.All(w) {
		at, _ := ecs.Transforms.Read(w, id)
		if look, _ := ecs.Appearances.Read(w, id); look.Hidden {
			continue
		}
		for _, bulb := range lamp.Lights {
			b, away := bulb.Beam, point.Sub(at.Apply(bulb.Position))
			if b.Strength <= 0 || away.Len() > b.Range*lampReach {
				continue
			}
			if b.Cone == 0 || away.Len() < beside || away.Normalize().Dot(at.Rotation.Mul(geom.Orient(b.Heading, b.Pitch, 0)).Forward()) > math.Cos(b.Cone/2) {
				return true
			}
		}
	}
	return false
}
