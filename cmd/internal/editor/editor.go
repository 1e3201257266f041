// Package editor is the level editor without its window: the selection, the tools, the forms and the picture.
//
// The level's text is the only state that matters. Every tool is a command on the [document.Document],
// and all else is read back from it at two speeds. A changed entry is read by itself, at once, and
// shown as a moving thing. Once the changes pause, the whole level is read on another goroutine;
// that brings the list of problems, the scatter, and a renderer in which everything is still again.
package editor

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/levels"
)

// The kinds of entry that the tools know.
const (
	kindObject   = "object"
	kindCreature = "creature"
	kindDecal    = "decal"
	kindPlayer   = "player"
	kindTrigger  = "trigger"
	kindTerrain  = "terrain"
	kindRoad     = "road"
	kindSculpt   = "sculpt"
	kindPaint    = "paint"
	kindScatter  = "scatter"
	kindLink     = "link"
)

// freshLevel is the text of a new level, given its name.
const freshLevel = `format = 1
name = %s

[terrain]
generator = "flat"
size = 200
cells = 100

[player]
position = [0, 0]
`

// Options say what to edit.
type Options struct {
	// Path is a level's TOML file. If there is none, a new level is started.
	Path string
	Mods mods.Options
	// Size is that of the view, in pixels. With none, nothing is made ready for drawing.
	Size     image.Point
	Progress mods.Progress
}

// Editor edits one level. It is for one goroutine at a time.
type Editor struct {
	File   *document.File
	Camera Camera
	Tool   Tool
	Snap   Snap
	Brush  Brush
	// Asset is what [Place] and [Scatter] put down, and Texture what [Paint] does.
	Asset, Texture Asset
	// ShowMarkers draws triggers and the like even when they are not selected.
	ShowMarkers bool
	// Status says what was last done, or why it could not be. Failed marks the second.
	Status string
	Failed bool

	options   Options
	catalogue *mods.Catalogue
	draft     *levels.Draft
	library   *Library
	stage     stage
	selection []document.ID
	selected  map[document.ID]bool
	snapshots snapshots
	pointer   Pointer
	hover     hover
	drag      *drag
	stroke    *stroke
	toggled   map[string]bool // the headings of forms that are folded otherwise than usual
	edition   int
}

// Open loads the mods and the level. A level may be edited whatever is wrong with it, so long as it is TOML.
func Open(options Options) (*Editor, error) {
	name := strings.TrimSuffix(filepath.Base(options.Path), filepath.Ext(options.Path))
	file, err := document.Open(options.Path, fmt.Appendf(nil, freshLevel, document.Text(name)))
	if err != nil {
		return nil, err
	}
	e := &Editor{
		File: file, Snap: defaultSnap, Brush: defaultBrush, ShowMarkers: true,
		Asset: Asset{"base:crate", PrefabAsset}, Texture: Asset{"base:dirt", TextureAsset},
		options: options, selected: map[document.ID]bool{}, toggled: map[string]bool{},
	}
	if err := e.loadMods(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	e.Camera.Size = options.Size
	e.overlookStart()
	if options.Size != (image.Point{}) {
		e.startSnapshot(options.Progress)
		e.Check()
	}
	return e, nil
}

func (e *Editor) loadMods() error {
	catalogue, err := mods.Load(e.options.Mods)
	if err != nil {
		return err
	}
	draft, err := catalogue.Draft(e.options.Path)
	if err != nil {
		return errors.Join(err, catalogue.Close())
	}
	e.closeMods()
	e.catalogue, e.draft, e.library, e.stage = catalogue, draft, newLibrary(catalogue, draft), newStage(draft, e.stage.serial)
	e.snapshots.stale = true
	e.sync()
	return nil
}

// ReloadAssets reads the mods again, for when their files have changed.
func (e *Editor) ReloadAssets() { e.report("Reloaded the assets", e.loadMods()) }

// Close stops the work in the background, and leaves any unsaved work in the recovery copy.
func (e *Editor) Close() error {
	err := e.File.Close()
	e.closeMods()
	return err
}

func (e *Editor) closeMods() {
	if e.catalogue != nil {
		e.awaitSnapshot()
		e.library.stop()
		_, _ = e.draft.Close(), e.catalogue.Close() // they were only read
	}
}

// Library returns the assets that can be placed and painted.
func (e *Editor) Library() *Library { return e.library }

// Edition changes whenever the level, the selection or the list of problems does.
func (e *Editor) Edition() int { return e.edition }

// Update keeps up with changes to the document and with the work in the background. Call it every frame.
func (e *Editor) Update() {
	e.sync()
	e.tendSnapshot()
}

// sync reads whatever has changed in the document.
func (e *Editor) sync() {
	if !e.stage.sync(e.File.Entries()) {
		return
	}
	e.edition++
	e.snapshots.stale, e.snapshots.changed = true, time.Now()
	if gone := func(id document.ID) bool { return e.stage.byID[id] == nil }; slices.ContainsFunc(e.selection, gone) {
		e.Select(slices.DeleteFunc(slices.Clone(e.selection), gone)...)
	}
}

// report sets the status, and returns whether all was well.
func (e *Editor) report(done string, err error) bool {
	e.Status, e.Failed = done, err != nil
	if e.Failed {
		e.Status = err.Error()
	}
	return err == nil
}

// do runs one command.
func (e *Editor) do(label string, change func(*document.Edit)) {
	e.Cancel()
	e.report(strings.ToUpper(label[:1])+label[1:], e.File.Do(label, e.onSelection(change)))
	e.sync()
}

// onSelection marks the selection as the subjects of a command.
func (e *Editor) onSelection(change func(*document.Edit)) func(*document.Edit) {
	return func(edit *document.Edit) {
		edit.MarkSubjects(e.selection...)
		change(edit)
	}
}

// Undo takes back the last command, and selects its subjects.
func (e *Editor) Undo() { e.travel("Undid: ", "Nothing to undo", e.File.Undo) }

// Redo does again what was last undone.
func (e *Editor) Redo() { e.travel("Redid: ", "Nothing to redo", e.File.Redo) }

func (e *Editor) travel(done, nothing string, step func() (document.Command, bool)) {
	if e.Cancel() {
		return
	}
	command, ok := step()
	if !ok {
		e.report(nothing, nil)
		return
	}
	e.report(done+command.Label, nil)
	e.sync()
	if len(command.Subjects) > 0 {
		e.Select(command.Subjects...)
	}
}

// Save writes the level. It returns [document.ErrConflict] rather than write over changes from outside.
func (e *Editor) Save() error {
	e.drag = nil // what it has done so far is saved too
	err := e.File.Save()
	e.report("Saved "+e.File.Path, err)
	return err
}

// Selection returns what is selected, in the order in which it was.
func (e *Editor) Selection() []document.ID { return e.selection }

// Selected reports whether an entry is selected.
func (e *Editor) Selected(id document.ID) bool { return e.selected[id] }

// Select replaces the selection.
func (e *Editor) Select(ids ...document.ID) {
	e.selection, e.selected = nil, map[document.ID]bool{}
	for _, id := range ids {
		if it := e.stage.byID[id]; it != nil && it.entry.Kind != document.Top && !e.selected[id] {
			e.selection, e.selected[id] = append(e.selection, id), true
		}
	}
	e.edition++
}

// Toggle adds an entry to the selection, or takes it out.
func (e *Editor) Toggle(id document.ID) {
	if i := slices.Index(e.selection, id); i >= 0 {
		e.Select(slices.Delete(slices.Clone(e.selection), i, i+1)...)
	} else {
		e.Select(append(slices.Clone(e.selection), id)...)
	}
}

// SelectAll selects every object, creature and trigger.
func (e *Editor) SelectAll() {
	var ids []document.ID
	for _, it := range e.stage.items {
		if it.isThing() || it.entry.Kind == kindTrigger {
			ids = append(ids, it.entry.ID)
		}
	}
	e.Select(ids...)
}

// movables returns the selected items that have a place.
func (e *Editor) movables() (items []*item) {
	for _, id := range e.selection {
		if it := e.stage.byID[id]; it.placed {
			items = append(items, it)
		}
	}
	return items
}
