package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestACampaignCarriesThePlayersThingsIntoSavesAndReplays(t *testing.T) {
	folder := t.TempDir()
	save, replay, log := filepath.Join(folder, "a.sav"), filepath.Join(folder, "a.replay"), filepath.Join(folder, "log.txt")
	trek := func(more ...string) simReport {
		return invokeJSON[simReport](t, append([]string{"sim", "--mod", "testdata/trek"}, more...)...)
	}
	whole := trek("trek:yard", "--campaign", "--pilot", "testdata/trek/pilots", "--difficulty", "Hard", "--seed", "3", "--record", replay, "--save", save, "--events", log)
	want := []ecs.Figure{
		{Name: ecs.ShotsFigure, Value: 3}, {Name: ecs.KillsFigure}, {Name: ecs.NotesFigure, Value: 1, Of: 2},
		{Name: ecs.SecretsFigure, Value: 1, Of: 1}, {Name: "Levels hard", Value: 1 + 2},
	}
	if whole.Outcome != ecs.Won || len(whole.Levels) != 2 || len(whole.Errors) > 0 || !slices.Equal(whole.Figures, want) || whole.Player.Health > 80 {
		t.Fatalf("the player is %s after %v, with health %g, the figures %v and the errors %q", whole.Outcome, whole.Levels, whole.Player.Health, whole.Figures, whole.Errors)
	}
	text, err := os.ReadFile(log)
	if gap := whole.LongestGap; err != nil || !strings.Contains(string(text), "note    Keep out") || gap.Seconds < 3 ||
		gap.From != float64(whole.Levels[0].Ticks)*ecs.TickSeconds {
		t.Errorf("%v, in the log (%v):\n%s", gap, err, text)
	}
	for _, start := range [][]string{{"--replay", replay}, {"--load", save}} {
		if again := trek(append(start, "trek:field")...); again.Hash != whole.Hash || again.Difficulty != "hard" {
			t.Errorf("%s gives the hash %s on %s, with the figures %v; want %s", start[0], again.Hash, again.Difficulty, again.Figures, whole.Hash)
		}
	}
	expectRun(t, 1, "sim --mod testdata/trek trek:field --difficulty easy --load "+save, "--difficulty hard, not easy")
}

func TestACampaignGoesOnFromALevelGivenAsAFile(t *testing.T) {
	report := invokeJSON[simReport](t, "sim", "testdata/trek/levels/yard.toml", "--campaign", "--pilot", "testdata/trek/pilots")
	if report.Outcome != ecs.Won || len(report.Levels) != 2 || len(report.Errors) > 0 {
		t.Errorf("the player is %s after %v, with the errors %q", report.Outcome, report.Levels, report.Errors)
	}
}

func TestWrongCampaignsAreExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	for levels, want := range map[string]string{
		`["base:shor"]`: `did you mean "base:shore"?`, `[]`: "there must be from 1", `["base:yard", "BASE:yard"]`: "listed twice", `["other:one"]`: "depends on",
	} {
		addFiles(t, map[string]string{"m/mod.toml": manifest("m") + "\n[[campaign]]\nname = 'c'\nlevels = " + levels})
		expectRun(t, 1, "check m", "mod.toml:", want)
	}
}

func TestPilotsWinTheWholeCampaign(t *testing.T) {
	testenv.Long(t)
	const minMinutes, longestGapSeconds = 30, 60
	for seed, difficulty := range []ecs.Difficulty{ecs.Normal, ecs.Normal, ecs.Normal, ecs.Normal, ecs.Normal, ecs.Easy, ecs.Hard} {
		t.Run(fmt.Sprintf("seed %d on %v", seed, difficulty), func(t *testing.T) {
			report := invokeJSON[simReport](t, "sim", "base:shore", "--campaign", "--pilot", "../../../content/pilots",
				"--seed", fmt.Sprint(seed), "--difficulty", difficulty.String(), "--events", filepath.Join(t.TempDir(), "log.txt"))
			minutes := 0.0
			for _, level := range report.Levels {
				minutes += float64(level.Ticks) * ecs.TickSeconds / 60
			}
			t.Logf("%.1f minutes: %v; %v; %v", minutes, report.Levels, report.Figures, report.LongestGap)
			if report.Outcome != ecs.Won || report.NextLevel != "" || len(report.Errors) > 0 {
				t.Fatalf("the player is %s at %v. %s The errors: %q", report.Outcome, report.Player.Position, report.Death, report.Errors)
			}
			if minutes < minMinutes {
				t.Errorf("it took %.1f minutes, and should take %d", minutes, minMinutes)
			}
			if report.LongestGap.Seconds > longestGapSeconds {
				t.Error(report.LongestGap)
			}
		})
	}
}

// The samples were made by the release 87f8696, at places from which the pilot knows the way.
func TestThePilotWinsFromSavesOfTheFirstStation(t *testing.T) {
	testenv.Long(t)
	for _, save := range []string{"station-start.sav", "station.sav"} {
		expectWin(t, "base:station", "--load", "../session/testdata/island-1/"+save, "--pilot", islandPilot("station"))
	}
}
