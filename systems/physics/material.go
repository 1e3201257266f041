package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// plainMaterial stands for one that is not named or cannot be found.
var plainMaterial = asset.Material{RollingResistance: 0.01}

// materialCache looks up how materials bounce and roll.
type materialCache struct {
	library asset.SoundLibrary // nil if the world has none
	byName  map[string]*asset.Material
}

func newMaterialCache(w *ecs.World) materialCache {
	library, _ := w.Catalogue.(asset.SoundLibrary)
	return materialCache{library, map[string]*asset.Material{"": &plainMaterial}}
}

func (mc *materialCache) find(name string) *asset.Material {
	if known := mc.byName[name]; known != nil {
		return known
	}
	mc.byName[name] = &plainMaterial
	if mc.library != nil {
		if found, err := mc.library.Material(name); err == nil { // whatever names it reports the error
			mc.byName[name] = found
		}
	}
	return mc.byName[name]
}

// apply gives the manifold last added to a solver the greater restitution and rolling resistance of its two materials.
func (mc *materialCache) apply(solver *rigid.Solver, m *manifold) {
	if solver.CanBounce() && m.a.bounces() && m.b.bounces() {
		solver.SetRestitution(geom.ClampFinite(max(mc.find(m.a.material).Restitution, mc.find(m.b.material).Restitution), 0, 1))
	}
	if solver.Bodies[m.a.slot].Rolls || solver.Bodies[m.b.slot].Rolls {
		solver.SetRollingResistance(geom.ClampFinite(max(mc.find(m.a.material).RollingResistance, mc.find(m.b.material).RollingResistance), 0, 1))
	}
}

// bounces reports whether a body is free to: it is no walker, and no hand holds it.
func (b *contactBody) bounces() bool {
	return b.collider == nil || b.collider.walker == nil && b.collider.drive == nil
}
