package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// Kind is a kind of file that commands write. It is told by content, never by name.
type Kind struct {
	// Noun completes "it is not", as in "a PNG picture".
	Noun string
	// Matches reports whether a file that starts with these bytes, at most headSize of them, is of this kind.
	Matches func(head []byte) bool
}

const headSize = 256

// The kinds of result.
var (
	PNG     = Kind{"a PNG picture", startsWith("\x89PNG\r\n\x1a\n")}
	JPEG    = Kind{"a JPEG picture", startsWith("\xff\xd8\xff")}
	GIF     = Kind{"a GIF", startsWith("GIF8")}
	WAV     = Kind{"a WAV sound", isWAV}
	Save    = Kind{"a saved game", startsWith(savefile.SaveSignature)}
	Replay  = Kind{"a replay", startsWith(savefile.ReplaySignature)}
	Profile = Kind{"a CPU profile", startsWith("\x1f\x8b\x08\x00\x00\x00\x00\x00\x04\xff")} // gzip, as runtime/pprof sets it up
)

func startsWith(signature string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(signature)) }
}

func isWAV(head []byte) bool {
	return len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WAVE"
}

// Output is a file that a command writes. With no path, it is not wanted.
type Output struct {
	Path string
	Kind Kind
}

// At returns an output of this kind.
func (k Kind) At(path string) Output { return Output{path, k} }

// CheckOutputs refuses outputs that cannot be written, that are one file, or that would replace a file
// of another kind or one that the run has read so far. Commands call it to fail before long work.
func (s *Streams) CheckOutputs(outputs ...Output) error {
	for i, output := range outputs {
		if output.Path == "" {
			continue
		}
		for _, earlier := range outputs[:i] {
			if SameFile(earlier.Path, output.Path) {
				return fmt.Errorf("%s is named for two different results", output.Path)
			}
		}
		if err := s.checkReplacing(output); err != nil {
			return err
		}
		if err := safefile.Check(output.Path); err != nil {
			return err
		}
	}
	return nil
}

// WriteFile writes an output atomically, unless [Streams.CheckOutputs] would now refuse it.
func (s *Streams) WriteFile(output Output, fill func(io.Writer) error) error {
	if err := s.checkReplacing(output); err != nil {
		return err
	}
	return safefile.Write(output.Path, func(w io.Writer) error {
		if err := fill(w); err != nil {
			return err
		}
		return s.checkReplacing(output) // fill may have read more
	})
}

// WritePNG is [Streams.WriteFile] for a picture.
func (s *Streams) WritePNG(path string, picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return s.WriteFile(PNG.At(path), func(w io.Writer) error { return encoder.Encode(w, picture) })
}

func (s *Streams) checkReplacing(output Output) error {
	info, err := os.Stat(output.Path)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no file to lose, and writing reports any other fault
	}
	if s.reads != nil && s.reads.Has(output.Path) {
		return ErrIsInput(output.Path)
	}
	head, err := readHead(output.Path)
	if err != nil {
		return fmt.Errorf("will not write over %s, which cannot be read: %w", output.Path, err)
	}
	if len(head) > 0 && !output.Kind.Matches(head) {
		return fmt.Errorf("will not write over %s, which is not %s; choose another name", output.Path, output.Kind.Noun)
	}
	return nil
}

// ErrIsInput returns the refusal to replace a file that the run reads.
func ErrIsInput(path string) error {
	return fmt.Errorf("will not write over %s, which is being read; choose another name", path)
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	return head, errors.Join(err, file.Close())
}

// SameFile reports whether two paths, which need not exist, lead to one ordinary file. An empty path leads nowhere.
func SameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil || secondErr == nil {
		return os.SameFile(first, second) && first.Mode().IsRegular()
	}
	// Neither exists yet. Letter case is ignored, as the file system may do.
	first, _ = os.Stat(filepath.Dir(a))
	second, _ = os.Stat(filepath.Dir(b))
	return os.SameFile(first, second) && strings.EqualFold(filepath.Base(a), filepath.Base(b))
}
