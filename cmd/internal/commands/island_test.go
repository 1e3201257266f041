package commands

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func islandPilot(name string) string { return "../../../content/pilots/" + name + ".lua" }

// expectWin runs sim, and fails unless the game is won with no script error.
func expectWin(t *testing.T, arguments ...string) simReport {
	t.Helper()
	report := invokeJSON[simReport](t, append([]string{"sim"}, arguments...)...)
	if report.Outcome != ecs.Won || len(report.Errors) > 0 {
		t.Fatalf("at tick %d the player is %s at %v. %s The errors: %q", report.Tick, report.Outcome, report.Player.Position, report.Death, report.Errors)
	}
	return report
}

func TestPilotsWinTheValleyWithNothingCarried(t *testing.T) {
	testenv.Long(t)
	const longestGapSeconds = 60
	for _, pilot := range []string{"valley", "stealthy"} {
		for seed, difficulty := range []ecs.Difficulty{ecs.Normal, ecs.Hard} {
			t.Run(fmt.Sprintf("%s on %v", pilot, difficulty), func(t *testing.T) {
				report := expectWin(t, "base:valley", "--pilot", islandPilot(pilot), "--seed", fmt.Sprint(seed),
					"--difficulty", difficulty.String(), "--events", filepath.Join(t.TempDir(), "log.txt"))
				if report.LongestGap.Seconds > longestGapSeconds {
					t.Error(report.LongestGap)
				}
				for _, scene := range []string{"stampede", "tailed", "kill", "tyrant"} {
					if !slices.Contains(report.Fired, scene) {
						t.Errorf("the player missed %s", scene)
					}
				}
				shot := slices.ContainsFunc(report.Figures, func(f ecs.Figure) bool { return f.Name == ecs.ShotsFigure && f.Value > 0 })
				if shot != (pilot == "valley") {
					t.Errorf("the figures are %v", report.Figures)
				}
			})
		}
	}
}

func TestCarelessPilotsWinTheWholeCampaign(t *testing.T) {
	testenv.Long(t)
	const levels = 4
	for _, pilot := range []string{"butterfingers", "vandal"} {
		t.Run(pilot, func(t *testing.T) {
			pilots := slices.Repeat([]string{"--pilot", islandPilot(pilot)}, levels)
			if report := expectWin(t, append([]string{"base:shore", "--campaign"}, pilots...)...); len(report.Levels) != levels {
				t.Errorf("the player played %v", report.Levels)
			}
		})
	}
}

func TestARecklessPilotDiesInTheValley(t *testing.T) {
	testenv.Long(t)
	for seed, difficulty := range []ecs.Difficulty{ecs.Normal, ecs.Normal, ecs.Hard} {
		report := invokeJSON[simReport](t, "sim", "base:valley", "--pilot", islandPilot("reckless"), "--seed", fmt.Sprint(seed), "--difficulty", difficulty.String())
		if report.Outcome != ecs.Dead || len(report.Errors) > 0 {
			t.Errorf("on %v the player is %s at %v, with the errors %q", difficulty, report.Outcome, report.Player.Position, report.Errors)
		}
	}
}

func TestPilotsWinFromSavesOfTheFirstIsland(t *testing.T) {
	testenv.Long(t)
	for _, level := range []string{"shore", "valley"} {
		t.Run(level, func(t *testing.T) {
			expectWin(t, "base:"+level, "--load", "../session/testdata/island-1/"+level+".sav", "--pilot", islandPilot(level))
		})
	}
}
