package mods

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const parentLevel = `format = 1
name = "Parent"
[terrain]
size = 100
[[terrain.shape]]
position = [30, 30]
raise = 2
[player]
position = [-5, -5]
heading = 45
[[object]]
generator = "box"
size = 1
position = [1, 1]
[[object]]
name = "door"
generator = "box"
size = [1, 0.1, 2]
loose = true
position = [5, 0]
scale = 2
[[object]]
generator = "box"
size = 1
position = [9, 9]
[[link]]
object = "door"
kind = "door"
[[trigger]]
name = "open"
when = "enter"
position = [5, 3]
radius = 2
do = [{ action = "motor", target = "door", speed = 30 }]
[[trigger]]
when = "whenever"
if = "fired(open)"
` + plainSky

// extending opens a level that extends parentLevel by its path.
func extending(t *testing.T, format, text string) (*asset.Level, error) {
	t.Helper()
	root := tree{"parent.toml": parentLevel, "child.toml": "format = " + format + "\nextends = 'Parent.toml'\n" + text}.folder(t)
	return loaded(t, Options{}).Open(root+"/child.toml", nil)
}

func namesOf(l *asset.Level) string {
	var names []string
	for _, o := range l.Objects {
		names = append(names, o.Name)
	}
	for _, link := range l.Links {
		names = append(names, "link "+link.Name)
	}
	for _, trigger := range l.Triggers {
		names = append(names, "on "+trigger.Name)
	}
	return strings.Join(names, ", ")
}

func objectNamed(t *testing.T, l *asset.Level, name string) asset.Object {
	t.Helper()
	i := slices.IndexFunc(l.Objects, func(o asset.Object) bool { return o.Name == name })
	if i < 0 {
		t.Fatalf("there is no %q among %s", name, namesOf(l))
	}
	return l.Objects[i]
}

func TestALevelAddsToChangesAndRemovesWhatItExtends(t *testing.T) {
	const box = "[[object]]\ngenerator = 'box'\nsize = 1\nposition = [0, 7]\n"
	for _, c := range []struct{ format, text, want, warning string }{
		{"2", "[[trigger]]\nwhen = 'start'", "object #1, door, object #3, link door, on open, on trigger #2, on trigger #3", ""},
		{"2", "replace = ['trigger']\n[[trigger]]\nwhen = 'start'", "object #1, door, object #3, link door, on trigger #1", ""},
		{"2", "replace = ['Link', 'trigger']", "object #1, door, object #3", ""},
		{"1", "[[trigger]]\nwhen = 'start'", "object #1, door, object #3, link door, on trigger #1", "child.toml:3: in format 1 this takes the place of the 2 inherited [[trigger]]"},
		{"1", "trigger = []", "object #1, door, object #3, link door", ""},
		{"2", "[[object]]\nname = 'object #1'\nremove = true\n" + box, "door, object #3, object #4, link door, on open, on trigger #2", ""},
		{"2", "[[object]]\nname = 'door'\nremove = true", "object #1, object #3, on open, on trigger #2", ""},
		{"2", "[[trigger]]\nname = 'open'\nremove = true\n[[link]]\nname = 'door'\nremove = true", "object #1, door, object #3, on trigger #2", ""},
		{"2", "[[trigger]]\nname = 'Open'\ntimes = 1", "object #1, door, object #3, link door, on open, on trigger #2, on Open", `this adds a trigger "Open", which only a script could fire; did you mean "open"?`},
		{"2", "[[road]]\nname = 'lane'\nremove = true", "object #1, door, object #3, link door, on open, on trigger #2", `child.toml:4: there is no [[road]] named "lane" to remove`},
		{"2", "[[object]]\nname = 'door'\nunset = ['scal']", "object #1, door, object #3, link door, on open, on trigger #2", `no key "scal" is inherited; did you mean "scale"?`},
	} {
		l, err := extending(t, c.format, c.text)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		if warnings := strings.Join(l.Warnings, "\n"); namesOf(l) != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s\ngives %s, and warns %q", c.text, namesOf(l), warnings)
		}
	}
}

func TestAnInheritedEntryChangesKeyByKey(t *testing.T) {
	l, err := extending(t, "2", `
[player]
unset = ["heading"]
[[terrain.shape]]
position = [-30, 30]
raise = 3
[[object]]
name = "door"
position = [20, 0]
mass = 7
unset = ["scale"]
[[trigger]]
name = "open"
size = [2, 2, 2]
unset = ["radius"]
[[object]]
name = "object #3"
replace = true
prefab = "base:pebble"
position = [3, 3]
`)
	if err != nil {
		t.Fatal(err)
	}
	door, zone := objectNamed(t, l, "door"), as[asset.Visit](t, l.Triggers[0].When[0]).Zone
	if door.Transform.Position != geom.V3(20, 0, 1) || ecs.Bodies.In(door.Prefab).Mass != 7 || l.Links[0].Pivot.X != 19.5 {
		t.Errorf("the door is %+v, on %+v", door, l.Links[0])
	}
	if zone.Radius != 0 || zone.Box.Centre != geom.V3(5, 3, 1) || len(l.Triggers[0].Do) != 1 || objectNamed(t, l, "object #3").Prefab.Name != "base:pebble" {
		t.Errorf("the trigger is %+v", l.Triggers[0])
	}
	wantNear(t, "the start", l.Start.Position.X+l.Start.Heading, -5)
	wantNear(t, "the inherited hill", heightAt(l, 30, 30), 2)
	wantNear(t, "the new hill", heightAt(l, -30, 30), 3)
}

// A level that lists its own things must go on opening when the one that it extends gains a trigger about a new one.
func TestAnInheritedTriggerMayNameWhatAListHasReplaced(t *testing.T) {
	root := tree{
		"a.toml": "format = 2" + plainSky + "\n[[object]]\nname = 'new'\nprefab = 'base:pebble'\nposition = [0, 5]\n[[trigger]]\ndo = [{ action = 'hide', target = 'new' }]",
		"b.toml": "format = 1\nextends = 'a.toml'\n[[object]]\nprefab = 'base:pebble'\nposition = [0, 9]",
	}.folder(t)
	if l := opened(t, loaded(t, Options{}), root+"/b.toml"); len(l.Objects) != 1 || len(l.Triggers) != 1 {
		t.Errorf("it has %s", namesOf(l))
	}
}

func TestMistakesInExtendingAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"replace = ['objects']":     `child.toml:3: replace: there is no list "objects"; did you mean "object"?`,
		"[[object]]\nremove = true": "child.toml:3: object.name: must be set",
		"[[object]]\nname = 'dor'":  `child.toml:4: object.name: nothing named "dor" is inherited, and a new thing needs a prefab, a species, a model or a generator; did you mean "door"?`,
		"[[object]]\nname = 'door'\nremove = true\n[[trigger]]\ndo = [{ action = 'hide', target = 'door' }]": `child.toml:7: trigger.do.target: there is no object or creature named "door"`,
	} {
		_, err := extending(t, "2", text)
		wantError(t, err, want)
	}
	root := tree{"in/a.toml": "format = 2\nextends = 'b.toml'", "in/b.toml": "format = 2\nextends = 'A.toml'", "in/c.toml": "format = 2\nextends = '../d.scn'", "d.scn": ""}.folder(t)
	for level, want := range map[string]string{"a": "extends itself in a circle", "c": "is outside"} {
		_, err := loaded(t, Options{}).Open(root+"/in/"+level+".toml", nil)
		wantError(t, err, want)
	}
}

func TestAnIslandKeepsItsSeaWhenAPondIsAdded(t *testing.T) {
	root := tree{
		"a.toml": "format = 1\n[terrain]\ngenerator = 'island'\nsize = 60\nerosion = 0" + plainSky,
		"b.toml": "format = 2\nextends = 'a.toml'\n[[water]]\nname = 'pond'\nheight = 50\nposition = [0, 0]\nsize = 4",
		"c.toml": "format = 1\nextends = 'a.toml'\n[[water]]\nname = 'pond'\nheight = 50\nposition = [0, 0]\nsize = 4",
	}.folder(t)
	for level, want := range map[string]int{"b": 2, "c": 1} {
		if waters := opened(t, loaded(t, Options{}), root+"/"+level+".toml").Waters; len(waters) != want {
			t.Errorf("%s has %d waters", level, len(waters))
		}
	}
}

func TestADraftReadsOneEntryOverTheInheritedOne(t *testing.T) {
	root := tree{"parent.toml": parentLevel}.folder(t)
	draft, err := loaded(t, Options{}).Draft(root + "/child.toml")
	if err != nil {
		t.Fatal(err)
	}
	defer draft.Close() //nolint:errcheck // it only read
	over, err := draft.Over([]byte("format = 2\nextends = 'parent.toml'"))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range over.Inherited() {
		names = append(names, entry.List+":"+entry.Name)
	}
	const want = "terrain: player: sky: object:object #1 object:door object:object #3 link:door trigger:open trigger:trigger #2 terrain.shape:shape #1 ground:ground #1"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("it inherits %s", got)
	}
	part := over.Part([]byte("[player]\n[[object]]\nname = 'door'\nheading = 90"), nil)
	if len(part.Objects) != 1 || part.Objects[0].Transform.Position != geom.V3(5, 0, 2) || part.Start.Position.X != -5 {
		t.Fatalf("%+v", part)
	}
	wantNear(t, "its heading", part.Objects[0].Transform.Rotation.Heading(), math.Pi/2)
}

func TestAnInheritedTriggerMayNameALightOrRiverThatIsRemoved(t *testing.T) {
	root := tree{
		"parent.toml": `format = 2
			terrain = { size = 40, cells = 20 }
			light = [{ name = "lamp", position = [3, 3] }]
			river = [{ name = "brook", points = [[-10, 9], [10, 9]] }]
			trigger = [{ when = "start", do = [{ action = "hide", target = "lamp" }, { action = "water", name = "brook", shown = false }] }]
			` + plainSky,
		"child.toml": "format = 2\nextends = 'parent.toml'\nlight = [{ name = 'lamp', remove = true }]\nriver = [{ name = 'brook', remove = true }]",
	}.folder(t)
	l, err := loaded(t, Options{}).Open(root+"/child.toml", nil)
	if err != nil || namesOf(l) != "on trigger #1" || len(l.Waters)+len(l.Warnings) > 0 {
		t.Errorf("got %+v, %v", l, err)
	}
}
