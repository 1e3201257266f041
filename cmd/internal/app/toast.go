package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// A message stays for toastTime, or for troubleTime if it reports a fault, and fades over toastFade.
const toastTime, troubleTime, toastFade = 2500 * time.Millisecond, 9 * time.Second, 400 * time.Millisecond

// toast is a short message in a corner of the window.
type toast struct {
	text     string
	troubled bool
	left     time.Duration
}

func (a *App) say(format string, values ...any) {
	a.toast = toast{text: fmt.Sprintf(format, values...), left: toastTime}
}

// warn reports a fault that the game can carry on after, in the window and in the log.
func (a *App) warn(err error) {
	a.out.Warnf("%v", err)
	a.toast = toast{text: ui.Sentence(firstLines(err.Error(), 4)), troubled: true, left: troubleTime}
}

// queueToasts shows what is wrong with the devices, and which keys have new defaults, each in its turn.
func (a *App) queueToasts(troubles []error) {
	for _, err := range troubles {
		a.out.Warnf("%v", err)
		gist, _, _ := strings.Cut(err.Error(), "\n")
		a.queued = append(a.queued, toast{text: ui.Sentence(gist), troubled: true, left: troubleTime})
	}
	if moved := a.live.Moved; len(moved) > 0 {
		lines, bindings := []string{"Some keys have moved. Settings can put them back."}, window.Bindings{Keys: a.live.Keys}
		for _, action := range a.live.Actions {
			if slices.Contains(moved, action.Name) {
				lines = append(lines, action.Label+": "+bindings.Describe(action.Name))
			}
		}
		a.queued = append(a.queued, toast{text: strings.Join(lines, "\n"), left: troubleTime})
		a.change(func(s *settings.Settings) { s.Moved = nil })
	}
	if len(a.queued) > 0 && a.toast.left <= 0 && a.loading == nil {
		a.toast, a.queued = a.queued[0], a.queued[1:]
	}
}
