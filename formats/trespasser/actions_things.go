package trespasser

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// actionsOnThings translates the actions on objects, animals and the player.
func (x *translation) actionsOnThings(kind int) []asset.Action {
	p := x.props
	switch kind {
	case actionSetPhysics:
		return x.setPhysics()
	case actionTeleport:
		return x.teleport()
	case actionMagnet:
		return x.magnet()
	case actionShow:
		return x.show()
	case actionAnimateTexture:
		if t := x.thing("Target"); t != nil {
			return one(x.flipbook(t, p))
		}
	case actionRipple:
		if t := x.thing("Target"); t != nil {
			return one(asset.Splash{Position: t.placed.Position.Place(), Size: 2 * nonNegative(t.props, "Radius", t.placed.Scale)})
		}
	case actionSetHealth:
		if name := x.target("ObjectName"); name != "" {
			return one(asset.SetHealth{
				Thing: name, Points: x.given("HitPoints"), Max: x.given("MaxHitPoints"), Regeneration: x.given("Regeneration"), Damage: x.signed("Damage", 0),
			})
		}
	case actionHandPose:
		if pose := p.Int("Substitute", 0); pose > 0 {
			return one(asset.ShapeHand{Shape: shapeName(pose)})
		}
		return one(asset.ShapeHand{})
	case actionControlPlayer:
		if p.Bool("PutDownObject", false) {
			return one(asset.LetGo{})
		}
	case actionSetAI:
		return x.setAI()
	case actionWakeAnimals:
		return x.wakeAnimals()
	case actionAllAI:
		return one(asset.Direct{Direction: asset.Direction{Suspended: new(!p.Bool("WakeUp", true))}})
	default:
		return x.fanActions(kind)
	}
	return nil
}

func (x *translation) setPhysics() []asset.Action {
	name := x.target("Target")
	switch {
	case name == "":
		return nil
	case x.props.Bool("Frozen", false) && !isLoose(x.named[name]):
		return nil
	case x.props.Bool("Frozen", false):
		return one(asset.Relink{Thing: name, Keys: asset.Coupling{Floating: true}.Keys(geom.Identity()), Replaces: asset.ReplaceNone})
	case !x.props.Bool("Impulse", false):
		return one(asset.Push{Thing: name, Velocity: geom.V3(x.signed("X", 0), x.signed("Y", 0), x.signed("Z", 0))})
	}
	push := asset.Push{Thing: name}
	switch emitter, blow := x.thing("Emitter"), (geom.Vec3{Y: x.signed("Push", 0)}); {
	case emitter == nil:
	case emitter.object != noObject || emitter.is("Player"):
		push.Impulse, push.From = blow, x.target("Emitter")
	default:
		push.Impulse, push.At = emitter.placed.Rotation.Rotate(blow), new(emitter.placed.Position)
	}
	return one(push)
}

func (x *translation) teleport() []asset.Action {
	name, to := x.target("ObjectName"), x.thing("TeleportDestObjectName")
	if name == "" || to == nil {
		return nil
	}
	return teleportTo(name, to, x.props)
}

// teleportTo returns the move of a thing to where the level places another, by the flags in props.
func teleportTo(name string, to *placed, props *grf.Group) []asset.Action {
	const clearance = 0.1 // metres
	teleport := asset.Teleport{Thing: name}
	if props.Bool("SetPosition", true) {
		teleport.Position = new(to.placed.Position.Place())
	}
	if props.Bool("SetOrientation", true) {
		teleport.Rotation = new(to.placed.Rotation)
	}
	if props.Bool("HeightRelative", true) {
		teleport.Clearance, teleport.Stand = new(clearance), props.Bool("OnTerrain", true)
	}
	if teleport == (asset.Teleport{Thing: name}) {
		return nil
	}
	return one(teleport)
}

func (x *translation) show() []asset.Action {
	t := x.thing("ObjectName")
	if t == nil {
		return nil
	}
	// What the level calls invisible has no mesh to show.
	drawn := func(t *placed) bool { return t.props.Bool("Visible", true) }
	var things []string
	if x.props.Bool("Volume", false) {
		bounds := t.box().Transformed(t.placed)
		for _, other := range x.things {
			if other != t && other.object != noObject && drawn(other) && bounds.Contains(other.placed.Position) {
				things = append(things, other.name)
			}
		}
	} else if name := x.target("ObjectName"); name != "" && drawn(t) {
		things = []string{name}
	}
	if len(things) == 0 {
		return nil
	}
	first, second := asset.Show{Things: things, To: asset.On}, asset.Show{Things: things, To: asset.Off}
	visible, toggles := x.props.Bool("Visible", true), x.props.Bool("Toggle", false)
	if toggles && x.saved != nil {
		visible = *x.saved
	}
	if !visible {
		first, second = second, first
	}
	if toggles {
		return one(x.delegate(asset.OneByOne, first, second))
	}
	return one(first)
}

func (x *translation) magnet() []asset.Action {
	p, m := x.props, magnetOf(x.props)
	ends := looseAmong(x.thing("MasterObject"), x.thing("SlaveObject"))
	if len(ends) == 0 {
		x.warnf("%q has a magnet action on nothing that can move, which is skipped", x.trigger.master.name)
		return nil
	}
	held := ends[0]
	relink := asset.Relink{Thing: held.name, KeepPivot: true, Replaces: asset.ReplaceFirst}
	if len(ends) > 1 {
		relink.Other, m.Free, m.Slides = ends[1].name, [3]bool{}, [3]bool{}
	}
	switch {
	case !p.Bool("Enable", true):
		return one(asset.Unlink{Thing: relink.Thing, Other: relink.Other})
	case p.Bool("Delta", false) || p.Bool("Merge", false):
		return one(x.tuneMagnet(held, m))
	case m.Grip:
		x.warnf("%q has a magnet action that makes a grip, which is skipped", x.trigger.master.name)
		return nil
	}
	unplaced := geom.Transform{Rotation: geom.IdentityQuat(), Scale: x.placeOf(held).Scale}
	relink.Keys, relink.KeepPivot = coupling(m, held.prefab, unplaced, geom.Vec3{}).Keys(unplaced), count(m.Slides) == 0
	if relink.Keys.Torque != 0 && has[string](p, "Query") {
		return one(x.delegate(asset.Together, relink, x.tuneMagnet(held, m)))
	}
	return one(relink)
}

// tuneMagnet changes only the numbers of a magnet, and of those only the ones that are not zero.
func (x *translation) tuneMagnet(held *placed, m scn.Magnet) asset.TuneLink {
	tune := asset.TuneLink{Thing: held.name, Add: x.props.Bool("Delta", false)}
	if m.Drive != 0 {
		tune.Torque = new(geom.Clamp(m.Drive, -maxMagnetValue, maxMagnetValue))
	}
	if has[string](x.props, "Query") {
		tune.Lever = x.target("Query")
	}
	if m.Friction != 0 {
		tune.Drag = new(geom.Clamp(m.Friction, -maxMagnetValue, maxMagnetValue))
	}
	if strength := geom.Clamp(m.BreakStrength, -maxMagnetValue, maxMagnetValue); strength != 0 && tune.Add {
		tune.BreakForce = new(math.Copysign(math.Sqrt(math.Abs(strength)), strength))
	} else if strength != 0 {
		tune.BreakForce = new(math.Sqrt(max(strength, minBreakStrength)))
	}
	return tune
}

// swapDanger makes two things exchange, at each firing, the one property by which Cycad's animals judge each other.
func (x *translation) swapDanger() []asset.Action {
	pair := [2]*placed{x.thing("Target"), x.thing("Substitute")}
	var swaps []asset.Action
	for i, t := range pair {
		other := pair[1-i]
		if t == nil || other == nil || t.prefab == nil || ecs.Minds.In(t.prefab) == nil {
			continue
		}
		own := ecs.Minds.In(t.prefab).Traits
		with := func(danger float64) asset.Action {
			var traits schema.Document
			for _, name := range slices.Sorted(maps.Keys(own)) {
				traits = append(traits, schema.Entry{Key: name, Value: own[name]})
				if name == "danger" {
					traits[len(traits)-1].Value = danger
				}
			}
			return asset.Set{Things: []string{t.name}, Component: ecs.Minds.Name, Keys: schema.Document{{Key: "traits", Value: traits}}}
		}
		theirs := min(1, nonNegative(other.stored.Properties, "Danger", nonNegative(other.props, "Danger", 0)))
		swaps = append(swaps, x.delegate(asset.OneByOne, with(theirs), with(own["danger"])))
	}
	switch len(swaps) {
	case 0:
		x.warnf("swaps of how animals see two objects (action %d) are skipped unless one is an animal: Cycad's animals do not judge objects", actionSwapAI)
	case len(pair):
		return one(x.delegate(asset.Together, swaps...))
	}
	return swaps
}

func (x *translation) setAI() []asset.Action {
	name := x.target("Target")
	if name == "" {
		return nil
	}
	direct := asset.Direct{Creatures: []string{name}}
	direct.Drives, direct.Behaviours = directions(x.props)
	if has[string](x.props, "StayNearTarget") {
		direct.StayNear = x.target("StayNearTarget")
	}
	if has[string](x.props, "StayAwayTarget") {
		direct.StayAway = x.target("StayAwayTarget")
	}
	return one(direct)
}

func (x *translation) wakeAnimals() []asset.Action {
	direct := asset.Direct{Direction: asset.Direction{Awake: new(x.props.Bool("WakeUp", true))}}
	if has[string](x.props, "Target") {
		direct.Creatures = []string{x.target("Target")}
		if direct.Creatures[0] == "" {
			return nil
		}
		return one(direct)
	}
	centre := x.trigger.placed.Position
	centre = geom.V3(x.signed("X", centre.X), x.signed("Y", centre.Y), x.signed("Z", centre.Z))
	if location := x.thing("Location"); location != nil {
		centre = location.placed.Position
	}
	direct.Zone = &asset.Zone{Box: geom.Box{Centre: centre, Rotation: geom.IdentityQuat()}, Radius: nonNegative(x.props, "Radius", x.trigger.placed.Scale)}
	return one(direct)
}
