package music

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/score"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// single returns a score whose sections each have one note, of a quarter of a second.
func single(instrument string, sections int) *asset.Score {
	piece := &asset.Score{}
	for i := range sections {
		note := asset.ScoreNote{Beats: 1, Keys: []int{69}, Force: 0.8}
		piece.Sections = append(piece.Sections, asset.Section{
			Tempo: 240, Beats: 1, Lines: []asset.ScoreLine{{Instruments: []string{instrument}, Chance: 1, Notes: []asset.ScoreNote{note}}},
		})
		piece.Form = append(piece.Form, []asset.Strain{{Section: i}})
	}
	return piece
}

func TestEveryInstrumentPlaysInTune(t *testing.T) {
	if names := slices.Sorted(maps.Keys(orchestra)); !slices.Equal(names, score.Instruments()) {
		t.Fatalf("the orchestra has %v", names)
	}
	for name, in := range orchestra {
		p, values := Perform(single(name, 1), synth.NewRNG(1, 2), 0, false), make([]float32, 80*block)
		for chunk := range slices.Chunk(values, block) {
			p.Add(chunk)
		}
		height := func(key float64) float64 {
			var sum complex128
			for i, v := range values {
				sum += cmplx.Rect(float64(v), 2*math.Pi*hertzOf(key)*float64(i)/synth.Rate)
			}
			return cmplx.Abs(sum)
		}
		if pitched := in.noise < 1; synth.Peak(values) < 0.005 || pitched && height(69) < 3*max(height(68), height(70)) {
			t.Errorf("the %s peaks at %.3f, with %.1f at A and %.1f and %.1f beside it", name, synth.Peak(values), height(69), height(68), height(70))
		}
	}
}

func TestAHeldPieceWandersUntilItIsEnded(t *testing.T) {
	piece := single("harp", 4)
	piece.Repeat = []asset.Strain{{Section: 1}, {Section: 2}}
	p := Perform(piece, synth.NewRNG(1, 2), 0, true)
	var played []int
	for !p.over {
		if played = append(played, p.strain.Section); len(played) == 6 {
			p.End()
		}
		p.turnPage()
	}
	if want := []int{0, 1, 2, 1, 2, 1, 3}; !slices.Equal(played, want) {
		t.Errorf("it played %v, want %v", played, want)
	}
	if late := Perform(piece, synth.NewRNG(1, 2), 0.6, false); late.strain.Section != 2 {
		t.Errorf("from 0.6 s it begins at section %d", late.strain.Section)
	}
}
