package foley_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
)

func leftOf(frames []float32) (left []float32) {
	for frame := range slices.Chunk(frames, 2) {
		left = append(left, frame[0])
	}
	return left
}

func TestEachPieceEndsNeitherClipsNorClicksAndVaries(t *testing.T) {
	pieces := []string{"chase"}
	if testenv.IsLong() {
		pieces = append(pieces, "title", "wonder", "stalking", "ending")
	}
	for _, name := range pieces {
		sound, audition := must(baseCatalogue().Sound("base:music/"+name)), foley.NewAudition(1)
		first := leftOf(audition.Music(sound, 0))
		seconds := float64(len(first)) / foley.Rate
		t.Logf("%s: %.0f s, level %.0f dB, peak %.2f, click %.4f", name, seconds, level(first), peak(first), click(first))
		if level(first) < -33 || level(first) > -18 || peak(first) > 0.9 || click(first) > 0.005 || seconds > sound.Seconds()+9 {
			t.Errorf("%s is out of bounds", name)
		}
		if end := level(first[len(first)-foley.Rate/10:]); end > -80 {
			t.Errorf("%s is cut off at %.0f dB", name, end)
		}
		if testenv.IsLong() && slices.Equal(first[:foley.Rate], leftOf(audition.Music(sound, 0))[:foley.Rate]) {
			t.Errorf("%s began the same way twice", name)
		}
	}
}

// musicOnly returns a scene in which nothing else can be heard.
func musicOnly(t *testing.T, level string) *scene {
	t.Helper()
	s := newScene(levelOf(t, level), 1)
	s.Set(foley.Settings{Master: 1, Music: 1})
	return s
}

// pass lets time go by unheard.
func (s *scene) pass(seconds float64) {
	for range int(seconds * ecs.TickRate) {
		s.Step(s.input)
		s.Listener.Listen()
	}
}

func (s *scene) order(t *testing.T, music asset.SetMusic) {
	t.Helper()
	if _, err := s.World.Act(music); err != nil {
		t.Fatal(err)
	}
}

func TestMusicIsOrderedHeldAndSilenced(t *testing.T) {
	s := musicOnly(t, quietLevel)
	s.order(t, asset.SetMusic{Piece: "base:music/chase", Hold: true})
	if got := s.loudness(0.5); got < -30 {
		t.Errorf("the piece is at %.0f dB", got)
	}
	var tick [2 * foley.TickFrames]float32
	if allocations := testing.AllocsPerRun(15, func() { s.Render(tick[:]) }); allocations > 0 {
		t.Errorf("playing it allocates %g times a tick", allocations)
	}
	s.pass(40)
	loaded := musicOnly(t, quietLevel)
	if err := loaded.World.Load(must(s.World.Save())); err != nil {
		t.Fatal(err)
	}
	if got := loaded.loudness(0.5); got < -30 {
		t.Errorf("after a load the held piece is at %.0f dB", got)
	}
	s.order(t, asset.SetMusic{Silence: new(10.0)})
	fading, _ := s.hear(4.2)
	if got := s.loudness(0.1); got > silence || level(fading[foley.Rate:][:foley.Rate]) < -35 || click(fading) > 0.005 {
		t.Errorf("it did not fade, and is at %.0f dB", got)
	}
}

func TestMusicFollowsAHunterUnlessForbidden(t *testing.T) {
	const raptor = "[[creature]]\nspecies = \"base:raptor\"\nposition = [0, 16]\nheading = 180\n"
	var hashes []string
	for _, c := range []struct {
		keys    string
		follows bool
	}{{"", true}, {"music_follows = false\n", false}} {
		s := &scene{Game: must(systems.New(levelOf(t, quietLevel+c.keys+raptor), systems.Options{Seed: 1, Catalogue: baseCatalogue()}))}
		s.Listener = s.Game.Listen()
		s.Set(foley.Settings{Master: 1, Music: 1})
		s.pass(4)
		if got := s.loudness(0.4); (got > -45) != c.follows {
			t.Errorf("with %q the music is at %.0f dB", c.keys, got)
		}
		hashes = append(hashes, must(s.World.Hash()))
	}
	if hashes[0] != hashes[1] {
		t.Error("music changed the game")
	}
}

func TestATrotFromAfarIsAStalkAndNoChase(t *testing.T) {
	const raptor = "[[creature]]\nspecies = \"base:raptor\"\nposition = [0, 45]\nheading = 180\n"
	s := &scene{Game: must(systems.New(levelOf(t, quietLevel+raptor), systems.Options{Seed: 1, Catalogue: baseCatalogue()}))}
	s.Listener = s.Game.Listen()
	s.Set(foley.Settings{Master: 1, Music: 1})
	s.pass(5)
	if got := s.loudness(0.5); got < -45 || got > -25 {
		t.Errorf("the music is at %.0f dB", got)
	}
}

func TestAGreatAnimalIsAWonderOnlyOnceSeen(t *testing.T) {
	s := musicOnly(t, quietLevel+"[[creature]]\nspecies = \"base:triceratops\"\nposition = [0, -35]\n")
	if got := s.loudness(0.6); got > silence {
		t.Errorf("facing away from it the music is at %.0f dB", got)
	}
	s.Step(ecs.Input{Turn: geom.Radians(180)})
	if got := s.loudness(1); got < -50 {
		t.Errorf("at the sight of it the music is at %.0f dB", got)
	}
}

func TestAThemePlaysWhileTheGameStandsStill(t *testing.T) {
	s, frames := musicOnly(t, quietLevel), make([]float32, 2*foley.TickFrames)
	for range ecs.TickRate {
		s.Theme(foley.TitleMusic)
		s.Render(frames)
	}
	if got := level(frames); got < -50 {
		t.Errorf("it is at %.0f dB", got)
	}
}

func TestSheIsHeardWhenWindedOrHurt(t *testing.T) {
	for name, trouble := range map[string]func(*ecs.World){
		"winded": func(w *ecs.World) { ecs.Breaths.Get(w, ecs.PlayerID).Left = 0 },
		"hurt":   func(w *ecs.World) { ecs.Healths.Get(w, ecs.PlayerID).Points = 10 },
	} {
		s := newScene(levelOf(t, quietLevel), 1)
		trouble(s.World)
		if got := s.loudness(2.5); got < -50 || got > -20 {
			t.Errorf("when the player is %s, the body is at %.0f dB", name, got)
		}
	}
}

func TestMistakesInAScoreAreNamed(t *testing.T) {
	const line = `line = [{ instrument = "harp", notes = "C4:4" }]`
	cases := [][2]string{
		{"[[section]]\n" + line, ""},
		{"form = [\"B\"]\n[[section]]\nname = \"a\"\n" + line, `no section "b"`},
		{"form = [\"a+40\"]\n[[section]]\nname = \"a\"\n" + line, "up to 24 semitones"},
		{"[[section]]\nname = \"a\"\nwith = \"a\"", `no section "a" before this`},
		{"[[section]]\nname = \"a\"", "from 1 to 32 lines"},
		{"[[section]]\n" + strings.Replace(line, "harp", "kazoo", 1), `"kazoo" is not one of`},
		{"[[section]]\n" + strings.Replace(line, "C4:4", "C4:3 |", 1), "bar 1 has 3 beats"},
		{"[[section]]\nline = [" + strings.Repeat("{},", 33) + "]", "section.line: there may be at most 32"},
		{"repeat = \"" + strings.Repeat("a ", 4097) + "\"\n[[section]]\nname = \"a\"\n" + line, "may name sections 4096 times"},
		{
			"[[section]]\nname = \"a\"\nline = [" + strings.Repeat(`{ instrument = "harp", notes = "C4:1/4" },`, 31) +
				"{ instrument = \"harp\", notes = \"C4:1024\" }]\n" + strings.Repeat("[[section]]\nwith = \"a\"\n", 9),
			"over the limit of 262144 notes",
		},
		{"synth = \"hum\"\n[[section]]\n" + line, "either file or synth"},
	}
	folder := t.TempDir()
	files := map[string]string{"mod.toml": "format = 1\nid = \"tunes\"\nname = \"Tunes\"\nversion = \"1.0.0\"\n"}
	for i, c := range cases {
		files[fmt.Sprintf("sounds/%d.toml", i)] = "format = 2\n" + c[0]
	}
	if err := os.Mkdir(filepath.Join(folder, "sounds"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	catalogue := must(mods.Load(mods.Options{Paths: []string{folder}}))
	for i, c := range cases {
		if _, err := catalogue.Sound(fmt.Sprint("tunes:", i)); (err == nil) != (c[1] == "") || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q gives %v, want %q", c[0], err, c[1])
		}
	}
}

// BenchmarkMusic reports the share of one core that a performance takes.
func BenchmarkMusic(b *testing.B) {
	for _, name := range []string{"title", "chase"} {
		b.Run(name, func(b *testing.B) {
			sound, audition, frames := must(baseCatalogue().Sound("base:music/"+name)), foley.NewAudition(1), 0
			for b.Loop() {
				frames += len(audition.Music(sound, 0)) / 2
			}
			b.ReportMetric(100*b.Elapsed().Seconds()*foley.Rate/float64(frames), "%core")
		})
	}
}
