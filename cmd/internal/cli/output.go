package cli

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// sourceExtensions mark files that people author or that came with a game. No result replaces one.
var sourceExtensions = []string{
	".toml", ".lua", ".zip", ".glb", ".gltf",
	".scn", ".grf", ".wtd", ".pid", ".swp", ".spz", ".tpa", ".cau", ".tmd", ".tkl", ".tml",
}

// CheckOutputs refuses, before any work is done, files that cannot be written, that are named
// twice or that are someone's source. Empty paths are skipped.
func CheckOutputs(paths ...string) error {
	var seen []string
	for _, path := range paths {
		if path == "" {
			continue
		}
		extension := strings.ToLower(filepath.Ext(path))
		if _, err := os.Stat(path); err == nil && slices.Contains(sourceExtensions, extension) {
			return fmt.Errorf("will not write a result over the %s file %s", extension, path)
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		if slices.Contains(seen, absolute) {
			return fmt.Errorf("%s is named for two different results", path)
		}
		seen = append(seen, absolute)
		if err := safefile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// CheckApart refuses to write a result over a file of another kind that is being read. Either path may be empty.
func CheckApart(read, written string) error {
	if read == "" || written == "" {
		return nil
	}
	input, inputErr := os.Stat(read)
	output, outputErr := os.Stat(written)
	if read == written || inputErr == nil && outputErr == nil && os.SameFile(input, output) {
		return fmt.Errorf("%s is being read, and would be replaced by a file of another kind; name a different one", written)
	}
	return nil
}

// WritePNG writes a picture atomically.
func WritePNG(path string, picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return safefile.Write(path, func(w io.Writer) error { return encoder.Encode(w, picture) })
}

// Progress returns a function that shows how much of some work, from 0 to 1, is done, and one that
// clears the bar away. Nothing is shown unless the log is a terminal and the work is slow.
func (s *Streams) Progress() (report func(stage string, done float64), finish func()) {
	const (
		steps    = 1000
		patience = time.Second
		refresh  = 100 * time.Millisecond
	)
	if file, ok := s.Log.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(string, float64) {}, func() {}
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(s.Log), progressbar.OptionThrottle(refresh),
		progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
	began := time.Now()
	// A bar that cannot be drawn is no reason to stop, so errors are dropped.
	report = func(stage string, done float64) {
		if time.Since(began) > patience {
			bar.Describe(stage)
			_ = bar.Set(int(done * steps))
		}
	}
	return report, func() { _ = bar.Clear() }
}

// Median returns the middle one of some times, in milliseconds. There must be at least one.
func Median(times []time.Duration) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / float64(2*time.Millisecond)
}
