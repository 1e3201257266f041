package trespasser_test

import (
	"os"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

func TestDemoHasItsSounds(t *testing.T) {
	level, err := trespasser.Load(os.DirFS(testenv.Data(t, "trespasser-demo")), "demo.scn")
	if err != nil {
		t.Fatal(err)
	}
	packs := level.Soundscape.Packs
	for name, kind := range map[string]asset.SoundKind{"VH116": asset.SpeechSound, "MUSIC - RAPTOR CHASE": asset.MusicSound, "amb-pv-b10": asset.AmbientSound} {
		if packs[kind] == nil || packs[kind].Sound(name).Seconds() < 1 {
			t.Errorf("there is no %v %q", kind, name)
		}
	}
	i := slices.IndexFunc(level.Objects, func(o asset.Object) bool { return o.Name == "RaptorB00-00" })
	if voice := ecs.Voices.In(level.Objects[i].Prefab); !slices.Contains(voice.Samples["roar"], "RAPT-ROAR-01") || voice.Foot != "RAPTOR-FOOT" {
		t.Errorf("a raptor's voice is %+v", voice)
	}
}
