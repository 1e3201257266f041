package asset

import (
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// The actions that steer the game and other triggers, and that tell the player things.
var (
	_ = NewAction("win", "Ends the level as won. The first win stands.", Win{}).
		WithExample(`title = "Home", text = "You made it."`)
	_ = NewAction("checkpoint", "Has the game saved as soon as the player is safe.", Checkpoint{}).
		WithExample(`name = "The bridge"`)
	_ = NewAction("wait", "Waits before the trigger's next action.", Wait{}).
		WithExample(`seconds = 2`)
	_ = NewAction("fire", "Sets off a trigger, as if its condition had come. Its `if`, `chance`, `times` and `cooldown` still apply.", Fire{}).
		WithExample(`trigger = "alarm"`)
	_ = NewAction("flag", "Changes a trigger's flag.", SetFlag{}).
		WithExample(`trigger = "power", turn = "off"`)
	_ = NewAction("text", "Shows a text at the top of the picture, after those before it. It lasts until the text has gone.", ShowText{}).
		WithExample(`text = "Press {jump} to climb."`)
	_ = NewAction("hint", "Sets the hint in the pause menu.", Hint{}).
		WithExample(`text = "Try the back door."`)
	_ = NewAction("picture", "Lays a picture over the view, in place of any other. It is scaled as if the view were 720 pixels high.", ShowPicture{}).
		WithExample(`texture = "map.png"`)
)

// Win is the action "win".
type Win struct {
	NextLevel string `key:"level" names:"level" help:"The next, as mod:name or a file beside this one. Left out, the next of the campaign."`
	AtOnce    bool   `key:"at_once" help:"Goes on to that level without a menu, as a campaign always does."`
	Title     string `key:"title" help:"The heading of the ending, if the game ends here."`
	Text      string `key:"text" help:"Its closing words. A blank line parts paragraphs."`
}

// Checkpoint is the action "checkpoint".
type Checkpoint struct {
	Name string `key:"name" help:"What the save is called."`
}

// Wait is the action "wait".
type Wait struct {
	Seconds float64 `key:"seconds,required" unit:"seconds" range:"0,1000000" help:"How long it waits."`
}

// Fire is the action "fire".
type Fire struct {
	Trigger string `key:"trigger,required" names:"trigger" help:"The trigger to fire."`
	Subject string `key:"subject" names:"thing" help:"The thing that scripts are told has set it off."`
}

// SetFlag is the action "flag".
type SetFlag struct {
	Trigger string `key:"trigger,required" names:"trigger" help:"Whose flag."`
	To      Switch `key:"turn" choices:"on,off,flip" help:"What becomes of the flag."`
}

// Switch is a change to something that is on or off.
type Switch uint8

// The changes.
const (
	On Switch = iota
	Off
	Flip
)

// Apply returns what the change makes of a state.
func (s Switch) Apply(on bool) bool { return s == On || s == Flip && !on }

// ShowText is the action "text".
type ShowText struct {
	Text string `key:"text,required" help:"A control's name in braces, such as {jump}, is shown as its key."`
	// Seconds of zero stands for the time that the text takes to read.
	Seconds float64     `key:"seconds" unit:"seconds" range:"0,1000000" help:"How long it shows. Left out, 1 s for 16 letters, and at least 3 s."`
	Side    int         `key:"side" choices:"middle,left=-1,right=1" help:"Where it stands."`
	Colour  color.NRGBA `key:"colour" help:"That of its letters."`
}

// Instant is the Seconds of a [ShowText] that shows for a single tick.
const Instant = 0.001

// Complete keeps a typed time of zero from standing for the default.
func (a *ShowText) Complete(given schema.Keys) {
	if given.Has("seconds") {
		a.Seconds = max(a.Seconds, Instant)
	}
}

// Hint is the action "hint".
type Hint struct {
	Text string `key:"text" help:"Left out, the hint is taken away."`
}

// ShowPicture is the action "picture".
type ShowPicture struct {
	Picture *Texture   `key:"texture" names:"texture" help:"A texture or an image file. Left out, the picture is taken away."`
	At      *geom.Vec2 `key:"at" range:"0,1" help:"Its top left corner, as fractions of the view's width and height. Left out, it is centred."`
}

// refuse notes each of some keys that was given, since it would have no effect.
func refuse(given schema.Keys, why string, keys ...string) {
	for _, key := range slices.DeleteFunc(keys, func(key string) bool { return !given.Uses([]string{key}) }) {
		given.Errorf(key, "has no effect %s", why)
	}
}
