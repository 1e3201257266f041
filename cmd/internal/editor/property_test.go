package editor

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

var (
	anyPoint = rapid.Custom(func(t *rapid.T) geom.Vec2 {
		return geom.V2(rapid.Float64Range(-15, 15).Draw(t, "x"), rapid.Float64Range(-15, 15).Draw(t, "y"))
	})
	anyName      = rapid.StringOfN(rapid.RuneFrom([]rune("aé\"'\\\n\r\t #[],=恐🦖\x00\x7f")), 1, 8, -1)
	anyEncoding  = rapid.SampledFrom([]encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)})
	anyLineBreak = rapid.SampledFrom([]string{"\n", "\r\n", "\r"})
)

// edits are all the things that a user can do to a level.
var edits = []func(*rapid.T, *Editor){
	func(t *rapid.T, e *Editor) { e.Commands.Put(crate, anyPoint.Draw(t, "at")) },
	func(t *rapid.T, e *Editor) { e.Commands.PutTrigger(anyPoint.Draw(t, "at")) },
	func(t *rapid.T, e *Editor) {
		e.Commands.Move(anyPoint.Draw(t, "by").Scale(0.2).At(float64(rapid.IntRange(0, 1).Draw(t, "up"))))
	},
	func(t *rapid.T, e *Editor) { e.Commands.Turn(anyPoint.Draw(t, "axis").At(1).Normalize(), 1) },
	func(t *rapid.T, e *Editor) { e.Commands.Resize(rapid.Float64Range(0.5, 2).Draw(t, "by")) },
	func(_ *rapid.T, e *Editor) { e.Commands.Drop() },
	func(_ *rapid.T, e *Editor) { e.Commands.Duplicate() },
	func(_ *rapid.T, e *Editor) { e.Commands.Delete() },
	func(_ *rapid.T, e *Editor) { e.Commands.Hinge() },
	func(_ *rapid.T, e *Editor) { e.Cut() },
	func(_ *rapid.T, e *Editor) { e.Paste() },
	func(t *rapid.T, e *Editor) {
		e.Tools.Use(Tool(rapid.IntRange(int(Road), int(Doorway)).Draw(t, "tool")))
		for _, at := range rapid.SliceOfN(anyPoint, 1, 3).Draw(t, "clicks") {
			click(e, at.At(0))
		}
		e.Tools.Finish()
	},
	func(_ *rapid.T, e *Editor) { e.History.Undo() },
	func(_ *rapid.T, e *Editor) { e.History.Redo() },
	func(t *rapid.T, e *Editor) {
		e.Tools.Tool = Tool(rapid.IntRange(int(Raise), int(Scatter)).Draw(t, "tool"))
		e.Tools.Stroke(0.3, rapid.Bool().Draw(t, "reverse"), anyPoint.Draw(t, "from"), anyPoint.Draw(t, "to"))
	},
	func(t *rapid.T, e *Editor) {
		name, field := anyName.Draw(t, "name"), row(e, FieldRow, "name")
		if field.Key != "" && e.Inspector.SetField(field, Quote(name)) == nil {
			if got := e.File.Entry(field.entry).Table().At(field.path).Get("name").Text(); got != name {
				t.Fatalf("the name %q became %q", name, got)
			}
		}
	},
	func(t *rapid.T, e *Editor) {
		if _, rows := e.Inspector.Form(); len(e.Selection.IDs()) > 0 && len(rows) > 0 {
			useRow(t, e, rapid.SampledFrom(rows).Draw(t, "row"))
		}
	},
}

func useRow(t *rapid.T, e *Editor, r Row) {
	switch {
	case r.Kind == AddRow && r.Choices != nil:
		e.Inspector.Add(r, rapid.SampledFrom(r.Choices).Draw(t, "choice"))
	case r.Kind == ItemRow && rapid.Bool().Draw(t, "remove"):
		e.Inspector.Remove(r)
	case r.Kind == ItemRow:
		e.Inspector.MoveUp(r)
	case r.Kind == HeadingRow:
		e.Inspector.Fold(r)
	case r.Kind == FieldRow:
		_ = e.Inspector.SetField(r, rapid.SampledFrom([]string{"", "2", "1, 2", "true", "x"}).Draw(t, "typed")) // a refusal changes nothing
	}
}

// shown returns the level as the editor shows it, which it has put together from single entries.
func shown(e *Editor) *asset.Level {
	level := &asset.Level{Terrain: e.scene.terrain, Ground: asset.Ground{Layers: e.scene.paint}}
	for _, it := range e.scene.items {
		level.Objects = append(level.Objects, it.Objects...)
	}
	return level
}

func summary(level *asset.Level, painted int) (lines []string) {
	for _, o := range level.Objects {
		if len(o.Prefab.Components) == 0 { // one that has lost its prefab is shown as a marker, and may not be loaded at all
			continue
		}
		if strings.HasPrefix(o.Name, "object #") { // the reader's name for what has none
			o.Name = ""
		}
		lines = append(lines, fmt.Sprintf("%q %v %v %v %d", o.Name, o.Transform, o.Hidden, o.Asleep, len(ecs.BoxesOf(o.Prefab))))
	}
	for _, layer := range level.Ground.Layers[len(level.Ground.Layers)-painted:] {
		lines = append(lines, fmt.Sprint(*layer.Cover))
	}
	return lines
}

func TestAnyEditsSaveAsShownAndUndoToTheSameBytes(t *testing.T) {
	testenv.SeedRapid(t)
	base := open(t, camp) // its mods are shared, since making their assets is the slow part
	writeFiles(t, filepath.Dir(base.File.Path), map[string]string{"parent.toml": camp})
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{camp, "format = 2 # an heir\nextends = 'parent.toml'"}).Draw(t, "level")
		original, _ := anyEncoding.Draw(t, "encoding").NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", anyLineBreak.Draw(t, "break"))))
		e, err := reopen(base, original)
		if err != nil {
			t.Fatal(err)
		}
		defer e.File.Close() //nolint:errcheck // only the lock matters
		for range rapid.IntRange(1, 16).Draw(t, "edits") {
			e.Selection.Set()
			for _, it := range e.scene.items {
				if it.entry.Listed() && it.entry.Kind != "ground" && rapid.IntRange(0, 2).Draw(t, "select") == 0 {
					e.Selection.Toggle(it.entry.ID)
				}
			}
			edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")](t, e)
		}
		if err := e.Save(); err != nil {
			t.Fatal(err)
		}
		saved, painted := e.File.OnDisk(), len(e.scene.paint)
		loaded, err := e.Library.draft.Level(saved, nil, nil) // edits may leave problems, such as a missing target
		if loaded == nil {
			t.Fatalf("%v in\n%s", err, saved)
		}
		if got, want := summary(loaded, painted), summary(shown(e), painted); !slices.Equal(got, want) || !slices.Equal(loaded.Terrain.Positions, e.scene.terrain.Positions) {
			t.Fatalf("loaded as\n%v\nbut shown as\n%v\nfrom\n%s", got, want, saved)
		}
		undone := 0
		for ; e.File.CanUndo(); undone++ {
			e.History.Undo()
		}
		if !bytes.Equal(e.File.Bytes(), original) {
			t.Fatalf("undone, it is\n%s", e.File.Bytes())
		}
		for range undone {
			e.History.Redo()
		}
		if !bytes.Equal(e.File.Bytes(), saved) {
			t.Fatalf("redone, it is\n%s", e.File.Bytes())
		}
	})
}

func reopen(base *Editor, data []byte) (*Editor, error) {
	if err := os.WriteFile(base.File.Path, data, 0o600); err != nil {
		return nil, err
	}
	file, err := document.Open(base.File.Path, nil)
	if err != nil {
		return nil, err
	}
	return assemble(file, base.Library, Options{Path: base.File.Path}), nil
}
