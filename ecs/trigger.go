package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
)

var (
	// Missions are on the player.
	Missions = NewComponent[Mission]("mission")

	// Firings report each trigger that fired.
	Firings = NewEvent[Firing]("firing")
	// Fires act as a trigger's condition. It may still be refused.
	Fires = NewEvent[Firing]("fire")
	// Checkpoints ask for the game to be saved once the player is safe.
	Checkpoints = NewEvent[Checkpoint]("checkpoint")
	// SafeCheckpoints tell whoever runs the game to save it after this tick.
	SafeCheckpoints = NewEvent[Checkpoint]("safe-checkpoint")
	// Directives ask for a creature's mind to be changed.
	Directives = NewEvent[Directive]("directive")
	// WakeEvents report that a creature has woken or gone dormant.
	WakeEvents = NewEvent[WakeEvent]("rousing")
)

// Firing names a trigger, and the thing that set it off, if any.
type Firing struct {
	Trigger string `cbor:"Trigger"`
	Subject ID     `cbor:"Subject"`
}

// Checkpoint is a place at which the game should be saved.
type Checkpoint struct {
	Name string `cbor:"Name"`
}

// Directive is a change to one creature's mind.
type Directive struct {
	Creature ID `cbor:"Creature"`
	asset.Direction
}

// WakeEvent is a creature's mind starting or stopping.
type WakeEvent struct {
	Creature ID   `cbor:"Creature"`
	Awake    bool `cbor:"Awake"`
}
