package physics

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestTheIndexOfPaintChangesNoMaterial(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Vec2 { return geom.V2(chance.Float64(), chance.Float64()).Scale(120).Sub(geom.V2(10, 10)) }
	layers := []asset.GroundLayer{{Material: "all"}}
	for i := range 12 {
		cover := &asset.Grid{Origin: anywhere(), Spacing: 0.3 + 5*chance.Float64(), Columns: 20, Values: make([]uint8, 20*15)}
		for range 30 {
			cover.Values[chance.IntN(len(cover.Values))] = uint8(chance.IntN(256))
		}
		layers = append(layers, asset.GroundLayer{Material: strconv.Itoa(i), Cover: cover})
	}
	indexed, plain := newGroundLayers(asset.NewGridTerrain(geom.Vec2{}, 100, 2, make([]float32, 4)), layers), newGroundLayers(nil, layers)
	skipped := 0
	for range 20_000 {
		at := anywhere()
		if got, want := indexed.material(at), plain.material(at); got != want {
			t.Fatalf("at %v the material is %q, want %q", at, got, want)
		}
		skipped += indexed.skip(at)
	}
	if skipped == 0 {
		t.Error("no layer was ever skipped")
	}
}
