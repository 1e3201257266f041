package foley_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
)

// silence is a level, in decibels, below the least that 16 bits can hold.
const silence = -100

const quietLevel = `format = 1
[terrain]
size = 100
[sound]
wind = 0
insects = 0
birds = 0
`

// scene is a game and its listener. The player stands at the origin and faces +Y.
type scene struct {
	*systems.Game
	*foley.Listener
	log   bytes.Buffer
	input ecs.Input
}

func levelOf(tb testing.TB, text string) *asset.Level {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "level.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return must(baseCatalogue().Open(path, nil))
}

func newScene(level *asset.Level, seed uint64) *scene {
	s := &scene{}
	s.Game = must(systems.New(level, systems.Options{Seed: seed, Catalogue: baseCatalogue(), Log: &s.log, NoScripts: true}))
	s.Listener = s.Game.Listen()
	return s
}

func crate(x, y, z float64) string {
	return fmt.Sprintf("[[object]]\nprefab = \"base:crate\"\nposition = [%g, %g, %g]\n", x, y, z)
}

// hear runs for so many seconds, and returns what each ear heard.
func (s *scene) hear(seconds float64) (left, right []float32) {
	var tick [2 * foley.TickFrames]float32
	for range int(seconds*ecs.TickRate + 0.5) {
		s.Step(s.input)
		s.Listener.Listen()
		s.Render(tick[:])
		for frame := range slices.Chunk(tick[:], 2) {
			left, right = append(left, frame[0]), append(right, frame[1])
		}
	}
	return left, right
}

// loudness runs for so many seconds, and returns the level in the left ear.
func (s *scene) loudness(seconds float64) float64 {
	left, _ := s.hear(seconds)
	return level(left)
}

func TestARestingStackIsSilent(t *testing.T) {
	s := newScene(levelOf(t, quietLevel+crate(0, 3, 0.5)+crate(0, 3, 1.5)+crate(0.1, 3, 2.5)+crate(0, 3, 3.5)), 1)
	if got := s.loudness(2); got > silence {
		t.Errorf("it is at %.0f dB", got)
	}
}

func pile() string {
	var text strings.Builder
	for i := range 100 {
		layer := float64(i / 10)
		text.WriteString(crate(1.1*float64(i%5)-2+0.3*layer, 4+1.1*float64(i/5%2)+0.13*float64(i%3), 0.8+1.2*layer))
	}
	return text.String()
}

func TestACollapsingPileNeitherClipsNorClicks(t *testing.T) {
	left, right := newScene(levelOf(t, quietLevel+pile()), 1).hear(3)
	t.Logf("level %.0f dB, peak %.2f, click %.4f", level(left), peak(left), click(left))
	if level(left) < -30 {
		t.Fatalf("the pile is only at %.0f dB", level(left))
	}
	const audibleClick = 0.005 // a step 46 dB below full scale
	for _, ear := range [][]float32{left, right} {
		if peak(ear) > 0.96 || click(ear) > audibleClick {
			t.Errorf("its peak is %.3f and its sharpest step %.4f", peak(ear), click(ear))
		}
	}
	// The measure must be able to find a click in all that noise.
	for i := len(left) / 2; i < len(left); i++ {
		left[i] += 2 * audibleClick
	}
	if click(left) < audibleClick {
		t.Errorf("a step of %g measures %.4f", 2*audibleClick, click(left))
	}
}

func TestPlaceIsHeard(t *testing.T) {
	const wall = "[[object]]\ngenerator = \"box\"\nsize = [12, 0.3, 8]\nposition = [0, 3]\n"
	drop := func(x, y float64, more string) (left, right []float32) {
		return newScene(levelOf(t, quietLevel+crate(x, y, 1.3)+more), 1).hear(0.8)
	}
	if left, right := drop(-4, 1, ""); level(left) < level(right)+6 {
		t.Errorf("a crate on the left is at %.0f dB there and %.0f on the right", level(left), level(right))
	}
	if left, right := drop(4, 1, ""); level(right) < level(left)+6 {
		t.Errorf("a crate on the right is at %.0f dB there and %.0f on the left", level(right), level(left))
	}
	near, _ := drop(0, 6, "")
	if far, _ := drop(0, 36, ""); level(far) > level(near)-10 {
		t.Errorf("it is at %.0f dB near by and %.0f far off", level(near), level(far))
	}
	if hidden, _ := drop(0, 6, wall); level(hidden) > level(near)-4 || pitch(hidden) > 0.9*pitch(near) {
		t.Errorf("behind a wall it is at %.0f dB and %.0f Hz, against %.0f and %.0f", level(hidden), pitch(hidden), level(near), pitch(near))
	}
}

func TestAScrapeLastsAsLongAsTheSlide(t *testing.T) {
	s := newScene(levelOf(t, quietLevel+crate(0, 3, 0.5)), 1)
	s.hear(0.2)
	s.Physics().Impulse(ecs.ObjectID(0), geom.V3(0, 3, 0.2), geom.V3(100, 0, 0))
	s.hear(0.2)
	sliding := s.loudness(0.2)
	s.hear(1.5)
	if after := s.loudness(0.2); sliding < -45 || after > sliding-45 {
		t.Errorf("it is at %.0f dB while sliding and %.0f after", sliding, after)
	}
}

func TestAHingeCreaks(t *testing.T) {
	s := newScene(levelOf(t, quietLevel+`[[object]]
name = "gate"
generator = "box"
size = [1.2, 0.06, 2]
position = [0, 3, 1.2]
loose = true
mass = 25
[[link]]
object = "gate"
kind = "door"
`), 1)
	still := s.loudness(0.3)
	s.Physics().Impulse(ecs.ObjectID(0), geom.V3(0.5, 3, 1.2), geom.V3(0, 10, 0))
	if swinging := s.loudness(0.4); still > silence || swinging < -50 {
		t.Errorf("it is at %.0f dB when still and %.0f when it swings", still, swinging)
	}
}

func TestFootstepsFollowTheGround(t *testing.T) {
	walk := func(material string) []float32 {
		l := levelOf(t, quietLevel)
		l.Ground.Layers[0].Material, l.Ground.Layers = material, l.Ground.Layers[:1]
		s := newScene(l, 1)
		s.input.Forward = 1
		left, _ := s.hear(1.5)
		return left
	}
	if dirt, gravel := walk("base:dirt"), walk("base:gravel"); peak(dirt) < 0.02 || pitch(gravel) < 1.5*pitch(dirt) {
		t.Errorf("steps peak at %.3f; dirt is at %.0f Hz and gravel at %.0f", peak(dirt), pitch(dirt), pitch(gravel))
	}
}

const raptorAhead = "[[creature]]\nname = \"animal\"\nspecies = \"base:raptor\"\nposition = [0, 30]\n"

func TestListeningChangesNothingAndRepeats(t *testing.T) {
	l := levelOf(t, "format = 1\n"+crate(1, 4, 2)+crate(1.4, 4, 4)+raptorAhead)
	play := func(seed uint64, listen bool) (hash string, heard []float32) {
		s := newScene(l, seed)
		s.input.Forward = 0.3
		ecs.Calls.Send(s.World, ecs.Call{Creature: s.World.Find("animal"), Kind: "roar"})
		ecs.Cues.Send(s.World, ecs.Cue{Name: "base:hum", Repeats: ecs.Forever})
		if listen {
			heard, _ = s.hear(1)
		}
		for s.World.Tick() < ecs.TickRate {
			s.Step(s.input)
		}
		return must(s.World.Hash()), heard
	}
	hash, heard := play(1, true)
	if deaf, _ := play(1, false); deaf != hash {
		t.Errorf("the hash is %s with a listener and %s without", hash, deaf)
	}
	if _, again := play(1, true); !slices.Equal(heard, again) {
		t.Error("the same seed gives other audio")
	}
	if _, other := play(2, true); slices.Equal(heard, other) {
		t.Error("another seed gives the same audio")
	}
}

func TestTheJawMovesWithTheCall(t *testing.T) {
	s := newScene(levelOf(t, quietLevel+raptorAhead), 1)
	animal := s.World.Find("animal")
	s.hear(0.1)
	ecs.Calls.Send(s.World, ecs.Call{Creature: animal, Kind: "pain"})
	loud := s.loudness(0.25)
	open := ecs.Mouths.Get(s.World, animal).Open
	s.hear(0.6)
	if shut := ecs.Mouths.Get(s.World, animal).Open; loud < -40 || open < 0.5 || shut > 0.05 {
		t.Errorf("the cry is at %.0f dB, with the mouth %.2f open and then %.2f", loud, open, shut)
	}
}

func TestEveryLineOfThePlayerIsVoiced(t *testing.T) {
	lines := strings.Fields("count-half count-low found-low found-half found-most found-full hurt hurt-badly death fall fall-death count-13 count-17")
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30} {
		lines = append(lines, fmt.Sprint("count-", n), fmt.Sprint("found-", n))
	}
	l := levelOf(t, quietLevel)
	for _, line := range lines {
		s := newScene(l, 1)
		ecs.Speeches.Send(s.World, ecs.Speech{Speaker: ecs.PlayerID, Line: line, Sample: "NOT INSTALLED"})
		s.Listener.Listen()
		if got := s.loudness(0.25); got < -40 {
			t.Errorf("%s is at %.0f dB", line, got)
		}
	}
}

func TestAmbienceAndVolumes(t *testing.T) {
	s := newScene(levelOf(t, "format = 1\n"), 1)
	if got := s.loudness(2); got < -55 || got > -28 {
		t.Errorf("the open air is at %.0f dB", got)
	}
	settings := foley.DefaultSettings()
	settings.Ambience = 0
	s.Set(settings)
	s.hear(0.5)
	if got := s.loudness(0.2); got > -75 {
		t.Errorf("with the ambience turned off it is at %.0f dB", got)
	}
}

func TestRenderingAllocatesNothing(t *testing.T) {
	s := newScene(levelOf(t, "format = 1\n"+crate(1, 4, 0.8)+raptorAhead), 1)
	for _, name := range append(asset.Synths(), "voice/found-30") {
		ecs.Cues.Send(s.World, ecs.Cue{Name: "base:" + name, At: ecs.SomePoint(geom.V3(5, 5, 1))})
	}
	ecs.Calls.Send(s.World, ecs.Call{Creature: s.World.Find("animal"), Kind: "roar"})
	for range 30 { // so that the voices are taken in during the measurement
		s.Step(s.input)
		s.Listener.Listen()
	}
	out, calls := make([]float32, foley.Rate/2), 0
	if allocations := testing.AllocsPerRun(1, func() {
		calls++
		if calls > 1 { // the first is a warm-up that is not counted
			s.Render(out)
		}
	}); allocations > 0 || level(out) < -40 {
		t.Errorf("%g allocations, at %.0f dB", allocations, level(out))
	}
}

// BenchmarkListenToAPile measures the game thread's share, in time for each tick of a collapse.
func BenchmarkListenToAPile(b *testing.B) {
	l, out := levelOf(b, quietLevel+pile()), make([]float32, 2*foley.TickFrames)
	s := newScene(l, 1)
	for b.Loop() {
		b.StopTimer()
		if s.World.Tick() == 3*ecs.TickRate {
			s = newScene(l, 1)
		}
		s.Render(out)
		s.Step(s.input)
		b.StartTimer()
		s.Listener.Listen()
	}
}

func TestGunsAndSplashesAreHeard(t *testing.T) {
	l := levelOf(t, quietLevel+"[[object]]\nprefab = \"base:revolver\"\nposition = [0, 2]\nasleep = true\n")
	at, gun := geom.V3(0, 2, 1), ecs.ObjectID(0)
	heard := func(send func(*ecs.World)) float64 {
		s := newScene(l, 1)
		s.hear(0.1)
		send(s.World)
		s.Listener.Listen()
		s.World.Step(ecs.Input{})
		left, _ := s.hear(0.2)
		return peak(left)
	}
	shot := heard(func(w *ecs.World) { ecs.Shots.Send(w, ecs.Shot{Gun: gun, Muzzle: at, Rounds: 11}) })
	dry := heard(func(w *ecs.World) { ecs.Shots.Send(w, ecs.Shot{Gun: gun, Muzzle: at, Dry: true}) })
	bullet := heard(func(w *ecs.World) { ecs.BulletHits.Send(w, ecs.BulletHit{Gun: gun, Point: at, Material: "base:stone"}) })
	splash := heard(func(w *ecs.World) { ecs.Splashes.Send(w, ecs.Splash{Point: at, Speed: 4, Mass: 20, Size: 1}) })
	if shot < 0.7 || dry > shot/2 || min(dry, bullet, splash) < 0.05 {
		t.Errorf("peaks: shot %.2f, dry %.2f, bullet %.2f, splash %.2f", shot, dry, bullet, splash)
	}
}

func TestWaterIsHeardBesideIt(t *testing.T) {
	l := levelOf(t, quietLevel+"[[water]]\nheight = 0.01\nposition = [-22, 0]\nsize = 40\n")
	if left, right := newScene(l, 1).hear(4); level(left) < -65 || level(left) < level(right)+3 {
		t.Errorf("a lake on the left is at %.0f dB there and %.0f on the right", level(left), level(right))
	}
}

func TestABallIsHeardToRollByItsSpeed(t *testing.T) {
	roll := func(speed float64) float64 {
		const ball = "[[object]]\ngenerator = \"box\"\ncollider = \"sphere\"\nsize = 0.5\nposition = [0, 3, 0.25]\nloose = true\nmass = 20\n"
		s := newScene(levelOf(t, quietLevel+ball), 1)
		s.hear(0.2)
		s.Physics().SetVelocity(ecs.ObjectID(0), geom.V3(speed, 0, 0), geom.V3(0, speed/0.25, 0))
		s.hear(0.2)
		return s.loudness(0.2)
	}
	if still, slow, fast := roll(0), roll(0.5), roll(3); still > silence || slow < -60 || fast < slow+3 {
		t.Errorf("it is at %.0f dB when still, %.0f when slow and %.0f when fast", still, slow, fast)
	}
}
