package editor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func crowded(objects int) string {
	var text strings.Builder
	text.WriteString("format = 1\n\n[terrain]\ngenerator = \"hills\"\nsize = 400\n")
	for i := range objects {
		fmt.Fprintf(&text, "\n[[object]]\nname = \"crate-%d\"\nprefab = \"base:crate\"\nposition = [%d, %d]\n", i, i%190*2-190, i/190*2-190)
	}
	return text.String()
}

// BenchmarkEdit times commands in a level of 20,000 objects, with all that the panels then read again.
// Each should take under 50 ms. An operation is one command or one undo, by turns.
func BenchmarkEdit(b *testing.B) {
	e := open(b, crowded(20_000))
	middle := named(e, "crate-10000").entry.ID
	for _, c := range []struct {
		name string
		edit func()
	}{
		{"move", func() { e.Move(geom.V3(1, 0, 0)) }},
		{"place", func() { e.Put(crate, geom.V2(0, 100)) }},
		{"duplicate", e.Duplicate},
		{"delete", e.Delete},
		{"rename", func() { _ = e.SetField(row(e, FieldRow, "name"), "chest") }},
		{"sculpt", func() { e.Tool = Raise; e.Stroke(0.1, false, geom.V2(0, -100)) }},
		{"paint", func() { e.Tool = Paint; e.Stroke(0.1, false, geom.V2(0, -100)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			e.Check()
			for b.Loop() {
				e.Select(middle)
				if e.File.CanUndo() {
					e.Undo()
				} else if c.edit(); !e.File.CanUndo() {
					b.Fatal(e.Status)
				}
				e.scene()
				e.Outline("")
				e.Form()
			}
			e.Undo()
		})
	}
}

// BenchmarkLoad opens levels for editing, and reads each as a whole. The time for an object should not grow.
func BenchmarkLoad(b *testing.B) {
	for _, objects := range []int{5000, 10_000, 20_000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			text := crowded(objects)
			for b.Loop() {
				open(b, text).Check()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*objects), "µs/object")
		})
	}
}
