package document

import (
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/schema"
)

const child = "format = 2\nextends = \"base:camp\"\n"

// heir returns a document that inherits a player and a trigger, and the ids of those.
func heir(t *testing.T) (d *Document, player, alarm ID) {
	t.Helper()
	d, err := Parse("child", []byte(child))
	if err != nil {
		t.Fatal(err)
	}
	d.Inherit([]Inherited{
		{Kind: "player", Keys: schema.Document{{Key: "heading", Value: 90.0}}},
		{"trigger", "alarm", schema.Document{
			{Key: "radius", Value: 2.0}, {Key: "mind", Value: schema.Document{{Key: "sight", Value: 5.0}, {Key: "smell", Value: 1.0}}},
			{Key: "do", Value: []schema.Document{{{Key: "sound", Value: "bell"}}, {{Key: "wait", Value: 1.0}}}},
		}},
	}, func(e *Entry) (*Entry, error) { return e.Respelled(Spellings{{"sound", "bell"}: "base:bell"}), nil })
	return d, d.Merged()[1].ID, d.Merged()[2].ID
}

func TestEditingAnInheritedEntryWritesOnlyTheDifference(t *testing.T) {
	const header = "\n[[trigger]]\nname = \"alarm\"\n"
	do, mind := Path{{Key: "do"}}, Path{{Key: "mind"}}
	for name, c := range map[string]struct {
		change      func(e *Edit, player, alarm ID)
		text, shows string
	}{
		"a key":       {func(e *Edit, _, id ID) { e.Set(id, nil, "radius", "3") }, header + "radius = 3\n", "radius = 3"},
		"a table":     {func(e *Edit, id, _ ID) { e.Set(id, nil, "heading", "5") }, "\n[player]\nheading = 5\n", "heading = 5"},
		"inner":       {func(e *Edit, _, id ID) { e.Set(id, mind, "sight", "9") }, header + "mind = { sight = 9 }\n", "sight = 9\nsmell = 1"},
		"unset":       {func(e *Edit, _, id ID) { e.Set(id, nil, "radius", "") }, header + "unset = [\"radius\"]\n", "\"alarm\"\n\n[trigger.mind]"},
		"removed":     {func(e *Edit, _, id ID) { e.Set(id, nil, "radius", "3"); e.Remove(id) }, header + "remove = true\n", "heading = 90\n$"},
		"put back":    {func(e *Edit, _, id ID) { e.Set(id, nil, "radius", ""); e.Set(id, nil, "radius", "2") }, "", "radius = 2"},
		"in a list":   {func(e *Edit, _, id ID) { e.Drop(id, Path{{"do", 1}}) }, header + "do = [{ sound = \"base:bell\" }]\n", "bell\"\n$"},
		"empty list":  {func(e *Edit, _, id ID) { e.Drop(id, do); e.Drop(id, do) }, header + "unset = [\"do\"]\n", "smell = 1\n$"},
		"inner table": {func(e *Edit, _, id ID) { e.Drop(id, mind) }, header + "unset = [\"mind\"]\n", "radius = 2\n\n[[trigger.do]]"},
	} {
		d, player, alarm := heir(t)
		err := d.Do(name, func(e *Edit) { c.change(e, player, alarm) })
		text := strings.Join(strings.Fields(strings.ReplaceAll(string(d.Bytes()), ",\n]", "]")), "")
		if merged := string(Join(d.Merged())) + "$"; err != nil || text != strings.Join(strings.Fields(child+c.text), "") || !strings.Contains(merged, c.shows) {
			t.Errorf("%s: %v; the file is\n%s\nand the level\n%s", name, err, d.Bytes(), merged)
		}
		d.Undo()
		if string(d.Bytes()) != child || d.Entry(alarm).Get("radius") != "2" {
			t.Errorf("%s: undone, the file is\n%s", name, d.Bytes())
		}
	}
}

func TestRespellingTouchesNothingElse(t *testing.T) {
	const text = "[[object]]\nname = 'hut' # hut\nprefab = [ 'hut','shed' ]\npart = [{ prefab = \"hut\" }]\n[object.fuel]\nlitres = 1\n"
	d, err := Parse("", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	got := d.Entries()[1].Respelled(Spellings{{"prefab", "hut"}: "farm:hut", {"fuel", "fuel"}: "farm:fuel"}).Text
	if want := "[[object]]\nname = 'hut' # hut\nprefab = [ \"farm:hut\",'shed' ]\npart = [{ prefab = \"farm:hut\" }]\n[object.\"farm:fuel\"]\nlitres = 1\n"; got != want {
		t.Errorf("it became\n%s", got)
	}
}
