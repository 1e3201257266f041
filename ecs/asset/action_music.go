package asset

import "github.com/cycad-engine/cycad/ecs/schema"

var _ = NewAction("music", "Plays, holds or silences music, and chooses whether it follows the animals. What is left out stays as it is.", SetMusic{}).
	WithExample(`piece = "base:music/chase", hold = true`)

// SetMusic is the action "music".
type SetMusic struct {
	Piece    string   `key:"piece" names:"sound" help:"A piece to fade over to, such as base:music/wonder. The music follows the animals again when it ends."`
	Hold     bool     `key:"hold" help:"Keeps the piece going until another is asked for, or a silence."`
	Silence  *float64 `key:"silence" unit:"seconds" range:"0,1000000" help:"Fades the music out, and keeps it from following the animals for so long. 0 only ends the piece."`
	Follow   *bool    `key:"follow" help:"Whether music follows what the animals are doing."`
	Wonder   string   `key:"wonder" names:"sound" help:"The piece for a first sight of something great."`
	Stalking string   `key:"stalking" names:"sound" help:"The piece for being stalked."`
	Chase    string   `key:"chase" names:"sound" help:"The piece for being chased."`
}

// Complete implements [schema.Completer].
func (a *SetMusic) Complete(given schema.Keys) {
	if given.Has("piece") && given.Has("silence") {
		given.Errorf("silence", "give a piece or a silence, not both")
	}
	if a.Hold && !given.Has("piece") {
		given.Errorf("hold", "needs a piece")
	}
}
