package script_test

import (
	"bytes"
	"io/fs"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

const emptyPlain = "format = 2\nterrain = { size = 100 }\nsky = { colour = '#ffffff' }\n"

func TestALevelsScriptFindsTheSameFilesOnDiskAndPacked(t *testing.T) {
	g := &game{t: t, folder: t.TempDir(), log: &bytes.Buffer{}}
	g.write("mod.toml", "format = 1\nid = 'm'\nversion = '1.0.0'")
	g.write("prefabs/barn/bale.toml", "format = 2\ngenerator = 'box'")
	g.write("levels/l.toml", emptyPlain+`script = '..\Scripts\L.lua'`)
	g.write("scripts/l.lua", `cycad.on("start", function()
		print(cycad.act{action = "spawn", prefab = "barn/bale", position = {0, 5}}.prefab, cycad.spawn("barn\\bale", 0, 9).prefab)
		print((select(2, pcall(cycad.picture, "p", "dot.png")):lower():match("cannot find .*(scripts).dot")))
	end)`)
	for _, options := range []mods.Options{{Paths: []string{g.folder}}, {Embedded: []fs.FS{os.DirFS(g.folder)}}} {
		catalogue, err := mods.Load(options)
		check(t, err)
		t.Cleanup(func() { _ = catalogue.Close() })
		level, err := catalogue.Open("m:l", nil)
		check(t, err)
		g.Game, err = systems.New(level, systems.Options{Catalogue: catalogue, Log: g.log})
		check(t, err)
		g.run(1).wantPrinted("m:barn/bale\tm:barn/bale", "scripts")
		if script := level.Scripting.Script; script.OnDisk != (options.Paths != nil) {
			t.Errorf("%s: OnDisk is %v", script.Name, script.OnDisk)
		}
	}
}

func TestAnEmptiedStorageStaysEmptyInTheNextLevel(t *testing.T) {
	g, level, options := files{"level.toml": emptyPlain, "m/main.lua": `cycad.storage.key = true`}.open(t)
	var err error
	g.Game, err = systems.New(level, options)
	check(t, err)
	g.run(1).eval("m", "cycad.storage.key = nil")
	options.Arrival = g.Departure()
	g.Game, err = systems.New(level, options)
	check(t, err)
	if got := g.run(1).eval("m", "cycad.storage"); got != "{}" {
		t.Errorf("the storage is %s", got)
	}
}
