package systems_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestSystemsRunByPhaseAndThenInTheListsOrder(t *testing.T) {
	var ran []string
	plugin := func(name string, phase systems.Phase) systems.Plugin {
		return systems.Plugin{Name: name, Build: func(g *systems.Game) error {
			g.Add(phase, ecs.System{Name: name, Step: func() { ran = append(ran, name) }})
			return nil
		}}
	}
	first := systems.Plugins{plugin("late", systems.Report), plugin("a", systems.Move), plugin("b", systems.Move), plugin("c", systems.Move)}
	edited := first.Without("b").Before("a", plugin("before", systems.Move)).After("a", plugin("after", systems.Move)).
		Replace("c", plugin("other", systems.Move)).With(plugin("early", systems.Sense))
	game, err := systems.New(&asset.Level{}, systems.Options{Plugins: edited})
	if err != nil {
		t.Fatal(err)
	}
	game.Step(ecs.Input{})
	if got := strings.Join(ran, " "); got != "early before a after other late" || first[2].Name != "b" || first[3].Name != "c" {
		t.Errorf("the order is %q, and the first list is now %+v", got, first)
	}
}

func TestAFaultyListSaysWhatIsWrong(t *testing.T) {
	defaults := systems.DefaultPlugins()
	for want, list := range map[string]systems.Plugins{
		`"arm" needs "player", which is not in the list`: defaults.Without("player"),
		`cannot drop the plugin "playr"`:                 defaults.Without("playr"),
		`needs "physics", which must come before it`:     defaults.Before("physics", systems.Plugin{Name: "a:b", Needs: []string{"physics"}}),
		`"physics" is in the list twice`:                 defaults.With(defaults[0]),
		"has no name":                                    defaults.With(systems.Plugin{}),
	} {
		if _, err := systems.New(&asset.Level{}, systems.Options{Plugins: list}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// without drops a plugin and all that need it.
func without(name string) (kept systems.Plugins) {
	kept = systems.Plugins{}
	for _, p := range systems.DefaultPlugins() {
		if p.Name != name && !slices.ContainsFunc(p.Needs, func(need string) bool { return !kept.Has(need) }) {
			kept = append(kept, p)
		}
	}
	return kept
}

func TestAnyBuiltInPluginCanBeDropped(t *testing.T) {
	catalogue := baseCatalogue(t)
	level, err := catalogue.Open("base:yard", nil)
	if err != nil {
		t.Fatal(err)
	}
	renderer := render.New(level, render.Options{Threads: 1})
	for _, dropped := range systems.DefaultPlugins() {
		t.Run(dropped.Name, func(t *testing.T) {
			options := systems.Options{Catalogue: catalogue, Plugins: without(dropped.Name)}
			game, err := systems.New(level, options)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := game.World.Spawn("base:raptor", "raptor", geom.At(level.Start.Position.Add(geom.V3(0, 9, 0)))); err != nil {
				t.Fatal(err)
			}
			if _, err := game.World.Create("marker", geom.Identity()); err != nil {
				t.Fatal(err)
			}
			listener, input := game.Listen(), ecs.Input{Forward: 1, Held: ecs.Reach | ecs.Use, Pressed: ecs.Grab}
			for range ecs.TickRate / 2 {
				game.Step(input)
				if listener != nil {
					listener.Listen()
					listener.Render(make([]float32, 2*foley.TickFrames))
				}
			}
			renderer.Draw(image.NewRGBA(image.Rect(0, 0, 16, 9)), game.Watch().Scene(1, 0, 0))
			save, err := game.World.Save()
			if err != nil {
				t.Fatal(err)
			}
			resumed, _, err := systems.Resume(level, options, save)
			if err != nil {
				t.Fatal(err)
			}
			game.Step(input)
			resumed.Step(input)
			want, _ := game.World.Hash()
			if got, _ := resumed.World.Hash(); got != want || game.World.Exists(ecs.PlayerID) != options.Plugins.Has("player") {
				t.Errorf("resumed with hash %s, want %s; there is a player: %v", got, want, game.World.Exists(ecs.PlayerID))
			}
		})
	}
}

func TestACameraSetInShowIsKeptAndBlended(t *testing.T) {
	game, err := systems.New(&asset.Level{}, systems.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !game.Watch().Scene(1, 0, 0).FirstPerson {
		t.Error("the default camera is not the player's")
	}
	game.Show(func(scene *render.Scene) {
		eye := geom.V3(float64(game.World.Tick()), 0, 10)
		scene.Camera = render.LookAt(eye, eye.Add(geom.V3(1, 0, 0)))
	})
	watcher := game.Watch()
	watcher.FOV = geom.Radians(90)
	game.Step(ecs.Input{})
	watcher.Capture()
	scene := watcher.Scene(0.5, 1, 1) // the mouse's movement is not for this camera
	if c := scene.Camera; c.Eye != geom.V3(0.5, 0, 10) || c.Rotation.Forward().Dist(geom.V3(1, 0, 0)) > 1e-9 || c.FOV != watcher.FOV || scene.FirstPerson {
		t.Errorf("the camera is %+v", c)
	}
	if way := scene.Pointer(geom.V2(1, 0), 2).Direction; way.Dist(geom.V3(1, -2, 1).Normalize()) > 1e-9 {
		t.Errorf("the top right corner lies towards %v", way)
	}
}
