package savefile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/cycad-engine/cycad/ecs"
)

// MaxTicks is the length of the longest replay: twenty-four hours.
const MaxTicks = 24 * 60 * 60 * ecs.TickRate

// maxLook is the largest turn or tilt in one tick, in radians. No hand or script comes near it.
const maxLook = 1e6

// Replay is the player's input over a run of ticks.
type Replay struct {
	// Start is the game before the first input. At the start of a level its State is empty.
	Start Save
	// Inputs are those of the ticks that follow Start.Tick.
	Inputs []ecs.Input
	// Hash is the world's hash after the last input.
	Hash string
}

// LastTick returns the tick that takes the last input.
func (r *Replay) LastTick() int64 { return r.Start.Tick + int64(len(r.Inputs)) }

// Input returns the input of a tick. Outside the replay the player does nothing.
func (r *Replay) Input(tick int64) ecs.Input {
	if tick <= r.Start.Tick || tick > r.LastTick() {
		return ecs.Input{}
	}
	return r.Inputs[tick-r.Start.Tick-1]
}

// storedReplay holds its inputs as packed records, so that their number is bounded by the file's size.
type storedReplay struct {
	Start  Save   `cbor:"Start"`
	Inputs []byte `cbor:"Inputs"`
	Hash   string `cbor:"Hash"`
}

// storedInput is the record of one tick in format 1.
type storedInput struct {
	Forward, Right, Turn, Tilt float64
	Held, Pressed              ecs.Buttons
}

// WriteReplay writes a replay.
func WriteReplay(w io.Writer, replay *Replay) error {
	if len(replay.Inputs) > MaxTicks {
		return fmt.Errorf("%d ticks are over a replay's limit of %d", len(replay.Inputs), MaxTicks)
	}
	stored := storedReplay{Start: replay.Start, Hash: replay.Hash}
	for i, input := range replay.Inputs {
		err := checkInput(input)
		if err == nil {
			// The conversion stops compiling if Input changes, which calls for a new format.
			stored.Inputs, err = binary.Append(stored.Inputs, binary.LittleEndian, storedInput(input))
		}
		if err != nil {
			return fmt.Errorf("tick %d: %w", replay.Start.Tick+int64(i)+1, err)
		}
	}
	return write(w, replayKind, &stored)
}

// ReadReplay reads a replay. The name is for errors.
func ReadReplay(name string, r io.Reader) (*Replay, error) {
	stored, err := read[storedReplay](name, r, replayKind)
	if err != nil {
		return nil, err
	}
	size := binary.Size(storedInput{})
	count := len(stored.Inputs) / size
	if count > MaxTicks || count*size != len(stored.Inputs) {
		return nil, fmt.Errorf("%s: %d bytes of input are not up to %d whole ticks: %w",
			name, len(stored.Inputs), MaxTicks, ErrCorrupt)
	}
	replay := &Replay{Start: stored.Start, Hash: stored.Hash, Inputs: make([]ecs.Input, count)}
	for i := range replay.Inputs {
		var record storedInput
		_, err := binary.Decode(stored.Inputs[i*size:], binary.LittleEndian, &record)
		if err == nil {
			err = checkInput(ecs.Input(record))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: tick %d: %w: %w", name, replay.Start.Tick+int64(i)+1, err, ErrCorrupt)
		}
		replay.Inputs[i] = ecs.Input(record)
	}
	return replay, nil
}

func checkInput(input ecs.Input) error {
	within := func(a, b, limit float64) bool { return math.Abs(a) <= limit && math.Abs(b) <= limit } // false for NaN
	if !within(input.Forward, input.Right, 1) || !within(input.Turn, input.Tilt, maxLook) {
		return fmt.Errorf("the input %+v is out of range", input)
	}
	return nil
}
