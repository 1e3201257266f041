package saveslots_test

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// saveForEver, set in the environment to a path, makes the test binary write saves there until it is killed.
const saveForEver = "CYCAD_TEST_SAVE_FOR_EVER"

func TestMain(m *testing.M) {
	path := os.Getenv(saveForEver)
	if path == "" {
		m.Run()
		return
	}
	state := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(state)
	for tick := int64(1); tick < 1000 && saveslots.Write(path, &savefile.Save{Tick: tick, State: state}, nil) == nil; tick++ {
		fmt.Println(tick)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKillingTheProcessDuringASaveKeepsTheOneBefore(t *testing.T) {
	const kills, tries = 5, 100
	interrupted := 0
	for try := 0; try < tries && interrupted < kills; try++ {
		s := saveslots.Store{Folder: t.TempDir()}
		saver := exec.CommandContext(t.Context(), os.Args[0])
		saver.Env = append(os.Environ(), saveForEver+"="+s.SlotPath(saveslots.Quick, savefile.Origin{}))
		reports, err := saver.StdoutPipe()
		must(t, errors.Join(err, saver.Start()))
		_, err = bufio.NewReader(reports).ReadString('\n')
		must(t, err)
		time.Sleep(time.Duration(1+7*try%40) * time.Millisecond)
		must(t, saver.Process.Kill())
		_ = saver.Wait()

		if saves := s.List(); len(saves) != 1 || saves[0].Err != nil || saves[0].Tick < 1 {
			t.Fatalf("after a kill the folder has %d saves: %+v", len(saves), saves)
		}
		if files, _ := os.ReadDir(s.Folder); len(files) > 1 {
			interrupted++
		}
	}
	if interrupted < kills {
		t.Errorf("only %d kills fell inside a save", interrupted)
	}
}

func TestTheShelfListsSavesNewestFirstAndNamesTheDamaged(t *testing.T) {
	s := saveslots.Store{Folder: filepath.Join(t.TempDir(), "saves")}
	const title = `../By the "lake": CON`
	var paths []string
	for tick := range int64(4) {
		path := s.NewPath(title)
		must(t, saveslots.Write(path, &savefile.Save{Title: title, Tick: tick}, image.NewRGBA(image.Rect(0, 0, 300, 400))))
		paths = append(paths, path)
	}
	whole, err := os.ReadFile(paths[2])
	must(t, errors.Join(err, os.Truncate(paths[3], 100)))
	whole[len(whole)/2] ^= 1
	must(t, os.WriteFile(paths[2], whole, 0o600))
	for i, path := range paths {
		must(t, os.Chtimes(path, time.Time{}, time.Unix(int64(1e9+i), 0)))
	}

	saves := s.List()
	if len(saves) != len(paths) {
		t.Fatalf("the folder has %d saves of %q", len(saves), paths)
	}
	for _, damaged := range saves[:2] {
		if !errors.Is(damaged.Err, savefile.ErrCorrupt) || !strings.Contains(damaged.Err.Error(), filepath.Base(damaged.Path)) {
			t.Errorf("%s: %v", damaged.Path, damaged.Err)
		}
	}
	if newest := s.Newest(); newest != saves[2] || newest.Tick != 1 || newest.Title != title || newest.Thumbnail.Bounds().Dx() != 256 {
		t.Errorf("the newest whole save is %+v", newest)
	}
}
