package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/systems"
)

func TestPromptsNameKeysAsTheLayoutPrintsThemAndFilesDoNot(t *testing.T) {
	french := map[ebiten.Key]string{ebiten.KeyW: "z", ebiten.KeyDigit1: "&", ebiten.KeySemicolon: "m", ebiten.KeyQuote: "ù", ebiten.KeySpace: " "}
	keyboard = layout{ask: func(key ebiten.Key) string { return french[key] }}
	defer func() { keyboard = layout{} }()
	if got := NameKeys("{W} {1} {Semicolon} {Quote} {Space} {F5} {nothing}"); got != "Z 1 M Ù Space F5 {nothing}" {
		t.Errorf("the keys are named %q", got)
	}
	actions, _ := NewActions(nil)
	bindings := NewBindings(actions)
	if prompt, stored := bindings.Fill("Press {forward}"), bindings.Keys[Forward][0].String(); prompt != "Press Z" || stored != "W" {
		t.Errorf("the prompt is %q, and the settings hold %q", prompt, stored)
	}
}

func TestDefaultKeysMakeNoneOfTheSystemsChords(t *testing.T) {
	actions, err := NewActions(systems.DefaultPlugins().Controls())
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range actions {
		if overlap(action.Default[:], []Control{Key(ebiten.KeyAlt), Key(ebiten.KeyMeta)}) {
			t.Errorf("%s has %v", action.Name, action.Default)
		}
		if onMac := action.Default.without(takenBy("darwin")); onMac[0] == nil || slices.Contains(onMac[:], Control(Key(ebiten.KeyControl))) {
			t.Errorf("on a Mac, %s has %v", action.Name, onMac)
		}
	}
	for key, want := range map[ebiten.Key]bool{ebiten.KeyTab: false, ebiten.KeyEnter: true} {
		d := Devices{Held: []Control{Key(ebiten.KeyAlt), Key(key)}, Pressed: []Control{Key(key)}}
		if fullscreen := d.takeChords(); fullscreen != want || len(d.Pressed) > 0 {
			t.Errorf("Alt and %v: the full screen is switched: %v; the game is given %v", key, fullscreen, d.Pressed)
		}
	}
}

func TestAnUnmappedGamepadIsNamedOnce(t *testing.T) {
	known, wheel, stick := reportedPads{}, gamepad{"Old Wheel", "0300aa"}, gamepad{"Stick", "0300bb"}
	first, later := known.report([]gamepad{wheel, wheel}), known.report([]gamepad{wheel, stick})
	if len(first) != 1 || len(later) != 1 || !strings.Contains(first[0].Error(), `"Old Wheel"`) || !strings.Contains(later[0].Error(), "0300bb") {
		t.Errorf("the player is told %q, and later %q", first, later)
	}
}
