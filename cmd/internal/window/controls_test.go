package window

import (
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

const frame = time.Second / 50

func defaultBindings(t *testing.T) Bindings {
	t.Helper()
	actions, err := NewActions(systems.DefaultPlugins().Controls())
	if err != nil {
		t.Fatal(err)
	}
	return NewBindings(actions)
}

func pressing(controls ...Control) *Devices { return &Devices{Held: controls, Pressed: controls} }

func TestEveryControlIsReadBackFromItsName(t *testing.T) {
	for _, control := range everyControl {
		if read, err := ParseControl(control.String()); read != control {
			t.Errorf("%q reads as %v (%v)", control, read, err)
		}
	}
	for typed, want := range map[string]string{"leftMOUSE": "Left mouse", "ShiftRight": "Shift", "arrowup": "Up", "padlb": "Pad LB"} {
		if read, err := ParseControl(typed); err != nil || read.String() != want {
			t.Errorf("%q reads as %v (%v), want %s", typed, read, err, want)
		}
	}
}

func TestAReboundControlDoesOnlyItsNewAction(t *testing.T) {
	b := defaultBindings(t)
	usual := b.Keys
	b.Keys = b.Keys.With("jump", 0, Key(ebiten.KeyF))
	if input := b.read(pressing(Key(ebiten.KeyF), Key(ebiten.KeySpace)), frame); input.Pressed != ecs.Jump {
		t.Errorf("F and Space press %b", input.Pressed)
	}
	if jump, throw := b.Describe("jump"), b.Describe("throw"); jump != "F" || throw != "Pad RB" || usual["jump"][0] != Key(ebiten.KeySpace) {
		t.Errorf("jump is %q and throw %q; the old keymap has %v", jump, throw, usual["jump"])
	}
}

func TestAGamepadMovesLooksAndPresses(t *testing.T) {
	b := defaultBindings(t)
	if input := b.read(&Devices{LeftStick: geom.V2(0.1, 0.1), RightStick: geom.V2(math.NaN(), 0)}, frame); input != (ecs.Input{}) {
		t.Errorf("sticks at rest give %+v", input)
	}
	pad := pressing(PadButton(ebiten.StandardGamepadButtonFrontBottomRight), Key(ebiten.KeyW))
	pad.LeftStick, pad.RightStick = geom.V2(0, 1), geom.V2(1, 0)
	input := b.read(pad, frame)
	if turn := geom.Degrees(input.Turn); input.Forward != 1 || input.Pressed != ecs.Use || math.Abs(turn+3.6) > 1e-9 {
		t.Errorf("the pad gives %+v, with a turn of %g degrees", input, turn)
	}
	if jump := b.Describe("jump"); jump != "Pad A" {
		t.Errorf("with a pad in hand, jump is %q", jump)
	}
}

var whistle = ecs.NewButton("test:whistle")

func TestAPluginsControlTakesAKeyFromAnEarlierOne(t *testing.T) {
	actions, err := NewActions(append(systems.DefaultPlugins().Controls(), systems.Control{Button: whistle, Label: "Whistle", Keys: []string{"f"}}))
	if err != nil {
		t.Fatal(err)
	}
	b, devices := NewBindings(actions), pressing(Key(ebiten.KeyF))
	devices.Wheel = -2
	if input := b.read(devices, frame); input.Pressed != whistle || input.Wheel != -2 || b.Fill("{test:whistle} {throw}") != "F Pad RB" {
		t.Errorf("F gives %+v, and the notice is %q", input, b.Fill("{test:whistle} {throw}"))
	}
}
