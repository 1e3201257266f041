package foley_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestRainIsHeardWhileItFalls(t *testing.T) {
	s := newScene(levelOf(t, "format = 1\n[sound]\nwind = 0\nbirds = 0\ninsects = 0\n[rain]\namount = 1"), 1)
	s.hear(0.6)
	if got := s.loudness(0.5); got < -40 || got > -26 {
		t.Errorf("a downpour is at %.0f dB", got)
	}
	must(s.World.Act(asset.SetAir{Air: asset.Air{Rain: asset.RainKeys{Amount: new(0.0)}}}))
	s.hear(0.6)
	if got := s.loudness(0.2); got > -70 {
		t.Errorf("once it has stopped it is at %.0f dB", got)
	}
}
