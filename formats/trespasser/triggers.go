package trespasser

import (
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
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
		Delay: figure(p, "FireDelay", 0), Cooldown: figure(p, "RepeatPeriod", 0),
		Set: t.is("CVariableTrigger") && p.Bool("Value", false), Pause: span(p, "SequenceDelayMin", "SequenceDelayMax", 0),
	}
	test, names, sound := im.expression(t, new(0))
	trigger.If = test
	if t.is("CLocationTrigger") && len(trigger.When) == 0 {
		// It waits for something that its flags rule out, but an expression can still ask whether that is inside.
		trigger.When, sound = im.presence(t), false
	}
	if !sound {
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

// addMovers lets zones that wait for things see those that are not loose, but that triggers move or that follow others.
func (im *importer) addMovers() {
	var movers []string
	for _, a := range im.level.Attachments {
		movers = append(movers, a.Object)
	}
	for _, trigger := range im.level.Triggers {
		for _, action := range trigger.Do {
			switch a := action.(type) {
			case asset.Teleport:
				movers = append(movers, a.Thing)
			case asset.Move:
				for _, path := range a.Paths {
					movers = append(movers, path.Thing)
				}
			}
		}
	}
	slices.Sort(movers)
	movers = slices.DeleteFunc(slices.Compact(movers), func(name string) bool {
		t := im.named[name]
		return t == nil || t.object == noObject || isLoose(t) || t.is("CAnimal")
	})
	for _, trigger := range im.level.Triggers {
		for i, condition := range trigger.When {
			if visit, ok := condition.(asset.Visit); ok && visit.Who.Things && len(movers) > 0 {
				visit.Who.Names = movers
				trigger.When[i] = visit
			}
		}
	}
}

// has reports whether any of the properties is there with this type.
func has[T grf.Value](props *grf.Group, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := grf.Get[T](props, name)
		return ok
	})
}

// span reads the least and the most of a time.
func span(props *grf.Group, least, most string, absent float64) [2]float64 {
	low := figure(props, least, absent)
	return [2]float64{low, max(low, figure(props, most, absent))}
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

func (t *placed) visit() asset.Visit {
	return asset.Visit{Zone: t.zone(), AnyPart: !t.props.Bool("PointTrigger", true), Moved: true}
}

// presence returns the visit of the one thing to which a location trigger is restricted, whatever its flags say.
func (im *importer) presence(t *placed) []asset.Condition {
	who, found := im.who(t, t.props.Text("TriggerActivate", ""))
	if !found {
		return nil
	}
	visit := t.visit()
	visit.Who = who
	return []asset.Condition{visit}
}

// admits reports whether a trigger's flags let through the thing that it is restricted to.
func (im *importer) admits(flags asset.Who, name string) bool {
	t := im.named[name]
	return flags.Things || flags.Player && (name == asset.PlayerName || t != nil && t.is("Player")) ||
		flags.Creatures && t != nil && t.is("CAnimal")
}

func (im *importer) visits(t *placed) (conditions []asset.Condition) {
	p, visit := t.props, t.visit()
	only, restricted := grf.Get[string](p, "TriggerActivate")
	add := func(crossing asset.Crossing, who asset.Who, every int) {
		found := !restricted || im.admits(who, only)
		if restricted && found {
			who, found = im.who(t, only)
		}
		visit.Crossing, visit.Who, visit.Every = crossing, who, every
		visit.Restarts = crossing == asset.Stays && figure(p, "FireDelay", 0) > 0
		if found {
			conditions = append(conditions, visit)
		}
	}
	flagged := false
	for i, word := range [...]string{asset.Enters: "Enter", asset.Leaves: "Leave", asset.Stays: "In"} {
		// To the game, the hit boxes of the player and the animals are objects too.
		objects, every := p.Bool("Object"+word+"Trigger", false), p.Int("Creature"+word+"Count", 0)
		who := asset.Who{
			Player:    objects || p.Bool("Player"+word+"Trigger", false),
			Creatures: objects || every <= 0 && p.Bool("Creature"+word+"Trigger", false),
			Things:    objects, Hand: objects,
		}
		if !who.Anything() {
			add(asset.Crossing(i), who, 0)
		}
		if every > 0 {
			add(asset.Crossing(i), asset.Who{Creatures: true}, every)
		}
		flagged = flagged || !who.Anything() || every > 0
	}
	if !flagged {
		add(asset.Enters, asset.Who{Player: true}, 0)
	}
	return conditions
}

func (im *importer) touches(t *placed) []asset.Condition {
	// The game's strength of a blow runs from 0 to 1 as its energy, in joules, goes from faintest to a thousand times that.
	const faintest, fullRange = 0.1, 1000
	p := t.props
	// The game reports a touch for as long as it takes energy. Its bodies tremble, so a trigger that limits its rate may be counting on mere pressing.
	touch := asset.Touch{Lasting: figure(p, "RepeatPeriod", 0) > 0, Rubbing: true, AnySide: true}
	if least := p.Real("MinVelocity", 0); least > 0 {
		touch.MinEnergy = faintest * math.Pow(fullRange, min(least, 1))
	}
	if most := p.Real("MaxVelocity", 1); most < 1 {
		touch.MaxEnergy = faintest * math.Pow(fullRange, max(most, 0))
	}
	for i, side := range [2]*asset.Who{&touch.A, &touch.B} {
		digit := "12"[i : i+1]
		found := true
		if name := p.Text("Element"+digit, ""); name != "" && p.Bool("SoundMaterial"+digit, false) {
			*side = im.madeOf(name)
		} else if name != "" {
			*side, found = im.who(t, name)
		}
		if !found {
			return nil
		}
	}
	return []asset.Condition{touch}
}

// madeOf returns whatever has a sound material. The bodies of walkers are all flesh in play,
// so those with a hit box of that material are named one by one.
func (im *importer) madeOf(material string) asset.Who {
	if strings.EqualFold(material, "Bullet") {
		return asset.Who{Bullets: true}
	}
	who := asset.Who{Materials: []string{material}}
	for t := range im.ofClass("CAnimal", "Player") {
		for _, key := range []string{"Body", "Head", "Tail", "Hand", "Foot"} {
			switch box := im.named[t.props.Text(key, t.meshOwner.props.Text(key, ""))]; {
			case box == nil || !strings.EqualFold(box.props.Text("SoundMaterial", ""), material):
			case t.is("Player"):
				im.addPlayerPart(&who, box.name)
			case !slices.Contains(who.Names, t.name):
				who.Names = append(who.Names, t.name)
			}
		}
	}
	return who
}

func (im *importer) fates(t *placed) (conditions []asset.Condition) {
	p := t.props
	who, found := im.who(t, grf.List[string](p, "A")...)
	if !found {
		return nil
	}
	fate := asset.Fate{Who: who, All: p.Bool("EvaluateAll", false)}
	for change, flag := range [...]string{asset.Dies: "CreatureDie", asset.Wakes: "CreatureWake", asset.FallsAsleep: "CreatureSleep"} {
		fate.Change = asset.Change(change)
		if flag != "" && p.Bool(flag, false) {
			conditions = append(conditions, fate)
		}
	}
	critical := p.Bool("CreatureCriticalDamage", false)
	fate.Change, fate.Above = asset.IsHurt, figure(p, "CreatureDamagePoints", 0)
	if critical {
		fate.Above = max(fate.Above, im.criticalHit(who))
	} else if !has[float64](p, "CreatureDamagePoints") {
		fate.Above = math.MaxFloat32 // no hit counts, but an expression can still ask who is dead
		if len(conditions) > 0 {
			return conditions
		}
	}
	return append(conditions, fate)
}

// criticalHit returns the least harm that is critical to any of the creatures.
func (im *importer) criticalHit(who asset.Who) float64 {
	const defaultShare = 0.3
	least := math.MaxFloat32
	for t := range im.ofClass("CAnimal", "Player") {
		if slices.Contains(who.Names, t.name) || who.Player && t.is("Player") {
			least = min(least, figure(t.props, "CriticalHit", defaultShare*figure(t.props, "MaxHitPoints", figure(t.props, "HitPoints", 100))))
		}
	}
	return least
}

func (im *importer) handlings(t *placed) (conditions []asset.Condition) {
	who, found := im.who(t, grf.List[string](t.props, "A")...)
	for deed, flag := range [...]string{asset.Takes: "PickUpObject", asset.PutsDown: "PutDownObject", asset.Uses: "UseObject"} {
		if found && t.props.Bool(flag, false) {
			conditions = append(conditions, asset.Handled{Interaction: asset.Interaction(deed), Who: who})
		}
	}
	return conditions
}

func (*importer) timers(t *placed) []asset.Condition {
	return []asset.Condition{asset.Timer{
		Off: span(t.props, "MinLowTime", "MaxLowTime", 1), On: span(t.props, "MinHighTime", "MaxHighTime", 1),
		StartsOn: t.props.Bool("InitialState", false),
	}}
}

func (im *importer) codes(t *placed) []asset.Condition {
	list := func(group string) []string {
		names := grf.List[string](t.props.Group(group), "A")
		for _, name := range names {
			im.triggerNamed(t, name)
		}
		return names
	}
	return []asset.Condition{asset.Code{
		Keys: list("SequenceListenNames"), Answer: list("SequenceOrderNames"), Enter: list("SequenceEvalNowNames"),
		Wrong: im.triggerNamed(t, t.props.Text("SequenceFalseTriggerName", "")),
	}}
}

func (im *importer) weights(t *placed) []asset.Condition {
	except, _ := im.who(t, grf.List[string](t.props, "A")...)
	if except.Player {
		except.Names = append(except.Names, asset.PlayerName)
	}
	const frozenDensity = 10_000 // kilograms a cubic metre
	return []asset.Condition{asset.Weight{
		Zone: t.zone(), Except: except.Names, Than: im.triggerNamed(t, t.props.Text("Target", "")), AnyPart: true, PinnedDensity: frozenDensity,
	}}
}
