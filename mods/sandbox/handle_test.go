package sandbox

import (
	"runtime"
	"testing"
)

func TestOnlyTheHandlesThatScriptsHoldAreRemembered(t *testing.T) {
	s := New(Host{})
	held := s.Wrap(1)
	for h := range Handle(8 * minHandleSweep) {
		if s.Wrap(2 + h); h%(minHandleSweep/2) == 0 {
			runtime.GC()
		}
	}
	if count := len(s.handles.byHandle); count > 2*minHandleSweep {
		t.Errorf("%d handles are remembered", count)
	}
	if s.Wrap(1) != held {
		t.Error("a handle that is held got a second value")
	}
}
