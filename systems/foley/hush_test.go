package foley_test

import (
	"fmt"
	"testing"

	"github.com/cycad-engine/cycad/systems/foley"
)

func TestBirdsAndInsectsFallSilentNearAPredator(t *testing.T) {
	const level = `format = 1
sound = { wind = 0, birds = 4, insects = 4 }
[[creature]]
species = "base:parasaurolophus"
position = [0, %d]
mind = { diet = %q }
vitals = { points = 1, wounds = %d }
voice = { gain = -40 }
`
	for _, c := range []struct {
		diet           string
		metres, wounds int
		hushed         bool
	}{{"meat", 40, 0, true}, {"plants", 40, 0, false}, {"meat", 95, 0, false}, {"meat", 40, 1, false}} {
		s := newScene(levelOf(t, fmt.Sprintf(level, c.metres, c.diet, c.wounds)), 1)
		s.Set(foley.Settings{Master: 1, Ambience: 1})
		if got := s.loudness(3); got < silence != c.hushed {
			t.Errorf("%+v: it is at %.0f dB", c, got)
		}
	}
}
