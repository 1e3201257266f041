package settings

import (
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// format1Defaults are the default controls of format 1 that are the default no longer. That format stored every
// action's controls, chosen or not.
var format1Defaults = map[window.Action][]string{
	"crouch": {"C", "Ctrl", "Pad B"},
	"walk":   {"Shift", "Pad LS"},
	"wrist":  {"Alt", "Pad LB"},
}

// migrateKeys gives today's default to each action that a file of format 1 has at its old one, unless the player
// has found that another use. The keyboard and the gamepad go each by itself.
func (s *Settings) migrateKeys(typed []typedBinding) {
	for i := range typed {
		action, binding := typed[i].action, &typed[i].binding
		old, _ := window.ParseBinding(format1Defaults[action], nil) // the names are sound
		now, was := s.Keys[action], *binding
		inUse := func(control window.Control) bool {
			return control != nil && slices.ContainsFunc(typed, func(other typedBinding) bool {
				return other.action != action && slices.Contains(other.binding[:], control)
			})
		}
		for _, part := range [][2]int{{0, window.PadSlot}, {window.PadSlot, len(old)}} {
			from, to := part[0], part[1]
			if old[from] != nil && slices.Equal(binding[from:to], old[from:to]) && !slices.ContainsFunc(now[from:to], inUse) {
				copy(binding[from:to], now[from:to])
			}
		}
		if *binding != was {
			s.Moved = append(s.Moved, action)
		}
	}
}
