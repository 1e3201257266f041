package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

func fillLanes(random *rand.Rand, low, high float32, all ...*[Lanes]float32) {
	for _, lanes := range all {
		for i := range lanes {
			lanes[i] = low + (high-low)*random.Float32()
		}
	}
}

func TestAGroveGivesItsTwinsBitsAndFacesTheEye(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, random := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		defer g.release()
		var plants Grove
		fillLanes(random, -200, 200, &plants.X, &plants.Y, &plants.Z)
		fillLanes(random, 0, 1, &plants.Scale, &plants.Sunlight, &plants.Lags[0], &plants.Lags[1], &plants.Lags[2])
		fillLanes(random, 100, 500, &plants.Reach)
		card := make([]VertexBlock, 3) // the first vertex is the root, with a normal that faces the eye
		fillLanes(random, -1, -1, &card[0].NY)
		for i := range card[1:] {
			b := &card[1+i]
			fillLanes(random, -9, 9, &b.X, &b.Y, &b.Z, &b.NX, &b.NY, &b.NZ, &b.U, &b.V, &b.R, &b.G, &b.B, &b.Wrap, &b.Glow)
		}
		s := Stand{Eye: [3]float32{3, 4, 5}, ToSun: [3]float32{0.6, 0, 0.8}, Phases: [3]float32{0.2, 0.5, 0.9}, Sway: 0.01, Middle: 4, Far: 300, Growth: 5}
		root := agree(t, false, func(k *Set) []VertexBlock {
			out := guarded(t, g, make([]VertexBlock, len(card))...)
			k.PlaceGrove(&guarded(t, g, s)[0], &guarded(t, g, plants)[0], guarded(t, g, card...), out)
			return out
		})[0]
		for i, x := range root.X {
			if facing := -float64(x*root.NX[i]+root.Y[i]*root.NY[i]) / math.Hypot(float64(x), float64(root.Y[i])); x != plants.X[i]-3 || facing < 0.999 {
				t.Fatalf("plant %d is at x = %v from the eye, and faces it by %v", i, x, facing)
			}
		}
	})
}

func TestSkinningGivesItsTwinsBits(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, random := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		defer g.release()
		three := func() [3]float32 { return [3]float32{random.Float32(), -random.Float32(), random.Float32()} }
		joints := make([]Joint, 4)
		for i := range joints {
			joints[i] = Joint{Rows: [3][3]float32{three(), three(), three()}, Offset: three(), Scale: random.Float32()}
		}
		blocks, influences := make([]VertexBlock, 3), []Influence(nil)
		for i := range blocks {
			b := &blocks[i]
			fillLanes(random, -9, 9, &b.X, &b.Y, &b.Z, &b.NX, &b.NY, &b.NZ, &b.U, &b.V, &b.R, &b.G, &b.B, &b.Wrap, &b.Glow)
			for range 1 + random.IntN(3) {
				f := Influence{Joint: random.Uint32N(4)}
				fillLanes(random, 0, 1, &f.Weights)
				f.Weights[random.IntN(Lanes)] = 0
				influences = append(influences, f)
			}
			influences[len(influences)-1].Last = 1
		}
		agree(t, false, func(k *Set) []VertexBlock {
			out := guarded(t, g, make([]VertexBlock, len(blocks))...)
			k.Skin(guarded(t, g, joints...), guarded(t, g, influences...), guarded(t, g, blocks...), out)
			return out
		})
	})
}
