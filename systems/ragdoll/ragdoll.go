// Package ragdoll hands the skeleton of a dead or sedated animal to physics, and takes it back when the animal comes round.
//
// It cuts any rig into a score of jointed bones, each the convex hull of the skin that it moves. As the animal drops,
// its muscles fail in turn, so that it keels over and its head comes down last. As it wakes, they roll it on to its
// belly, from where locomotion stands it up. Times are in beats, as there: the square root of hip height over gravity.
package ragdoll

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const dt = ecs.TickSeconds

// Physics is what ragdolls need of the physical world.
type Physics interface {
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	Wake(id ecs.ID)
}

// slumps are on animals from when they go limp until they have their own pose again.
var slumps = ecs.NewComponent[slump]("slump")

// slump is what is remembered of a limp animal, besides its bones.
type slump struct {
	// Beats is the time since it dropped or, once it has risen, since then. Waking is the time for which it has been righting itself.
	Beats  float64 `cbor:"Beats"`
	Waking float64 `cbor:"Waking"`
	// Side is 1 if it topples to its right, -1 to its left, and 0 if it was not upright.
	Side float64 `cbor:"Side"`
	// From is the pose that it had as it dropped or rose, until that has been blended away, and Hip the height of its pelvis then.
	From []geom.Transform `cbor:"From"`
	Hip  float64          `cbor:"Hip"`
	// Settled is set once the pose in which it sleeps has been shown.
	Settled bool `cbor:"Settled"`
}

// ragdolls holds what the two systems share.
type ragdolls struct {
	world   *ecs.World
	physics Physics
	figures map[*asset.Rig]*figure
	// turns is the pose being built: how each joint has turned from its bind pose.
	turns []geom.Quat
}

// New returns the system that drops and raises animals and works their muscles, which must run before physics, and
// the one that poses them after it. Each belongs after the systems that move living animals.
func New(w *ecs.World, physics Physics) (steer, pose ecs.System) {
	r := &ragdolls{world: w, physics: physics, figures: map[*asset.Rig]*figure{}}
	return ecs.System{Name: "ragdoll", Step: r.steer, Loaded: r.loaded}, ecs.System{Name: "ragdoll-pose", Step: r.pose}
}

// animal is one rigged creature during one tick.
type animal struct {
	*ragdolls
	*figure
	*slump // nil while it is on its feet
	id     ecs.ID
	at     *geom.Transform
	walker *ecs.Walker
	doll   *ecs.Ragdoll // nil unless it is limp
	// beat is its unit of time, in seconds.
	beat float64
}

// animal gathers an entity's components, and reports whether they are enough for a ragdoll.
func (r *ragdolls) animal(id ecs.ID) (animal, bool) {
	w := r.world
	build, walker := ecs.Builds.Get(w, id), ecs.Walkers.Get(w, id)
	if build == nil || build.Rig == nil || walker == nil {
		return animal{}, false
	}
	f := r.figures[build.Rig]
	if f == nil {
		f = newFigure(build.Rig)
		r.figures[build.Rig] = f
	}
	at := ecs.Transforms.Get(w, id)
	return animal{r, f, slumps.Get(w, id), id, at, walker, ecs.Ragdolls.Get(w, id), math.Sqrt(f.height * at.Scale / ecs.Gravity)}, true
}

func (r *ragdolls) isDown(id ecs.ID) bool {
	health := ecs.Healths.Get(r.world, id)
	return health != nil && health.Down()
}

func (r *ragdolls) steer() {
	w := r.world
	for id, health := range ecs.Healths.All(w) {
		if !health.Down() || ecs.Ragdolls.Has(w, id) {
			continue
		}
		if a, ok := r.animal(id); ok {
			a.drop()
		}
	}
	for id, state := range slumps.All(w) {
		if state.Settled && r.isDown(id) && r.keepsRig(id) {
			continue
		}
		switch a, ok := r.animal(id); {
		case !ok:
			ecs.Ragdolls.Remove(w, id)
			slumps.Remove(w, id)
		case a.doll == nil:
		case !r.keepsRig(id):
			a.drop()
		case r.isDown(id):
			a.slacken()
		default:
			a.right()
		}
	}
}

// keepsRig reports whether an entity has a ragdoll that was made from the rig that it has now.
func (r *ragdolls) keepsRig(id ecs.ID) bool {
	doll, build := ecs.Ragdolls.Get(r.world, id), ecs.Builds.Get(r.world, id)
	if doll == nil || build == nil || len(doll.Shapes) == 0 {
		return false
	}
	f := r.figures[build.Rig]
	return f != nil && &doll.Shapes[0] == &f.shapes[0] && len(doll.Bones) == len(f.bones)
}

// loaded gives ragdolls their shapes, before physics needs them. One whose species has another skeleton since is dropped afresh in the next tick.
func (r *ragdolls) loaded() {
	for id, doll := range ecs.Ragdolls.All(r.world) {
		if a, ok := r.animal(id); ok && a.slump != nil && len(doll.Bones) == len(a.bones) {
			doll.Shapes = a.shapes
		} else if ok && a.slump == nil {
			slumps.Set(r.world, id, slump{})
		}
	}
}
