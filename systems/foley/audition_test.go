package foley_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/foley"
)

var baseCatalogue = sync.OnceValue(func() *mods.Catalogue { return must(mods.Load(mods.Options{})) })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// coreMaterials are those that must be told apart by ear.
var coreMaterials = []string{
	"wood", "metal", "hollow-metal", "stone", "glass", "plastic", "bone", "flesh", "dirt", "gravel", "foliage", "water",
}

func meeting(thing, other string) foley.Meeting {
	material := func(name string) *asset.Material { return must(baseCatalogue().Material("base:" + name)) }
	return foley.Meeting{Thing: material(thing), Other: material(other), Size: geom.V3(0.5, 0.4, 0.3), Mass: 20, Speed: 2}
}

func takes(count int, seed uint64, kind string, m foley.Meeting) (sounds [][]float32) {
	a := foley.NewAudition(seed)
	for range count {
		sounds = append(sounds, must(a.Meeting(kind, m)))
	}
	return sounds
}

func mean(sounds [][]float32, measure func([]float32) float64) (sum float64) {
	for _, sound := range sounds {
		sum += measure(sound)
	}
	return sum / float64(len(sounds))
}

func TestLikenessFindsAShiftedCopy(t *testing.T) {
	sounds := takes(3, 1, "impact", meeting("wood", "wood"))
	echo := append(make([]float32, 123), sounds[0]...)
	for i := range echo {
		echo[i] *= -0.5
	}
	if got := likeness(append(sounds, echo), 0.95); math.Abs(got-1) > 1e-6 {
		t.Errorf("a copy correlates at %.4f", got)
	}
}

func TestNoTwoOfAHundredImpactsAreAlike(t *testing.T) {
	names, floor := []string{"wood", "flesh"}, 0.95
	if testenv.IsLong() {
		names = coreMaterials
	}
	for _, name := range names {
		sounds := takes(100, 1, "impact", meeting(name, name))
		for i := range sounds {
			sounds[i] = body(sounds[i], 1e-6) // what is cut could add a millionth
		}
		highest := likeness(sounds, floor)
		t.Logf("%s: at most %.3f", name, highest)
		if highest > 0.95 {
			t.Errorf("two impacts of %s correlate at %.3f", name, highest)
		}
	}
}

// fingerprint is a sound's spectrum, in decibels below its whole energy, and then its decay on a like scale.
func fingerprint(sound []float32) (features []float64) {
	bands, _ := thirds(body(sound, 1e-3))
	total := 0.0
	for _, band := range bands {
		total += band
	}
	for octave := range slices.Chunk(bands[:], 3) {
		features = append(features, 10*math.Log10((octave[0]+octave[1]+octave[2])/total+1e-3))
	}
	return append(features, 20*math.Log(decay(sound)))
}

func TestEachImpactIsNearestToItsOwnMaterial(t *testing.T) {
	const references = 12
	centres := map[string][]float64{}
	for _, name := range coreMaterials {
		for _, sound := range takes(references, 2, "impact", meeting(name, name)) {
			for i, v := range fingerprint(sound) {
				if i == len(centres[name]) {
					centres[name] = append(centres[name], 0)
				}
				centres[name][i] += v / references
			}
		}
	}
	for _, name := range coreMaterials {
		count := 100
		if !testenv.IsLong() && name != "wood" && name != "flesh" {
			count = 15
		}
		for take, sound := range takes(count, 1, "impact", meeting(name, name)) {
			own := fingerprint(sound)
			distance := func(other string) (sum float64) {
				for i, v := range centres[other] {
					sum += (v - own[i]) * (v - own[i])
				}
				return sum
			}
			for _, other := range coreMaterials {
				if distance(other) < distance(name) {
					t.Errorf("impact %d of %s is nearer to %s", take, name, other)
				}
			}
		}
	}
}

func TestImpactsFollowTheirPhysics(t *testing.T) {
	hear := func(thing, other string, change func(*foley.Meeting)) [][]float32 {
		m := meeting(thing, other)
		change(&m)
		return takes(6, 3, "impact", m)
	}
	same := func(*foley.Meeting) {}
	for _, name := range []string{"wood", "hollow-metal", "stone", "plastic", "flesh"} {
		usual := hear(name, name, same)
		large := hear(name, name, func(m *foley.Meeting) { m.Size = m.Size.Scale(3) })
		hard := hear(name, name, func(m *foley.Meeting) { m.Speed *= 4 })
		if a, b := mean(large, pitch), mean(usual, pitch); a > 0.8*b {
			t.Errorf("%s: three times the size is at %.0f Hz, against %.0f", name, a, b)
		}
		if a, b := mean(hard, energy), mean(usual, energy); a < 2*b {
			t.Errorf("%s: a harder hit has an energy of %.2f, against %.2f", name, a, b)
		}
		if a, b := mean(hard, pitch), mean(usual, pitch); a < 1.05*b {
			t.Errorf("%s: a harder hit is at %.0f Hz, against %.0f", name, a, b)
		}
	}
	if metal, wood := mean(hear("metal", "metal", same), decay), mean(hear("wood", "wood", same), decay); metal < 3*wood {
		t.Errorf("metal rings for %.2f s and wood for %.2f", metal, wood)
	}
	if soft, hard := mean(hear("wood", "flesh", same), pitch), mean(hear("wood", "stone", same), pitch); soft > 0.8*hard {
		t.Errorf("wood is at %.0f Hz on flesh and %.0f on stone", soft, hard)
	}
}

func TestRubbingFollowsSpeedAndLoadAndStops(t *testing.T) {
	for _, kind := range []string{"scrape", "roll", "creak"} {
		m := meeting("wood", "stone")
		usual := takes(1, 1, kind, m)[0]
		m.Mass *= 10
		heavy := takes(1, 1, kind, m)[0]
		slow, fast, after := usual[:foley.Rate/6], usual[foley.Rate*3/4:foley.Rate*5/4], usual[len(usual)-foley.Rate/20:]
		if level(fast) < level(slow)+3 || level(heavy) < level(usual)+3 || level(after) > level(fast)-50 {
			t.Errorf("%s: %.0f dB slow, %.0f fast and %.0f stopped; %.0f light and %.0f heavy",
				kind, level(slow), level(fast), level(after), level(usual), level(heavy))
		}
	}
}

func TestHeavyStepsAreLowerAndLouder(t *testing.T) {
	m := meeting("flesh", "dirt")
	m.Mass = 60
	light := takes(4, 1, "step", m)
	m.Mass = 7000
	if heavy := takes(4, 1, "step", m); mean(heavy, pitch) > mean(light, pitch)/2 || mean(heavy, peak) < 3*mean(light, peak) {
		t.Errorf("%.0f Hz and a peak of %.2f, against %.0f and %.2f", mean(heavy, pitch), mean(heavy, peak), mean(light, pitch), mean(light, peak))
	}
}

func TestVoicesSuitTheBodyAndNeverRepeat(t *testing.T) {
	calls := func(species *asset.Prefab, kind string, count int) (sounds [][]float32) {
		a := foley.NewAudition(1)
		for range count {
			sounds = append(sounds, a.Call(kind, *ecs.Voices.In(species), ecs.Builds.In(species).Mass))
		}
		return sounds
	}
	rex, raptor := must(baseCatalogue().Prefab("base:tyrannosaurus")), must(baseCatalogue().Prefab("base:raptor"))
	for _, kind := range []string{"call", "snarl", "roar", "pain", "death", "breath"} {
		if low, high := mean(calls(rex, kind, 1), pitch), mean(calls(raptor, kind, 1), pitch); low > 0.6*high {
			t.Errorf("%s: the tyrannosaur is at %.0f Hz and the raptor at %.0f", kind, low, high)
		}
	}
	if got := likeness(calls(raptor, "pain", 8), 0.8); got > 0.8 {
		t.Errorf("two cries correlate at %.2f", got)
	}
	previous := math.Inf(1)
	for _, mass := range []float64{2, 60, 2000, 60_000} {
		got := mean(calls(asset.NewPrefab("", ecs.Voices.With(asset.Voice{}), ecs.Builds.With(asset.Build{Mass: mass})), "pain", 2), pitch)
		if got >= previous {
			t.Errorf("with no voice given, %g kg is at %.0f Hz, and a lighter animal at %.0f", mass, got, previous)
		}
		previous = got
	}
}

func TestEverySoundIsHeardAndEnds(t *testing.T) {
	a, sounds := foley.NewAudition(1), map[string][]float32{}
	for _, name := range baseCatalogue().Sounds() {
		sounds[name] = must(a.Sound(must(baseCatalogue().Sound(name))))
	}
	for _, kind := range foley.CallKinds() {
		sounds[kind] = a.Call(kind, asset.Voice{}, 300)
	}
	for _, kind := range foley.GunKinds() {
		sounds[kind] = must(a.Gun(kind, &asset.Gun{Loudness: 120}))
	}
	for _, name := range baseCatalogue().Materials() {
		m := meeting(name[len("base:"):], "dirt")
		m.Size = geom.V3(1000, 0.001, 3)
		sounds[name] = must(a.Meeting("impact", m))
	}
	for name, sound := range sounds {
		if top, end := peak(sound), peak(sound[len(sound)-4:]); !(top > 0.005 && top < 3) || end > 0.01 {
			t.Errorf("%s peaks at %g and ends at %g", name, top, end)
		}
	}
}
