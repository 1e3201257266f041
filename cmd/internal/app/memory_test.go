package app

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/ecs"
)

// reachable returns a function that reports whether a value has survived the last collection.
func reachable[T any](value *T) func() bool {
	pointer := weak.Make(value)
	return func() bool { return pointer.Value() != nil }
}

func TestNothingOfAGameOutlastsIt(t *testing.T) {
	p := play(t, field)
	other := filepath.Join(t.TempDir(), "other.toml")
	must(t, os.WriteFile(other, []byte(field), 0o600))
	first := p.game.level
	p.about.FirstLevel = other
	for _, c := range []struct {
		name      string
		leave     func()
		sameLevel bool
	}{
		{"starting again", p.restart, true},
		{"loading a save", p.quickLoad, true},
		{"another level", func() { p.start(request{level: other}) }, false},
		{"the first again", func() { p.start(request{level: first}) }, false},
		{"the title", p.showTitle, false},
	} {
		p.saveSlot(saveslots.Quick, "Quick save")
		p.run(5, ecs.Input{})
		p.game.renderer.Draw(image.NewRGBA(image.Rect(0, 0, 32, 18)), p.game.Watch().Scene(1, 0, 0))
		p.showPause()
		p.menu.Draw(ebiten.NewImage(320, 180))
		parts := map[string]func() bool{"world": reachable(p.game.World)}
		if !c.sameLevel {
			parts["level"], parts["renderer"], parts["catalogue"] = reachable(p.game.World.Level), reachable(p.game.renderer), reachable(p.game.Catalogue)
		}
		c.leave()
		p.settle()
		runtime.GC()
		runtime.GC() // which empties the pools
		for part, survived := range parts {
			if survived() {
				t.Errorf("after %s, the old %s is still reachable", c.name, part)
			}
		}
	}
	runtime.KeepAlive(p)
}

func TestAGameThatIsLeftForTheTitleIsStillWritten(t *testing.T) {
	p := play(t, field)
	p.about.FirstLevel, p.options.Save = p.game.level, filepath.Join(t.TempDir(), "a.sav")
	p.run(20, ecs.Input{Forward: 1})
	want := p.hash(t)
	p.showTitle()
	p.settle()
	must(t, p.Close())

	again := play(t, field)
	again.reload(p.options.Save)
	again.settle()
	if got := again.hash(t); got != want {
		t.Errorf("the save has the hash %s, want %s: %s", got, want, again.log)
	}
}
