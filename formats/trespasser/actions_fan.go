package trespasser

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// The values of ActionType that the community's patches add. They reuse the names of old properties.
const (
	actionScript         = 99
	actionSlowMotion     = 100
	actionGameSpeed      = 101
	actionMap            = 102
	actionReloadCarried  = 103
	actionPlayerHealth   = 104
	actionFilm           = 105
	actionOwnHint        = 106
	actionReservedA      = 107
	actionReservedB      = 108
	actionParticleColour = 109
	actionHoldVelocity   = 110
	actionEndVelocity    = 111
	actionControls       = 112
	actionPlayerType     = 113
	actionRandomTeleport = 114
	actionUse            = 115
	actionLeap           = 116
	actionParticles      = 117
	actionSwapTexture    = 118
	actionRain           = 119
	actionRearm          = 120
	actionReloadGuns     = 121
)

// fanActions translates the actions that fan levels add, and warns of any other.
func (x *translation) fanActions(kind int) []asset.Action {
	p := x.props
	switch kind {
	case actionScript:
		x.warnf("%q runs the Squirrel script %q, which is not supported", x.trigger.master.name, p.Text("ScriptAT", ""))
	case actionFilm:
		x.warnf("films (action %d) are not shown", kind)
	case actionRain:
		x.warnf("rain (action %d) is skipped, as it is by the patches unless the player turns it on", kind)
	case actionReservedA, actionReservedB: // they do nothing in the patches either
	case actionSlowMotion, actionGameSpeed:
		return x.gameSpeed(kind)
	case actionMap:
		return x.mapPicture()
	case actionOwnHint:
		return one(asset.Hint{Text: strings.TrimSpace(p.Text("Sample", "") + p.Text("Frame", ""))})
	case actionReloadCarried, actionReloadGuns:
		return x.reload(kind)
	case actionPlayerHealth:
		return x.playerHealth()
	case actionControls:
		return x.controls()
	case actionPlayerType:
		return x.playerType()
	case actionHoldVelocity, actionEndVelocity:
		return x.cruise(kind)
	case actionRandomTeleport:
		return x.randomTeleport()
	case actionUse:
		return x.use()
	case actionLeap:
		return x.leap()
	case actionParticles, actionParticleColour:
		return x.particles(kind)
	case actionSwapTexture:
		return x.swapTexture()
	case actionRearm:
		return x.rearm()
	default:
		x.warnf("actions of the unknown type %d are skipped", kind)
	}
	return nil
}

// limited lets an action run only so often, if that is above zero.
func (x *translation) limited(action asset.Action, times float64) []asset.Action {
	if times < 1 {
		return one(action)
	}
	return one(x.subTrigger(asset.Trigger{Times: int(times), Do: one(action)}))
}

// milliseconds reads Interval, in seconds. One below zero gives zero, for no end.
func (x *translation) milliseconds(absent float64) float64 {
	return max(0, number(x.props, "Interval", absent)) / 1000
}

func (x *translation) gameSpeed(kind int) []asset.Action {
	speed, interval := 0.4, 0.0
	if kind == actionSlowMotion {
		speed, interval = 0.3, 4500
	}
	return one(asset.SetGameSpeed{Speed: geom.Clamp(number(x.props, "Speed", speed), asset.MinGameSpeed, asset.MaxGameSpeed), Seconds: x.milliseconds(interval)})
}

// mapPicture shows a map for a while. The patches keep it behind a key that Cycad lacks.
func (x *translation) mapPicture() []asset.Action {
	const seconds = 8
	stored := x.props.Text("Sample", "")
	name, found := x.folder.seek(tails("maps/" + stored)...)
	if !found {
		x.warnf("%q shows no map: %q is missing", x.trigger.name, stored)
		return nil
	}
	texture, err := x.overlay(name)
	if err != nil {
		x.warnf("%q shows no map: %v", x.trigger.name, err)
		return nil
	}
	return one(x.subTrigger(asset.Trigger{Order: asset.InTurn, Do: []asset.Action{asset.ShowPicture{Picture: texture}, asset.Wait{Seconds: seconds}, asset.ShowPicture{}}}))
}

func (x *translation) reload(kind int) []asset.Action {
	const held, stowed, maxRounds = 1, 2, 100000
	var reload asset.Reload
	if rounds := number(x.props, "Ammo", -1); rounds >= 0 {
		reload.Rounds = new(min(int(rounds), maxRounds))
	}
	if kind == actionReloadCarried {
		which := int(number(x.props, "Frame", held))
		reload.Held, reload.Stowed = which&held != 0, which&stowed != 0
		return x.limited(reload, number(x.props, "LoopCount", 0))
	}
	guns, found := x.who(x.trigger, numbered[string](x.props, "A")...)
	if !found {
		return nil
	}
	reload.Things = guns.Names
	return one(reload)
}

func (x *translation) playerHealth() []asset.Action {
	const fullCure = -maxProperty
	return x.limited(asset.SetHealth{Damage: cmp.Or(number(x.props, "Frame", 0), fullCure), StaysDead: true}, min(1, number(x.props, "LoopCount", 0)))
}

func (x *translation) controls() []asset.Action {
	const off, on = 0, 1 // and keys have 2, for all but moving
	var controls asset.SetControls
	if keys := number(x.props, "Frame", -1); keys >= 0 {
		controls.Move, controls.Buttons = new(keys == on), new(keys != off)
	}
	if mouse := number(x.props, "LoopCount", -1); mouse >= 0 {
		controls.Look = new(mouse != off)
	}
	return one(controls)
}

// playerType keeps only whether animals ignore the player: Cycad's do not take the player for a plant or for water.
func (x *translation) playerType() []asset.Action {
	const alternate, ignored, human = -1, 0, 5
	hide := asset.Set{Things: []string{asset.PlayerName}, Component: ecs.Unnoticeds.Info().Name}
	reveal := hide
	reveal.Remove = true
	switch number(x.props, "Frame", human) {
	case alternate:
		return one(x.subTrigger(asset.Trigger{Order: asset.OneByOne, Do: []asset.Action{hide, reveal}}))
	case ignored:
		return one(hide)
	}
	return one(reveal)
}

func (x *translation) cruise(kind int) []asset.Action {
	p := x.props
	name := x.entity(x.trigger, p.Text("Sample", asset.PlayerName))
	if name == "" {
		return nil
	}
	if kind == actionEndVelocity {
		return one(asset.Cruise{Thing: name})
	}
	velocity := geom.V3(number(p, "X", 0), number(p, "Y", 0), number(p, "Z", 0))
	if guide := x.thing("TeleportDestObjectName"); guide != nil {
		velocity = guide.placed.Rotation.Forward().Scale(number(p, "Speed", 0))
	}
	return one(asset.Cruise{Thing: name, Velocity: &velocity, Seconds: x.milliseconds(-1), Yields: number(p, "Frame", 1) == 0})
}

// randomTeleport picks one of several ways to place some things. Each way is in the draw as often as its weight asks.
func (x *translation) randomTeleport() []asset.Action {
	const maxLots = 100
	groups := grf.List[*grf.Group](x.props, "A")
	if len(groups) < 2 {
		x.warnf("%q has a random teleport with nothing to choose from, which is skipped", x.trigger.master.name)
		return nil
	}
	names, ways := numbered[string](groups[0], "A"), groups[1:]
	names = names[:geom.Clamp(int(number(groups[0], "Sample", maxProperty)), 0, len(names))]
	ways = ways[:geom.Clamp(int(number(groups[0], "Frame", maxProperty)), 0, len(ways))]
	weight := func(way *grf.Group) float64 { return max(0, number(way, "LoopCount", 1)) }
	total := 0.0
	for _, way := range ways {
		total += weight(way)
	}
	draw := asset.Trigger{Order: asset.AnyOne}
	for _, way := range ways {
		if weight(way) > 0 {
			lots := math.Round(weight(way) * min(1, maxLots/total))
			draw.Do = append(draw.Do, slices.Repeat(one(x.subTrigger(asset.Trigger{Do: x.placings(names, way)})), max(1, int(lots)))...)
		}
	}
	if len(draw.Do) == 0 {
		return nil
	}
	return one(x.subTrigger(draw))
}

// placings sends things to the places of one way of a random teleport. A place is a group as for a teleport, or a name.
func (x *translation) placings(names []string, way *grf.Group) (actions []asset.Action) {
	var shuffle asset.Shuffle
	for i, name := range names {
		key := fmt.Sprintf("A%02d", i+1)
		place := cmp.Or(way.Group(key), way)
		destination := way.Text(key, way.Group(key).Text("TeleportDestObjectName", ""))
		if destination == "" {
			continue
		}
		name, to := x.entity(x.trigger, name), x.lookUp(x.trigger, destination)
		if name != "" && to != nil {
			actions = append(actions, teleportTo(name, to, place)...)
			shuffle.Things, shuffle.Stand = append(shuffle.Things, name), place.Bool("OnTerrain", true) && place.Bool("HeightRelative", true)
		}
	}
	if number(way, "R", 0) != 0 && len(shuffle.Things) > 1 {
		actions = append(actions, shuffle)
	}
	return actions
}

func (x *translation) use() []asset.Action {
	t := x.thing("Target")
	if t == nil || !t.is("CGun") || t.object == noObject {
		x.warnf("%q uses something that is no gun, which is skipped", x.trigger.master.name)
		return nil
	}
	return one(asset.Shoot{Thing: t.name, Free: number(x.props, "Sample", 0) != 0})
}

func (x *translation) leap() []asset.Action {
	// Push is taken as an impulse on the most mass that the original's solver gives a thing.
	const kilograms, defaultPush, fastest, defaultPitch = 10, 60, 20, 45
	name := x.target("Target")
	if name == "" {
		return nil
	}
	speed := geom.Clamp(number(x.props, "Push", defaultPush)/kilograms, 0, fastest)
	return one(asset.Leap{Thing: name, Speed: speed, Pitch: geom.Radians(geom.Clamp(number(x.props, "Frame", defaultPitch), -90, 90))})
}

// particles throws or colours a CParticles. Its spray is known in play by the object's name, as if that were a material.
func (x *translation) particles(kind int) []asset.Action {
	property := "Sample"
	if kind == actionParticles {
		property = "A00"
	}
	t := x.thing(property)
	i, sprays := slices.Index(slices.Collect(x.ofClass("CParticles")), t), x.level.Start.Avatar.Sprays
	if i < 0 || i >= len(sprays) {
		x.warnf("%q has an action on particles that names no CParticles, which is skipped", x.trigger.master.name)
		return nil
	}
	if !slices.Contains(sprays[i].Materials, t.name) {
		sprays[i].Materials = append(sprays[i].Materials, t.name)
	}
	var actions []asset.Action
	if kind == actionParticleColour || has[int](x.props, "R", "G", "B") {
		own := sprays[i].Colour
		actions = one(asset.ColourSpray{Material: t.name, Colour: colour(x.props, color.NRGBA{R: own.R, G: own.G, B: own.B})})
	}
	if kind == actionParticleColour {
		return actions
	}
	throw, at := asset.ThrowSpray{Material: t.name}, cmp.Or(x.thing("Sample"), x.trigger)
	if at.object != noObject || at.is("Player") {
		throw.On = x.entity(x.trigger, at.name)
	} else {
		throw.Position = new(at.placed.Position.Place())
	}
	return append(actions, throw)
}

// swapTexture stops a flip-book at a frame. A thing has one frame for all its surfaces.
func (x *translation) swapTexture() []asset.Action {
	t := x.thing("A00")
	if t == nil {
		return nil
	}
	if model := x.models[t.meshOwner]; model != nil {
		stopFrames(model)
	}
	animate := x.flipbook(t, nil)
	if len(animate.Things) == 0 {
		return nil
	}
	animate.Frame, animate.Interval = new(max(0, int(number(x.props, "Frame", 0)))), new(0.0)
	return one(animate)
}

func (x *translation) rearm() []asset.Action {
	name := x.triggerNamed(x.trigger, x.props.Text("A00", ""))
	if name == "" {
		return nil
	}
	rearm := asset.Rearm{Trigger: name, Chance: new(geom.Clamp(number(x.props, "LoopCount", 100)/100, 0, 1))}
	if has[int](x.props, "Sample") || has[float64](x.props, "Sample") {
		rearm.Times = new(max(-1, int(number(x.props, "Sample", -1))))
	}
	return one(rearm)
}
