package trespasser

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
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
			return one(x.animation(t, p))
		}
	case actionRipple:
		if t := x.thing("Target"); t != nil {
			return one(asset.Splash{Position: t.placed.Position.Place(), Size: 2 * figure(t.props, "Radius", t.placed.Scale)})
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
	case x.props.Bool("Frozen", false):
		return one(asset.Freeze{Thing: name})
	case !x.props.Bool("Impulse", false):
		return one(asset.Push{Thing: name, Velocity: geom.V3(x.signed("X", 0), x.signed("Y", 0), x.signed("Z", 0))})
	}
	push := asset.Push{Thing: name}
	if emitter := x.thing("Emitter"); emitter != nil {
		push.Impulse, push.At = emitter.placed.Rotation.Forward().Scale(x.signed("Push", 0)), new(emitter.placed.Position)
	}
	return one(push)
}

func (x *translation) teleport() []asset.Action {
	name, to := x.target("ObjectName"), x.thing("TeleportDestObjectName")
	if name == "" || to == nil {
		return nil
	}
	teleport := asset.Teleport{Thing: name}
	if x.props.Bool("SetPosition", true) {
		teleport.Position, teleport.Stand = new(to.placed.Position.Place()), x.props.Bool("OnTerrain", true)
	}
	if x.props.Bool("SetOrientation", true) {
		teleport.Rotation = new(to.placed.Rotation)
	}
	return one(teleport)
}

func (x *translation) show() []asset.Action {
	t := x.thing("ObjectName")
	if t == nil {
		return nil
	}
	show := asset.Show{To: x.switchOf("Visible")}
	if !x.props.Bool("Volume", false) {
		show.Things = []string{x.target("ObjectName")}
		if show.Things[0] == "" {
			return nil
		}
		return one(show)
	}
	// What the level never draws, such as its invisible walls, is no part of such a group.
	bounds := t.box().Transformed(t.placed)
	for _, other := range x.things {
		if other != t && other.object != noObject && other.props.Bool("Visible", true) && bounds.Contains(other.placed.Position) {
			show.Things = append(show.Things, other.name)
		}
	}
	return one(show)
}

func (x *translation) magnet() []asset.Action {
	p := x.props
	ends := slices.DeleteFunc([]*placed{x.thing("MasterObject"), x.thing("SlaveObject")}, func(t *placed) bool { return !isLoose(t) })
	ends = slices.Compact(ends)
	if len(ends) == 0 {
		x.warnf("%q has a magnet action on nothing that can move, which is skipped", x.trigger.master.name)
		return nil
	}
	held := ends[0]
	relink := asset.Relink{Thing: held.name}
	if len(ends) > 1 {
		relink.Other = ends[1].name
	}
	if !p.Bool("Enable", true) {
		return one(asset.Unlink{Thing: relink.Thing, Other: relink.Other})
	}
	if p.Bool("Delta", false) || p.Bool("Merge", false) {
		return one(x.tuneMagnet(held))
	}
	c := x.coupling(&placed{props: p}, held, geom.Vec3{}, len(ends) > 1)
	c.Pivot, c.Axis = geom.Vec3{}, x.placeOf(held).Rotation.Inverse().Rotate(c.Axis)
	relink.Keys, relink.KeepPivot = c.Keys(geom.Identity()), true
	return one(relink)
}

// tuneMagnet changes only the numbers of a magnet, and of those only the ones that are not zero.
func (x *translation) tuneMagnet(held *placed) asset.TuneLink {
	tune := asset.TuneLink{Thing: held.name, Add: x.props.Bool("Delta", false)}
	if drive := x.signed("Drive", 0); drive != 0 {
		tune.Speed, tune.Force = new(geom.Degrees(driveSpeed)), new(driveUnit*drive)
		if slices.ContainsFunc(x.level.Links, func(l asset.Link) bool { return l.Kind == asset.Slide && l.Object == held.object }) {
			tune.Speed = new(driveSpeed)
		}
	}
	if has[string](x.props, "Query") {
		tune.Lever = x.target("Query")
	}
	if friction := x.signed("Friction", 0); friction != 0 {
		tune.Damping = new(dampingUnit * friction)
	}
	if strength := x.signed("BreakStrength", 0); strength != 0 && tune.Add {
		tune.BreakForce = new(math.Copysign(math.Sqrt(math.Abs(strength)), strength))
	} else if strength != 0 {
		tune.BreakForce = new(math.Sqrt(max(strength, minBreakStrength)))
	}
	return tune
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
	direct.Zone = &asset.Zone{Box: geom.Box{Centre: centre, Rotation: geom.IdentityQuat()}, Radius: figure(x.props, "Radius", x.trigger.placed.Scale)}
	return one(direct)
}

// animation reads the settings of a flip-book, which all the things that share a mesh have in common.
func (im *importer) animation(t *placed, props *grf.Group) asset.Animate {
	var animate asset.Animate
	for _, other := range im.things {
		if other.meshOwner == t.meshOwner && other.object != noObject {
			animate.Things = append(animate.Things, other.name)
		}
	}
	whole := func(name string, least int) *int {
		if n, ok := grf.Get[int](props, name); ok && n >= least {
			return &n
		}
		return nil
	}
	animate.Frame, animate.Split, animate.StopAt = whole("Frame", 0), whole("TrackTwo", 0), whole("FreezeFrame", -1)
	if props.Real("Interval", 0) != 0 {
		animate.Interval = new(figure(props, "Interval", 0))
	}
	return animate
}

// importFlipbooks hands to a trigger of their own the textures that do more than loop, or that triggers change.
func (im *importer) importFlipbooks() {
	steered := map[*placed]bool{}
	for _, t := range im.things {
		if t.object != noObject && has[int](t.meshOwner.props, "TrackTwo", "FreezeFrame") {
			steered[t.meshOwner] = true
		}
		if !t.isTrigger() {
			continue
		}
		for _, action := range t.actions() {
			if target := im.named[action.Text("Target", "")]; target != nil && action.Int("ActionType", -1) == actionAnimateTexture {
				steered[target.meshOwner] = true
			}
		}
	}
	start := asset.Trigger{Name: "(start the flip-books)", When: []asset.Condition{asset.AtStart{}}}
	for _, owner := range im.things {
		if !steered[owner] || im.models[owner] == nil {
			continue
		}
		for _, detail := range im.models[owner].Details {
			for _, part := range detail.Mesh.Parts {
				part.Surface.Interval = 0
			}
		}
		animate := im.animation(owner, owner.props)
		animate.Interval = new(figure(owner.props, "Interval", defaultFrameInterval))
		start.Do = append(start.Do, animate)
	}
	if len(start.Do) > 0 {
		im.level.Triggers = append(im.level.Triggers, start)
	}
}

// importAttachments ties each CEntityAttached to its target.
func (im *importer) importAttachments() {
	for t := range im.ofClass("CEntityAttached") {
		if target, ok := grf.Get[string](t.props, "Target"); ok {
			if to := im.entity(t, target); to != "" && to != t.name {
				im.level.Attachments = append(im.level.Attachments, asset.Attachment{Object: t.name, To: to})
			}
		}
	}
}
