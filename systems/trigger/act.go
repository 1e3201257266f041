package trigger

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// act runs one of a trigger's actions, and returns the seconds that it takes in turn.
// Only a trigger's first failure is logged.
func (s *Triggers) act(t *trigger, step int) (seconds float64) {
	call := ecs.ActionCall{World: s.world, Subject: t.Cause}
	if err := call.Run(t.Do[step]); err != nil && !t.warned {
		t.warned = true
		fmt.Fprintf(s.log, "warning: trigger %q: %v\n", t.Name, err)
	}
	return call.Seconds
}

// fireOther is the action "fire". Outside the triggers' own step, it waits for the next.
func (s *Triggers) fireOther(call *ecs.ActionCall, a asset.Fire) error {
	subject := call.Thing(a.Subject)
	if s.stepping {
		s.offer(s.named[a.Trigger], subject)
	} else {
		ecs.Fires.Send(s.world, ecs.Firing{Trigger: a.Trigger, Subject: subject})
	}
	return nil
}

// setFlag is the action "flag".
func (s *Triggers) setFlag(_ *ecs.ActionCall, a asset.SetFlag) error {
	if t := s.named[a.Trigger]; t != nil {
		t.Flag = a.To.Apply(t.Flag)
	}
	return nil
}
