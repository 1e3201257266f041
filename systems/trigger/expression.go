package trigger

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// test evaluates an expression. None at all is true, and a trigger that does not exist is false.
func (s *Triggers) test(e *asset.Expression) bool {
	if e == nil {
		return true
	}
	if len(e.Terms) == 0 {
		t := s.named[e.Trigger]
		return t != nil && (e.Op == asset.Fired && t.Fired || e.Op == asset.Holds && s.holds(t))
	}
	value := s.test(&e.Terms[0]) != (e.Op == asset.Not)
	for i := 1; i < len(e.Terms); i++ {
		switch next := s.test(&e.Terms[i]); e.Op {
		case asset.And:
			value = value && next
		case asset.Or:
			value = value || next
		case asset.Xor:
			value = value != next
		case asset.Same:
			value = value == next
		default:
		}
	}
	return value
}

// holds reports whether a trigger's flag is set or one of its conditions is true.
func (s *Triggers) holds(t *trigger) bool {
	holds := t.Flag
	for i, condition := range t.When {
		switch c := condition.(type) {
		case asset.Visit:
			holds = holds || len(t.Watches[i].Inside) > 0
		case asset.Timer, asset.Whenever:
			holds = holds || t.Watches[i].On
		case asset.Fate:
			holds = holds || s.areDead(&c)
		case asset.Handled:
			arm := ecs.Arms.Get(s.world, ecs.PlayerID)
			holds = holds || arm != nil && arm.Held != ecs.None && s.is(&c.Who, subject{ID: arm.Held})
		case asset.Weight:
			holds = holds || s.weigh(&c) > c.Above+s.weighed(s.named[c.Than])
		}
	}
	return holds
}
