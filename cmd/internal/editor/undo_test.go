package editor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const gatehouse = `format = 1
[[object]]
name = "gate"
prefab = "base:door"
position = [0, 5]
[[link]]
object = "gate"
kind = "door"
[[trigger]]
name = "ambush"
when = "enter"
position = [6, 12]
radius = 2
do = [{ action = "motor", target = "gate", speed = 30 }]
`

func wantSelected(t *testing.T, e *Editor, when string, want ...string) {
	t.Helper()
	var got []string
	for _, id := range e.Selection.IDs() {
		got = append(got, e.File.Entry(id).Get("name").Text())
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s, the selection is %q, want %q", when, got, want)
	}
}

func TestUndoingARenameSelectsNoBystander(t *testing.T) {
	e := open(t, gatehouse)
	e.Selection.Set(named(e, "gate").entry.ID)
	if err := e.Inspector.SetField(row(e, FieldRow, "name"), "wicket"); err != nil {
		t.Fatal(err)
	}
	e.Selection.Set()
	e.History.Undo()
	wantSelected(t, e, "undone", "gate")
	e.History.Redo()
	wantSelected(t, e, "redone", "wicket")
	e.History.Undo()
	e.Commands.Delete()
	if text := string(e.File.Bytes()); !strings.Contains(text, "ambush") || strings.Contains(text, "[[object]]") {
		t.Errorf("deleting left\n%s", text)
	}
}

func TestAReloadOrAStrokeSelectsNothing(t *testing.T) {
	e := open(t, gatehouse)
	e.Selection.Set(named(e, "gate").entry.ID)
	if err := os.WriteFile(e.File.Path, []byte(strings.Replace(gatehouse, "radius = 2", "radius = 2.5", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if reloaded, err := e.File.Poll(); !reloaded {
		t.Fatal("it was not reloaded: ", err)
	}
	e.Update()
	wantSelected(t, e, "reloaded", "gate")
	e.History.Undo()
	wantSelected(t, e, "with the reload undone", "gate")
	e.History.Redo()
	wantSelected(t, e, "with the reload redone", "gate")

	e.Tools.Tool = Raise
	e.Tools.Stroke(1, false, geom.V2(6, 12))
	e.Selection.Set()
	e.History.Undo()
	wantSelected(t, e, "with a stroke undone")
}

func TestUndoAndRedoSelectWhatComesBack(t *testing.T) {
	e := open(t, gatehouse)
	e.Selection.Set(named(e, "gate").entry.ID)
	e.Commands.Duplicate()
	if links := load(t, e).Links; len(links) != 2 || links[0].Name == links[1].Name {
		t.Errorf("the links are %+v", links)
	}
	e.History.Undo()
	wantSelected(t, e, "with the copy gone")
	e.History.Redo()
	wantSelected(t, e, "with the copy back", "gate-1")
	e.Commands.Delete()
	e.History.Undo()
	wantSelected(t, e, "with the deletion undone", "gate-1")
}

func TestSavingDuringADragKeepsIt(t *testing.T) {
	e := open(t, camp)
	e.Camera.Size = viewSize
	e.Selection.Set(named(e, "box").entry.ID)
	for i, point := range []geom.Vec3{geom.V3(2.45, 5, 1), geom.V3(4.45, 7, 1)} {
		at, _ := e.Camera.Pixel(point)
		e.Tools.Point(Pointer{At: at, Over: true, Pressed: i == 0, Held: true})
	}
	if at := load(t, e).Objects[0].Transform.Position.XY(); at != geom.V2(4, 7) {
		t.Errorf("it was saved at %v", at)
	}
}

func TestATypedNumberKeepsItsDigits(t *testing.T) {
	e := open(t, camp)
	e.Selection.Set(named(e, "box").entry.ID)
	err := e.Inspector.SetField(row(e, FieldRow, "scale"), "0.00125")
	if got := named(e, "box").entry.Get("scale"); err != nil || got != "0.00125" {
		t.Errorf("scale = %s; %v", got, err)
	}
}
