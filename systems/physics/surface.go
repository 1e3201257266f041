package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
)

// surface answers what the ground is made of, and where the water is.
type surface struct {
	terrain   *asset.Terrain
	layers    groundLayers
	decals    []decalArea
	decalTree bvh.Tree[int]
	found     []int
	waters    []waterArea
	slopes    slopeGrid
}

// decalArea is the rectangle over which a decal gives the ground its material or friction.
type decalArea struct {
	*asset.Decal
	local geom.Bounds
}

type waterArea struct {
	*asset.Water
	bounds geom.Bounds // flattened to a height of zero
}

func flat(p geom.Vec2) geom.Bounds { return geom.Bounds{Min: p.At(0), Max: p.At(0)} }

func newSurface(level *asset.Level) *surface {
	s := &surface{terrain: level.Terrain}
	if s.terrain != nil && len(s.terrain.Triangles) == 0 {
		s.terrain = nil
	}
	s.slopes, s.layers = newSlopeGrid(s.terrain), newGroundLayers(s.terrain, level.Ground.Layers)
	meshes := map[*asset.Mesh]geom.Bounds{}
	for i := range level.Ground.Decals {
		decal := &level.Ground.Decals[i]
		if decal.Mesh == nil || decal.Material == "" && decal.Friction <= 0 {
			continue
		}
		if _, known := meshes[decal.Mesh]; !known {
			meshes[decal.Mesh] = decal.Mesh.Bounds()
		}
		local := meshes[decal.Mesh]
		if bounds := local.Box().Transformed(decal.Transform).Bounds(); inRange(bounds.Min) && inRange(bounds.Max) {
			s.decalTree.Add(len(s.decals), flat(bounds.Min.XY()).Include(bounds.Max.XY().At(0)))
			s.decals = append(s.decals, decalArea{decal, local})
		}
	}
	for i := range level.Waters {
		water := waterArea{&level.Waters[i], geom.NoBounds()}
		for _, triangle := range water.Triangles {
			for _, corner := range triangle {
				water.bounds = water.bounds.Include(corner.At(0))
			}
		}
		s.waters = append(s.waters, water)
	}
	return s
}

// covers reports whether a place is simulated: it is over the terrain, or the level has none.
func (s *surface) covers(at geom.Vec2) bool {
	return s.terrain == nil || s.terrain.Covers(at)
}

// at returns the material and friction of the terrain: those of the top decal that gives them,
// or else the material of the top layer that mostly shows.
func (s *surface) at(place geom.Vec2) (material string, friction float64) {
	material, friction = s.layers.material(place), asset.DefaultFriction
	s.found = s.decalTree.Query(s.found[:0], flat(place))
	slices.Sort(s.found)
	for _, i := range s.found {
		decal := &s.decals[i]
		p := decal.Transform.Unapply(place.At(decal.Transform.Position.Z))
		if p.X < decal.local.Min.X || p.X > decal.local.Max.X || p.Y < decal.local.Min.Y || p.Y > decal.local.Max.Y {
			continue
		}
		if decal.Material != "" {
			material = decal.Material
		}
		if decal.Friction > 0 {
			friction = min(decal.Friction, maxMagnitude)
		}
	}
	return material, friction
}

// waterAbove returns the height of the highest water over a place, if that is above a given height.
func (s *surface) waterAbove(at geom.Vec2, low float64) (height float64, ok bool) {
	for i := range s.waters {
		if water := &s.waters[i]; water.Height > low && water.bounds.Overlaps(flat(at)) && water.Covers(at) {
			low, ok = water.Height, true
		}
	}
	return low, ok
}

func (s *surface) hit(point, normal geom.Vec3, distance float64) ecs.Hit {
	material, _ := s.at(point.XY())
	return ecs.Hit{Layer: ecs.TerrainLayer, Point: point, Normal: normal, Distance: distance, Material: material}
}
