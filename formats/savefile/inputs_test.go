package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
)

var first, second = ecs.NewButton("test:first"), ecs.NewButton("test:second")

func reread(t *testing.T, stored storedReplay) (*Replay, error) {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, replayKind, &stored); err != nil {
		t.Fatal(err)
	}
	return ReadReplay("a.replay", &file)
}

// fill gives every number in a value another value, so that a field which is added to Input and not stored fails the test.
func fill(value reflect.Value, next *float64) {
	if value.Kind() == reflect.Struct {
		for _, field := range value.Fields() {
			fill(field, next)
		}
	} else if value.CanFloat() {
		*next /= 2
		value.SetFloat(*next)
	}
}

func TestEveryPartOfAnInputIsStored(t *testing.T) {
	whole := ecs.Input{Held: ecs.Jump | second, Pressed: first, Mods: ecs.ModInput{Held: "a:b c:d", Pressed: "a:b", Choice: 2}}
	fill(reflect.ValueOf(&whole).Elem(), new(1.0))
	inputs := []ecs.Input{{}, whole, whole, {Wheel: -1}}
	var file bytes.Buffer
	if err := WriteReplay(&file, &Replay{Inputs: inputs}); err != nil {
		t.Fatal(err)
	}
	if replay, err := ReadReplay("a", &file); err != nil || !slices.Equal(replay.Inputs, inputs) {
		t.Errorf("read %+v, %v", replay, err)
	}
}

func TestButtonsAreMatchedByName(t *testing.T) {
	packed, _, _ := packInputs([]ecs.Input{{Held: 0b1001, Pressed: 0b0110}}, MaxBytes)
	replay, err := reread(t, storedReplay{Inputs: packed, Buttons: []string{"test:second", "gone:button", "jump"}})
	if err != nil || replay.Inputs[0] != (ecs.Input{Held: second, Pressed: ecs.Jump}) {
		t.Errorf("read %+v, %v", replay, err)
	}
}

func TestFormat1InputsAreMigrated(t *testing.T) {
	record, _ := binary.Append(nil, binary.LittleEndian, format1Input{1, -1, 0.25, -0.5, 0b10, 1<<10 | 1<<11})
	want := ecs.Input{Forward: 1, Right: -1, Turn: 0.25, Tilt: -0.5, Held: ecs.Crouch, Pressed: ecs.ArmMode}
	if replay, err := reread(t, storedReplay{Format1Inputs: record}); err != nil || replay.Inputs[0] != want {
		t.Errorf("read %+v, %v", replay, err)
	}
}

func TestBrokenInputsAreRefused(t *testing.T) {
	for name, stored := range map[string]storedReplay{
		"half a mask":       {Inputs: []byte{0}},
		"half a word":       {Inputs: []byte{1, 0, 9}},
		"unlisted controls": {Inputs: []byte{0, 0x80, 1, 0, 0, 0, 0, 0, 0, 0}},
		"too many":          {Inputs: make([]byte, maskSize*(MaxTicks+1))},
		"half a record":     {Format1Inputs: []byte{0}},
	} {
		if _, err := reread(t, stored); !errors.Is(err, ErrCorrupt) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPackingStopsAtAWholeTick(t *testing.T) {
	packed, _, count := packInputs([]ecs.Input{{Turn: 1}, {Turn: 1}, {Turn: 2}}, 20)
	if whole, err := countInputs(packed); count != 2 || whole != 2 || err != nil {
		t.Errorf("packed %d ticks, and read %d: %v", count, whole, err)
	}
}
