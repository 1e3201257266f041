// Package savefile reads and writes Cycad's saved games and replays.
//
// Both are an eight-byte signature, a format number and a length (each four bytes, little-endian),
// that many bytes of gzipped CBOR, and the SHA-256 of all that came before.
package savefile

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Format is the version that is written. Every earlier one is still read.
const Format = 2

// The bytes that each kind of file starts with.
const (
	SaveSignature   = "CYCADSAV"
	ReplaySignature = "CYCADRPL"
)

// MaxBytes is the most that a file may hold, packed or unpacked.
const MaxBytes = 256 << 20

const (
	formatOffset = 8
	lengthOffset = 12
	headerSize   = 16
)

// ErrCorrupt marks a file that was cut short or altered.
var ErrCorrupt = errors.New("the file is damaged")

// Origin says which game a file belongs to.
type Origin struct {
	// Source is the level as it was asked for: a path or a mod:name.
	Source string `cbor:"Source"`
	// Level is the level's own name.
	Level string `cbor:"Level"`
	// Roster is a digest of the names of the level's objects, which fix their ids.
	Roster string `cbor:"Roster"`
	// Layout is a digest of the terrain and of where things start.
	Layout string `cbor:"Layout"`
	Seed   uint64 `cbor:"Seed"`
	Mods   []Mod  `cbor:"Mods"`
	// Options are the values of the mods' options, by mod:name.
	Options map[string]string `cbor:"Options,omitempty"`
	// Campaign is the mod:name of the one that is being played, if any. Difficulty is empty for "normal" in format 1.
	Campaign   string `cbor:"Campaign,omitempty"`
	Difficulty string `cbor:"Difficulty,omitempty"`
}

// Mod is one of the mods that a game ran with.
type Mod struct {
	ID      string `cbor:"ID"`
	Version string `cbor:"Version"`
}

// Save is a game between two ticks.
type Save struct {
	Origin Origin `cbor:"Origin"`
	Tick   int64  `cbor:"Tick"`
	// State is what [ecs.World.Save] returned.
	State []byte `cbor:"State"`
	// Arriving marks the start of a replay whose State serves only to say what was carried into the level.
	Arriving bool `cbor:"Arriving,omitempty"`
	// Title and Thumbnail, a JPEG, are what a menu shows of it. Either may be empty.
	Title     string `cbor:"Title,omitempty"`
	Thumbnail []byte `cbor:"Thumbnail,omitempty"`
}

// kind is a type of file.
type kind struct{ signature, noun string }

var (
	saveKind   = kind{SaveSignature, "saved game"}
	replayKind = kind{ReplaySignature, "replay"}
)

// WriteSave writes a saved game.
func WriteSave(w io.Writer, save *Save) error { return write(w, saveKind, save) }

// ReadSave reads a saved game. The name is for errors.
func ReadSave(name string, r io.Reader) (*Save, error) { return read[Save](name, r, saveKind) }

func write[T any](w io.Writer, k kind, contents *T) error {
	plain, err := cbor.Marshal(contents)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(plain); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	if size := max(len(plain), packed.Len()); size > MaxBytes {
		return fmt.Errorf("the %s would take %d bytes, over the limit of %d", k.noun, size, MaxBytes)
	}
	file := binary.LittleEndian.AppendUint32([]byte(k.signature), Format)
	file = binary.LittleEndian.AppendUint32(file, uint32(packed.Len()))
	file = append(file, packed.Bytes()...)
	sum := sha256.Sum256(file)
	_, err = w.Write(append(file, sum[:]...))
	return err
}

func read[T any](name string, r io.Reader, k kind) (*T, error) {
	packed, err := readChecked(r, k)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	contents := new(T)
	if err := unpack(packed, contents); err != nil {
		return nil, fmt.Errorf("%s: offset %d: %w: %w", name, headerSize, err, ErrCorrupt)
	}
	return contents, nil
}

// readChecked returns the packed contents of a file whose header and checksum are in order.
func readChecked(r io.Reader, k kind) ([]byte, error) {
	header, err := io.ReadAll(io.LimitReader(r, headerSize))
	if err != nil {
		return nil, err
	}
	length, err := k.checkHeader(header)
	if err != nil {
		return nil, err
	}
	rest, err := io.ReadAll(io.LimitReader(r, int64(length)+sha256.Size+1))
	if err != nil {
		return nil, err
	}
	switch have, want := headerSize+len(rest), headerSize+length+sha256.Size; {
	case have < want:
		return nil, fmt.Errorf("offset %d: it ends here, but should have %d bytes: %w", have, want, ErrCorrupt)
	case have > want:
		return nil, fmt.Errorf("offset %d: it should end here, but goes on: %w", want, ErrCorrupt)
	}
	sum := sha256.New()
	sum.Write(header)
	sum.Write(rest[:length])
	if !bytes.Equal(sum.Sum(nil), rest[length:]) {
		return nil, fmt.Errorf("offset %d: the checksum does not match: %w", headerSize+length, ErrCorrupt)
	}
	return rest[:length], nil
}

// checkHeader returns the length of the packed contents.
func (k kind) checkHeader(header []byte) (int, error) {
	if len(header) == 0 {
		return 0, fmt.Errorf("the file is empty, so it is no %s", k.noun)
	}
	for _, other := range []kind{saveKind, replayKind} {
		if other != k && bytes.HasPrefix(header, []byte(other.signature)) {
			return 0, fmt.Errorf("this is a %s, not a %s", other.noun, k.noun)
		}
	}
	if !bytes.HasPrefix([]byte(k.signature), header[:min(len(header), formatOffset)]) {
		return 0, fmt.Errorf("offset 0: this is not a Cycad %s, which would start with %q", k.noun, k.signature)
	}
	if len(header) < headerSize {
		return 0, fmt.Errorf("offset %d: it ends inside its header: %w", len(header), ErrCorrupt)
	}
	if format := binary.LittleEndian.Uint32(header[formatOffset:]); format < 1 || format > Format {
		return 0, fmt.Errorf("offset %d: this %s has format %d, and this Cycad reads up to format %d",
			formatOffset, k.noun, format, Format)
	}
	length := binary.LittleEndian.Uint32(header[lengthOffset:])
	if length > MaxBytes {
		return 0, fmt.Errorf("offset %d: a length of %d is over the limit of %d: %w", lengthOffset, length, MaxBytes, ErrCorrupt)
	}
	return int(length), nil
}

func unpack[T any](packed []byte, contents *T) error {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	// Gzip ends with the size that it unpacks to, so what is too large is refused unread.
	size := binary.LittleEndian.Uint32(packed[len(packed)-4:])
	if size > MaxBytes {
		return fmt.Errorf("it unpacks to over the limit of %d bytes", MaxBytes)
	}
	plain := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead+1))
	if _, err := plain.ReadFrom(io.LimitReader(unpacker, int64(size)+1)); err != nil {
		return err
	}
	if plain.Len() != int(size) {
		return fmt.Errorf("it does not unpack to the %d bytes that it states", size)
	}
	// A path need not be valid UTF-8.
	decoder, err := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxUint16}.DecMode()
	if err != nil {
		return err
	}
	return decoder.Unmarshal(plain.Bytes(), contents)
}
