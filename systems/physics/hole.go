package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// The ground is solid all the way down, so that nothing stays under it. At a hole, and for what has
// gone down one, it is only a crust: a mesh like any other.

const (
	// crustDepth is how far, in metres, the middle of a thing must lie below the ground to be under it and not in it.
	crustDepth = 0.15
	// holeReach is how far, in metres, to the side of a hole the ground is hollow even with no floor below.
	holeReach = 50.0
	// abyssDepth is how far, in metres, below the lowest ground a fall down an empty hole ends.
	abyssDepth = 300.0
)

// isCrust reports whether the ground is only a crust for a thing that may reach anywhere in a region.
func (rc *raycaster) isCrust(region geom.Bounds) bool {
	terrain := rc.surface.terrain
	return terrain.HasHoles() && (terrain.NearHole(region) || rc.isUnderground(region.Centre()))
}

// isUnderground reports whether a point is in a space under the ground that a hole may lead to.
func (rc *raycaster) isUnderground(point geom.Vec3) bool {
	terrain := rc.surface.terrain
	if !terrain.HasHoles() {
		return false
	}
	height, over := terrain.Height(point.XY())
	return over && point.Z < height-crustDepth &&
		(terrain.NearHole(geom.Bounds{Min: point, Max: point}.Grow(holeReach)) || rc.hasFloor(point))
}

// hasFloor reports whether anything fixed lies below a point.
func (rc *raycaster) hasFloor(point geom.Vec3) bool {
	down := collide.Ray(point, point.XY().At(killDepth))
	_, found := rc.castBoxes(&down, ecs.Filter{Skip: ^ecs.FixedLayer})
	return found
}

// crust returns the ground in a region as a mesh, if there is any.
func (s *surface) crust(region geom.Bounds) (shape, bool) {
	mesh := asset.Mesh{Parts: make([]asset.Part, 1)}
	for i := range s.terrain.Within(region.Min.XY(), region.Max.XY()) {
		for t := range s.terrain.Pieces(i) {
			if collide.TriangleBounds(t).Overlaps(region) {
				first := uint32(len(mesh.Positions))
				mesh.Positions = append(mesh.Positions, t[0].F32(), t[1].F32(), t[2].F32())
				mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{first, first + 1, first + 2})
			}
		}
	}
	form := collide.NewMesh(&mesh)
	if form == nil {
		return shape{}, false
	}
	made := shape{box: collide.NewBox(form.Frame), geometry: &asset.Shape{Boxes: make([]asset.Collider, 1)}}
	made.box.Fill(form, 1)
	made.geometry.Material, made.geometry.Friction = s.at(region.Centre().XY())
	return made, true
}

// findCrust notes whether the ground is a crust for a walker, and if so adds its triangles to what is near.
func (ws *walkerSet) findCrust(w *walker) {
	region := w.collider.swept
	w.onCrust = ws.rays.isCrust(region)
	if !w.onCrust {
		return
	}
	if crust, found := ws.surface.crust(region); found {
		w.near = ws.broad.appendConvex(w.near, &crust, region)
	}
}

// abyss returns the height at which a fall through a hole ends if nothing stops it sooner.
func (s *surface) abyss() float64 { return s.terrain.Bounds.Min.Z - abyssDepth }
