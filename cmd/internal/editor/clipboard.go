package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Clipboard holds copied entries as TOML, with their names in full. With a Path it is a file, which all editors share.
// Above the entries are the keys "origin", the point on the ground in their middle; "chosen", how many of them were selected;
// and "folder" and "files", for what they use from beside a level that is in no mod.
type Clipboard struct {
	Path string
	text []byte
}

func (c *Clipboard) write(text []byte) error {
	c.text = text
	if c.Path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o777); err != nil {
		return err
	}
	return safefile.WriteBytes(c.Path, text)
}

func (c *Clipboard) read() (*document.Document, error) {
	if c.Path != "" {
		text, err := safefile.ReadPath(c.Path, tomlfile.MaxSize)
		if err == nil {
			c.text = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if len(c.text) == 0 {
		return nil, errors.New("nothing has been copied")
	}
	return document.Parse("the clipboard", c.text)
}

// Copy puts the selection on the clipboard, with its links and triggers.
func (e *Editor) Copy() { e.copy() }

// copy returns what it copied.
func (e *Editor) copy() []*item {
	e.History.Cancel()
	chosen, items, err := e.Commands.copied()
	if len(items) == 0 {
		e.Status.ShowError(err)
		return nil
	}
	entries, local := e.scene.export(items, e.Library)
	origin := e.scene.onGround(pivotOf(e.Selection.placed()).XY())
	files := make([]document.Value, len(local.files))
	for i, file := range local.files {
		files[i] = document.Text(file)
	}
	top := document.Lines(
		document.Pair{Key: "origin", Value: position(origin, false)}, document.Pair{Key: "chosen", Value: document.Number(float64(chosen))},
		document.Pair{Key: "folder", Value: document.Text(local.folder)}, document.Pair{Key: "files", Value: document.List(files...)})
	text := []byte(top)
	for _, entry := range entries {
		text = append(append(text, '\n'), entry.Text...)
	}
	err = e.options.Clipboard.write(text)
	e.Status.Report("Copied "+e.Selection.label(), err)
	if err != nil {
		return nil
	}
	return items
}

// Cut moves the selection to the clipboard, with its links and triggers.
func (e *Editor) Cut() {
	if items := e.copy(); items != nil {
		e.Commands.remove("cut", items)
	}
}

// Paste adds what is on the clipboard at the pointer, or else in the middle of the view, and selects it.
func (e *Editor) Paste() {
	e.History.Cancel()
	clip, err := e.options.Clipboard.read()
	if err == nil {
		top := clip.Entries()[0]
		err = localFiles{top.Get("folder").Text(), top.Get("files").Texts()}.copyTo(filepath.Dir(e.File.Path))
	}
	if err != nil {
		e.Status.ShowError(err)
		return
	}
	var items []*item
	for _, entry := range clip.Entries() {
		if entry.Listed() {
			items = append(items, e.scene.read(entry))
		}
	}
	pixel, top := e.Camera.middle(), clip.Entries()[0]
	if e.Tools.pointer.Over {
		pixel = e.Tools.pointer.At
	}
	n := append(top.Get("origin").Numbers(), 0, 0, 0)
	origin, grid := geom.V3(n[0], n[1], n[2]), e.Tools.Snap.Grid
	by := e.Camera.Aim(pixel).Sub(origin)
	by = e.scene.onGround(origin.XY().Add(geom.V2(round(by.X, grid), round(by.Y, grid)))).Sub(origin)
	chosen := geom.Clamp(int(top.Get("chosen").Number(0)), 0, len(items))
	e.Commands.stamp(fmt.Sprintf("paste %d entries", len(items)), items, chosen, by, func(it *item) *document.Entry { return it.entry })
	if e.Tools.Tool != Move {
		e.Tools.Use(Move)
	}
}
