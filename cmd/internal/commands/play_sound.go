package commands

import (
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/systems/foley"
)

// soundLayer plays what the player hears, at the screen's volumes.
func soundLayer(screen *window.Play, run *session.Session) window.Layer {
	listener := run.Listen()
	if listener == nil {
		return window.Layer{}
	}
	listener.Live = true
	return window.Sound(listener, func() foley.Settings {
		listener.Theme(screen.Music)
		v := screen.Volumes
		return foley.Settings{
			Master: v.Master, Effects: v.Effects, Speech: v.Speech, Music: v.Music, Ambience: v.Ambient,
			RecordedCollisions: screen.RecordedCollisions,
		}
	})
}
