package window

import (
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestSubtitlesLastAsLongAsTheirSpeech(t *testing.T) {
	w := ecs.NewWorld(&asset.Level{}, nil, 0)
	s := &subtitles{world: w}
	expect := func(ticks int, want []string, speeches ...ecs.Speech) {
		t.Helper()
		for _, speech := range speeches {
			ecs.Speeches.Send(w, speech)
		}
		for range ticks {
			s.listen()
			w.Step(ecs.Input{})
		}
		var shown []string
		for _, line := range s.shown {
			shown = append(shown, line.text)
		}
		if !slices.Equal(shown, want) {
			t.Errorf("at tick %d: %q, want %q", w.Tick(), shown, want)
		}
	}
	expect(1, []string{"Six.", "Welcome."},
		ecs.Speech{Speaker: 1, Text: "Six."}, ecs.Speech{Speaker: 2, Text: "Welcome.", Seconds: 3}, ecs.Speech{Speaker: 3, Line: "hurt"})
	expect(50, []string{"Welcome.", "Five."}, ecs.Speech{Speaker: 1, Text: "Five.", Seconds: 0.1})
	expect(20, []string{"Welcome."})
	expect(120, nil)
}
