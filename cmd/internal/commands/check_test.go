package commands

import (
	"os"
	"strings"
	"testing"
)

func testdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCheckReadsEverySound(t *testing.T) {
	mp3, opus := testdata(t, "testdata/bell.mp3"), testdata(t, "testdata/horn.ogg")
	// Its header is sound, and only decoding meets a block of Layer II.
	damaged := mp3[:len(mp3)/2] + strings.Replace(mp3[len(mp3)/2:], "\xff\xfb", "\xff\xfd", 1)
	workIn(t, map[string]string{
		"snd/mod.toml": manifest("snd"), "snd/sounds/bell.mp3": mp3, "snd/sounds/bell.aiff": "FORM", "snd/sounds/notes.txt": "",
		"tune.toml": flatLevel + "[sound]\nmusic = \"snd:far/cut\"\n",
	})
	expectRun(t, 0, "check snd", "no problems")
	expectRun(t, 0, "audition snd:bell --mod snd -o bell.wav")
	if heard := invokeJSON[soundDescription](t, "inspect", "bell.wav"); heard.Peak < 0.05 {
		t.Errorf("the MP3 plays as %+v", heard)
	}
	addFiles(t, map[string]string{
		"snd/sounds/horn.ogg": opus, "snd/sounds/far/cut.mp3": damaged, "snd/sounds/Rain.AIFF": "FORM", "snd/overrides/base/sounds/bell.wav": "RIFF",
	})
	expectRun(t, 1, "check snd", "horn.ogg: Ogg Vorbis: it holds no Vorbis", "cut.mp3: MP3: it is damaged", "rain.aiff: .aiff files are not read", "bell.wav", "4 error")
	expectRun(t, 1, "check tune.toml --mod snd", "cut.mp3: MP3: it is damaged", "1 error")
}

func TestCheckNamesTheLineThatIsNotUTF8(t *testing.T) {
	workIn(t, map[string]string{
		"m/mod.toml": manifest("m"), "m/main.lua": "\n\nprint('\xeb\xe5\xf1')", "m/levels/l.toml": "format = 1\nname = \"Erd\xf5\"",
	})
	const advice = ": the file is not UTF-8 text; save it as UTF-8"
	expectRun(t, 1, "check m", "main.lua:3"+advice, "l.toml:2"+advice)
}

func TestCheckFindsUsesOfModsThatDependsLacks(t *testing.T) {
	const box = "format = 1\ngenerator = \"box\"\nsize = 1\n"
	workIn(t, map[string]string{
		"trees/mod.toml": manifest("trees"), "trees/prefabs/oak.toml": box, "trees/bark.png": greyPNG(t),
		"m/mod.toml":                         manifest("m"),
		"m/overrides/trees/prefabs/oak.toml": "format = 1\nextends = \"trees:oak\"\nmass = 9",
		"m/main.lua":                         "-- cycad.spawn('trees:oak')\nprint('trees: many', 'trees:topic')",
	})
	expectRun(t, 0, "check m --mod trees", "no problems")
	addFiles(t, map[string]string{
		"m/levels/wood.toml": flatLevel + "[[object]]\nprefab = \"Trees:oak\"\nposition = [0, 9]",
		"m/prefabs/log.toml": box + "texture = 'trees:bark.png'",
		"m/later.lua":        "pcall(cycad.spawn, 'trees:oak', 0, 0)\ncycad.sound(\n'birds:' .. name)",
	})
	expectRun(t, 1, "check m --mod trees", `error: m/levels/wood.toml:6: "Trees:oak" belongs to the mod "trees"; add that to depends`,
		"error: m/prefabs/log.toml:4:", "warning: m/later.lua:1:", `error: m/later.lua:3: "birds:" belongs to the mod "birds"`, "3 error")
	addFiles(t, map[string]string{"m/mod.toml": manifest("m") + `depends = ["trees", "birds"]`, "birds/mod.toml": manifest("birds")})
	expectRun(t, 0, "check m --mod trees --mod birds", "no problems")
}

func TestTheExampleModsLoadForWhateverNamesThem(t *testing.T) {
	expectRun(t, 1, "mod test waves --match nothing-of-the-kind", "found no scenario")
	expectRun(t, 1, "inspect waves:valey", `did you mean "waves:valley"`)
}
