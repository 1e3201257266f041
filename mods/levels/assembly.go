package levels

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// A prefab's lists are a level's, and so are read here.
func init() { assets.ReadParts = readAssembly }

// readAssembly reads the parts of a prefab whose own body has been read.
func readAssembly(s *store.Source, body *asset.Prefab) *asset.Assembly {
	y := newLayout(s, slices.Concat(store.AssemblyLists, []string{store.LightList}), nil)
	usual := geom.Transform{Rotation: geom.IdentityQuat(), Scale: cmp.Or(body.UsualScale, 1)}
	// Parts with two numbers stand on the plane on which the body does.
	foot := -ecs.Place(body, asset.Placement{Position: geom.OnGround(0, 0), Rotation: usual.Rotation}, nil).Position.Z
	y.level.Terrain = asset.NewGridTerrain(geom.V2(-tomlfile.Reach, -tomlfile.Reach), 2*tomlfile.Reach, 2, slices.Repeat([]float32{float32(foot)}, 4))
	y.add(asset.Object{Name: asset.Self, Prefab: body}, asset.Placement{Rotation: usual.Rotation, Scale: usual.Scale}, nil)
	y.readObjects()
	y.readLights()
	y.readWorkings()
	s.Store.Warn(y.level.Warnings...)

	a := &asset.Assembly{Level: *y.level, Depth: 1 + y.parts.depth}
	a.Terrain, a.Warnings = nil, nil
	for _, p := range y.placed {
		a.Mounts = append(a.Mounts, p.mount)
	}
	a.Size = sizeOf(a)
	if a.Size > maxAssemblySize {
		s.Errorf("", "the assembly %q has %d parts, and the limit is %d", s.Name, a.Size, maxAssemblySize)
	}
	a.Bounds = drawnBounds(a, usual.Inverse())
	a.Outline = a.Bounds
	if ecs.BoundsOf(body).Empty() {
		a.Outline = a.Outline.Include(geom.Vec3{})
		a.Outline.Min.Z, a.Outline.Max.Z = 0, max(0, a.Outline.Max.Z) // its origin is on the ground
	}
	return a
}

// drawnBounds returns the box round the objects of an assembly that are not hidden. Local takes metres to the prefab's space.
func drawnBounds(a *asset.Assembly, local geom.Transform) geom.Bounds {
	whole := geom.NoBounds()
	for _, o := range a.Objects {
		if bounds := ecs.BoundsOf(o.Prefab); !bounds.Empty() && !o.Hidden {
			whole = whole.Union(bounds.Box().Transformed(local.Mul(o.Transform)).Bounds())
		}
	}
	return whole
}

// sizeOf counts what each copy of an assembly costs: its entries, and the actions and names in its triggers.
func sizeOf(a *asset.Assembly) int {
	size := len(a.Objects) + len(a.Links) + len(a.Attachments) + len(a.Scripting.KeepOut) + len(a.Ground.Decals)
	counting := asset.Relocation{Frame: geom.Identity(), Rename: func(name string) string { size++; return name }}
	for _, t := range a.Triggers {
		size += len(t.When) + len(t.Do)
		counting.Trigger(t)
	}
	return size
}
