package exe

import (
	"maps"
	"testing"

	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

var sample = map[int]string{0: "first", 18100: "Trouvez la clé", 18111: "last of a block", 18112: "🦖"}

func TestStrings(t *testing.T) {
	data := tt.Program(sample)
	if got := tt.Must(Strings("game.exe", data)); !maps.Equal(got, sample) {
		t.Errorf("the strings are %v", got)
	}
	_, err := Strings("cut.exe", data[:len(data)-20])
	tt.WantError(t, err, "cut.exe", "offset")
	_, err = Strings("text.exe", []byte("hello"))
	tt.WantError(t, err, "text.exe", "no Windows program")
}

func FuzzStrings(f *testing.F) {
	tt.Fuzz(f, tt.Program(sample), func(name string, data []byte) error {
		_, err := Strings(name, data)
		return err
	})
}
