// Package settings is the player's preferences, and the file that keeps them.
package settings

import (
	"maps"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// Automatic is the render scale that holds the frame rate.
const Automatic = 0

// Settings are all that a player can choose.
type Settings struct {
	Fullscreen bool
	// Width and Height are those of the window, in points, while it does not fill the screen.
	Width, Height int
	// RenderScale is the size of the picture as a share of the window's, or [Automatic].
	RenderScale float64
	// FOV is the vertical field of view, in degrees.
	FOV float64
	// Effects are the parts of the picture that are left out.
	Effects render.Effects

	// Sensitivity and StickSensitivity multiply the default speeds of looking.
	Sensitivity, StickSensitivity float64
	Invert                        bool
	Gamepad                       bool
	ClassicArm                    bool
	// Actions are the game's, and are not stored. Keys has a binding for each.
	Actions window.Actions
	Keys    window.Keymap
	// Moved are the actions whose controls, as they were loaded, went from an earlier version's default to this one's.
	Moved []window.Action
	// otherKeys are the bindings of other programs that share the file, which are kept as they are.
	otherKeys map[string][]string
	// unchosen are the bindings that mods' controls have by default. They are not stored, so that a mod can change them.
	unchosen window.Keymap
	// Options are the values that the player has given mods' options, by mod:name. Treat the map as a value.
	Options map[string]string

	Volumes   window.Volumes
	Subtitles bool
	// RecordedCollisions plays a Trespasser level's own sounds of collisions in place of synthesised ones.
	RecordedCollisions bool

	// TrespasserFolder holds Trespasser levels for the list of levels. It may be empty.
	TrespasserFolder string
}

// Default returns the settings of a new player, in a game with some actions.
func Default(actions window.Actions) Settings {
	return Settings{
		Width: 1280, Height: 720, RenderScale: Automatic, FOV: 60,
		Sensitivity: 1, StickSensitivity: 1, Gamepad: true, Actions: actions, Keys: actions.DefaultKeys(),
		Volumes: window.Volumes{Master: 1, Effects: 1, Speech: 1, Music: 1, Ambient: 1}, Subtitles: true,
	}
}

// UseActions changes the controls of mods. Each gets the keys that the player gave it or else its own, as far as those are free.
func (s *Settings) UseActions(actions window.Actions) {
	chosen, keys := s.chosenKeys(), window.Keymap{}
	for _, action := range actions {
		if !action.OfMod {
			keys[action.Name] = s.Keys[action.Name]
			delete(chosen, action.Name)
		}
	}
	s.Actions, s.Keys, s.otherKeys, s.unchosen = actions, keys, chosen, window.Keymap{}
	for _, action := range actions {
		names, isChosen := chosen[action.Name]
		if binding, err := window.ParseBinding(names, nil); isChosen && err == nil {
			keys[action.Name] = keys.Free(binding)
		}
	}
	for _, action := range actions {
		if _, bound := keys[action.Name]; !bound {
			keys[action.Name] = keys.Free(action.Default)
			s.unchosen[action.Name] = keys[action.Name]
		}
	}
}

// chosenKeys returns the names of the controls of every action, this game's or not, that the file is to hold.
func (s *Settings) chosenKeys() map[string][]string {
	chosen := map[string][]string{}
	maps.Copy(chosen, s.otherKeys)
	for action, binding := range s.Keys {
		if usual, isDefault := s.unchosen[action]; isDefault && usual == binding {
			continue
		}
		chosen[action] = []string{}
		for _, control := range binding {
			if control != nil {
				chosen[action] = append(chosen[action], control.String())
			}
		}
	}
	return chosen
}

// Apply gives a game the controls, the field of view, the effects and the volumes.
func (s *Settings) Apply(play *window.Play) {
	defaults := window.NewBindings(nil)
	b := &play.Bindings
	b.Actions, b.Keys = s.Actions, s.Keys
	b.Look, b.StickLook = defaults.Look.Scale(s.Sensitivity), defaults.StickLook.Scale(s.StickSensitivity)
	if s.Invert {
		b.Look.Y, b.StickLook.Y = -b.Look.Y, -b.StickLook.Y
	}
	play.Effects = s.Effects
	play.FOV, play.Volumes, play.RecordedCollisions = geom.Radians(s.FOV), s.Volumes, s.RecordedCollisions
}
