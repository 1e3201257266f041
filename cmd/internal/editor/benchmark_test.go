package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// crowded returns a level of loose crates and fixed fences, by turns.
func crowded(objects int) string {
	var text strings.Builder
	text.WriteString("format = 2\n\n[terrain]\ngenerator = \"hills\"\nsize = 400\n")
	for i := range objects {
		fmt.Fprintf(&text, "\n[[object]]\nname = \"crate-%d\"\nprefab = %q\nposition = [%d, %d]\n", i, [2]string{"base:crate", "base:fence"}[i%2], i%190*2-190, i/190*2-190)
	}
	return text.String()
}

// BenchmarkEdit times commands in a level of 20,000 objects, with all that the panels then read again.
// Each should take under 50 ms. An operation is one command or one undo, by turns.
func BenchmarkEdit(b *testing.B) {
	text := crowded(20_000)
	b.Run("own", func(b *testing.B) { benchmarkEdits(b, open(b, text)) })
	b.Run("inherited", func(b *testing.B) {
		parent := open(b, "")
		if err := os.WriteFile(parent.File.Path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
		e, err := Open(heirOf(filepath.Base(parent.File.Path), filepath.Dir(parent.File.Path), Options{}))
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = e.Close() })
		benchmarkEdits(b, e)
	})
}

func benchmarkEdits(b *testing.B, e *Editor) {
	middle := named(e, "crate-10000").entry.ID
	for _, c := range []struct {
		name string
		edit func()
	}{
		{"move", func() { e.Commands.Move(geom.V3(1, 0, 0)) }},
		{"place", func() { e.Commands.Put(crate, geom.V2(0, 100)) }},
		{"duplicate", e.Commands.Duplicate},
		{"paste", func() { e.Copy(); e.Paste() }},
		{"group", e.Commands.Group},
		{"fence", func() { e.Tools.Tool, e.Tools.sketch = Fence, []geom.Vec2{{}, {X: 30}}; e.Tools.Finish() }},
		{"road", func() { e.Tools.Tool, e.Tools.sketch = Road, []geom.Vec2{{}, {X: 30}}; e.Tools.Finish() }},
		{"hole", func() { e.Tools.Tool = Hole; e.Tools.Stroke(0.1, false, geom.V2(0, -100)) }},
		{"delete", e.Commands.Delete},
		{"rename", func() { _ = e.Inspector.SetField(row(e, FieldRow, "name"), "chest") }},
		{"override", func() { _ = e.Inspector.SetField(row(e, FieldRow, "mass"), "7") }},
		{"sculpt", func() { e.Tools.Tool = Raise; e.Tools.Stroke(0.1, false, geom.V2(0, -100)) }},
		{"paint", func() { e.Tools.Tool = Paint; e.Tools.Stroke(0.1, false, geom.V2(0, -100)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			if c.name == "rename" && named(e, "crate-10000").entry.Parent != nil {
				b.Skip("what is inherited keeps its name")
			}
			e.Checker.Wait()
			for b.Loop() {
				e.Selection.Set(middle)
				if e.File.CanUndo() {
					e.History.Undo()
				} else {
					c.edit()
				}
				if e.Status.Failed {
					b.Fatal(e.Status.Text)
				}
				e.View.renderScene()
				e.Outline("")
				e.Inspector.Form()
			}
			e.History.Undo()
		})
	}
}

// BenchmarkLoad opens levels for editing, and reads each as a whole. The time for an object should not grow.
func BenchmarkLoad(b *testing.B) {
	for _, objects := range []int{5000, 10_000, 20_000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			text := crowded(objects)
			for b.Loop() {
				open(b, text).Checker.Wait()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*objects), "µs/object")
		})
	}
}
