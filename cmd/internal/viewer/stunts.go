package viewer

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// stunts are the [Actions] that need a target, a prop or more than one step.
var stunts = []string{"leap", "leap_up", "pounce", "rear", "threaten", "lunge", "stagger", "lift"}

// warningTicks is how long the threat before a lunge lasts.
const warningTicks = ecs.TickRate / 2

// stunt is the state of the latest of the stunts.
type stunt struct {
	target ecs.OptionalPoint
	// prop is the ledge or the prey, if there is one.
	prop ecs.ID
	// sweeping is set if it takes the animal beyond its usual bounds.
	sweeping bool
	// lungeAt is the tick at which a threat becomes a lunge.
	lungeAt int64
}

// beginStunt sets up what one of the stunts needs, and clears away the one before.
func (w *walk) beginStunt(name string) error {
	const (
		leapShare, pounceShare = 0.9, 0.6 // of its longest leap
		preyScale              = 0.33
		blowForce              = 0.7
	)
	world, s := w.game.World, w.subject
	world.Remove(w.stunt.prop)
	w.stunt = stunt{sweeping: slices.Contains(stunts, name)}
	at, intent, build, hip := *ecs.Transforms.Get(world, walker), ecs.Intents.Get(world, walker), s.build(), s.rig().HipHeight
	ahead := func(far, height float64) geom.Vec3 {
		place := at.Apply(geom.Vec3{Y: far}).XY()
		ground, _ := world.Level.Terrain.Height(place)
		return place.At(ground + height)
	}
	if slices.Contains(stunts[:3], name) && build.LeapHeight == 0 {
		return fmt.Errorf("%s is too heavy to leap, unless its species gives it a leap_height and a leap_length", s.Name)
	}
	var err error
	switch snout := s.rig().Snout.Y; name {
	case "leap":
		w.stunt.target = ecs.SomePoint(ahead(leapShare*build.LeapLength, 0))
	case "leap_up":
		top := ahead(min(snout+2*hip, pounceShare*build.LeapLength), 0).XY().At(at.Position.Z - hip + leapShare*build.LeapHeight)
		ledge := geom.Bounds{Min: geom.V3(-hip, -hip/2, -build.LeapHeight), Max: geom.V3(hip, 3*hip, 0)}.Box()
		w.stunt.prop, err = world.Create("", geom.Pose(top, at.Rotation), ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: ledge}}, Friction: 1}))
		intent.Action, w.stunt.target = ecs.Leap, ecs.SomePoint(top)
	case "pounce":
		intent.Action = ecs.Leap
		w.stunt.target = ecs.SomePoint(ahead(snout+pounceShare*build.LeapLength, hip))
		w.stunt.prop, err = world.Create("", geom.At(w.stunt.target.At))
	case "lunge":
		intent.Action, w.stunt.lungeAt, w.stunt.target = ecs.Threaten, world.Tick()+warningTicks, ecs.SomePoint(ahead(snout+1.2*hip, hip))
	case "stagger":
		_, err = world.Act(asset.Stagger{Thing: walker.Ref(), Direction: at.Rotation.Rotate(geom.V3(-1, -1, 0)), Force: blowForce})
	case "lift":
		// The prey is a young one of its own kind, which it does not harm.
		place := geom.Transform{Position: ahead(snout, preyScale*hip), Rotation: at.Rotation.Mul(geom.Yaw(1.2)), Scale: preyScale}
		young := s.Animal.With(ecs.Minds.With(asset.Mind{}), ecs.Voices.With(asset.Voice{}), ecs.Vitals.With(asset.Vitals{Points: 1e9}))
		w.stunt.prop, err = world.Create("", place, young.Components...)
		w.stunt.target = ecs.SomePoint(place.Position)
	}
	return err
}

// steerStunt adds the stunt's part to an intent.
func (w *walk) steerStunt(intent *ecs.Intent) {
	intent.Target, intent.Prey = w.stunt.target, w.stunt.prop
	if ecs.Colliders.Has(w.game.World, w.stunt.prop) {
		intent.Prey = ecs.None // it is the ledge
	}
	if w.stunt.lungeAt != 0 && w.game.World.Tick() == w.stunt.lungeAt {
		intent.Action = ecs.Bite
	}
}

// addProp draws the stunt's prey, or the outline of its ledge.
func (w *walk) addProp(scene *render.Scene, blend float64) {
	world, prop := w.game.World, w.stunt.prop
	if ledge := ecs.Colliders.Get(world, prop); ledge != nil {
		scene.AddBox(ledge.Boxes[0].Box.Transformed(*ecs.Transforms.Get(world, prop)), boxColour)
	} else if ecs.Drawings.Has(world, prop) {
		things := w.watcher.Scene(blend, 0, 0).Things
		if i := slices.IndexFunc(things, func(t render.Thing) bool { return t.Key == uint64(prop) }); i >= 0 {
			scene.Things = append(scene.Things, things[i])
		}
	}
}
