package mods_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

func TestAModThatIsSwitchedOffIsNotLoadedEvenIfBroken(t *testing.T) {
	folder := t.TempDir()
	broken := `It's "Broken".zip`
	if runtime.GOOS == "windows" {
		broken = `It's Broken.zip` // a name there cannot hold the other quotes
	}
	err := errors.Join(os.CopyFS(filepath.Join(folder, "Sample"), os.DirFS("testdata/format1")),
		os.WriteFile(filepath.Join(folder, broken), nil, 0o600), store.Switch(folder, broken, false))
	if err != nil {
		t.Fatal(err)
	}
	for _, on := range []bool{false, true} {
		switchErr := store.Switch(folder, "Sample", on)
		list, listErr := store.Installed(folder)
		catalogue, err := mods.Load(mods.Options{UserFolder: folder})
		if err := errors.Join(switchErr, listErr, err); err != nil {
			t.Fatal(err)
		}
		if len(list) != 2 || list[0].On || list[0].Err == nil || list[1].On != on || slices.Contains(catalogue.Levels(), list[1].Mod.ID+":glade") != on {
			t.Errorf("switched to %v, the folder has %+v and the levels are %q", on, list, catalogue.Levels())
		}
		_ = catalogue.Close()
	}
}
