package locomotion

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/anatomy"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// fit is what a creature's walker was last made from. The walker is made again only when this changes,
// so what a program writes to it lasts, across a save too.
type fit struct {
	Mass  float64 `cbor:"Mass"`
	Scale float64 `cbor:"Scale"`
	// Size is the rig's hip height, leg length and length, in metres.
	Size [3]float64 `cbor:"Size"`
}

func fitOf(build *asset.Build, scale float64) fit {
	r := build.Rig
	return fit{steering.Positive(build.Mass), scale, [3]float64{r.HipHeight, r.LegLength, r.Snout.Y - r.TailTip.Y}}
}

func hasLegs(build *asset.Build) bool { return build.Rig != nil && len(build.Rig.Legs) > 0 }

// start gives an entity with a rigged build all that it needs to move, and stands it up.
func (l *locomotion) start(id ecs.ID, build *asset.Build) {
	if !hasLegs(build) {
		return
	}
	w, b := l.world, l.bodyOf(build.Rig)
	at := ecs.Transforms.Get(w, id)
	at.Rotation = geom.Yaw(at.Rotation.Heading())
	anatomy.Equip(w, id, b.walker(*at, steering.Positive(build.Mass)))
	motions.Set(w, id, motion{Fit: fitOf(build, at.Scale)})
	var c creature
	if l.creature(&c, id) {
		c.resetStance()
		c.applyPose(c.shape(c.gesture()))
	}
}

// change follows a build's rig and mass. Its speeds are read afresh in each tick.
func (l *locomotion) change(id ecs.ID, old, now *asset.Build) {
	var c creature
	switch {
	case now.Rig != old.Rig:
		l.stop(id, old)
		l.start(id, now)
	case l.creature(&c, id):
		c.refit(c.Fit.Scale)
	}
}

// stop leaves an entity standing in its last pose, still solid and no longer dangerous.
func (l *locomotion) stop(id ecs.ID, _ *asset.Build) {
	w := l.world
	if motions.Get(w, id) == nil {
		return
	}
	motions.Remove(w, id)
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		walker.Wish, walker.Thrust = geom.Vec2{}, geom.Vec2{}
	}
	if activity := ecs.Activities.Get(w, id); activity != nil {
		activity.Action, activity.Progress, activity.Speed, activity.Stagger, activity.Holding = ecs.NoAction, 0, 0, 0, ecs.None
	}
	if boxes := ecs.HitBoxes.Get(w, id); boxes != nil {
		for i := range boxes {
			boxes[i].Armed = false
		}
	}
}

// refit brings the walker's mass and shape up to date with the build, at a scale.
func (c *creature) refit(scale float64) {
	old, now := c.Fit, fitOf(c.build, scale)
	if now == old {
		return
	}
	at := c.at
	at.Scale, c.Fit = scale, now
	fresh := c.body.walker(at, now.Mass)
	anatomy.Resize(c.walker, &fresh)
	if old != (fit{}) && (old.Scale != now.Scale || old.Size != now.Size) {
		c.Act.Still = min(c.Act.Still, dt) // a carcass must be posed again
	}
}

// loaded follows what has changed in the files since the save. It also mends indices and gaits that are
// out of range, in case the save has been tampered with.
func (l *locomotion) loaded() {
	for id, build := range ecs.Builds.All(l.world) {
		if !hasLegs(build) {
			l.stop(id, build)
		} else if !motions.Has(l.world, id) {
			l.start(id, build)
		}
	}
	var c creature
	for id := range creatures.All(l.world) {
		if !l.creature(&c, id) {
			continue
		}
		c.refit(cmp.Or(c.Fit.Scale, c.at.Scale)) // a save of format 1 has no fit
		c.Gait.Lame &= len(c.body.legs) - 1
		c.Act.Broken.Action %= ecs.ActionCount
		if c.Gait.outOfRange() {
			c.Gait = gait{}
			c.resetStance()
		}
	}
	for _, activity := range ecs.Activities.All(l.world) {
		activity.Action %= ecs.ActionCount
	}
}
