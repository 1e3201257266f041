package modtest

import (
	"cmp"
	"fmt"
	"io"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

// A game is compared with its twins every compareTicks, and saved and loaded anew every saveTicks.
// Neither divides a second, so that they fall in every phase of a script's periods.
const compareTicks, saveTicks = 59, 7 * 59

// twins plays two more games beside a scenario's, with the same input. What a test does to its game
// by other means cannot reach them: it ends the replay, and the other is loaded again.
type twins struct {
	game *systems.Game
	// replay began with the level, and loaded with a save of the tick savedAt.
	replay, loaded *systems.Game
	savedAt        int64
	meddlings      int
	err            error
}

func (t *twins) step(input ecs.Input) {
	w, options := t.game.World, t.game.Options()
	options.Log = io.Discard
	meddled := t.meddled()
	if w.Tick() == 0 && t.err == nil {
		t.replay, t.err = systems.New(w.Level, options)
	}
	if meddled {
		t.replay, t.loaded = nil, nil
	} else if t.err == nil && w.Tick() > 0 && (t.loaded == nil || w.Tick()%saveTicks == 0) {
		t.err = t.reload(options)
	}
	for _, game := range []*systems.Game{t.game, t.replay, t.loaded} {
		if game != nil {
			game.Step(input)
		}
	}
	if w.Tick()%compareTicks == 0 {
		t.compare()
	}
}

// meddled reports whether the test has changed the game since this was last asked.
func (t *twins) meddled() bool {
	before := t.meddlings
	t.meddlings = t.game.Scripts().Meddlings()
	return t.meddlings != before
}

func (t *twins) reload(options systems.Options) error {
	state, err := t.game.World.Save()
	if err == nil {
		t.savedAt = t.game.World.Tick()
		t.loaded, _, err = systems.Resume(t.game.World.Level, options, state)
	}
	return err
}

func (t *twins) compare() {
	differs := func(twin *systems.Game) bool {
		if twin == nil || t.err != nil {
			return false
		}
		want, err := t.game.World.Hash()
		got, twinErr := twin.World.Hash()
		t.err = cmp.Or(err, twinErr)
		return got != want
	}
	switch now := t.game.World.Time(); {
	case differs(t.replay):
		t.err = fmt.Errorf("by %.1f s, a replay has gone another way", now)
	case differs(t.loaded):
		t.err = fmt.Errorf("by %.1f s, a game that was saved at %.1f s and loaded has gone another way; does a load handler change something?", now, float64(t.savedAt)*ecs.TickSeconds)
	}
}

// finish compares the games for the last time.
func (t *twins) finish() error {
	if !t.meddled() {
		t.compare()
	}
	return t.err
}
