package editor

import (
	"slices"
	"strings"
	"testing"
)

// In this level "gate" refers to the object, and "bell" to the trigger, everywhere but in the last line.
const crossReferences = `format = 1
[[object]]
name = "gate"
prefab = "base:door"
position = [0, 5]
[[object]]
name = "lamp"
prefab = "base:crate"
position = [4, 5]
follows = "gate"
[[link]]
object = "gate"
[[link]]
object = "lamp"
to = "gate"
[[trigger]]
name = "bell"
when = "touch"
who = ["hand", "gate"]
with = "gate"
[[trigger]]
when = "code"
answer = ["bell"]
wrong = "bell"
if = "fired(bell)"
also = [{ when = "weight", position = [0, 0], radius = 2, except = "gate", than = "bell" }]
do = [{ action = "hide", target = "gate" }, { action = "fire", trigger = "bell" }]
[[trigger]]
when = "start"
do = [{ action = "text", text = "gate" }] # gate
`

func TestRenamingFollowsEveryKeyThatNamesSomething(t *testing.T) {
	e := open(t, crossReferences)
	for old, name := range map[string]string{"gate": "wicket", "bell": "gong"} {
		e.Selection.Set(named(e, old).entry.ID)
		if err := e.Inspector.SetField(row(e, FieldRow, "name"), name); err != nil {
			t.Fatal(err)
		}
	}
	references, words, _ := strings.Cut(crossReferences, `action = "text"`)
	want := strings.NewReplacer("gate", "wicket", "bell", "gong").Replace(references) + `action = "text"` + words
	if got := string(e.File.Bytes()); got != want {
		t.Errorf("the level is\n%s", got)
	}
	e.Selection.Set(named(e, "gong").entry.ID)
	if got := e.Inspector.Suggestions(row(e, FieldRow, "who")); !slices.Contains(got, "bullets") || !slices.Contains(got, "lamp") || slices.Contains(got, "gong") {
		t.Errorf("who may be %q", got)
	}
}
