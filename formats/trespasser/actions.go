package trespasser

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// The values of ActionType.
const (
	actionVoice = iota
	actionAmbient
	actionMusic
	actionFadeMusic
	actionPicture
	actionFog
	actionRenderer
	actionTerrainQuality
	actionImageCache
	actionSetAI
	actionSetPhysics
	actionHandPose
	actionDepthSort
	actionSky
	actionWaterColours
	actionEnableWater
	actionLoadLevel
	actionSetHealth
	actionTeleport
	actionSave
	actionMagnet
	actionAnimateTexture
	actionShow
	actionSoundEffect
	actionWakeAnimals
	actionDelay
	actionScriptedAnimation
	actionSetVariable
	actionHint
	actionReverb
	actionSwapAI
	actionEndGame
	actionControlPlayer
	actionAllAI
	actionText
	actionRipple
)

// translation is one action of a trigger, on its way to being Cycad's.
type translation struct {
	*importer
	trigger *placed
	props   *grf.Group
	air     atmosphere
	// saved is the switch that the scene holds for it, or nil.
	saved *bool
}

func (x *translation) actions() []asset.Action {
	p := x.props
	switch kind := p.Int("ActionType", -1); kind {
	case actionVoice, actionAmbient, actionMusic, actionSoundEffect:
		return x.sounds(kind)
	case actionFadeMusic:
		return one(x.fade())
	case actionReverb:
		return one(x.reverb())
	case actionFog, actionRenderer, actionSky:
		return one(x.airAction(x.air, p))
	case actionPicture:
		return x.picture()
	case actionText:
		return x.text()
	case actionWaterColours:
		return x.waterColour()
	case actionEnableWater:
		if water := x.thing("ObjectName"); water != nil {
			return one(asset.SetWater{Water: water.name, Shown: new(p.Bool("Enable", false))})
		}
	case actionLoadLevel:
		return x.loadLevel()
	case actionEndGame:
		return one(asset.Win{})
	case actionSave:
		return one(asset.Checkpoint{Name: stem(p.Text("LevelName", "AutoSave.scn"))})
	case actionDelay:
		return one(asset.Wait{Seconds: nonNegative(p, "Delay", 0)})
	case actionSetVariable:
		if name := x.triggerNamed(x.trigger, p.Text("TriggerName", "")); name != "" {
			return one(asset.SetFlag{Trigger: name, To: x.switchOf("Value")})
		}
	case actionTerrainQuality, actionImageCache, actionDepthSort: // settings of the 1998 renderer
	case actionHint:
		return x.hint()
	case actionScriptedAnimation:
		return x.scriptedAnimation()
	case actionSwapAI:
		return x.swapDanger()
	default:
		return x.actionsOnThings(kind)
	}
	return nil
}

func one(action asset.Action) []asset.Action { return []asset.Action{action} }

// subTrigger adds a trigger that only an action fires, to count, choose or wait for it, and returns that action.
func (x *translation) subTrigger(trigger asset.Trigger) asset.Action {
	trigger.Name = fmt.Sprintf("(%s, part %d)", x.trigger.name, len(x.level.Triggers))
	x.level.Triggers = append(x.level.Triggers, trigger)
	return asset.Fire{Trigger: trigger.Name}
}

// delegate gives some actions to a trigger of their own, and returns the one action that fires it.
func (x *translation) delegate(order asset.Order, actions ...asset.Action) asset.Action {
	return x.subTrigger(asset.Trigger{Order: order, Do: actions})
}

// thing returns what a property names, or nil.
func (x *translation) thing(property string) *placed {
	name := x.props.Text(property, "")
	switch name {
	case "":
		return nil
	case asset.PlayerName:
		return x.first("Player")
	}
	return x.lookUp(x.trigger, name)
}

// target returns the name in play of the object or player that a property names, or warns and returns nothing.
func (x *translation) target(property string) string {
	name, ok := grf.Get[string](x.props, property)
	if !ok {
		x.warnf("%q has an action with no %s, which is skipped", x.trigger.master.name, property)
		return ""
	}
	return x.entity(x.trigger, name)
}

// signed reads a number of either sign, within what physics accepts.
func (x *translation) signed(name string, absent float64) float64 {
	return geom.Clamp(x.props.Real(name, absent), -maxMagnetValue, maxMagnetValue)
}

// given reads a number that is not negative, or returns nil if it is absent.
func (x *translation) given(name string) *float64 {
	if !has[float64](x.props, name) {
		return nil
	}
	return new(nonNegative(x.props, name, 0))
}

func (x *translation) switchOf(property string) asset.Switch {
	switch {
	case x.props.Bool("Toggle", false):
		return asset.Flip
	case x.props.Bool(property, true):
		return asset.On
	}
	return asset.Off
}

func (x *translation) text() []asset.Action {
	const defaultSeconds, lettersPerSecond = 3, 16
	p := x.props
	stored, ok := grf.Get[string](p, "OverlayText")
	if !ok {
		stored, _ = x.programText(p.Int("ResourceID", 0))
	}
	show := asset.ShowText{Text: retell(stored), Seconds: max(asset.Instant, nonNegative(p, "TextDisplayTime", defaultSeconds)), Side: geom.Clamp(p.Int("TextPosition", 1), 0, 2) - 1}
	if show.Text == "" {
		return nil
	}
	if show.Text != stored {
		show.Seconds = max(show.Seconds, float64(len(show.Text))/lettersPerSecond)
	}
	if has[float64](p, "R", "G", "B") {
		channel := func(name string) uint8 { return uint8(255 * min(1, nonNegative(p, name, 1))) }
		show.Colour = color.NRGBA{R: channel("R"), G: channel("G"), B: channel("B"), A: 255}
	}
	return one(show)
}

func (x *translation) picture() []asset.Action {
	const screenWidth, screenHeight = 640, 480 // the pixels that XPos and YPos are taken to count
	p := x.props
	if p.Bool("Discard", false) || p.Text("Bitmap", "") == "" {
		return one(asset.ShowPicture{})
	}
	name, found := x.folder.find(p.Text("Bitmap", ""))
	if !found {
		x.warnf("%q shows no picture: %q is missing", x.trigger.name, name)
		return nil
	}
	texture, err := x.overlay(name)
	if err != nil {
		x.warnf("%q shows no picture: %v", x.trigger.name, err)
		return nil
	}
	show := asset.ShowPicture{Picture: texture}
	if !p.Bool("Center", true) {
		show.At = new(geom.V2(geom.Clamp(float64(p.Int("XPos", 0))/screenWidth, 0, 1), geom.Clamp(float64(p.Int("YPos", 0))/screenHeight, 0, 1)))
	}
	return one(show)
}

// waterColour takes the mean of the game's ramp from the water's troughs to its crests.
func (x *translation) waterColour() []asset.Action {
	ramp := grf.List[*grf.Group](cmp.Or(x.props.Group("AlphaWaterProperties"), x.props.Group("NonAlphaWaterProperties")), "A")
	if len(ramp) == 0 {
		return nil
	}
	var r, g, b int
	for _, entry := range ramp {
		c := colour(entry, color.NRGBA{})
		r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
	}
	return one(asset.SetWater{Colour: &color.NRGBA{R: uint8(r / len(ramp)), G: uint8(g / len(ramp)), B: uint8(b / len(ramp)), A: 255}})
}

func (x *translation) hint() []asset.Action {
	text, found := x.programText(x.props.Int("HintID", 0))
	if !found {
		return nil
	}
	return one(asset.Hint{Text: retell(text)})
}

// loadLevel passes on to another level.
func (x *translation) loadLevel() []asset.Action {
	next, found := x.folder.find(sceneName(x.props.Text("LevelName", "")))
	if !found {
		x.warnf("%q leads on to the level %q, which is not beside this one", x.trigger.name, next)
	}
	return one(asset.Win{NextLevel: baseName(next), AtOnce: found})
}
