package session_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/savefile"
)

func TestAReplayFromAnotherProcessorSaysSoBeforeItsFirstTick(t *testing.T) {
	const level = "testdata/yard.toml"
	path, log := filepath.Join(t.TempDir(), "yard.replay"), &strings.Builder{}
	recorded, err := session.Open(session.Setup{Level: level, Record: true}, &cli.Streams{Log: log})
	if err != nil {
		t.Fatal(err)
	}
	defer recorded.Close()
	if err := recorded.Write("", path); err != nil {
		t.Fatal(err)
	}
	file, _ := os.ReadFile(path) // reading it as a replay then fails
	replay, err := savefile.ReadReplay(path, strings.NewReader(string(file)))
	if err != nil || replay.Architecture != runtime.GOARCH {
		t.Fatalf("the replay is %+v: %v", replay, err)
	}
	for architecture, warned := range map[string]bool{runtime.GOARCH: false, "": false, "vax": true} {
		replay.Architecture = architecture
		if err := safefile.Write(path, func(w io.Writer) error { return savefile.WriteReplay(w, replay) }); err != nil {
			t.Fatal(err)
		}
		log.Reset()
		run, err := recorded.Again(session.Setup{Level: level, Replay: path})
		if err != nil {
			t.Fatal(err)
		}
		run.Close()
		if strings.Contains(log.String(), `"vax"`) != warned || (len(run.Differences) > 0) != warned {
			t.Errorf("recorded on %q: it says %q", architecture, log)
		}
	}
}
