package asset

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Zone is a part of the world: a ball round the box's centre if it has a radius, or else the box.
type Zone struct {
	Box    geom.Box
	Radius float64
	// OnGround leaves the height of its centre to [Zone.On].
	OnGround bool
	// Outline, if set, narrows the box to an upright prism. Its corners are in the box's own space,
	// from -1 to 1 along each side, so that they follow the box.
	Outline []geom.Vec2 `cbor:",omitempty"`
}

// On returns the zone with its height worked out, if it is on the ground. A box stands there, and a
// ball has its middle where the player's pelvis would be.
func (z Zone) On(terrain *Terrain) Zone {
	if z.OnGround {
		lift := z.Box.Half.Z
		if z.Radius > 0 {
			lift = PelvisHeight
		}
		ground, _ := terrain.Height(z.Box.Centre.XY())
		z.Box.Centre.Z = ground + lift
	}
	return z
}

// On returns the trigger with the zones of its conditions on a terrain: see [Zone.On].
func (t Trigger) On(terrain *Terrain) Trigger {
	t.When = slices.Clone(t.When)
	for i, condition := range t.When {
		switch c := condition.(type) {
		case Visit:
			c.Zone = c.Zone.On(terrain)
			t.When[i] = c
		case Weight:
			c.Zone = c.Zone.On(terrain)
			t.When[i] = c
		}
	}
	return t
}

// Contains reports whether p is in the zone.
func (z Zone) Contains(p geom.Vec3) bool {
	if z.Radius > 0 {
		return p.Dist(z.Box.Centre) <= z.Radius
	}
	return z.Box.Contains(p) && z.OutlineMeets(p, p)
}

// Bounds returns the least aligned box that holds the zone.
func (z Zone) Bounds() geom.Bounds {
	if z.Radius > 0 {
		return geom.NoBounds().Include(z.Box.Centre).Grow(z.Radius)
	}
	return z.Box.Bounds()
}

// ZoneKeys is a [Zone] as it is typed.
type ZoneKeys struct {
	Position geom.Place  `key:"position" unit:"metres" help:"The zone's middle. With two numbers, a box stands on the ground and a ball is at the height of the player's pelvis."`
	Radius   *float64    `key:"radius" unit:"metres" range:"0.001,100000" help:"Makes the zone a ball."`
	Size     *geom.Vec3  `key:"size" unit:"metres" range:"0.001,100000" help:"Makes the zone a box, which the angles turn."`
	Rotation geom.Quat   `key:",inline"`
	Points   []geom.Vec2 `key:"points" unit:"metres" help:"In place of all those, the corners of a polygon. The zone is all that lies over or under it."`
}

// Form implements [schema.Form].
func (z Zone) Form() ZoneKeys {
	if z.Outline != nil {
		return ZoneKeys{Rotation: geom.IdentityQuat(), Points: z.Polygon()}
	}
	k := ZoneKeys{Position: z.Box.Centre.Place(), Rotation: z.Box.Rotation}
	k.Position.OnGround = z.OnGround
	if z.Radius > 0 {
		k.Radius = &z.Radius
	} else if z.Box.Half != (geom.Vec3{}) {
		k.Size = new(z.Box.Half.Scale(2))
	}
	return k
}

// SetForm implements [schema.Form].
func (z *Zone) SetForm(k ZoneKeys) {
	if len(k.Points) > 0 {
		*z = polygonZone(k.Points)
		return
	}
	box := geom.Box{Centre: k.Position.Vec3(), Rotation: k.Rotation, Half: or(k.Size, geom.Vec3{}).Scale(0.5)}
	*z = Zone{Box: box, Radius: or(k.Radius, 0), OnGround: k.Position.OnGround}
}

// Complete implements [schema.Completer].
func (k *ZoneKeys) Complete(given schema.Keys) {
	if given.Has("points") {
		refuse(given, "beside points", "position", "radius", "size", "heading", "pitch", "roll")
		if len(k.Points) < 3 || len(k.Points) > maxZoneCorners {
			given.Errorf("points", "a zone needs from 3 to %d", maxZoneCorners)
		}
		return
	}
	if !given.Has("position") {
		given.Errorf("position", "must be set")
	}
	if given.Has("radius") == given.Has("size") {
		given.Errorf("radius", "give either a radius, for a ball, or a size, for a box")
	}
}
