package savefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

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
	record, _, _ := packInputs([]ecs.Input{{Turn: math.NaN()}}, MaxBytes)
	var file bytes.Buffer
	if err := write(&file, replayKind, &storedReplay{Inputs: record}); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadReplay("a", &file); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), "tick 1") {
		t.Errorf("error = %v", err)
	}
}

// sealed returns a file with a good header and checksum round any contents.
func sealed(k kind, packed []byte) *bytes.Reader {
	file := binary.LittleEndian.AppendUint32([]byte(k.signature), Format)
	file = append(binary.LittleEndian.AppendUint32(file, uint32(len(packed))), packed...)
	sum := sha256.Sum256(file)
	return bytes.NewReader(append(file, sum[:]...))
}

// stored returns plain bytes as gzip, without the cost of compressing them.
func stored(plain []byte) []byte {
	const header = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff\x01"
	le := binary.LittleEndian
	plain = plain[:min(len(plain), math.MaxUint16)]
	packed := append(le.AppendUint16(le.AppendUint16([]byte(header), uint16(len(plain))), ^uint16(len(plain))), plain...)
	return le.AppendUint32(le.AppendUint32(packed, crc32.ChecksumIEEE(plain)), uint32(len(plain)))
}

func TestNoMoreIsUnpackedThanIsStatedAndAllowed(t *testing.T) {
	for size, want := range map[uint32]string{MaxBytes + 1: "over the limit", 10: "damaged"} {
		packed := stored(make([]byte, 1000))
		binary.LittleEndian.PutUint32(packed[len(packed)-4:], size)
		if _, err := ReadSave("a.sav", sealed(saveKind, packed)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("stating %d bytes gives %v", size, err)
		}
	}
}

// fuzzKind tries bytes as a whole file, as what is packed in one, and as what that unpacks to.
func fuzzKind[S, T any](f *testing.F, k kind, seed S, read func(string, io.Reader) (*T, error)) {
	plain, _ := cbor.Marshal(seed)
	if _, err := read("good", sealed(k, stored(plain))); err != nil {
		f.Fatal(err)
	}
	f.Add(plain)
	f.Add(stored(plain))
	f.Add([]byte(k.signature + "\x01\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range []io.Reader{bytes.NewReader(data), sealed(k, data), sealed(k, stored(data))} {
			if _, err := read("fuzz", file); err != nil && !strings.HasPrefix(err.Error(), "fuzz: ") {
				t.Errorf("no file is named in %v", err)
			}
		}
	})
}

func FuzzSave(f *testing.F) { fuzzKind(f, saveKind, testSave, ReadSave) }

func FuzzReplay(f *testing.F) {
	input, _, _ := packInputs(testReplay.Inputs, MaxBytes)
	fuzzKind(f, replayKind, storedReplay{Start: testSave, Inputs: input, Buttons: ecs.ButtonNames()}, ReadReplay)
}
