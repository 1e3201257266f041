// Package snippets holds the manual's Go that belongs to no whole program, so that the compiler checks it.
package snippets

import (
	"fmt"
	"image"
	"io/fs"
	"os"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
	"github.com/cycad-engine/cycad/systems/script"
)

// Exhibit is a component with one key.
type Exhibit struct {
	Price int `key:"price" range:"0,100000" help:"What it costs to build or hatch."`
}

var (
	exhibits = ecs.NewComponent[Exhibit]("park:exhibit")
	fences   = ecs.NewQuery(exhibits).Without(ecs.Builds)
)

// CountFences uses the query.
func CountFences(w *ecs.World) int { return fences.Len(w) }

var build = ecs.NewButton("park:build")

// Mouse gives a plugin a control and the pointer.
func Mouse(plugin *systems.Plugin) {
	plugin.ShowPointer = true
	plugin.Controls = []systems.Control{{Button: build, Label: "Build", Keys: []string{"Left mouse", "Pad A"}}}
}

// Click finds what the pointer is over when that control is pressed.
func Click(game *systems.Game) {
	if input := game.World.Input; input.Pressed.Has(build) && input.Pointer.Present() {
		hit, found := game.Physics().Ray(input.Pointer.Origin, input.Pointer.Along(500), ecs.Filter{})
		fmt.Println(hit.Point, found)
	}
}

// ShowScore sets the camera and adds an overlay.
func ShowScore(game *systems.Game, eye, target geom.Vec3) {
	game.Show(func(scene *render.Scene) {
		scene.Camera = render.LookAt(eye, target)
		scene.Overlays = append(scene.Overlays, hud.Overlay{Text: "Score 12", At: geom.V2(1, 0), Offset: geom.V2(-18, 18)})
	})
}

// Program gives a plugin a title, a menu page and a command.
func Program(plugin *systems.Plugin, listAnimals func(*systems.Game) []systems.Row, census func(systems.Invocation) error) {
	plugin.About = systems.About{Title: "Park", FirstLevel: "park:meadow", Folder: "cycad-park"}
	plugin.Pages = []systems.Page{{Title: "Animals", Rows: listAnimals}}
	plugin.Commands = []systems.Command{{Name: "census", Help: "Count the animals.", Run: census}}
}

// Formats gives a plugin a mod and two readers.
func Formats(plugin *systems.Plugin, mod fs.FS, loadPLY model.Loader, loadMap mods.LevelLoader) {
	plugin.Mods = []fs.FS{mod} // an embed.FS
	plugin.ModelLoaders = map[string]model.Loader{".ply": loadPLY}
	plugin.LevelLoaders = map[string]mods.LevelLoader{".map": loadMap}
}

// Headless plays, hears and draws a second of a level.
func Headless() error {
	catalogue, err := mods.Load(mods.Options{Paths: []string{"farm"}})
	if err != nil {
		return err
	}
	level, err := catalogue.Open("farm:field", nil)
	if err != nil {
		return err
	}
	game, err := systems.New(level, systems.Options{Catalogue: catalogue})
	if err != nil {
		return err
	}

	listener, samples := game.Listen(), make([]float32, 2*foley.TickFrames)
	for range ecs.TickRate {
		game.Step(ecs.Input{Forward: 1})
		listener.Listen()
		listener.Render(samples) // this tick's sound, in stereo at foley.Rate
	}
	picture := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	render.New(level, render.Options{}).Draw(picture, game.Watch().Scene(1, 0, 0))
	return catalogue.Close()
}

// Draw uses the renderer alone.
func Draw(level *asset.Level, game *systems.Game, picture *image.RGBA) {
	renderer := render.New(level, render.Options{})
	watcher := game.Watch()
	renderer.Draw(picture, watcher.Scene(1, 0, 0)) // picture is an *image.RGBA
}

// Kick strikes what a ray meets.
func Kick(game *systems.Game, from, to geom.Vec3) {
	if hit, found := game.Physics().Ray(from, to, ecs.Filter{}); found {
		game.Physics().Impulse(hit.ID, hit.Point, geom.V3(0, 0, 50))
	}
}

// AskTheWay prints an animal's path.
func AskTheWay(g *systems.Game, id ecs.ID, feet, target geom.Vec3) {
	body, _ := navmesh.BodyOf(g.World, id)
	request := navmesh.Request{Body: body, From: feet, Goal: navigation.GoalAt(g.Physics(), target, false, 1)}
	if answer := g.Navigator().Ask(id, request); answer.Ready {
		fmt.Println(answer.Path.Corners, answer.Path.Unreachable)
	}
}

// ReadTrespasser reads a level with no catalogue.
func ReadTrespasser(folder string) (*asset.Level, error) {
	level, err := trespasser.Load(os.DirFS(folder), "demo.scn")
	return level, err
}

var hatch = script.Function("park:hatch", script.Changes, "Hatches an animal.",
	func(c script.Call, a struct {
		Species string
		Place   geom.Vec3
	}) (ecs.ID, error) {
		return c.World.Spawn(a.Species, "", geom.Pose(a.Place, geom.IdentityQuat()))
	})

var hatchings = ecs.NewEvent[struct{ Animal ecs.ID }]("park:hatched")

// Lua gives a plugin a function and an event.
func Lua(plugin *systems.Plugin) {
	plugin.Lua = []script.Declaration{hatch, script.Event("park:hatched", "An egg has hatched.", hatchings)}
}
