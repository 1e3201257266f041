package ecs

import (
	"cmp"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Mission is how far the player has come, and the texts that the level shows. Any system may change it.
type Mission struct {
	// Won ends the level. NextLevel, if set, is the one to go on to: a mod:name, or a file's name
	// relative to this level's folder.
	Won       bool   `cbor:"Won"`
	NextLevel string `cbor:"NextLevel"`
	// AtOnce goes on to NextLevel without a menu.
	AtOnce bool `cbor:"AtOnce,omitempty"`
	// Title and Closing, if set, are the heading and the text of the ending.
	Title   string `cbor:"Title,omitempty"`
	Closing string `cbor:"Closing,omitempty"`
	// Speed, unless zero, is how fast a window runs the ticks, as a multiple of the usual.
	Speed float64 `cbor:"Speed,omitempty"`
	// Hint is what the pause menu offers as help.
	Hint string `cbor:"Hint"`
	// Notices are shown one after another: the first is on the screen now. Append to show one.
	Notices []Notice `cbor:"Notices"`
	// Reverb stands in for the player's [Reverbs] in a world that has no player.
	Reverb *asset.Reverb `cbor:"Reverb,omitempty"`
}

// Notice is a text at the top of the picture. In it, a control's name in braces, such as {jump},
// stands for the key that is bound to it.
type Notice struct {
	Text string `cbor:"Text"`
	// Seconds is the time that it has left.
	Seconds float64 `cbor:"Seconds"`
	// Side is -1 for the left, 0 for the middle and 1 for the right.
	Side int `cbor:"Side"`
	// Colour is that of the letters. Without alpha they have their usual one.
	Colour color.NRGBA `cbor:"Colour"`
}

// Outcome is how a game stands.
type Outcome string

// The outcomes.
const (
	Playing Outcome = "playing"
	Won     Outcome = "won"
	Dead    Outcome = "dead"
)

// MissionOf returns the mission, for reading and writing: the player's, or the world's own if there is no player.
func MissionOf(w *World) *Mission {
	if !w.Exists(PlayerID) {
		return &w.mission
	}
	if mission := Missions.Get(w, PlayerID); mission != nil {
		return mission
	}
	return Missions.Set(w, PlayerID, Mission{})
}

// SpeedOf returns how fast a window should run the world's ticks, as a multiple of the usual.
func SpeedOf(w *World) float64 {
	mission, _ := Missions.Read(w, PlayerID)
	return geom.Clamp(cmp.Or(mission.Speed, w.mission.Speed, 1), asset.MinGameSpeed, asset.MaxGameSpeed)
}

// OutcomeOf returns how the game stands between ticks. To die in the tick of winning is to win.
func OutcomeOf(w *World) Outcome {
	if mission := Missions.Get(w, PlayerID); mission != nil && mission.Won || w.mission.Won {
		return Won
	}
	if w.Exists(PlayerID) && !Alive(w, PlayerID) {
		return Dead
	}
	return Playing
}
