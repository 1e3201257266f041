package commands

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestSimRecordsTheSameSoundForTheSameSeed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.wav")
	record := func() (hash string, data []byte) {
		hash = invokeJSON[simReport](t, "sim", testLevel, "--ticks", "30", "--wav", path).Hash
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return hash, data
	}
	hash, first := record()
	if _, second := record(); !bytes.Equal(first, second) {
		t.Error("two runs give different files")
	}
	if deaf := invokeJSON[simReport](t, "sim", testLevel, "--ticks", "30").Hash; deaf != hash {
		t.Errorf("the hash is %s with --wav and %s without", hash, deaf)
	}
	if got := invokeJSON[soundDescription](t, "inspect", path); got.Rate != 48000 || got.Channels != 2 || got.Frames != 24000 || got.Peak == 0 {
		t.Errorf("the file is %+v", got)
	}
}

func TestAuditionWritesASoundAndAPicture(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.wav")
	if run := invoke("audition", "wood", "base:stone", "--as", "impact,step", "--takes", "1", "-o", path); run.status != 0 {
		t.Fatalf("%+v", run)
	}
	picture, err := os.ReadFile(filepath.Join(folder, "a.png"))
	if got := invokeJSON[soundDescription](t, "inspect", path); err != nil || !bytes.HasPrefix(picture, []byte("\x89PNG")) || got.Peak < 0.05 {
		t.Errorf("the sound is %+v: %v", got, err)
	}
	for want, arguments := range map[string][]string{
		`did you mean "base:wood"`: {"wod"}, "it has impact": {"wood", "--as", "roar"}, "one number or three": {"wood", "--size", "1,2"},
		"--speed": {"wood", "--speed", "NaN"}, "write over": {path},
	} {
		if run := invoke(append([]string{"audition", "-o", path}, arguments...)...); run.status != 1 || !strings.Contains(run.log, want) {
			t.Errorf("%q: %+v", arguments, run)
		}
	}
}

func TestInspectListsAPack(t *testing.T) {
	got := invokeJSON[packDescription](t, "inspect", testenv.Data(t, "trespasser-demo", "ambient.tpa"))
	if got.Stored != 26 || len(got.Sounds) != 27 || got.Sounds[0].Frames == 0 {
		t.Errorf("%+v", got)
	}
}
