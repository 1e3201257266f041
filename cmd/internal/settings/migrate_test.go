package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
)

func TestOldDefaultsFollowTheNewOnesButChoicesStay(t *testing.T) {
	const walk, wrist = "walk = ['Shift', 'Pad LS']\n", "wrist = ['Alt', 'Pad LB']\n"
	for _, c := range []struct {
		name, keys string
		format     int
		want       string // the controls of walk, sprint and wrist, and what has moved
	}{
		{"nothing chosen", walk + wrist, 1, "[Z <nil> Pad RS] [Shift X Pad LS] [V <nil> Pad LB] [walk wrist]"},
		{"only the pad chosen", "wrist = ['Alt', 'Pad Up']", 1, "[Z <nil> Pad RS] [Shift X Pad LS] [V <nil> Pad Up] [wrist]"},
		{"the new keys are in use", walk + wrist + "jump = ['V', 'Z']", 1, "[Shift <nil> Pad RS] [<nil> X Pad LS] [Alt <nil> Pad LB] [walk]"},
		{"the old keys chosen since", walk + wrist, 2, "[Shift <nil> Pad LS] [<nil> X <nil>] [Alt <nil> Pad LB] []"},
	} {
		path := filepath.Join(t.TempDir(), settings.FileName)
		if err := os.WriteFile(path, fmt.Appendf(nil, "format = %d\n[keys]\n%s", c.format, c.keys), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := settings.Load(path, actions)
		if got := fmt.Sprint(s.Keys["walk"], s.Keys["sprint"], s.Keys["wrist"], s.Moved); err != nil || got != c.want {
			t.Errorf("%s: got %s, want %s: %v", c.name, got, c.want, err)
		}
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
		again, err := settings.Load(path, actions)
		if err != nil || again.Moved != nil || !reflect.DeepEqual([]any{again.Keys["walk"], again.Keys["wrist"]}, []any{s.Keys["walk"], s.Keys["wrist"]}) {
			t.Errorf("%s: once saved, the keys are %v and %v have moved: %v", c.name, again.Keys, again.Moved, err)
		}
	}
}
