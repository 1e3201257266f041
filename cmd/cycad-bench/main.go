// Cycad-bench measures Cycad: its renderer beside Mesa's llvmpipe, whole frames of play, how drawing scales,
// and how soon a level appears.
// See "cycad-bench --help" and docs/inside/benchmarks.md.
package main

import (
	"cmp"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

type commands struct {
	Render    renderCommand    `cmd:"" help:"Time Cycad's frames beside llvmpipe's on the same views."`
	Play      playCommand      `cmd:"" help:"Time simulation, sound and drawing together along a pilot's run."`
	Effects   effectsCommand   `cmd:"" help:"Measure what each effect adds to a frame."`
	Threads   threadsCommand   `cmd:"" help:"Time drawing on one thread and on two."`
	Plants    plantsCommand    `cmd:"" help:"Compare a wood of 20,000 plants with one of 200,000."`
	Occlusion occlusionCommand `cmd:"" help:"Measure what occlusion culling removes, and what it costs."`
	Load      loadCommand      `cmd:"" help:"Measure the time to a level's first frame, and the memory that it takes."`
}

var program = cli.Program[commands]{Name: "cycad-bench", Description: "Measures Cycad's speed and memory."}

func main() {
	cli.LimitGarbage()
	os.Exit(program.Run(os.Args[1:], &cli.Streams{Result: os.Stdout, Log: os.Stderr}))
}

// machine is what a measurement was made on.
type machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
}

func thisMachine() machine {
	return machine{CPU: cmp.Or(kernelFact("/proc/cpuinfo", "model name"), runtime.GOARCH), Cores: runtime.GOMAXPROCS(0)}
}

// kernelFact returns the value of a "name: value" line in one of Linux's status files, or nothing.
func kernelFact(path, name string) string {
	text, _ := os.ReadFile(path) // other systems have no such file
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

func geometricMean[T any](all []T, value func(T) float64) float64 {
	mean := 1.0
	for _, each := range all {
		mean *= math.Pow(value(each), 1/float64(len(all)))
	}
	return mean
}

// profiled runs work, and writes a CPU profile of it if there is a path.
func profiled(out *cli.Streams, path string, work func() error) error {
	if path == "" {
		return work()
	}
	return out.WriteFile(cli.Profile.At(path), func(w io.Writer) error {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return work()
	})
}
