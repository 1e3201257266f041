package session

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestTheNextLevelIsFoundInAnInstallAndNeverOutsideIt(t *testing.T) {
	install := t.TempDir()
	data := filepath.Join(install, "Data")
	first, second := filepath.Join(data, "be.SCN"), filepath.Join(data, "jr.scn")
	if err := errors.Join(os.Mkdir(data, 0o700), os.WriteFile(first, nil, 0o600), os.WriteFile(second, nil, 0o600),
		os.WriteFile(filepath.Join(install, "outside.toml"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{first, "JR.scn", second}, {install, "JR.scn", second}, {first, `..\outside.toml`, filepath.Join(data, "outside.toml")},
		{first, "base:valley", "base:valley"}, {"mine:one", "two.toml", "mine:two"},
		{"farm:one", "farm:act1/two", "farm:act1/two"}, {"farm:one", "act1/two", "farm:act1/two"}, {"farm:act1/one", "two.toml", "farm:act1/two"},
		{first, `C:\Data\jr.scn`, second}, {first, "farm:../../outside.toml", filepath.Join(data, "outside.toml")},
		{install, "outside", filepath.Join(install, "outside.toml")},
	} {
		if got := levelAfter(c[0], c[1]); got != c[2] {
			t.Errorf("after %s, %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
