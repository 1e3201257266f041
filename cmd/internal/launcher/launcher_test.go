package launcher

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/mods"
)

// In the environment, fate makes the test binary a game that meets it, and home is that game's folder.
const fate, home = "CYCAD_TEST_FATE", "CYCAD_TEST_HOME"

func TestMain(m *testing.M) {
	switch {
	case Watching():
		message, _ := Watch("game")
		path := filepath.Join(os.Getenv(home), "shown")
		if os.WriteFile(path+".new", []byte(message), 0o600) != nil || os.Rename(path+".new", path) != nil {
			os.Exit(1)
		}
	case os.Getenv(fate) != "":
		meetFate(Begin(os.Getenv(home), "heading", io.Discard, true))
	default:
		m.Run()
	}
}

func meetFate(run *Run) {
	fmt.Fprintln(run, "warning: a small thing")
	switch os.Getenv(fate) {
	case "crash":
		go func() { panic("on another goroutine") }()
		select {}
	case "failure":
		_, _ = run.Write(bytes.Repeat([]byte("chatter\n"), maxLog/4))
		fmt.Fprintln(run, "game: yard.toml:3: no such prefab")
		run.End(1)
	case "success":
		run.End(0)
	}
}

func TestHowARunEndsIsLoggedAndShown(t *testing.T) {
	for ending, want := range map[string]string{
		"crash": "panic: on another goroutine", "failure": "yard.toml:3: no such prefab", "vanishing": "stopped from outside", "success": "",
	} {
		folder := t.TempDir()
		game := exec.CommandContext(t.Context(), os.Args[0])
		game.Env = append(os.Environ(), fate+"="+ending, home+"="+folder)
		_ = game.Run() // the message tells how it ended
		var shown []byte
		for began, err := time.Now(), os.ErrNotExist; err != nil; time.Sleep(10 * time.Millisecond) {
			if shown, err = os.ReadFile(filepath.Join(folder, "shown")); time.Since(began) > time.Minute {
				t.Fatalf("%s: the watcher never finished", ending)
			}
		}
		logs, _ := filepath.Glob(filepath.Join(folder, LogFolder, "*"))
		if len(logs) != 1 {
			t.Fatalf("%s: the logs are %v", ending, logs)
		}
		if message := string(shown); (message == "") != (want == "") || want != "" && (!strings.Contains(message, want) || !strings.Contains(message, logs[0])) {
			t.Errorf("%s: the message is %q", ending, message)
		}
		if log, err := os.ReadFile(logs[0]); !bytes.HasPrefix(log, []byte("heading\nwarning: a small thing\n")) || len(log) > maxLog {
			t.Errorf("%s: the log has %d bytes, starting %.80q: %v", ending, len(log), log, err)
		}
	}
}

func create(t *testing.T, folder string, names ...string) {
	t.Helper()
	for _, name := range names {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnlyTheOldestLogsAreRemoved(t *testing.T) {
	folder := t.TempDir()
	create(t, folder, "0 my notes.txt")
	for day := range keptLogs + 2 {
		create(t, folder, fmt.Sprintf("2020-01-%02d-120000-7.txt", day+1))
	}
	prune(folder)
	if left, _ := os.ReadDir(folder); len(left) != keptLogs || left[0].Name() != "0 my notes.txt" || !strings.HasPrefix(left[1].Name(), "2020-01-04") {
		t.Errorf("%v are left", left)
	}
}

func TestWhatIsDroppedGoesToItsCommand(t *testing.T) {
	folder := t.TempDir()
	create(t, folder, "park/Mod.toml", "park/levels/gate.toml", "park.ZIP", "demo/demo.scn", "Trex.GLB", "rex.fbx")
	for name, want := range map[string][]string{
		"park": {"play", "--mod"}, "park/Mod.toml": {"play", "--mod"}, "park.ZIP": {"play", "--mod"},
		"park/levels/gate.toml": {"edit"}, "demo": {"edit"}, "demo/demo.scn": {"edit"}, "Trex.GLB": {"view"}, "rex.fbx": {"view"},
	} {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if got := Arguments(path, "edit", mods.Options{}); !slices.Equal(got, append(want, path)) {
			t.Errorf("%s is opened with %q", name, got)
		}
	}
}

func TestEveryDriveIsAWholePath(t *testing.T) {
	if drives := Drives(); len(drives) == 0 || slices.ContainsFunc(drives, func(root string) bool { return !filepath.IsAbs(root) }) {
		t.Errorf("the drives are %q", drives)
	}
}
