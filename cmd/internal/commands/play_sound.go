package commands

import (
	"os"
	"sync"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/systems/foley"
)

// silenceReported keeps the lack of a sound device from being reported for each game that is loaded.
var silenceReported sync.Once

// soundLayer plays what the player hears, at the screen's volumes.
func soundLayer(screen *window.Play, run *session.Session) window.Layer {
	listener := run.Listen()
	if listener == nil {
		return window.Layer{}
	}
	listener.Live = true
	layer, err := window.Sound(listener, func() foley.Settings {
		listener.Theme(screen.Music)
		v := screen.Volumes
		return foley.Settings{
			Master: v.Master, Effects: v.Effects, Speech: v.Speech, Music: v.Music, Ambience: v.Ambient,
			RecordedCollisions: screen.RecordedCollisions,
		}
	})
	if err != nil {
		silenceReported.Do(func() { (&cli.Streams{Log: os.Stderr}).Warnf("%v", err) })
	}
	return layer
}
