package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
)

var (
	testSave = Save{
		Origin: Origin{Source: "caf\xe9.toml", Level: "Yard", Seed: math.MaxUint64, Mods: []Mod{{"base", "1.0.0"}}},
		Tick:   7, State: []byte{1, 2, 3},
	}
	testReplay = Replay{
		Start:  testSave,
		Inputs: []ecs.Input{{Forward: 1, Turn: -0.1}, {Right: -1, Tilt: 1e-9, Held: ecs.Crouch, Pressed: ecs.Jump}},
		Hash:   "abc",
	}
)

func files(t *testing.T) (save, replay []byte) {
	t.Helper()
	var s, r bytes.Buffer
	if err := errors.Join(WriteSave(&s, &testSave), WriteReplay(&r, &testReplay)); err != nil {
		t.Fatal(err)
	}
	return s.Bytes(), r.Bytes()
}

func TestRoundTrip(t *testing.T) {
	saveFile, replayFile := files(t)
	if save, err := ReadSave("a", bytes.NewReader(saveFile)); err != nil || !reflect.DeepEqual(*save, testSave) {
		t.Errorf("save = %+v, %v", save, err)
	}
	if replay, err := ReadReplay("a", bytes.NewReader(replayFile)); err != nil || !reflect.DeepEqual(*replay, testReplay) {
		t.Errorf("replay = %+v, %v", replay, err)
	}
}

func TestInputsAreFoundByTick(t *testing.T) {
	for tick, want := range map[int64]ecs.Input{7: {}, 8: testReplay.Inputs[0], 9: testReplay.Inputs[1], 10: {}} {
		if got := testReplay.Input(tick); got != want {
			t.Errorf("tick %d has %+v, want %+v", tick, got, want)
		}
	}
}

func TestEveryCutAndEveryAlteredByteIsRefusedByName(t *testing.T) {
	whole, _ := files(t)
	damaged := [][]byte{append(slices.Clone(whole), 0)}
	for i := range whole {
		altered := slices.Clone(whole)
		altered[i] ^= 0x10
		damaged = append(damaged, whole[:i], altered)
	}
	for _, file := range damaged {
		if _, err := ReadSave("quick.sav", bytes.NewReader(file)); err == nil || !strings.HasPrefix(err.Error(), "quick.sav: ") {
			t.Fatalf("%x: error = %v", file, err)
		}
	}
}

func TestWrongKindAndNewerFormatAreExplained(t *testing.T) {
	newer, replay := files(t)
	newer[formatOffset] = Format + 1
	for want, file := range map[string][]byte{"is a replay, not a saved game": replay, "reads up to format": newer, "empty": nil} {
		if _, err := ReadSave("a", bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func TestNaNInputIsRefusedDespiteAGoodChecksum(t *testing.T) {
	record, _ := binary.Append(nil, binary.LittleEndian, storedInput{Turn: math.NaN()})
	var file bytes.Buffer
	if err := write(&file, replayKind, &storedReplay{Inputs: record}); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadReplay("a", &file); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), "tick 1") {
		t.Errorf("error = %v", err)
	}
}
