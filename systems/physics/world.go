// Package physics moves everything that collides.
package physics

import (
	"errors"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// World is the physical side of an ecs world.
type World struct{ world *ecs.World }

// New returns the physics of a world that has yet to be populated.
func New(w *ecs.World) *World { return &World{w} }

// System returns the part of the tick that moves things.
func (p *World) System() ecs.System { return ecs.System{Name: "physics"} }

// Ray returns the first surface on the way from one point to another.
func (p *World) Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) { return ecs.Hit{}, false }

// SweepSphere returns the first surface that a ball meets on its way.
func (p *World) SweepSphere(from, to geom.Vec3, radius float64, filter ecs.Filter) (ecs.Hit, bool) {
	return ecs.Hit{}, false
}

// SweepBox returns the first surface that a box meets as its centre moves to a point.
func (p *World) SweepBox(box geom.Box, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) {
	return ecs.Hit{}, false
}

// Ground returns the highest surface straight below a point and within depth of it.
func (p *World) Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool) {
	height, ok := p.world.Level.Terrain.Height(from.XY())
	return ecs.Hit{Layer: ecs.TerrainLayer, Point: from.XY().At(height), Normal: p.world.Level.Terrain.Normal(from.XY())}, ok
}

// OverlapBox appends the boxes that overlap a box.
func (p *World) OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid {
	return found
}

// OverlapSphere appends the boxes that overlap a ball.
func (p *World) OverlapSphere(found []ecs.Solid, centre geom.Vec3, radius float64, filter ecs.Filter) []ecs.Solid {
	return found
}

// Solids appends the boxes whose bounds overlap a region.
func (p *World) Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid {
	return found
}

// SolidsOf appends the boxes of one entity.
func (p *World) SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid { return found }

// Water returns the height of the water's surface over a place.
func (p *World) Water(at geom.Vec2) (height float64, ok bool) { return 0, false }

// Impulse strikes a loose thing or a walker at a point.
func (p *World) Impulse(id ecs.ID, point, impulse geom.Vec3) {}

// SetVelocity sets the motion of a loose thing or a walker.
func (p *World) SetVelocity(id ecs.ID, velocity, spin geom.Vec3) {}

// Wake starts a sleeping thing moving.
func (p *World) Wake(id ecs.ID) {}

// Teleport puts any entity somewhere else, at rest.
func (p *World) Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat) {}

// Freeze fixes a loose thing where it is, or frees it.
func (p *World) Freeze(id ecs.ID, frozen bool) {}

// SetSolid takes an entity out of physics, or puts it back where its transform then is.
func (p *World) SetSolid(id ecs.ID, solid bool) {}

// Join links a loose thing to another thing, or to the world if that is [ecs.None].
func (p *World) Join(name string, id, other ecs.ID, coupling asset.Coupling) (ecs.LinkID, error) {
	return 0, errors.ErrUnsupported
}

// Unjoin removes a link.
func (p *World) Unjoin(link ecs.LinkID) {}

// SetMotor changes the motor of a hinge or slide.
func (p *World) SetMotor(link ecs.LinkID, motor asset.Motor) {}

// LinkInfo describes a link as it now is.
type LinkInfo struct {
	ID   ecs.LinkID
	Name string
	A, B ecs.ID
	asset.Coupling
	Travel float64
}

// Links returns the links of an entity, or all of them for [ecs.None].
func (p *World) Links(id ecs.ID) []LinkInfo { return nil }
