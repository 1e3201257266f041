package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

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
