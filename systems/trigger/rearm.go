package trigger

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// rearming is what the action "rearm" has put in the place of a trigger's own keys.
type rearming struct {
	// Times is below zero for no end.
	Times *int     `cbor:"Times,omitempty"`
	Miss  *float64 `cbor:"Miss,omitempty"`
}

// rearm is the action "rearm".
func (s *Triggers) rearm(_ *ecs.ActionCall, a asset.Rearm) error {
	t := s.named[a.Trigger]
	if t == nil {
		return nil
	}
	if t.Rearmed == nil {
		t.Rearmed = &rearming{}
	}
	if a.Times != nil {
		t.Count, t.Rearmed.Times = 0, new(*a.Times)
	}
	if a.Chance != nil {
		t.Rearmed.Miss = new(1 - *a.Chance)
	}
	return nil
}

// limit returns how often the trigger may fire, or -1 for no end.
func (t *trigger) limit() int {
	switch {
	case t.Rearmed != nil && t.Rearmed.Times != nil:
		return max(-1, *t.Rearmed.Times)
	case t.Times <= 0:
		return -1
	}
	return t.Times
}

// miss returns the share of its occasions that the trigger lets go by chance.
func (t *trigger) miss() float64 {
	if t.Rearmed != nil && t.Rearmed.Miss != nil {
		return *t.Rearmed.Miss
	}
	return t.Miss
}
