package savefile

import (
	"fmt"
	"io"

	"github.com/cycad-engine/cycad/ecs"
)

// MaxTicks is the length of the longest replay: twenty-four hours.
const MaxTicks = 24 * 60 * 60 * ecs.TickRate

// maxReplayBytes is the most that a replay's start and inputs may take. It leaves room under [MaxBytes] for the rest.
const maxReplayBytes = MaxBytes - 1<<20

// Replay is the player's input over a run of ticks.
type Replay struct {
	// Start is the game before the first input. At the start of a level its State is empty, unless it is Arriving.
	Start Save
	// Inputs are those of the ticks that follow Start.Tick.
	Inputs []ecs.Input
	// Hash is the world's hash after the last input.
	Hash string
	// Architecture is that of the processor it was recorded on, as Go names it. On another, the same inputs soon
	// give another game. Format 1 has none.
	Architecture string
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

// Trim drops the inputs that a file has no room for. Only many hours of moving a pointer come to that.
func (r *Replay) Trim() {
	_, _, count := packInputs(r.Inputs[:min(len(r.Inputs), MaxTicks)], maxReplayBytes-len(r.Start.State))
	r.Inputs = r.Inputs[:count]
}

type storedReplay struct {
	Start        Save   `cbor:"Start"`
	Hash         string `cbor:"Hash"`
	Architecture string `cbor:"Architecture,omitempty"`
	// Inputs are packed by packInputs, and Buttons names each bit of their buttons.
	Inputs  []byte   `cbor:"PackedInputs"`
	Buttons []string `cbor:"Buttons"`
	// ModInputs holds each different one once.
	ModInputs []ecs.ModInput `cbor:"ModInputs,omitempty"`
	// Format1Inputs is only read.
	Format1Inputs []byte `cbor:"Inputs,omitempty"`
}

// WriteReplay writes a replay.
func WriteReplay(w io.Writer, replay *Replay) error {
	packed, modInputs, count := packInputs(replay.Inputs, maxReplayBytes-len(replay.Start.State))
	if limit := min(count, MaxTicks); len(replay.Inputs) > limit {
		return fmt.Errorf("%d ticks are over this replay's limit of %d", len(replay.Inputs), limit)
	}
	if err := replay.check(); err != nil {
		return err
	}
	return write(w, replayKind, &storedReplay{
		Start: replay.Start, Hash: replay.Hash, Architecture: replay.Architecture, Inputs: packed, Buttons: ecs.ButtonNames(), ModInputs: modInputs,
	})
}

// ReadReplay reads a replay. The name is for errors.
func ReadReplay(name string, r io.Reader) (*Replay, error) {
	stored, err := read[storedReplay](name, r, replayKind)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Start: stored.Start, Hash: stored.Hash, Architecture: stored.Architecture}
	if len(stored.Format1Inputs) > 0 {
		replay.Inputs, err = migrateFormat1(stored.Format1Inputs)
	} else {
		replay.Inputs, err = unpackInputs(stored.Inputs, stored.Buttons, stored.ModInputs)
	}
	if err == nil {
		err = replay.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", name, err, ErrCorrupt)
	}
	return replay, nil
}

func (r *Replay) check() error {
	for i, input := range r.Inputs {
		if err := checkInput(input); err != nil {
			return fmt.Errorf("tick %d: %w", r.Start.Tick+int64(i)+1, err)
		}
	}
	return nil
}
