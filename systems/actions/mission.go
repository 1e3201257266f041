package actions

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// maxNotices is how many texts may wait to be shown. Any more are dropped.
const maxNotices = 64

func win(call *ecs.ActionCall, a asset.Win) error {
	if mission := ecs.MissionOf(call.World); !mission.Won {
		mission.Won, mission.NextLevel, mission.AtOnce = true, a.NextLevel, a.AtOnce && a.NextLevel != ""
		mission.Title, mission.Closing = a.Title, a.Text
	}
	return nil
}

func checkpoint(call *ecs.ActionCall, a asset.Checkpoint) error {
	ecs.Checkpoints.Send(call.World, ecs.Checkpoint{Name: a.Name})
	return nil
}

// maxFigures bounds a game's figures, and longestFigureName the label of one, in bytes.
const maxFigures, longestFigureName = 64, 80

func addToFigure(call *ecs.ActionCall, a asset.AddToFigure) error {
	progress := ecs.ProgressOf(call.World)
	if len(a.Name) > longestFigureName {
		return fmt.Errorf("name: must be at most %d bytes long", longestFigureName)
	}
	progress.Count(a.Name, a.Add, a.Of)
	if len(progress.Figures) > maxFigures {
		progress.Figures = progress.Figures[:maxFigures]
		return fmt.Errorf("a game may have at most %d figures", maxFigures)
	}
	return nil
}

func wait(call *ecs.ActionCall, a asset.Wait) error {
	call.Seconds = a.Seconds
	return nil
}

func hint(call *ecs.ActionCall, a asset.Hint) error {
	ecs.MissionOf(call.World).Hint = a.Text
	return nil
}

// ReadingTime returns the seconds for which a text is shown unless it says otherwise.
func ReadingTime(text string) float64 {
	const minSeconds, lettersPerSecond = 3, 16
	return max(minSeconds, float64(utf8.RuneCountInString(text))/lettersPerSecond)
}

func showText(call *ecs.ActionCall, a asset.ShowText) error {
	if a.Seconds == 0 {
		a.Seconds = ReadingTime(a.Text)
	}
	mission := ecs.MissionOf(call.World)
	// A trigger that fires in every tick must not leave a backlog of one text.
	waiting := slices.ContainsFunc(mission.Notices, func(n ecs.Notice) bool { return n.Text == a.Text })
	if !waiting && len(mission.Notices) < maxNotices {
		mission.Notices = append(mission.Notices, ecs.Notice(a))
	}
	for _, notice := range mission.Notices {
		call.Seconds += notice.Seconds
	}
	return nil
}

func ageNotices(mission *ecs.Mission) {
	if len(mission.Notices) == 0 {
		return
	}
	mission.Notices[0].Seconds -= ecs.TickSeconds
	if !(mission.Notices[0].Seconds > ecs.TickSeconds/2) {
		mission.Notices = slices.Delete(mission.Notices, 0, 1)
	}
}
