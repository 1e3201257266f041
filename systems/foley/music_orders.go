package foley

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// musicOrders is what "music" actions have asked for. It is saved. What then plays is a listener's own affair.
type musicOrders struct {
	// Piece is the last that was asked for, or nothing after a silence. Serial counts both, and Began is the time of the last.
	Piece  string  `cbor:"Piece,omitempty"`
	Hold   bool    `cbor:"Hold,omitempty"`
	Serial uint64  `cbor:"Serial,omitempty"`
	Began  float64 `cbor:"Began,omitempty"`
	// SilentUntil is the time before which music does not follow the animals.
	SilentUntil float64 `cbor:"SilentUntil,omitempty"`
	// Follow, if set, takes the place of the level's choice.
	Follow *bool `cbor:"Follow,omitempty"`
	// These, if set, take the place of base's pieces.
	Wonder   string `cbor:"Wonder,omitempty"`
	Stalking string `cbor:"Stalking,omitempty"`
	Chase    string `cbor:"Chase,omitempty"`
}

func (d *Director) orderMusic(_ *ecs.ActionCall, a asset.SetMusic) error {
	const longest = 1e9 // seconds
	o, now := &d.state.Music, d.world.Time()
	if a.Piece != "" || a.Silence != nil {
		again := a.Hold && o.Hold && a.Piece == o.Piece
		if !again {
			o.Piece, o.Hold, o.Serial, o.Began, o.SilentUntil = a.Piece, a.Hold, o.Serial+1, now, 0
		}
	}
	if a.Silence != nil {
		o.SilentUntil = now + bounded(*a.Silence, 0, longest)
	}
	if a.Follow != nil {
		o.Follow = new(*a.Follow)
	}
	o.Wonder, o.Stalking, o.Chase = cmp.Or(a.Wonder, o.Wonder), cmp.Or(a.Stalking, o.Stalking), cmp.Or(a.Chase, o.Chase)
	return nil
}
