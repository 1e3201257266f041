package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
)

// This file is for finding out why an animal does what it does.

// scoreSheets hold each animal's scores from when it last chose, in the order of the behaviours.
var scoreSheets = ecs.NewComponent[[]Score]("scores")

// Score is how much an animal wanted a behaviour when it last chose.
type Score struct {
	Behaviour string  `cbor:"1,keyasint"`
	Value     float64 `cbor:"2,keyasint,omitempty"`
}

// Scores returns an animal's, best first.
func (h *Host) Scores(id ecs.ID) []Score {
	sheet, _ := scoreSheets.Read(h.world, id)
	return slices.SortedStableFunc(slices.Values(sheet), func(a, b Score) int { return cmp.Compare(b.Value, a.Value) })
}

// listScores is thing:scores.
func listScores(c *call) int {
	sheet, _ := scoreSheets.Read(c.world, c.animal().id)
	c.box.Charge(c.l, valueFuel+2*len(sheet), listBytes*(1+len(sheet)))
	scores := c.box.NewTable()
	for _, score := range sheet {
		scores.RawSetString(score.Behaviour, lua.LNumber(score.Value))
	}
	return c.give(scores)
}

// topScores describes an animal's best few.
func (h *Host) topScores(id ecs.ID) string {
	const shown = 4
	var words []string
	for _, score := range h.Scores(id) {
		if score.Value > 0 && len(words) < shown {
			words = append(words, fmt.Sprintf("%s %.2f", score.Behaviour, score.Value))
		}
	}
	return cmp.Or(strings.Join(words, ", "), "none above 0")
}

// doings says what the animals nearest to the player are doing, on lines that each begin with a line end.
func (h *Host) doings() string {
	const shown = 10
	view, _ := ecs.ViewOf(h.world)
	ids := ecs.AIStates.Info().IDs(h.world)
	distance := func(id ecs.ID) float64 { return h.position(id).XY().Dist(view.Eye.XY()) }
	slices.SortStableFunc(ids, func(a, b ecs.ID) int { return cmp.Compare(distance(a), distance(b)) })
	var text strings.Builder
	for _, id := range ids[:min(len(ids), shown)] {
		at := h.position(id)
		fmt.Fprintf(&text, "\n\t%s, at %.1f, %.1f and %.0f m from the player: %s", h.world.Name(id), at.X, at.Y, distance(id), h.doing(id))
	}
	if len(ids) > shown {
		fmt.Fprintf(&text, "\n\tand %d more", len(ids)-shown)
	}
	return text.String()
}

func (h *Host) doing(id ecs.ID) string {
	ai := ecs.AIStates.Get(h.world, id)
	switch health, _ := ecs.Healths.Read(h.world, id); {
	case health.Dead:
		return "dead"
	case health.Sedated:
		return "sedated"
	case ai.Suspended:
		return "suspended"
	case ai.Dormant:
		return "dormant"
	}
	doing := fmt.Sprintf("%s for %.0f s", cmp.Or(ai.Behaviour, "no behaviour"), h.age(ai.Since))
	if route, _ := ecs.Routes.Read(h.world, id); route.Unreachable {
		doing += ", with no way to its goal"
	} else if intent, _ := ecs.Intents.Read(h.world, id); intent.Goal.Set {
		doing += fmt.Sprintf(", making for %.1f, %.1f", intent.Goal.At.X, intent.Goal.At.Y)
	}
	return doing + " (" + h.topScores(id) + ")"
}
