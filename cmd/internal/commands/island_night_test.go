package commands

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestPilotsWinTheLastTwoLevelsWithNothingCarried(t *testing.T) {
	testenv.Long(t)
	const longestGapSeconds = 60
	for _, c := range []struct {
		level, pilot string
		difficulty   ecs.Difficulty
	}{
		{"station", "station", ecs.Easy}, {"station", "station", ecs.Hard}, {"tideworks", "tideworks", ecs.Normal}, {"tideworks", "stealthy", ecs.Hard},
	} {
		t.Run(fmt.Sprintf("%s by %s on %v", c.level, c.pilot, c.difficulty), func(t *testing.T) {
			report := expectWin(t, "base:"+c.level, "--pilot", islandPilot(c.pilot), "--seed", "7",
				"--difficulty", c.difficulty.String(), "--events", filepath.Join(t.TempDir(), "log.txt"))
			if report.LongestGap.Seconds > longestGapSeconds {
				t.Error(report.LongestGap)
			}
		})
	}
}

func TestARecklessPilotDiesInTheLastTwoLevels(t *testing.T) {
	testenv.Long(t)
	for _, level := range []string{"base:station", "base:tideworks"} {
		report := invokeJSON[simReport](t, "sim", level, "--pilot", islandPilot("reckless"))
		if report.Outcome != ecs.Dead || len(report.Errors) > 0 {
			t.Errorf("in %s the player is %s at %v, with the errors %q", level, report.Outcome, report.Player.Position, report.Errors)
		}
	}
}
