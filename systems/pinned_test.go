package systems_test

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
)

// pinnedHash is that of the pen after its pilot has taken the gun and fired. A refactoring must leave it as it is.
// A change to the simulation or to what is saved moves it: put the new one here, in the same commit.
const pinnedHash = "ab89834b4845ee98cbd1d047e5df0046"

func TestThePenHasItsPinnedHash(t *testing.T) {
	build, _ := debug.ReadBuildInfo()
	if runtime.GOARCH != "amd64" || build != nil && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool { return s.Key == "GOAMD64" && s.Value > "v2" }) {
		t.Skip("fused multiply-add gives another hash")
	}
	game := openPen(t).underWay(t)
	for range 5 * ecs.TickRate {
		game.Step(ecs.Input{Forward: 1, Turn: 0.01})
	}
	if hash, err := game.World.Hash(); err != nil || hash != pinnedHash {
		t.Errorf("the hash is %s, not %s (%v)", hash, pinnedHash, err)
	}
}
