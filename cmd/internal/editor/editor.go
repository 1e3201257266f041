// Package editor is the level editor without its window.
//
// The level's text, a [document.Document], is the only state that is saved or undone. [Commands],
// [Tools] and the [Inspector] change it through the [History], and it is read back at two speeds.
// The scene rereads each changed entry at once, and the [View] draws that as a dynamic object.
// When the changes pause, the [Checker] reads the whole level on another goroutine, which gives
// the problems, the scatter, and a renderer in which every object is static again.
package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
)

// The kinds of entry that the tools know.
const (
	kindObject   = "object"
	kindCreature = "creature"
	kindDecal    = "decal"
	kindLight    = "light"
	kindPlayer   = "player"
	kindTrigger  = "trigger"
	kindTerrain  = "terrain"
	kindRoad     = "road"
	kindSculpt   = "sculpt"
	kindPaint    = "paint"
	kindScatter  = "scatter"
	kindLink     = "link"
	kindRow      = "row"
	kindRiver    = "river"
	kindHole     = "hole"
)

// freshLevel is the text of a new level, given its name.
const freshLevel = `format = 2
name = %s

[terrain]
generator = "flat"
size = 200
cells = 100

[player]
position = [0, 0]
`

// freshHeir is that of a new level that extends another, given the name of that.
const freshHeir = "format = 2\nextends = %s\n"

// Options say what to edit.
type Options struct {
	// Path is a level's TOML file. If there is none, a new level is started.
	Path string
	// Extends, if it is set, is the level that a new one extends.
	Extends string
	Mods    mods.Options
	// Clipboard may be nil, for one of the editor's own.
	Clipboard *Clipboard
	// Size is that of the view, in pixels. With none, nothing is made ready for drawing.
	Size     image.Point
	Progress mods.Progress
}

// Editor is one open level and the parts that work on it. It is for one goroutine at a time.
type Editor struct {
	File      *document.File
	Status    *Status
	Selection *Selection
	History   *History
	Camera    *FlyCamera
	Commands  *Commands
	Tools     *Tools
	Inspector *Inspector
	Checker   *Checker
	View      *View
	// Library is replaced by [Editor.ReloadAssets].
	Library *Library

	options Options
	scene   *scene
}

// Open loads the mods and the level. A level may be edited whatever is wrong with it, so long as it is TOML.
func Open(options Options) (*Editor, error) {
	name := strings.TrimSuffix(filepath.Base(options.Path), filepath.Ext(options.Path))
	fresh := fmt.Appendf(nil, freshLevel, document.Text(name))
	if options.Extends != "" {
		fresh = fmt.Appendf(nil, freshHeir, document.Text(options.Extends))
	}
	file, err := document.Open(options.Path, fresh)
	if err != nil {
		return nil, err
	}
	library, err := openLibrary(options.Mods, options.Path)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	e := assemble(file, library, options)
	e.Frame()
	if options.Size != (image.Point{}) {
		e.Checker.start(options.Progress)
		e.Checker.Wait()
	}
	return e, nil
}

// assemble makes the parts of an editor, and gives each the others that it needs.
func assemble(file *document.File, library *Library, options Options) *Editor {
	options.Clipboard = cmp.Or(options.Clipboard, &Clipboard{})
	s, status := &scene{}, &Status{}
	selection := &Selection{scene: s}
	history := &History{document: file.Document, scene: s, selection: selection, status: status}
	camera := &FlyCamera{Camera: Camera{Size: options.Size}, surface: s}
	checker := &Checker{scene: s, camera: &camera.Camera}
	commands := &Commands{history: history, scene: s, selection: selection, camera: &camera.Camera}
	tools := &Tools{
		Settings: defaultSettings,
		history:  history, scene: s, selection: selection, status: status, camera: &camera.Camera, commands: commands, ground: checker,
	}
	e := &Editor{
		File: file, Status: status, Selection: selection, History: history, Camera: camera, Commands: commands, Tools: tools, Checker: checker,
		Inspector: &Inspector{history: history, scene: s, selection: selection, status: status, camera: camera, settings: &tools.Settings, folded: map[string]bool{}},
		View:      &View{scene: s, selection: selection, camera: &camera.Camera, tools: tools, checker: checker},
		options:   options, scene: s,
	}
	e.useLibrary(library)
	return e
}

func (e *Editor) useLibrary(library *Library) {
	e.Library, e.Inspector.assets = library, library
	e.scene.reset(library.draft)
	e.History.sync()
}

// ReloadAssets reads the mods again, for when their files have changed.
func (e *Editor) ReloadAssets() {
	library, err := openLibrary(e.options.Mods, e.options.Path)
	e.Status.Report("Reloaded the assets", err)
	if err == nil {
		e.closeLibrary()
		e.useLibrary(library)
	}
}

func (e *Editor) closeLibrary() {
	e.Checker.collect() // these may be reading the mods
	e.View.surveyor.collect()
	e.Library.close()
}

// Close stops the work in the background, and leaves any unsaved work in the recovery copy.
func (e *Editor) Close() error {
	err := e.File.Close()
	e.closeLibrary()
	return err
}

// Version changes whenever the level, the selection, the folding of forms or the list of problems does.
func (e *Editor) Version() int {
	return e.scene.version + e.Selection.version + e.Inspector.version + e.Checker.version
}

// Update keeps up with changes to the document and with the work in the background. Call it every frame.
func (e *Editor) Update() {
	e.History.sync()
	if !e.History.InGesture() && e.Library.watcher.changed() {
		e.ReloadAssets()
	}
	e.Checker.update(e.History.InGesture())
	e.updateWalkable()
	if !e.Checker.Checking() && !e.History.InGesture() {
		e.Tools.stroke = nil // the snapshot now shows what it scattered
	}
}

// Save writes the level, with what a drag has done so far. It returns [document.ErrConflict] rather
// than write over changes from outside.
func (e *Editor) Save() error {
	e.History.commit()
	err := e.File.Save()
	e.Status.Report("Saved "+e.File.Path, err)
	return err
}

// Frame brings the selection into view or, with none, the player's start.
func (e *Editor) Frame() {
	if bounds := boundsOf(e.Selection.placed()); !bounds.Empty() {
		e.Camera.frame(bounds)
	} else if player := e.scene.first(kindPlayer, nil); player != nil {
		e.Camera.overlook(player.Start.Position, player.Start.Heading)
	} else {
		e.Camera.overlook(geom.Vec3{}, e.Camera.Heading)
	}
}

// PlayTest returns a function that reads the level as it is now, for a game that leaves it untouched.
// With fromHere, the player starts under the camera, facing its way. Any goroutine may call the function.
func (e *Editor) PlayTest(fromHere bool) func(*mods.Catalogue, mods.Progress) (*asset.Level, error) {
	e.History.Cancel()
	text, path, heading := document.Join(e.File.Entries()), e.File.Path, e.Camera.Heading
	feet := e.scene.floorBelow(e.Camera.Eye)
	return func(catalogue *mods.Catalogue, progress mods.Progress) (*asset.Level, error) {
		draft, err := catalogue.Draft(path)
		if err != nil {
			return nil, err
		}
		defer draft.Close() //nolint:errcheck // it only read
		level, err := draft.Level(text, nil, progress)
		if err != nil {
			return nil, err
		}
		if fromHere {
			level.Start.Position, level.Start.Heading = feet.XY().At(feet.Z+pelvisHeight), heading
		}
		return level, nil
	}
}
