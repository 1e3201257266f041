package trespasser_test

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"    //nolint:depguard // what an import means shows only in play, and its fixtures are internal to formats
	"github.com/cycad-engine/cycad/systems" //nolint:depguard // as above
)

type props = tt.Props

func merged(all ...props) props {
	one := props{}
	for _, p := range all {
		maps.Copy(one, p)
	}
	return one
}

// fixedBox returns a solid box with a half size.
func fixedBox(name string, at, half geom.Vec3, more ...props) tt.Placement {
	return tt.Placement{Name: name, Position: at, Mesh: tt.Box(half), Props: merged(append([]props{{"Tangible": true}}, more...)...)}
}

func looseBox(name string, at, half geom.Vec3, more ...props) tt.Placement {
	return fixedBox(name, at, half, append([]props{{"Moveable": true, "Mass": 20.0}}, more...)...)
}

func magnetOn(name string, at geom.Vec3, settings props) tt.Placement {
	return tt.Placement{Name: "On " + name, Position: at, Scale: 0.1, Props: merged(props{"Class": "CMagnet", "MasterObject": name}, settings)}
}

// after returns a trigger that fires once.
func after(name string, seconds float64, action props) tt.Placement {
	return tt.Placement{Name: name, Props: merged(props{"Class": "CTimerTrigger", "FireCount": 1, "MinLowTime": seconds, "MaxLowTime": seconds}, action)}
}

func zone(name string, at, half geom.Vec3, settings props) tt.Placement {
	return tt.Placement{Name: name, Position: at, Mesh: tt.Box(half), Props: merged(props{"Class": "CLocationTrigger", "BoundVol": 1}, settings)}
}

func marker(name string, at geom.Vec3) tt.Placement {
	return tt.Placement{Name: name, Position: at, Scale: 0.1, Props: props{"Visible": false}}
}

var cube = geom.V3(1, 1, 1)

// addLevel puts a level with flat ground at height 0 into a game's data folder. The player stands at (5, 5), unless one is placed.
func addLevel(files fstest.MapFS, name string, scene tt.Scene, placements ...tt.Placement) fstest.MapFS {
	all := []tt.Placement{{Name: "Ground-00", Mesh: tt.Square(), Props: props{"Class": "TerrainPlacement", "File": name}}}
	if !slices.ContainsFunc(placements, func(p tt.Placement) bool { return p.Name == "Anne" }) {
		all = append(all, tt.Placement{Name: "Anne", Position: geom.V3(5, 5, 1.05), Props: props{"Class": "Player"}})
	}
	scene.Levels = []string{`\\trespasser\island\` + name + ".GRF"}
	files["data/"+name+".scn"] = &fstest.MapFile{Data: scene.Bytes()}
	files["data/"+name+".grf"] = &fstest.MapFile{Data: tt.SZDD(tt.GRF(append(all, placements...)...))}
	files["data/"+name+".wtd"] = &fstest.MapFile{Data: tt.Terrain{Side: 64, Spacing: 1, HeightUnit: 0.5}.Bytes()}
	return files
}

var baseCatalogue = sync.OnceValue(func() *mods.Catalogue { return tt.Must(mods.Load(mods.Options{})) })

// played is a level in play.
type played struct {
	*systems.Game
	t     *testing.T
	fired map[string]int
}

func open(t *testing.T, files fstest.MapFS, name string) *played {
	t.Helper()
	level, err := trespasser.Load(files, "data/"+name)
	if err != nil {
		t.Fatal(err)
	}
	game, err := systems.New(level, systems.Options{Catalogue: baseCatalogue(), Log: failOnWrite{t}})
	if err != nil {
		t.Fatal(err)
	}
	return &played{game, t, map[string]int{}}
}

// failOnWrite is a log in which no trigger is expected to fail.
type failOnWrite struct{ t *testing.T }

func (f failOnWrite) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("trigger")) {
		f.t.Errorf("the game logs: %s", text)
	}
	return len(text), nil
}

func playScene(t *testing.T, scene tt.Scene, placements ...tt.Placement) *played {
	t.Helper()
	return open(t, addLevel(fstest.MapFS{}, "a", scene, placements...), "a.scn")
}

func play(t *testing.T, placements ...tt.Placement) *played {
	t.Helper()
	return playScene(t, tt.Scene{Version: 22}, placements...)
}

func (p *played) wait(seconds float64) *played {
	for range int(math.Round(seconds * ecs.TickRate)) {
		p.Step(ecs.Input{})
		for _, firing := range ecs.Firings.Read(p.World) {
			p.fired[firing.Trigger]++
		}
	}
	return p
}

func (p *played) act(action asset.Action) {
	p.t.Helper()
	if _, err := p.World.Act(action); err != nil {
		p.t.Fatal(err)
	}
}

func (p *played) at(name string) geom.Vec3 {
	return ecs.Transforms.Get(p.World, p.World.Find(name)).Position
}

func (p *played) spin(name string) geom.Vec3 { return ecs.Bodies.Get(p.World, p.World.Find(name)).Spin }

func (p *played) drawn(name string) bool {
	look := ecs.Appearances.Get(p.World, p.World.Find(name))
	return look == nil || !look.Hidden
}

func (p *played) wantAt(name string, want geom.Vec3, within float64) {
	p.t.Helper()
	if got := p.at(name); !(got.Dist(want) <= within) {
		p.t.Errorf("at %.2f s, %s is at %.3f, want %.3f", p.World.Time(), name, got, want)
	}
}

func (p *played) wantFired(want map[string]int) {
	p.t.Helper()
	for name, times := range want {
		if p.fired[name] != times {
			p.t.Errorf("by %.2f s, %s has fired %d times, want %d", p.World.Time(), name, p.fired[name], times)
		}
	}
}

func (p *played) expect(fact string, holds bool) {
	p.t.Helper()
	if !holds {
		p.t.Errorf("at %.2f s it is not true that %s", p.World.Time(), fact)
	}
}
