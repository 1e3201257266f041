package commands

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
)

// soundFlags are those with which sim records what the player hears.
type soundFlags struct {
	WAV                string `name:"wav" placeholder:"FILE" help:"Record what the player hears here."`
	RecordedCollisions bool   `help:"With --wav, play a Trespasser level's own collision sounds in place of synthesis."`
}

// wavRecorder records what the player hears. It gathers in a temporary file, as its length is not known until the end.
// A nil one records nothing.
type wavRecorder struct {
	path     string
	listener *foley.Listener
	spool    *os.File
	writer   *bufio.Writer
	frames   int64
	values   [2 * foley.TickFrames]float32
	data     []byte
}

// startRecording returns a recorder for at most so many ticks, or nil if none is wanted.
func (f soundFlags) startRecording(game *systems.Game, ticks int64) (*wavRecorder, error) {
	if f.WAV == "" {
		return nil, nil
	}
	if most := int64(audio.MaxWAVFrames / foley.TickFrames); ticks > most {
		return nil, fmt.Errorf("--wav: a WAV file holds at most %d ticks; give --ticks", most)
	}
	listener := game.Listen()
	if listener == nil {
		return nil, errors.New(`--wav: this game has no plugin "sound"`)
	}
	spool, err := os.CreateTemp("", "cycad-*.pcm")
	if err != nil {
		return nil, fmt.Errorf("--wav: %w", err)
	}
	t := &wavRecorder{path: f.WAV, listener: listener, spool: spool, writer: bufio.NewWriter(spool)}
	settings := foley.DefaultSettings()
	settings.RecordedCollisions = f.RecordedCollisions
	t.listener.Set(settings)
	return t, nil
}

// tick records the tick that has just run.
func (t *wavRecorder) tick() {
	if t == nil {
		return
	}
	t.listener.Listen()
	t.listener.Render(t.values[:])
	t.data = audio.AppendPCM(t.data[:0], t.values[:])
	_, _ = t.writer.Write(t.data) // it keeps an error for Flush
	t.frames += foley.TickFrames
}

// finish writes the WAV file.
func (t *wavRecorder) finish(out *cli.Streams) error {
	if t == nil {
		return nil
	}
	if err := t.writer.Flush(); err != nil {
		return fmt.Errorf("--wav: %w", err)
	}
	return out.WriteFile(cli.WAV.At(t.path), func(w io.Writer) error {
		return audio.WriteWAV(w, foley.Rate, t.frames, io.NewSectionReader(t.spool, 0, 4*t.frames))
	})
}

// discard removes the temporary file.
func (t *wavRecorder) discard() {
	if t != nil {
		_ = errors.Join(t.spool.Close(), os.Remove(t.spool.Name())) // at worst it stays among the temporary files
	}
}
