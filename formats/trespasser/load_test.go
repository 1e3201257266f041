package trespasser

import (
	"errors"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func picture(name string) tt.Slot { return tt.Slot{Texture: `Map\Yard\` + name + ".bmp"} }

// yardFiles is a level on ground 10 m high, with some more placements. Its files' letter case is all over the place.
func yardFiles(more ...tt.Placement) fstest.MapFS {
	raster := func(name string, diffuse float64, texel uint16) tt.Raster {
		return tt.Raster{ID: tt.TextureID(picture(name).Texture, diffuse), Width: 8, Height: 8, Texels: []uint16{texel}, Average: tt.Palette[texel]}
	}
	holes, hider, overview := raster("holes", 1, 0), raster("hider", 1, 1), raster("overview", 1, 1)
	holes.Transparent, hider.Occluder, overview.Texels = true, true, []uint16{2, 1, 1, 1, 1, 1, 1, 1}
	directory, swap := tt.Textures(raster("red", 1, 1), raster("red", 0.5, 3), raster("green", 1, 2), holes, hider, overview)
	placements := append([]tt.Placement{
		{Name: "Ground-00", Mesh: tt.Square(picture("overview")), Props: tt.Props{"Class": "TerrainPlacement", "File": "hill"}},
		{Name: "Anne", Position: geom.V3(1, 2, 11), Angles: geom.Vec3{Z: 1}, Props: tt.Props{"Class": "Player"}},
	}, more...)
	return fstest.MapFS{
		"data/Yard.SCN":     {Data: tt.Scene{Version: 22, Levels: []string{`M:\Island\..\yard.grf`}}.Bytes()},
		"data/YARD.grf":     {Data: tt.SZDD(tt.GRF(placements...))},
		"data/yard-130.PID": {Data: directory},
		"data/yard-130.Swp": {Data: swap},
		"data/HILL.WTD":     {Data: tt.Terrain{Side: 64, Origin: geom.V2(-16, -16), Spacing: 1, HeightUnit: 0.5, Root: 20}.Bytes()},
	}
}

func loadYard(t *testing.T, files fstest.MapFS) (*asset.Level, map[string]asset.Object) {
	t.Helper()
	level, err := Load(files, tt.Must(Find(files, "data")))
	if err != nil {
		t.Fatal(err)
	}
	objects := map[string]asset.Object{}
	for _, o := range level.Objects {
		objects[o.Name] = o
	}
	return level, objects
}

func wantAll(t *testing.T, facts map[string]bool) {
	t.Helper()
	for fact, holds := range facts {
		if !holds {
			t.Errorf("it is not true that %s", fact)
		}
	}
}

func warned(level *asset.Level, word string) bool {
	return slices.ContainsFunc(level.Warnings, func(w string) bool { return strings.Contains(w, word) })
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

func firstSurfaceOf(o asset.Object) *asset.Surface {
	return ecs.ModelOf(o.Prefab).Details[0].Mesh.Parts[0].Surface
}

func TestObjectsAndTheirBoxes(t *testing.T) {
	level, o := loadYard(t, yardFiles(
		tt.Placement{Name: "Crate-07", Position: geom.V3(5, 0, 0), Scale: 4},
		tt.Placement{Name: "Crate-00", Scale: 2, Props: tt.Props{"Tangible": true, "Moveable": true, "Mass": 80.0, "Friction": 10.0, "Culling": 30.0, "Shadow": false}},
		tt.Placement{Name: "Fence", Mesh: tt.Square(), Props: tt.Props{"Tangible": true, "Visible": false, "Movable": true}},
		tt.Placement{Name: "Orphan-03", Props: tt.Props{"Mesh": "Fence", "Detail1": "$Gone"}},
		tt.Placement{Name: "Trap", Props: tt.Props{"Class": "clocationtrigger"}},
		tt.Placement{Name: "Tree-00", Position: geom.V3(10, 0, 0), Angles: geom.Vec3{Z: math.Pi / 2}, Scale: 2, Props: tt.Props{
			"Tangible": true, "Type": "Compound", "Model00": "$Trunk", "Model01": "$Lost", "SoundMaterial": "Wood",
		}},
		tt.Placement{Name: "$Trunk", Position: geom.V3(10, 4, 0), Scale: 0.5, Props: tt.Props{"Density": 0.5}},
	))
	crate, tree := o["Crate-00"].Prefab, o["Tree-00"].Prefab
	tt.WantNear(t, "the trunk", ecs.BoxesOf(tree)[0].Box.Centre, geom.V3(2, 0, 0))
	tt.WantNear(t, "the start", level.Start.Position, geom.V3(1, 2, 11))
	wantAll(t, map[string]bool{
		"helpers and logic are not objects":   len(o) == 5,
		"a copy shares its master's prefab":   o["Crate-07"].Prefab == crate && o["Crate-07"].Transform.Scale == 4,
		"loose things start asleep":           ecs.Bodies.In(crate) != nil && o["Crate-07"].Asleep,
		"mass is given at the master's scale": near(bodyOf(crate).Mass, 10) && bodyOf(crate).SolverRange[1] == 10,
		"friction is converted":               near(ecs.Colliders.In(crate).Friction, 0.8) && near(ecs.Colliders.In(tree).Friction, 0.4),
		"drawing properties are kept":         ecs.Drawings.In(crate).Range == 30 && ecs.Drawings.In(crate).NoShadow,
		"an invisible wall collides":          o["Fence"].Hidden && near(ecs.BoxesOf(o["Fence"].Prefab)[0].Box.Half.Z, 0.009) && ecs.Bodies.In(o["Fence"].Prefab) == nil,
		"Mesh borrows a model":                ecs.ModelOf(o["Orphan-03"].Prefab) == ecs.ModelOf(o["Fence"].Prefab) && len(ecs.BoxesOf(o["Orphan-03"].Prefab)) == 0,
		"a compound weighs its parts":         near(bodyOf(tree).Mass*8, 500) && ecs.BoxesOf(tree)[0].Material == "Wood",
		"a missing part is a warning":         len(ecs.BoxesOf(tree)) == 1 && warned(level, "$Lost"),
		"the start has a heading":             near(level.Start.Heading, 1),
	})
}

func TestMeshes(t *testing.T) {
	hut := tt.Box(geom.V3(1, 1, 1), picture("red"), picture("hider"))
	hut.Faces[2].Slot = 1
	_, o := loadYard(t, yardFiles(
		tt.Placement{Name: "Hut", Scale: 4, Mesh: hut, Props: tt.Props{"Detail1": "$Far", "A01": 100.0, "DetailShadow": "$Far"}},
		tt.Placement{Name: "$Far", Position: geom.V3(50, 0, 0), Scale: 2, Mesh: tt.Square(picture("green"))},
		tt.Placement{Name: "Puppet", Props: tt.Props{"NumJoints": 1, "PVA": -2}},
		tt.Placement{Name: "$JPuppet00", Position: geom.V3(0, 1, 0)},
		tt.Placement{Name: "Post-00", Position: geom.V3(-99, 0, 0), Scale: 2, Props: tt.Props{"Planted": true}},
		tt.Placement{Name: "Post-01", Position: geom.V3(0, 0, 11), Scale: 2},
		tt.Placement{Name: "Post-02", Position: geom.V3(0, 0, 20), Scale: 2},
	))
	model := ecs.ModelOf(o["Hut"].Prefab)
	tt.WantNear(t, "the simpler mesh's corner", model.Details[1].Mesh.Bounds().Max, geom.V3(0.5, 0.5, 0))
	tt.WantNear(t, "the re-centred mesh's corner", ecs.ModelOf(o["Puppet"].Prefab).Bounds().Min, geom.V3(-0.5, -1, -0.5))
	tt.WantNear(t, "the planted foot", ecs.ModelOf(o["Post-01"].Prefab).Bounds().Min, geom.V3(-1, -1, -0.5))
	wantAll(t, map[string]bool{
		"occluders are not drawn":             len(model.Occluders) == 1 && model.Details[0].Mesh.TriangleCount() == 10,
		"the threshold becomes a size":        near(model.Details[1].Below, 70.0/624*math.Sqrt(3)),
		"the shadow is the named mesh":        model.Shadow == model.Details[1].Mesh,
		"planting stays within the box":       o["Post-02"].Prefab == o["Post-00"].Prefab,
		"planting leaves the master as it is": ecs.ModelOf(o["Post-00"].Prefab).Bounds().Min.Z == -1,
	})
}

func TestSurfacesFromEveryFormOfPixels(t *testing.T) {
	for extension, pack := range map[string]func([]byte) []byte{"swp": slices.Clone[[]byte], "spz": tt.SPZ, "spp": tt.SZDD} {
		files := yardFiles(
			tt.Placement{Name: "Dim", Mesh: tt.Square(picture("red")), Props: tt.Props{"Diffuse": 0.5, "Unlit": true, "AlwaysFace": true}},
			tt.Placement{Name: "Sub", Mesh: tt.Square(picture("red")), Props: tt.Props{"Diffuse": 0.5, "SubMaterial01": tt.Props{}}},
			tt.Placement{Name: "Flat", Mesh: tt.Square(picture("green")), Props: tt.Props{"Texture": false}},
			tt.Placement{Name: "Lost", Mesh: tt.Square(tt.Slot{Texture: "lost.bmp", Colour: [3]int{1, 2, 3}})},
			tt.Placement{Name: "Sign", Mesh: tt.Square(picture("red")), Props: tt.Props{"Anim00": "red.bmp", "Anim01": "GREEN.bmp", "Interval": 0.5}},
			tt.Placement{Name: "Pane", Mesh: tt.Square(picture("red")), Props: tt.Props{"AlphaChannel": 3}},
			tt.Placement{Name: "Glass", Props: tt.Props{"Class": "Settings", "AlphaChannel": 3, "R": 9, "G": 8, "B": 7, "Alpha": 0.25}},
		)
		swap := files["data/yard-130.Swp"].Data
		delete(files, "data/yard-130.Swp")
		files["data/yard-130."+extension] = &fstest.MapFile{Data: pack(swap)}
		level, o := loadYard(t, files)
		dim, sign, pane := firstSurfaceOf(o["Dim"]), firstSurfaceOf(o["Sign"]), firstSurfaceOf(o["Pane"])
		wantAll(t, map[string]bool{
			"Diffuse picks the texture":            dim.Texture.At(7, 7).G == 128 && dim.Unlit && ecs.Drawings.In(o["Dim"].Prefab).FaceCamera,
			"a slot's own group overrides it":      firstSurfaceOf(o["Sub"]).Texture == sign.Texture,
			"Texture false leaves the mean colour": firstSurfaceOf(o["Flat"]).Texture == nil && firstSurfaceOf(o["Flat"]).Colour.G == 255,
			"an unlisted texture is a flat colour": firstSurfaceOf(o["Lost"]).Colour == color.NRGBA{1, 2, 3, 255},
			"frames play":                          len(sign.Frames) == 2 && sign.Frames[1].At(0, 0).G == 255 && sign.Interval == 0.5,
			"a tint is translucent":                pane.Alpha == asset.Blend && pane.Colour == color.NRGBA{9, 8, 7, 63},
			"the overview starts at the corner":    level.Ground.Layers[0].Texture.At(6, 0).G == 255 && level.Ground.Layers[0].Repeat == 64,
			"nothing is missing":                   !warned(level, "-130"),
		})
	}
}

func TestSurroundingsWithAndWithoutPixels(t *testing.T) {
	for _, pixels := range []bool{true, false} {
		files := yardFiles(
			tt.Placement{Name: "Mark", Mesh: tt.Square(picture("holes")), Props: tt.Props{"Class": "CTerrainObj", "Height": 9, "SoundMaterial": "Leaves"}},
			tt.Placement{Name: "Road", Mesh: tt.Square(picture("red")), Props: tt.Props{"Class": "CTerrainObj", "Height": 2}},
			tt.Placement{Name: "Pond", Position: geom.V3(5, 5, 12), Scale: 3, Mesh: tt.Square(), Props: tt.Props{"Class": "CEntityWater"}},
			tt.Placement{Name: "Sky", Mesh: tt.Square(picture("holes")), Props: tt.Props{"Class": "CSky"}},
			tt.Placement{Name: "Sun", Angles: geom.Vec3{X: math.Pi}, Props: tt.Props{"Class": "CLightDirectional"}},
			tt.Placement{Name: "Begin", Props: tt.Props{
				"Class":    "CStartTrigger",
				"Action00": tt.Props{"ActionType": 5, "R": 1, "G": 2, "B": 3, "FogHalf": 0.25, "FogType": 1},
				"Action01": tt.Props{"ActionType": 6, "FarClipPlane": 400.0},
			}},
			tt.Placement{Name: "Clouds", Props: tt.Props{"Class": "CStartTrigger", "ActionType": 13, "Height": 700.0}},
		)
		if !pixels {
			delete(files, "data/yard-130.Swp")
		}
		level, _ := loadYard(t, files)
		env, decals := level.Environment, level.Ground.Decals
		tt.WantNear(t, "sunlight", env.SunDirection, geom.Vec3{Z: -1})
		wantAll(t, map[string]bool{
			"decals go by layer":          decals[0].Name == "Road" && decals[1].Material == "Leaves",
			"a decal of holes is unseen":  !decals[0].Unpainted && decals[1].Unpainted,
			"water has its outline":       level.Waters[0].Height == 12 && level.Waters[0].Covers(geom.V2(7.9, 5)) && !level.Waters[0].Covers(geom.V2(8.1, 5)),
			"start triggers set the air":  env.Fog == asset.Fog{Colour: color.NRGBA{1, 2, 3, 255}, Half: 100} && env.ViewDistance == 400 && env.Sky.Height == 700,
			"clouds have no holes":        !pixels || env.Sky.Clouds.At(0, 0).A == 255,
			"missing pixels are reported": (env.Sky.Clouds.Pix != nil) == pixels && warned(level, ".swp") != pixels,
		})
	}
}

func TestSceneOverridesAndNewerVersions(t *testing.T) {
	moveable := tt.Props{"Moveable": true}
	files := yardFiles(tt.Placement{Name: "Crate", Props: moveable}, tt.Placement{Name: "Odd", Position: geom.Vec3{X: 3}, Props: moveable})
	scene := tt.Scene{Version: 27, Levels: []string{"yard.grf"}, States: []tt.State{
		{Object: "Crate", Body: tt.Pose(geom.At(geom.V3(7, 8, 9)), false).U32(0)},
		{Object: "Player", Body: tt.Pose(geom.At(geom.V3(4, 5, 6)), true).U32(0).F32(100).PadTo(80)},
		{Object: "Odd", Body: []byte("new")},
	}}
	files["data/Yard.SCN"].Data = scene.Bytes()
	level, o := loadYard(t, files)
	wantAll(t, map[string]bool{
		"the scene moves and hides things":  o["Crate"].Transform.Position == geom.V3(7, 8, 9) && o["Crate"].Hidden,
		"the scene sets the start":          level.Start.Position == geom.V3(4, 5, 6),
		"what is not understood is skipped": o["Odd"].Transform.Position.X == 3 && warned(level, "version 27") && warned(level, `"Odd"`),
		"a .grf loads without its scene":    tt.Must(Load(files, "data/YARD.grf")).Start.Position.X == 1,
	})
	scene.Version = 22
	files["data/Yard.SCN"].Data = scene.Bytes()
	_, err := Load(files, "data/Yard.SCN")
	tt.WantError(t, err, "Yard.SCN", `"Odd"`, "offset")
}

func TestEachDamagedFileIsNamed(t *testing.T) {
	for name, file := range yardFiles() {
		for _, data := range [][]byte{nil, file.Data[:len(file.Data)/2], []byte("not what its name says")} {
			files := yardFiles()
			files[name].Data = data
			_, err := Load(files, "data/Yard.SCN")
			tt.WantError(t, err, name, "offset")
		}
	}
	for name, want := range map[string]string{"data/YARD.grf": "needs yard.grf", "data/HILL.WTD": "needs hill.wtd"} {
		files := yardFiles()
		delete(files, name)
		_, err := Load(files, "data/Yard.SCN")
		tt.WantError(t, err, want)
	}
}

func TestFindWantsOneLevel(t *testing.T) {
	_, err := Find(fstest.MapFS{"a.scn": {}, "b.SCN": {}}, ".")
	tt.WantError(t, err, "a.scn, b.SCN")
	_, err = Find(fstest.MapFS{"notes.txt": {}}, ".")
	wantAll(t, map[string]bool{
		"an empty folder says so": errors.Is(err, ErrNoLevel),
		"a lone .grf will do":     tt.Must(Find(fstest.MapFS{"a.GRF": {}, "._a.scn": {}}, ".")) == "a.GRF",
	})
}

func FuzzLoad(f *testing.F) {
	files := yardFiles()
	f.Add(tt.GRF(
		tt.Placement{Name: "Tree-00", Mesh: tt.Square(picture("red")), Props: tt.Props{
			"Tangible": true, "Type": "Compound", "Model00": "$JTree00", "Planted": true, "Detail1": "Tree-00", "A01": 9.0, "NumJoints": 1, "PVA": -2,
		}},
		tt.Placement{Name: "Tree-01", Scale: -1},
		tt.Placement{Name: "$JTree00", Props: tt.Props{"Mesh": "Tree-00"}},
		tt.Placement{Name: "Sky", Mesh: tt.Square(picture("holes")), Props: tt.Props{"Class": "CSky"}},
	))
	f.Fuzz(func(t *testing.T, data []byte) {
		files["data/YARD.grf"].Data = data
		level, err := Load(files, "data/Yard.SCN")
		if err != nil {
			return
		}
		for _, o := range level.Objects {
			if !o.Transform.Finite() || o.Transform.Scale <= 0 || !geom.Finite(bodyOf(o.Prefab).Mass) {
				t.Errorf("%s is at %v with a mass of %g", o.Name, o.Transform, bodyOf(o.Prefab).Mass)
			}
		}
	})
}

// bodyOf returns a prefab's body whether it is on or off, or else the zero one.
func bodyOf(prefab *asset.Prefab) ecs.Body {
	if body, ok := prefab.Components.Find(ecs.Bodies.Name).Value.(*ecs.Body); ok {
		return *body
	}
	return ecs.Body{}
}
