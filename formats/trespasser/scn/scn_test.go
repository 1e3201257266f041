package scn

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

var pose = geom.Transform{Position: geom.V3(1, 2, 3), Rotation: geom.Yaw(1), Scale: 2}

func sample(version int) []byte {
	return tt.Scene{Version: version, Levels: []string{`M:\a.grf`, "", "b.GRF"}, States: []tt.State{
		{Object: "Crate", Body: tt.Pose(pose, false)},
		{Object: "Short", Body: tt.Pose(pose, true)[:20]},
		{Object: PlayerName, Body: tt.Pose(pose, true).F32(60).PadTo(72).Ints(1).F32(1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 5, 6)},
		{Object: "DefaultCon", Body: tt.Pose(pose, true)[:32]},
		{Object: "Render DBase", Body: tt.Bytes{}.Ints(3).PadTo(92).Ints(2).PadTo(136).F32(0.5, 2).PadTo(176).F32(0.25, 300)},
	}}.Bytes()
}

func TestStates(t *testing.T) {
	f := tt.Must(Parse("f.scn", sample(22)))
	if !slices.Equal(f.Levels, []string{`M:\a.grf`, "b.GRF"}) {
		t.Errorf("got the levels %q", f.Levels)
	}
	crate := tt.Must(f.State("Crate"))
	tt.WantNear(t, "pose", crate.Pose.Apply(geom.V3(1, 1, 1)), pose.Apply(geom.V3(1, 1, 1)))
	if crate.Visible {
		t.Error("the crate is visible")
	}
	if player := tt.Must(f.Creature(PlayerName)); player.HitPoints != 60 || len(player.Joints) != 1 || player.Joints[0].Position != geom.V3(4, 5, 6) {
		t.Errorf("got the player %+v", player)
	}
	if tt.Must(f.State("crate")) != nil {
		t.Error("a name in another case has a state")
	}
	if got, want := *tt.Must(f.Settings()), (Settings{FogHalf: 0.5, FogPower: 2, Near: 0.25, Far: 300}); got != want {
		t.Errorf("settings without a sky: got %+v, want %+v", got, want)
	}
	_, err := f.State("Short")
	tt.WantError(t, err, "f.scn", `"Short"`, "offset")
}

func TestVersions(t *testing.T) {
	for version, visible := range map[int]bool{7: true, 14: true, 17: false, 25: false} {
		if got := tt.Must(tt.Must(Parse("f", sample(version))).State("Crate")).Visible; got != visible {
			t.Errorf("version %d: visible is %t", version, got)
		}
	}
	_, err := Parse("old.scn", sample(6))
	tt.WantError(t, err, "old.scn", "version 6")
}

func TestDamage(t *testing.T) {
	tt.RefusesDamage(t, sample(22), Parse)
	_, err := Parse("a.scn", tt.GRF())
	tt.WantError(t, err, "a.scn", "not a scene")
}

func TestDemo(t *testing.T) {
	f := tt.Must(Parse("demo.scn", tt.Demo(t, "demo.scn")))
	if f.Container.Size != 155951 || f.Version != 22 || len(f.Container.Sections) != 426 || len(f.Levels) != 1 {
		t.Errorf("got version %d, %d sections and the levels %q", f.Version, len(f.Container.Sections), f.Levels)
	}
	player, settings := tt.Must(f.Creature(PlayerName)), tt.Must(f.Settings())
	tt.WantNear(t, "player", player.Pose.Position, geom.V3(764.922, 326.917, 68.106))
	tt.WantNear(t, "the player's facing", player.Pose.Rotation.Forward(), geom.Vec3{Y: 1})
	tt.WantNear(t, "fog and far plane", geom.V3(settings.FogHalf, settings.FogPower, settings.Far), geom.V3(0.28, 1.2, 1000))
	tt.WantNear(t, "wind and cloud height", settings.Sky.Wind.At(settings.Sky.Height), geom.V3(3, 1.8, 1000))
	tt.WantNear(t, "cloud scale and haze", geom.V3(settings.Sky.Scale, settings.Sky.FogNear, settings.Sky.FogFar), geom.V3(0.055, 0.75, 0.95))
	log := tt.Must(f.State("Vsmlog01-28")).Pose.Rotation
	if f.Section("Vsmlog01-28").Name != "B8C456E7" || math.Abs(log.Dot(geom.Quat{W: 0.3412, X: -0.3682, Y: -0.6743, Z: 0.5416})-1) > 1e-3 {
		t.Errorf("the log is turned by %v", log)
	}
	if player.HitPoints != 100 || len(player.Joints) == 0 {
		t.Errorf("the player has %g hit points and %d joints", player.HitPoints, len(player.Joints))
	}
}

func FuzzParse(f *testing.F) {
	tt.Fuzz(f, sample(22), func(name string, data []byte) error {
		scene, err := Parse(name, data)
		if err != nil {
			return err
		}
		_, creature := scene.Creature(PlayerName)
		_, settings := scene.Settings()
		return errors.Join(creature, settings)
	})
}
