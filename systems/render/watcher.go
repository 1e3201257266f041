package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// DefaultFOV is the vertical field of view, in radians, that a [Watcher] gives its camera.
	DefaultFOV = 60 * degree
	degree     = 0.017453292519943295
	// teleportDistance is the move in one tick, in metres, that is shown as a jump and not blended.
	teleportDistance = 3.0
	// maxPitch keeps a view that is tilted between ticks from passing the vertical, in radians.
	maxPitch = 89 * degree
)

// Watcher makes scenes of a world. It only reads the world, and keeps the last two ticks
// so that it can show any moment between them.
type Watcher struct {
	// FOV is the vertical field of view, in radians, of a camera that does not set its own.
	FOV float64

	world  *ecs.World
	extras []func(*Scene)
	// statics has, for each of the level's objects, what [staticDrawing] returns.
	statics       []*asset.Drawing
	expected      []*asset.Model
	before, after snapshot
	blended       snapshot
}

// snapshot is a scene with storage of its own for the poses.
type snapshot struct {
	Scene
	view   ecs.View
	joints []geom.Transform
}

func (s *snapshot) clear() {
	s.Scene = Scene{
		Things: s.Things[:0], Sprites: s.Sprites[:0], Lines: s.Lines[:0], Lights: s.Lights[:0], Ripples: s.Ripples[:0],
		Absent: s.Absent[:0], Waters: s.Waters[:0], Overlays: s.Overlays[:0],
	}
	s.joints = s.joints[:0]
}

func (s *snapshot) keep(pose []geom.Transform) []geom.Transform {
	s.joints = append(s.joints, pose...)
	return s.joints[len(s.joints)-len(pose):]
}

// Watch starts watching a world. Each extra adds to a scene what is no entity, such as the arm
// and particles, as it stands at the end of a tick. It may also change the camera.
func Watch(world *ecs.World, extras ...func(*Scene)) *Watcher {
	w := &Watcher{FOV: DefaultFOV, world: world, extras: extras, expected: spawnedModels(world)}
	for i := range world.Level.Objects {
		w.statics = append(w.statics, staticDrawing(&world.Level.Objects[i]))
	}
	w.Capture()
	w.Capture()
	return w
}

// spawnedModels returns the models of what the level's triggers may spawn.
func spawnedModels(world *ecs.World) (models []*asset.Model) {
	for _, trigger := range world.Level.Triggers {
		for _, action := range trigger.Do {
			spawn, ok := action.(asset.Spawn)
			if !ok || world.Catalogue == nil {
				continue
			}
			// The action reports a missing prefab when it runs.
			if prefab, err := world.Catalogue.Prefab(spawn.Prefab); err == nil && !slices.Contains(models, ecs.ModelOf(prefab)) {
				models = append(models, ecs.ModelOf(prefab))
			}
		}
	}
	return models
}

// Capture notes the state of the world. Call it after each tick that may be shown.
func (w *Watcher) Capture() {
	w.before, w.after = w.after, w.before
	s := &w.after
	s.clear()
	s.Time, s.Expected = w.world.Time(), slices.Clip(w.expected)
	view, viewer := ecs.ViewOf(w.world)
	eye := Camera{Eye: view.Eye, Rotation: view.Shown()}
	s.view, s.Camera, s.Flash = view, eye, view.Flash
	w.captureEntities(s)
	w.captureLights(s)
	w.captureRipples(s)
	for _, extra := range w.extras {
		extra(&s.Scene)
	}
	s.FirstPerson = viewer == ecs.PlayerID && s.Camera.pose() == eye.pose()
	slices.SortFunc(s.Things, func(a, b Thing) int { return cmp.Compare(a.Key, b.Key) })
	slices.SortStableFunc(s.Lights, func(a, b Light) int { return cmp.Compare(a.Key, b.Key) })
	for i := range s.Things {
		s.Things[i].Pose = s.keep(s.Things[i].Pose)
	}
}

// captureEntities lists as things all entities with a drawing, but for those that are still just as the renderer
// holds them among its static instances. All other static instances are listed as absent.
func (w *Watcher) captureEntities(s *snapshot) {
	world := w.world
	next := 0 // the first object not yet accounted for
	passTo := func(index int) {
		for ; next < index; next++ {
			if w.statics[next] != nil {
				s.Absent = append(s.Absent, next)
			}
		}
	}
	for id, drawing := range ecs.Drawings.All(world) {
		var look ecs.Appearance
		if set := ecs.Appearances.Get(world, id); set != nil {
			look = *set
		}
		if drawing.Model == nil || look.Hidden {
			continue
		}
		at, _ := ecs.Transforms.Read(world, id)
		pose := w.poseOf(id, drawing.Model)
		if index := int(id) - int(ecs.ObjectID(0)); look == (ecs.Appearance{}) && pose == nil && w.isStatic(index, drawing, &at) {
			passTo(index)
			next++
			continue
		}
		s.Things = append(s.Things, Thing{
			Key: uint64(id), Model: drawing.Model, Drawing: *drawing, Transform: at,
			Pose: pose, Frame: look.Frame, FollowsView: look.FollowsView,
		})
	}
	passTo(len(w.statics))
}

// isStatic reports whether the level's object with an index is a static instance with this drawing and place.
func (w *Watcher) isStatic(index int, drawing *asset.Drawing, at *geom.Transform) bool {
	return index >= 0 && index < len(w.statics) && w.statics[index] != nil &&
		*w.statics[index] == *drawing && w.world.Level.Objects[index].Transform == *at
}

// poseOf returns an entity's pose, or nil. An animal is posed for its rig, which would tear apart
// a model with another skeleton, so that is left in its bind pose.
func (w *Watcher) poseOf(id ecs.ID, model *asset.Model) []geom.Transform {
	pose := ecs.Poses.Get(w.world, id)
	if pose == nil {
		return nil
	}
	if build := ecs.Builds.Get(w.world, id); build != nil && build.Rig != nil {
		if rigged := build.Rig.Model; rigged != model && !slices.Equal(rigged.Joints, model.Joints) {
			return nil
		}
	}
	return pose.Joints
}

// Scene returns the world as the player sees it, part of the way from the tick before the last
// (blend 0) to the last (blend 1). Turn and tilt, in radians, are mouse movement that no tick has
// taken yet, so that looking round never waits for one. The scene holds until the next call,
// and the caller may change it.
func (w *Watcher) Scene(blend, turn, tilt float64) *Scene {
	before, after, s := &w.before, &w.after, &w.blended
	s.clear()
	s.Time = geom.Lerp(before.Time, after.Time, blend)
	s.Sprites = append(s.Sprites, after.Sprites...)
	s.Lines = append(s.Lines, after.Lines...)
	s.Ripples = append(s.Ripples, after.Ripples...)
	s.Absent = append(s.Absent, after.Absent...)
	s.Waters = append(s.Waters, after.Waters...)
	s.Overlays = append(s.Overlays, after.Overlays...)
	s.Environment, s.Zoom, s.Flash, s.FirstPerson = after.Environment, after.Zoom, after.Flash, after.FirstPerson
	s.Vignette, s.Expected = after.Vignette, slices.Clip(after.Expected)

	ticked := blendTransform(before.Camera.pose(), after.Camera.pose(), blend)
	fov := geom.Lerp(cmp.Or(before.Camera.FOV, w.FOV), cmp.Or(after.Camera.FOV, w.FOV), blend)
	s.Camera = Camera{Eye: ticked.Position, Rotation: ticked.Rotation, FOV: fov}
	if s.FirstPerson {
		view := after.view
		view.Heading += turn
		view.Pitch = geom.Clamp(view.Pitch+tilt, -maxPitch, maxPitch)
		s.Camera.Rotation = view.Shown()
	}
	withView := geom.Pose(s.Camera.Eye, s.Camera.Rotation).Mul(ticked.Inverse())

	for i := range s.Sprites {
		if sprite := &s.Sprites[i]; sprite.FollowsView {
			sprite.Position = geom.Pose(s.Camera.Eye, s.Camera.Rotation).Apply(after.Camera.pose().Unapply(sprite.Position))
		}
	}

	s.blendLights(before.Lights, after.Lights, blend, withView)

	earlier := before.Things
	for _, thing := range after.Things {
		for len(earlier) > 0 && earlier[0].Key < thing.Key {
			earlier = earlier[1:]
		}
		if len(earlier) > 0 && earlier[0].Key == thing.Key && blend != 1 {
			s.blend(&thing, &earlier[0], blend)
		}
		if thing.FollowsView {
			thing.Transform = withView.Mul(thing.Transform)
		}
		s.Things = append(s.Things, thing)
	}
	return &s.Scene
}

// blend moves a thing back towards where it was a tick earlier.
func (s *snapshot) blend(thing, earlier *Thing, blend float64) {
	thing.Transform = blendTransform(earlier.Transform, thing.Transform, blend)
	if len(thing.Pose) != len(earlier.Pose) {
		return
	}
	thing.Pose = s.keep(thing.Pose)
	for i, joint := range thing.Pose {
		thing.Pose[i] = blendJoint(&earlier.Pose[i], &joint, blend)
	}
}

// blendJoint is [geom.Transform.Lerp] without trigonometry. Over the little that a joint turns in a tick, the two agree.
func blendJoint(from, to *geom.Transform, blend float64) geom.Transform {
	p, q := from.Rotation, to.Rotation
	a, b := 1-blend, math.Copysign(blend, p.Dot(q))
	return geom.Transform{
		Position: from.Position.Lerp(to.Position, blend), Scale: geom.Lerp(from.Scale, to.Scale, blend),
		Rotation: geom.Quat{X: a*p.X + b*q.X, Y: a*p.Y + b*q.Y, Z: a*p.Z + b*q.Z, W: a*p.W + b*q.W}.Normalize(),
	}
}

func blendTransform(from, to geom.Transform, blend float64) geom.Transform {
	if from == to || from.Position.Dist(to.Position) > teleportDistance {
		return to
	}
	return from.Lerp(to, blend)
}
