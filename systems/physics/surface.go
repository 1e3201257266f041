package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/tree"
)

// surface answers what the ground is made of, and where the water is.
type surface struct {
	terrain *asset.Terrain
	paint   paint
	decals  []patch
	patches tree.Tree[int]
	found   []int
	waters  []sheet
	slopes  slopes
}

// patch is the rectangle over which a decal gives the ground its material or friction.
type patch struct {
	*asset.Decal
	local geom.Bounds
}

type sheet struct {
	*asset.Water
	bounds geom.Bounds // flattened to a height of zero
}

func flat(p geom.Vec2) geom.Bounds { return geom.Bounds{Min: p.At(0), Max: p.At(0)} }

func newSurface(level *asset.Level) surface {
	s := surface{terrain: level.Terrain}
	if s.terrain != nil && len(s.terrain.Triangles) == 0 {
		s.terrain = nil
	}
	s.slopes, s.paint = newSlopes(s.terrain), newPaint(s.terrain, level.Ground.Layers)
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
		if bounds := local.Box().Transformed(decal.Transform).Bounds(); sane(bounds.Min) && sane(bounds.Max) {
			s.patches.Add(len(s.decals), flat(bounds.Min.XY()).Include(bounds.Max.XY().At(0)))
			s.decals = append(s.decals, patch{decal, local})
		}
	}
	for i := range level.Waters {
		water := sheet{&level.Waters[i], geom.NoBounds()}
		for _, triangle := range water.Triangles {
			for _, corner := range triangle {
				water.bounds = water.bounds.Include(corner.At(0))
			}
		}
		s.waters = append(s.waters, water)
	}
	return s
}

// holds reports whether things at a place are simulated: not if there is terrain, but none there.
func (s *surface) holds(at geom.Vec2) bool {
	_, over := s.terrain.Height(at)
	return over || s.terrain == nil
}

// at returns the material and friction of the terrain: those of the top decal that gives them,
// or else the material of the top layer that mostly shows.
func (s *surface) at(place geom.Vec2) (material string, friction float64) {
	material, friction = s.paint.material(place), ordinaryFriction
	s.found = s.patches.Within(s.found[:0], flat(place))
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
			friction = min(decal.Friction, farthest)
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

// Water returns the height of the water's surface at a place, if there is any above the terrain.
func (p *World) Water(at geom.Vec2) (height float64, ok bool) {
	ground, over := p.surface.terrain.Height(at)
	if !over {
		ground = math.Inf(-1)
	}
	if height, ok = p.surface.waterAbove(at, ground); !ok {
		return 0, false
	}
	return height, true
}
