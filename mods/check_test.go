package mods

import (
	"bytes"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/gltf"
)

const misplaced = `format = 1
[player]
position = [0, 0]
[[object]]
name = "wall"
generator = "box"
size = [4, 0.3, 3]
position = [1, 0]
[[object]]
name = "sunk"
prefab = "crate"
position = [9, 0, -0.3]
[[object]]
name = "cellar"
generator = "box"
size = 2
position = [20, 0, -3]
[[object]]
name = "footing"
generator = "box"
size = 2
position = [30, 0, -0.9]
[[object]]
name = "treasure"
prefab = "crate"
position = [40, 0, -5]
buried = true
`

func TestBadPlacesAreWarnedOfWithTheirLines(t *testing.T) {
	c := loaded(t, Options{})
	folder := tree{"a.toml": misplaced, "b.toml": misplaced + "colur = 1\n", "c.toml": "format = 1\n[player]\nposition = [0, 0, -4]\n"}.folder(t)
	want := []string{`.toml:3: the player starts inside "wall"`, `.toml:12: "sunk" is 0.30 m under`, `.toml:17: "cellar" is 2.00 m under`}
	got := opened(t, c, filepath.Join(folder, "a.toml")).Warnings
	if len(got) != len(want) {
		t.Fatalf("the warnings are %q", got)
	}
	for i := range want {
		if !strings.Contains(got[i], want[i]) {
			t.Errorf("want %q, got %q", want[i], got[i])
		}
	}
	_, err := c.Open(filepath.Join(folder, "b.toml"), nil)
	wantError(t, err, `b.toml:3: warning: the player starts inside "wall"`, `b.toml:17: warning: "cellar"`, `b.toml:28: unknown key`)
	if got := opened(t, c, filepath.Join(folder, "c.toml")).Warnings; len(got) != 1 || !strings.Contains(got[0], "c.toml:3: the player starts 5.05 m under") {
		t.Errorf("the warnings are %q", got)
	}
}

// signpost returns a mod with a model of one triangle, whose surface is called Board.
func signpost(t *testing.T) string {
	t.Helper()
	board := &asset.Surface{Name: "Board", Texture: asset.NewTexture("paint", 2, 2)}
	mesh := &asset.Mesh{Positions: []geom.Vec3f{{}, {X: 3}, {Z: 4}}, Parts: []asset.Part{{Surface: board, Triangles: []asset.Triangle{{0, 1, 2}}}}}
	data, err := gltf.Encode(asset.NewModel("sign", mesh), func(texture *asset.Texture) ([]byte, error) {
		var file bytes.Buffer
		err := png.Encode(&file, texture.Picture())
		return file.Bytes(), err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree{"mod.toml": manifestOf("signs", "1.0.0", ""), "models/sign.glb": string(data)}.folder(t)
}

func TestLooksAndDecalsAreTyped(t *testing.T) {
	const level = `format = 1
[[object]]
model = "signs:models/sign.glb"
position = [5, 5]
shadow_model = "signs:models/sign.glb"
detail = [{ model = "signs:models/sign.glb", beyond = 50 }]
[object.surface.board]
alpha = "cutout"
unlit = true
interval = 0.5
frame = [{ texture = { colour = "#ff0000" } }, { texture = { colour = "#00ff00" } }]
[[object]]
model = "signs:models/sign.glb"
position = [9, 5]
[[decal]]
texture = { colour = "#402010" }
size = [2, 6]
position = [1, 2]
material = "mud"
[[occluder]]
position = [0, 9, 2]
size = [10, 4]
`
	c := loaded(t, Options{Paths: []string{signpost(t)}})
	l := opened(t, c, filepath.Join(tree{"a.toml": level}.folder(t), "a.toml"))
	styled, plain := ecs.ModelOf(l.Objects[0].Prefab), ecs.ModelOf(l.Objects[1].Prefab)
	surface := styled.Details[1].Mesh.Parts[0].Surface
	for fact, holds := range map[string]bool{
		"the detail takes over at 50 m":    len(styled.Details) == 2 && styled.Details[1].Below == 0.1 && styled.Shadow != nil,
		"the surface is changed":           surface.Alpha == asset.Cutout && surface.Unlit && len(surface.Frames) == 2 && surface.Texture == surface.Frames[0],
		"the file's other user is as made": len(plain.Details) == 1 && !plain.Details[0].Mesh.Parts[0].Surface.Unlit,
		"the decal is 2 by 6 m of mud":     l.Ground.Decals[0].Mesh.Bounds().Size() == geom.V3(2, 6, 0) && l.Ground.Decals[0].Material == "base:mud",
		"the occluder has two sides":       len(ecs.ModelOf(l.Scatter[0].Prefab).Occluders) == 2 && ecs.ModelOf(l.Scatter[0].Prefab).Occluders[0][2] == geom.V3(5, 9, 4),
	} {
		if !holds {
			t.Errorf("it is not so that %s", fact)
		}
	}

	faulty := strings.NewReplacer("surface.board", "surface.bord", "size = [10, 4]", "corners = [1, 2]", `shadow_model = "signs:`, `shadow_model = "sings:`,
		"size = [2, 6]", "model = 'signs:../a.glb'").Replace(level)
	_, err := c.Open(filepath.Join(tree{"a.toml": faulty}.folder(t), "a.toml"), nil)
	wantError(t, err, `a.toml:5: object.shadow_model: the mod "sings" is not loaded`, `a.toml:7: `, `did you mean "board"?`, "a.toml:17: decal.model", "is outside", "a.toml:22: occluder.corners")
}
