package trespasser

import (
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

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
		visit.Restarts = crossing == asset.Stays && nonNegative(p, "FireDelay", 0) > 0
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
	touch := asset.Touch{Lasting: nonNegative(p, "RepeatPeriod", 0) > 0, Rubbing: true, AnySide: true}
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
	fate.Change, fate.Above = asset.IsHurt, nonNegative(p, "CreatureDamagePoints", 0)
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
			least = min(least, nonNegative(t.props, "CriticalHit", defaultShare*nonNegative(t.props, "MaxHitPoints", nonNegative(t.props, "HitPoints", 100))))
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
