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
		return one(asset.Wait{Seconds: figure(p, "Delay", 0)})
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

// delegate gives some actions to a trigger of their own, and returns the one action that fires it.
func (x *translation) delegate(order asset.Order, actions ...asset.Action) asset.Action {
	name := fmt.Sprintf("(%s, part %d)", x.trigger.name, len(x.level.Triggers))
	x.level.Triggers = append(x.level.Triggers, asset.Trigger{Name: name, Order: order, Do: actions})
	return asset.Fire{Trigger: name}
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
	return new(figure(x.props, name, 0))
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

func (x *translation) sounds(kind int) (actions []asset.Action) {
	const everywhere, fading, placed = 0, 1, 2 // the values of SpatialType
	p := x.props
	play, spatial := asset.Play{Kind: asset.SpeechSound}, everywhere
	switch kind {
	case actionAmbient:
		play.Kind, spatial = asset.AmbientSound, fading
	case actionMusic:
		play.Kind = asset.MusicSound
	case actionSoundEffect:
		play.Kind, spatial = asset.EffectSound, placed
	}
	volume := x.signed("Volume", 0)
	low, high := x.signed("MasterVolumeMin", 0), x.signed("MasterVolumeMax", 0)
	play.Gain = [2]float64{volume + min(low, high), volume + max(low, high)}
	if p.Bool("Looped", false) {
		count := p.Int("LoopCount", -1)
		play.Repeats, play.Loop = max(0, count), count < 0
	}
	spatial = p.Int("SpatialType", spatial)
	if spatial != everywhere {
		x.place(&play, spatial == fading)
	}
	samples := []string{p.Text("Sample", "")}
	if samples[0] == "" {
		samples = sampleNames(p)
	}
	for _, play.Sound = range samples {
		actions = append(actions, play)
	}
	return actions
}

// place puts a sound at its emitter, and sets how it fades with distance.
func (x *translation) place(play *asset.Play, diffuse bool) {
	const (
		nearest       = 0.01 // metres; to a sound, zero would mean "usual"
		halfPower     = 3.01 // decibels
		boundaryLoss  = -40  // decibels at the edge of an ambient sound's emitter
		beyondTheEdge = 1.05 // of its radius
	)
	p, emitter := x.props, cmp.Or(x.thing("Emitter"), x.trigger)
	radius, loss := emitter.placed.Scale, figure(p, "Attenuation", 1)
	if play.Kind == asset.AmbientSound {
		play.Near, play.Far = figure(p, "MaxVolDistance", 0)*radius, figure(p, "MaximumDistance", beyondTheEdge*radius)
		if !has[float64](p, "Attenuation") {
			loss = max(0, -x.signed("BoundaryVolume", boundaryLoss)) / max(nearest, radius-play.Near)
		}
	}
	switch {
	case loss == 0 && (play.Far == 0 || play.Repeats == 0 && !play.Loop):
		play.Near, play.Far = 0, 0
		return
	case loss == 0:
		play.Near = play.Far
	case diffuse:
		play.Near, play.Falloff = max(nearest, play.Near), loss
	default:
		play.Near = max(play.Near, halfPower/loss)
	}
	play.Diffuse, play.At = diffuse, new(emitter.placed.Position.Place())
	if emitter.is("Player") {
		play.On = asset.PlayerName
	} else if emitter.object != noObject {
		play.On = emitter.name
	}
}

func (x *translation) fade() asset.Fade {
	fade := asset.Fade{Kind: asset.MusicSound, Rate: x.signed("VolumeFader", 0), Keep: !x.props.Bool("StopAfterFade", true)}
	if !fade.Keep {
		fade.Rate = min(fade.Rate, -fade.Rate)
	}
	return fade
}

func (x *translation) reverb() asset.SetReverb {
	const longestDecay = 20 // seconds
	names := asset.ReverbNames()
	reverb, _ := asset.NamedReverb(names[geom.Clamp(x.props.Int("AudioEnvironment", 0), 0, len(names)-1)])
	reverb.Volume, reverb.Damping = min(1, figure(x.props, "ReverbVolume", reverb.Volume)), min(1, figure(x.props, "ReverbDamping", reverb.Damping))
	reverb.Decay = min(longestDecay, figure(x.props, "ReverbDecay", reverb.Decay))
	return asset.SetReverb{Reverb: &reverb}
}

func (x *translation) text() []asset.Action {
	const defaultSeconds, lettersPerSecond = 3, 16
	p := x.props
	stored, ok := grf.Get[string](p, "OverlayText")
	if !ok {
		stored, _ = x.programText(p.Int("ResourceID", 0))
	}
	show := asset.ShowText{Text: retell(stored), Seconds: max(asset.Instant, figure(p, "TextDisplayTime", defaultSeconds)), Side: geom.Clamp(p.Int("TextPosition", 1), 0, 2) - 1}
	if show.Text == "" {
		return nil
	}
	if show.Text != stored {
		show.Seconds = max(show.Seconds, float64(len(show.Text))/lettersPerSecond)
	}
	if has[float64](p, "R", "G", "B") {
		channel := func(name string) uint8 { return uint8(255 * min(1, figure(p, name, 1))) }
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
