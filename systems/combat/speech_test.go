package combat

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestWhatSheSaysOfHerRounds(t *testing.T) {
	counted, estimated := &asset.Gun{Capacity: 40}, &asset.Gun{Capacity: 45, Estimated: true}
	for _, c := range []struct {
		gun         *asset.Gun
		rounds      int
		taken, shot string
	}{
		{counted, 0, "found-0", "count-0"}, {counted, 1, "found-1", "count-1"}, {counted, 10, "found-10", "count-10"},
		{counted, 11, "found-12", ""}, {counted, 17, "found-15", "count-17"}, {counted, 35, "found-30", ""}, {counted, 36, "", ""},
		{estimated, 45, "found-full", ""}, {estimated, 40, "found-most", ""}, {estimated, 22, "found-half", "count-half"},
		{estimated, 5, "found-low", ""}, {estimated, 4, "found-low", "count-low"}, {estimated, 0, "found-0", "count-0"},
	} {
		taken := onTaking(c.gun, c.rounds)
		shot, _ := afterShot(c.gun, c.rounds)
		if taken.Line != c.taken || shot.Line != c.shot || (taken.Text == "") != (c.taken == "") {
			t.Errorf("with %d of %d rounds the player says %+v and %+v, want %q and %q", c.rounds, c.gun.Capacity, taken, shot, c.taken, c.shot)
		}
	}
}
