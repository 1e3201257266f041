package geom

// Place is a point as people give one: as three numbers, or as two for the ground there.
type Place struct {
	X, Y, Z float64
	// OnGround leaves Z to be found from the terrain.
	OnGround bool
}

// Place returns the point as a place.
func (a Vec3) Place() Place { return Place{X: a.X, Y: a.Y, Z: a.Z} }

// OnGround returns the place on the ground at a point of the map.
func OnGround(x, y float64) Place { return Place{X: x, Y: y, OnGround: true} }

// Vec3 returns the place's three numbers as they are.
func (p Place) Vec3() Vec3 { return Vec3{X: p.X, Y: p.Y, Z: p.Z} }
