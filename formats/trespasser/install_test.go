package trespasser

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

// install is the files of a game by their paths.
type install map[string][]byte

func (in install) files() fstest.MapFS {
	files := fstest.MapFS{}
	for name, data := range in {
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

// over adds the files to those of the yard, and loads that.
func (in install) over(t *testing.T, yard fstest.MapFS) (*asset.Level, map[string]asset.Object) {
	t.Helper()
	for name, data := range in {
		yard[name] = &fstest.MapFile{Data: data}
		if data == nil {
			delete(yard, name)
		}
	}
	return loadYard(t, yard)
}

func starter(actions ...tt.Props) tt.Placement {
	props := tt.Props{"Class": "CStartTrigger"}
	for i, action := range actions {
		props[fmt.Sprintf("Action%02d", i)] = action
	}
	return tt.Placement{Name: "T", Props: props}
}

func packOf(names ...string) []byte {
	var ids []uint32
	for _, name := range names {
		ids = append(ids, tpa.Identifier(name))
	}
	return tt.Pack(tt.ADPCMSound(), ids)
}

func TestAFanMissionLiesOverTheGame(t *testing.T) {
	yard := yardFiles(starter(tt.Props{"ActionType": 28, "HintID": 100}, tt.Props{"ActionType": 34, "ResourceID": 1001},
		tt.Props{"ActionType": 28, "HintID": 7}, tt.Props{"ActionType": 16, "LevelName": "JR"}))
	root := t.TempDir()
	if err := os.CopyFS(root, install{
		"Trespass.EXE": tt.Program(map[int]string{18100: "Find the key.", 19001: "Press 'Q' to jump."}), "Unwise.exe": []byte("MZ"),
		"Data/jr.scn": {}, "Data/hill.wtd": yard["data/HILL.WTD"].Data,
		"Data/Stream.tpa": packOf("old", "both"), "Data/Effects.tpa": packOf("old"), "Data/Ambient.tpa": packOf("old"),
		"mods/Mine/FM.INI": []byte("\uFEFF; a mission\r\n[general]\r\nstartlevel = YARD.scn\r\nStreamTPA+=Mine.tpa\r\nStreamTPA += snd\\more.tpa\r\nrubbish\r\n" +
			"EffectsTPA=Mine.tpa\r\n[yard.SCN]\r\nAmbientTPA+=mine.tpa\r\nAmbientTPA+=..\\..\\gone.tpa\r\n[other.scn]\r\nAmbientTPA=none.tpa\r\n"),
		"mods/Mine/mine.tpa": packOf("new", "both"), "mods/Mine/Snd/More.tpa": packOf("more"),
		"mods/Mine/data/yard.scn": yard["data/Yard.SCN"].Data, "mods/Mine/data/yard.grf": yard["data/YARD.grf"].Data, "mods/Mine/data/attic.scn": {},
	}.files()); err != nil {
		t.Fatal(err)
	}
	mod := filepath.Join(root, "mods", "Mine")
	first, _ := First(os.DirFS(mod))
	level := tt.Must(Load(Locate(filepath.Join(mod, first))))
	next, _ := After(filepath.Join(mod, first), "JR.SCN")
	packs := level.Soundscape.Packs
	speech, _ := packs[asset.SpeechSound].(tpa.Stack)
	wantAll(t, map[string]bool{
		"the terrain is the game's":    level.Terrain != nil,
		"packs are added":              len(speech) == 3 && speech.Sound("old") != nil && speech.Sound("new") != nil && speech.Sound("more") != nil,
		"an added pack wins":           len(speech) == 3 && speech.Sound("both") == speech[1].Sound("both"),
		"a pack is replaced":           packs[asset.EffectSound].Sound("old") == nil && packs[asset.EffectSound].Sound("new") != nil,
		"a level has packs of its own": packs[asset.AmbientSound].Sound("old") != nil && packs[asset.AmbientSound].Sound("new") != nil,
		"what is missing is named":     warned(level, "gone.tpa") && warned(level, "no text 7") && !warned(level, "none.tpa") && !warned(level, "Unwise"),
		"it leads on to the game":      next == filepath.Join(root, "Data", "jr.scn"),
	})
	wantAlike(t, level.Triggers[0].Do, []asset.Action{
		asset.Hint{Text: "Find the key."}, asset.ShowText{Text: "Press {jump} to jump.", Seconds: 3}, asset.Win{NextLevel: "jr.scn", AtOnce: true},
	})
	wantAlike(t, List(os.DirFS(root)), []Listed{
		{"Data/jr.scn", "Jungle Road", CampaignLevel}, {"mods/Mine/data/yard.scn", "Mine: yard", FanStart}, {"mods/Mine/data/attic.scn", "Mine: attic", FanLevel},
	})
}

func TestAMissionElsewhereBorrowsFromThePlayersGame(t *testing.T) {
	yard, root := yardFiles(starter()), t.TempDir()
	if err := os.CopyFS(root, install{
		"Game/Data/jr.scn": {}, "Game/Data/hill.wtd": yard["data/HILL.WTD"].Data, "Game/Data/Stream.tpa": packOf("old"),
		"Downloads/Mine/data/yard.scn": yard["data/Yard.SCN"].Data, "Downloads/Mine/data/yard.grf": yard["data/YARD.grf"].Data,
	}.files()); err != nil {
		t.Fatal(err)
	}
	scene := filepath.Join(root, "Downloads", "Mine", "data", "yard.scn")
	for _, game := range []string{filepath.Join(root, "Game"), filepath.Join(root, "Game", "Data")} {
		level := tt.Must(Load(LocateOver(scene, game)))
		if speech := level.Soundscape.Packs[asset.SpeechSound]; level.Terrain == nil || speech == nil || speech.Sound("old") == nil {
			t.Errorf("over %s, it lacks the game's files: %q", game, level.Warnings)
		}
	}
	if _, name := LocateOver(scene, root); name != "data/yard.scn" {
		t.Errorf("over a folder that is no game, it is %s", name)
	}
}

func TestTheCampaignIsListedInOrder(t *testing.T) {
	game := install{"AutoSave.scn": {}, "be.scn": {}, "mods/Redone/data/be.scn": {}, ".trash/x.scn": {}}
	for _, name := range []string{"AS", "as2", "BE", "ij", "it", "jr", "lab", "sum", "TestScene"} {
		game["DATA/"+name+".SCN"] = []byte{}
	}
	var titles []string
	for _, scene := range List(game.files()) {
		titles = append(titles, scene.Title)
	}
	wantAlike(t, titles, []string{
		"The Beach", "Jungle Road", "Industrial Jungle", "The Town", "The Lab", "The Ascent, Part 1", "The Ascent, Part 2", "The Summit",
		"Redone: be", "DATA/TestScene", "AutoSave", "be",
	})
	delete(game, "be.scn")
	if first, _ := First(game.files()); first != "DATA/BE.SCN" {
		t.Errorf("the game begins with %q", first)
	}
}

func TestWhatTheOriginalToleratesLoadsWithAWarning(t *testing.T) {
	directory, swap := tt.Textures(
		tt.Raster{ID: tt.TextureID(picture("red").Texture, 1), Width: 8, Height: 8, Texels: []uint16{1}},
		tt.Raster{ID: 0xBAD, Width: 0, Height: 8, Texels: []uint16{1}})
	pack := packOf("odd", "sound")
	copy(pack[bytes.Index(pack, tt.Bytes{}.U32(tpa.Identifier("odd")))+8:], tt.Bytes{}.U32(1<<30)) // its size
	level, o := install{
		"data/Yard.SCN":     tt.Scene{Version: 22, Levels: []string{"yard.grf", `M:\more.grf`}}.Bytes(),
		"data/yard-130.PID": directory, "data/yard-130.Swp": swap, "data/Effects.tpa": pack,
	}.over(t, yardFiles(tt.Placement{Name: "Sign", Mesh: tt.Square(picture("red"))}))
	wantAll(t, map[string]bool{
		"each fault is named":     warned(level, "more.grf") && warned(level, "00000BAD") && warned(level, "Effects.tpa"),
		"other textures are read": firstSurfaceOf(o["Sign"]).Texture.At(0, 0) == paletteColour(1),
		"other sounds are read":   level.Soundscape.Packs[asset.EffectSound].Sound("sound") != nil,
	})
}

func TestLooseTextures(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	bitmap := func(top, bottom uint8) []byte {
		var file bytes.Buffer
		indexed := image.NewPaletted(image.Rect(0, 0, 1, 2), color.Palette{color.Black, red, blue})
		indexed.Pix[0], indexed.Pix[1] = top, bottom
		if err := bmp.Encode(&file, indexed); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	// Each has one blue pixel. That of the TGA is half clear.
	tga := []byte{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 255, 0, 0, 128}
	dds := tt.Bytes("DDS ").Ints(124, 0x1007, 1, 1).PadTo(76).U32(32, 0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000).PadTo(128).U32(0xFF0000FF)
	var signs []tt.Placement
	for _, name := range []string{"wall", "leaf", "glass", "red", "green", "broken", "absent"} {
		signs = append(signs, tt.Placement{Name: name, Mesh: tt.Square(picture(name))})
	}
	files := install{
		"MAP/yard/WALL.bmp": bitmap(1, 2), "data/leaf.bmp": bitmap(0, 1), "texhw/map/glass.tga": tga, "data/TexHW/Map/Yard/red.dds": dds,
		"Map/Yard/green.bmp": bitmap(1, 1), "Map/Yard/broken.bmp": []byte("BM"),
	}
	level, o := files.over(t, yardFiles(signs...))
	wall, leaf, glass := firstSurfaceOf(o["wall"]), firstSurfaceOf(o["leaf"]), firstSurfaceOf(o["glass"])
	wantAll(t, map[string]bool{
		"the bottom row comes first":    wall.Texture.At(0, 0) == blue && wall.Texture.At(0, 1) == red && wall.Alpha == asset.Opaque,
		"colour 0 is a hole":            leaf.Alpha == asset.Cutout && leaf.Texture.At(0, 1) == color.NRGBA{R: 255},
		"a TGA can be translucent":      glass.Alpha == asset.Blend && glass.Texture.At(0, 0).A == 128,
		"texhw replaces what is packed": firstSurfaceOf(o["red"]).Texture.At(0, 0) == blue,
		"Map does not":                  firstSurfaceOf(o["green"]).Texture.At(0, 0) == paletteColour(2),
		"what is amiss is named":        warned(level, "Map/Yard/broken.bmp") && warned(level, "absent.bmp"),
	})
	files["data/yard-130.PID"], files["data/yard-130.Swp"] = nil, nil
	level, o = files.over(t, yardFiles(signs...))
	if firstSurfaceOf(o["green"]).Texture.At(0, 0) != red || warned(level, ".pid") {
		t.Errorf("a level with no packed textures has the warnings %q", level.Warnings)
	}
}

func TestTintsAndRenderers(t *testing.T) {
	_, o := loadYard(t, yardFiles(
		tt.Placement{Name: "Glass", Props: tt.Props{"AlphaChannel": 2}}, tt.Placement{Name: "Slime", Props: tt.Props{"AlphaChannel": 15}},
		tt.Placement{Name: "Own", Props: tt.Props{"AlphaChannel": 4}}, tt.Placement{Name: "S", Props: tt.Props{"Class": "Settings", "AlphaChannel": 4, "G": 9}},
		tt.Placement{Name: "Soft-00", Props: tt.Props{"SoftwareOnly": true}}, tt.Placement{Name: "Soft-01"}, tt.Placement{Name: "Hard", Props: tt.Props{"HardwareOnly": true}},
	))
	for name, want := range map[string]color.NRGBA{"Glass": {R: 201, G: 221, B: 255, A: 25}, "Slime": {R: 128, G: 128, A: 127}, "Own": {G: 9}} {
		if s := firstSurfaceOf(o[name]); s.Colour != want || s.Alpha != asset.Blend {
			t.Errorf("%s has the colour %v, not a translucent %v", name, s.Colour, want)
		}
	}
	wantAll(t, map[string]bool{"only one version is there": o["Hard"].Prefab != nil && o["Soft-00"].Prefab == nil && o["Soft-01"].Prefab == nil})
}

func TestAnimationsMoveTheCameraAndScaleThings(t *testing.T) {
	level, o := install{"data/Anim/FLY.asa": []byte("\uFEFFversion 2 forced_rate 0\r\n" +
		"object Camera frame 0 pos 1 1 1 rot 0 0 0 1 scale 1 end_object\r\n" +
		"object Rock frame 1 pos 1 1 1 rot 0 0 0 1 scale 1 frame 2 pos 9 1 1 rot 0 0 0 1 scale 3 end_object"),
	}.over(t, yardFiles(tt.Placement{Name: "Rock", Scale: 2}, starter(tt.Props{"ActionType": 26, "AnimationName": "fly"})))
	near, far, level0 := new(geom.V3(1, 1, 1)), new(geom.V3(9, 1, 1)), new(geom.IdentityQuat())
	wantAlike(t, level.Triggers[0].Do, []asset.Action{
		asset.MoveCamera{Stops: []asset.Stop{{Position: near, Rotation: level0}}},
		asset.Move{Paths: []asset.Path{{Thing: "Rock", Stops: []asset.Stop{
			{Position: &waitingPlace}, {Seconds: 1}, {Seconds: 1, Position: near, Rotation: level0, Scale: new(2.0)}, {Seconds: 2, Position: far, Rotation: level0, Scale: new(6.0)},
		}}}},
	})
	tt.WantNear(t, "the rock, before its animation", o["Rock"].Transform.Position, waitingPlace)
}

func TestFanActions(t *testing.T) {
	spot := asset.Teleport{Thing: "Rock", Position: new(geom.V3(7, 8, 9).Place()), Rotation: new(geom.IdentityQuat()), Stand: true, Clearance: new(0.1)}
	unnoticed := asset.Set{Things: []string{asset.PlayerName}, Component: "unnoticed"}
	noticed := unnoticed
	noticed.Remove = true
	for _, c := range []struct {
		kind  int
		props tt.Props
		// want has the actions of the first trigger, which is a helper if there are any.
		want     []asset.Action
		triggers int
	}{
		{100, tt.Props{}, one(asset.SetGameSpeed{Speed: 0.3, Seconds: 4.5}), 1},
		{101, tt.Props{"Speed": 2}, one(asset.SetGameSpeed{Speed: 2}), 1},
		{103, tt.Props{"Frame": 3, "Ammo": 4, "LoopCount": 2}, one(asset.Reload{Held: true, Stowed: true, Rounds: new(4)}), 2},
		{104, tt.Props{}, one(asset.SetHealth{Damage: -maxProperty, StaysDead: true}), 1},
		{104, tt.Props{"Frame": 30.0, "LoopCount": true}, one(asset.SetHealth{Damage: 30, StaysDead: true}), 2},
		{106, tt.Props{"Sample": "Go ", "Frame": "north."}, one(asset.Hint{Text: "Go north."}), 1},
		{109, tt.Props{"Sample": "Sparks", "R": 1}, one(asset.ColourSpray{Material: "Sparks", Colour: color.NRGBA{R: 1, G: 128, B: 128, A: 255}}), 1},
		{110, tt.Props{"Sample": "Rock", "Z": 2.0, "Interval": 500}, one(asset.Cruise{Thing: "Rock", Velocity: &geom.Vec3{Z: 2}, Seconds: 0.5}), 1},
		{110, tt.Props{"Speed": 3.0, "TeleportDestObjectName": "Spot", "Frame": false}, one(asset.Cruise{Thing: asset.PlayerName, Velocity: &geom.Vec3{Y: 3}, Yields: true}), 1},
		{111, tt.Props{"Sample": "Rock"}, one(asset.Cruise{Thing: "Rock"}), 1},
		{112, tt.Props{"Frame": 2, "LoopCount": 0}, one(asset.SetControls{Move: new(false), Buttons: new(true), Look: new(false)}), 1},
		{113, tt.Props{"Frame": -1}, []asset.Action{unnoticed, noticed}, 2},
		{114, tt.Props{"A00": tt.Props{"Frame": 2, "Sample": 1, "A01": "Rock"}, "A01": tt.Props{"A01": tt.Props{"TeleportDestObjectName": "Spot"}}, "A02": tt.Props{"A01": "Gun"}}, one(spot), 4},
		{115, tt.Props{"Target": "Gun", "Sample": true}, one(asset.Shoot{Thing: "Gun", Free: true}), 1},
		{116, tt.Props{"Target": "Rock", "Push": 50.0, "Frame": 30}, one(asset.Leap{Thing: "Rock", Speed: 5, Pitch: geom.Radians(30)}), 1},
		{117, tt.Props{"A00": "Sparks", "Sample": "Rock"}, one(asset.ThrowSpray{Material: "Sparks", On: "Rock"}), 1},
		{118, tt.Props{"A00": "Rock", "Sample": 1, "Frame": 2}, one(asset.Animate{Things: []string{"Rock"}, Frame: new(2), Interval: new(0.0)}), 1},
		{120, tt.Props{"A00": "T", "Sample": 0, "LoopCount": 50}, one(asset.Rearm{Trigger: "T", Times: new(0), Chance: new(0.5)}), 1},
		{121, tt.Props{"A00": "Gun"}, one(asset.Reload{Things: []string{"Gun"}}), 1},
	} {
		t.Run(fmt.Sprint(c.kind), func(t *testing.T) {
			c.props["ActionType"] = c.kind
			level, _ := loadYard(t, yardFiles(
				tt.Placement{Name: "Rock"}, tt.Placement{Name: "Spot", Position: geom.V3(7, 8, 9)}, tt.Placement{Name: "Gun", Props: tt.Props{"Class": "CGun"}},
				tt.Placement{Name: "Sparks", Props: tt.Props{"Class": "CParticles"}}, starter(c.props)))
			wantAlike(t, level.Triggers[0].Do, c.want)
			if len(level.Triggers) != c.triggers {
				t.Errorf("there are %d triggers, not %d", len(level.Triggers), c.triggers)
			}
		})
	}
}

func TestAMapIsShownForAWhile(t *testing.T) {
	var bitmap bytes.Buffer
	if err := bmp.Encode(&bitmap, image.NewGray(image.Rect(0, 0, 3, 1))); err != nil {
		t.Fatal(err)
	}
	level, _ := install{"MAPS/Isle.bmp": bitmap.Bytes()}.over(t, yardFiles(starter(tt.Props{"ActionType": 102, "Sample": "isle.bmp"})))
	steps := level.Triggers[0].Do
	if show, ok := steps[0].(asset.ShowPicture); !ok || show.Picture.Width != 3 || steps[len(steps)-1] != (asset.ShowPicture{}) {
		t.Errorf("the map's actions are %+v", steps)
	}
}

func TestWhatIsIgnoredIsCounted(t *testing.T) {
	level, _ := loadYard(t, yardFiles(
		tt.Placement{Name: "Rock-00", Props: tt.Props{"Wobble": true, "Tangible": 1}}, tt.Placement{Name: "Rock-01", Props: tt.Props{"Copied": true}},
		tt.Placement{Name: "Stone", Props: tt.Props{"Wobble": true, "Script": "Rolling"}},
		tt.Placement{Name: "Odd-00", Props: tt.Props{"Class": "COdd", "Size": 1}}, tt.Placement{Name: "Odd-01"},
		starter(tt.Props{"ActionType": 99, "ScriptAT": "Open"}, tt.Props{"ActionType": 119}, tt.Props{"ActionType": 119, "Rain": 1}, tt.Props{"ActionType": 25, "Delay": 1.0, "Jitter": 1}),
	))
	var got []string
	for _, o := range level.Ignored {
		got = append(got, fmt.Sprint(o.Kind, " ", o.Name, " ", o.Count))
	}
	wantAlike(t, got, []string{
		"class COdd 2", "action 119 2", "action 99 1",
		"property CInstance.Wobble 2", "property CInstance.Script 1", "property CInstance.Tangible 1", "property action 25.Jitter 1",
	})
	scripts := slices.DeleteFunc(level.Warnings, func(w string) bool { return !strings.Contains(w, "Squirrel") })
	if len(scripts) != 2 || !warned(&asset.Level{Warnings: scripts}, `"Open"`) {
		t.Errorf("the warnings of scripts are %q", scripts)
	}
}

func paletteColour(index int) color.NRGBA {
	word := tt.Palette[index]
	return color.NRGBA{R: uint8(word >> 16), G: uint8(word >> 8), B: uint8(word), A: 255}
}
