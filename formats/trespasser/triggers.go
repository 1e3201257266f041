package trespasser

import (
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// conditionsOf returns the function that finds what a class of trigger waits for, or nil for any other class.
func conditionsOf(class string) func(*importer, *placed) []asset.Condition {
	only := func(conditions ...asset.Condition) func(*importer, *placed) []asset.Condition {
		return func(*importer, *placed) []asset.Condition { return conditions }
	}
	switch strings.ToLower(class) {
	case "cstarttrigger":
		return only(asset.AtStart{})
	case "cbooleantrigger":
		return only(asset.Whenever{})
	case "cvariabletrigger":
		return only()
	case "clocationtrigger":
		return (*importer).visits
	case "ccollisiontrigger":
		return (*importer).touches
	case "ccreaturetrigger":
		return (*importer).fates
	case "cobjecttrigger":
		return (*importer).handlings
	case "ctimertrigger":
		return (*importer).timers
	case "csequencetrigger":
		return (*importer).codes
	case "cmoremasstrigger":
		return (*importer).weights
	}
	return nil
}

// otherClasses are those that are imported elsewhere or that have no bearing on play.
var otherClasses = []string{
	"CInstance", "CAnimal", "CGun", "CEntityAttached", "CSocket", "CBackdrop", "CTerrainObj", "TerrainPlacement",
	"CEntityWater", "CSky", "CLightDirectional", "CMagnet", "MasterMagnet", "CMuzzleFlash", "CParticles", "Player",
	"Player Settings", "AI Command", "Settings", "CWaterDisturbance", "Disturbance",
	"Teleport", "SlaveMagnet", "CHitSpang", "Marker", "IGNORE",
}

func (t *placed) isTrigger() bool {
	return !t.isHelper() && conditionsOf(t.class) != nil
}

func (im *importer) importTriggers() {
	im.importFlipbooks()
	im.restoreThings()
	air, things, fired := im.startingAir(), im.byHandle(), map[string]bool{}
	for _, t := range im.things {
		if t.isTrigger() {
			trigger := im.trigger(t, air, things, fired) // it may add triggers of its own
			im.level.Triggers = append(im.level.Triggers, trigger)
		} else if !t.isHelper() && !t.is(otherClasses...) {
			im.warnf("objects of the unknown class %q are skipped", t.class)
		}
	}
	im.markFired(fired)
	im.addMovers()
}

// trigger translates one. It notes in fired the triggers that its saved expression remembers to have fired.
func (im *importer) trigger(t *placed, air atmosphere, things map[uint32]*placed, fired map[string]bool) asset.Trigger {
	p, saved := t.props, im.savedTrigger(t)
	trigger := asset.Trigger{
		Name: t.name, When: conditionsOf(t.class)(im, t),
		Times: max(0, p.Int("FireCount", -1)), OnLast: p.Bool("FireAtZero", false), Renews: p.Bool("ResetFire", false),
		Miss:  1 - geom.Clamp(float64(p.Int("Probability", 100))/100, 0, 1),
		Delay: nonNegative(p, "FireDelay", 0), Cooldown: nonNegative(p, "RepeatPeriod", 0),
		Set: t.is("CVariableTrigger") && p.Bool("Value", false), Pause: span(p, "SequenceDelayMin", "SequenceDelayMax", 0),
	}
	test, names, valid := im.expression(t, new(0))
	trigger.If = test
	if t.is("CLocationTrigger") && len(trigger.When) == 0 {
		// It waits for something that its flags rule out, but an expression can still ask whether that is inside.
		trigger.When, valid = im.presence(t), false
	}
	if !valid {
		trigger.Miss = 1
	}
	orders := [...]asset.Order{asset.Together, asset.OneByOne, asset.AnyOne, asset.InTurn, asset.AnyInTurn, asset.InTurn, asset.AnyInTurn}
	const firstLooping = 5
	if style := p.Int("ProcessStyle", 0); style >= 0 && style < len(orders) {
		trigger.Order, trigger.Loops = orders[style], style >= firstLooping
	} else {
		im.warnf("the unknown process style %d is taken as 0", style)
	}
	trigger.Do = im.actionsOf(t, trigger.Order, air, saved)
	if t.is("CBooleanTrigger", "CStartTrigger") {
		stopTime(&trigger, t)
	}
	if saved != nil {
		restoreTrigger(&trigger, t, saved, things)
		for i, name := range names[:min(len(names), len(saved.Fired))] {
			fired[name] = fired[name] || saved.Fired[i]
		}
	}
	return trigger
}

func (im *importer) actionsOf(t *placed, order asset.Order, air atmosphere, saved *scn.Trigger) (do []asset.Action) {
	var switches []uint32
	if saved != nil {
		switches = saved.Switches
	}
	for _, action := range t.actions() {
		if !has[int](action, "ActionType") {
			continue
		}
		x := &translation{importer: im, trigger: t, props: action, air: air}
		if keepsSwitch(action.Int("ActionType", -1)) && len(switches) > 0 {
			x.saved, switches = new(switches[0] != 0), switches[1:]
		}
		actions := x.actions()
		im.translated[action] = len(actions) > 0
		// In an order that picks by number, what is skipped must still take its place.
		if len(actions) == 0 && order != asset.Together {
			actions = []asset.Action{asset.Wait{}}
		}
		do = append(do, actions...)
	}
	return do
}

func (t *placed) zone() asset.Zone {
	if t.props.Int("BoundVol", 0) == 1 {
		return asset.Zone{Box: t.box().Transformed(t.placed)}
	}
	return asset.Zone{Box: geom.Box{Centre: t.placed.Position, Rotation: geom.IdentityQuat()}, Radius: t.placed.Scale}
}

// entity returns the name in play of an object or the player, or warns and returns nothing.
func (im *importer) entity(by *placed, name string) string {
	if name == asset.PlayerName {
		return name
	}
	switch t := im.lookUp(by, name); {
	case t == nil:
	case t.is("Player"):
		return asset.PlayerName
	case t.object != noObject:
		return name
	default:
		im.warnf("%q refers to %q, which is not in the world", by.master.name, name)
	}
	return ""
}

// who returns the things that names stand for, and whether there are any. A hit box, named as
// part+owner, stands for its animal, or for the player's hand, feet or body.
func (im *importer) who(by *placed, names ...string) (who asset.Who, found bool) {
	for _, name := range names {
		part := ""
		if plus := strings.LastIndexByte(name, '+'); plus > 0 && im.named[name] == nil {
			part, name = name[:plus], name[plus+1:]
		}
		name = im.entity(by, name)
		switch name {
		case "":
		case asset.PlayerName:
			im.addPlayerPart(&who, part)
		default:
			who.Names = append(who.Names, name)
		}
	}
	return who, !who.Anything()
}

func (im *importer) addPlayerPart(who *asset.Who, part string) {
	player := im.first("Player")
	switch {
	case part == "" || player == nil || part == player.props.Text("Body", ""):
		who.Player = true
	case part == player.props.Text("Foot", ""):
		who.Feet = true
	default: // the hand, or one of its shapes
		who.Hand = true
	}
}

// triggerNamed returns the name of a trigger, or warns and returns nothing.
func (im *importer) triggerNamed(by *placed, name string) string {
	if name == "" {
		return ""
	}
	if t := im.lookUp(by, name); t == nil {
		return ""
	} else if !t.isTrigger() {
		im.warnf("%q refers to %q, which is no trigger", by.master.name, name)
		return ""
	}
	return name
}

// stopTime leaves a boolean or start trigger with what it does at once. The game never looks at its clock,
// so a delay does not end and a sequence stays at its first action.
func stopTime(trigger *asset.Trigger, t *placed) {
	if trigger.Delay > 0 && t.is("CBooleanTrigger") {
		trigger.Miss = 1
	}
	switch trigger.Order {
	case asset.InTurn:
		trigger.Do, trigger.Order = trigger.Do[:min(1, len(trigger.Do))], asset.Together
	case asset.AnyInTurn:
		trigger.Order = asset.AnyOne
	default:
		return
	}
	trigger.Loops, trigger.Renews = false, false
	if !trigger.OnLast {
		trigger.Times = 1
	}
}
