package mods

import (
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/assets"
)

// inMod opens a level beside the prefabs "slab", which is 12 m along Y at its usual scale, and "beam", which is 4 m along Y.
func inMod(t *testing.T, level string) *asset.Level {
	t.Helper()
	root := tree{
		"mod.toml": manifestOf("m", "1.0.0", ""), "levels/l.toml": level,
		"prefabs/slab.toml": "format = 1\ngenerator = 'box'\nsize = [0.2, 2, 1]\nusual_scale = 6",
		"prefabs/beam.toml": "format = 1\ngenerator = 'box'\nsize = [1, 4, 1]",
	}.folder(t)
	return opened(t, loaded(t, Options{Paths: []string{root}}), "m:l")
}

func TestRowsFindAPrefabsSizeAxisAndSpacing(t *testing.T) {
	for _, c := range []struct {
		format, keys string
		count        int
		low, high    geom.Vec3
	}{
		{"2", "prefab = 'slab'", 3, geom.V3(0, -0.6, 0), geom.V3(30, 0.6, 6)},
		{"1", "prefab = 'slab'\nspacing = 10", 3, geom.V3(-1, -0.6, 0), geom.V3(31, 0.6, 6)},
		{"2", "prefab = 'slab'\nscale = 3\nsink = 1", 5, geom.V3(0, -0.3, -1), geom.V3(30, 0.3, 2)},
		{"2", "prefab = 'beam'\nspacing = 5", 6, geom.V3(0.5, -0.5, 0), geom.V3(29.5, 0.5, 1)},
		{"2", "prefab = 'beam'\nheading = 0", 30, geom.V3(0, -2, 0), geom.V3(30, 2, 1)},
		{"1", "prefab = 'beam'\nspacing = 5", 6, geom.V3(2, -2, -0.5), geom.V3(28, 2, 0.5)}, // as format 1 had it
		{"2", "prefab = 'base:fence'", 10, geom.V3(0, -0.08, -0.5), geom.V3(30, 0.08, 2.7)},
	} {
		row, bounds := inMod(t, "format = "+c.format+"\n[[row]]\npoints = [[0, 0], [30, 0]]\n"+c.keys+plainSky).Scatter[0], geom.NoBounds()
		for _, place := range row.Places {
			bounds = bounds.Union(ecs.Colliders.In(row.Prefab).Bounds().Box().Transformed(place).Bounds())
		}
		if len(row.Places) != c.count || bounds.Min.Dist(c.low)+bounds.Max.Dist(c.high) > 0.01 {
			t.Errorf("format %s, %q: %d pieces fill %v", c.format, c.keys, len(row.Places), bounds)
		}
	}
}

func TestScatterHasAPrefabsTrueSizeUnlessItStatesOne(t *testing.T) {
	for keys, want := range map[string][2]float64{"": {4.8, 7.2}, "scale = [1, 2]": {1, 2}} {
		places := inMod(t, "format = 1\n[[scatter]]\nprefab = 'slab'\ndensity = 5\n"+keys+plainSky).Scatter[0].Places
		for _, place := range places {
			if place.Scale < want[0] || place.Scale > want[1] || math.Abs(place.Position.Z-place.Scale/2) > 1e-6 {
				t.Fatalf("with %q one is at %+v", keys, place)
			}
		}
	}
}

func TestSandLiesByEachWaterAndNowhereElse(t *testing.T) {
	l := inMod(t, `format = 1
terrain.shape = [
  { position = [50, 50], radius = 25, height = 10 }, { position = [50, 50], radius = 6, fade = 6, height = 6 },
  { position = [-50, -50], radius = 6, fade = 6, height = -3 },
]
water = [{ position = [50, 50], size = 30, height = 8 }, { position = [-50, -50], size = 30, height = -1 }]
sky.colour = "#000000"
`)
	sand := l.Ground.Layers[slices.IndexFunc(l.Ground.Layers, func(layer asset.GroundLayer) bool { return layer.Material == "base:sand" })].Cover
	for at, want := range map[geom.Vec2]float64{{X: 50, Y: 61}: 1, {X: -50, Y: -61}: 1, {X: 50, Y: 70}: 0, {}: 0, {X: -80, Y: 80}: 0} {
		wantNear(t, fmt.Sprint("the sand at ", at), sand.At(at), want)
	}
}

func TestRoadsAreGradedOnSculptedGround(t *testing.T) {
	slope := strings.Repeat(`"0 70 140 210 280 350 420 490 560 630 700",`, 41)
	l := inMod(t, "format = 1\nterrain.cells = 100\n[[road]]\npoints = [[0, -30], [0, 30]]\nwidth = 6\n[[sculpt]]\ncorner = [-10, 40]\nspacing = 2\nrows = ["+slope+"]"+plainSky)
	wantNear(t, "the fall across the road", heightAt(l, 2, 0)-heightAt(l, -2, 0), 0)
	if height := heightAt(l, 0, 0); height < 3 || height > 4 {
		t.Errorf("the road is at %g, on a slope at 3.5", height)
	}
}

func TestAShapeTooFineForTheCellsIsNamed(t *testing.T) {
	for terrain, want := range map[string]string{
		"size = 8000\ncells = 100": "l.toml:7: the terrain is too coarse for this: it is 6 m wide and a cell is 80 m; give [terrain] cells = 1334 or more",
		"size = 20000\ncells = 50": "make it wider or the terrain smaller", "size = 200\ncells = 40": "",
	} {
		l := inMod(t, "format = 1\n[terrain]\n"+terrain+"\n[[terrain.shape]]\npoints = [[-90, 35], [90, 35]]\nradius = 2\nfade = 2\nheight = -3"+plainSky)
		if got := strings.Join(l.Warnings, ""); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q warns %q", terrain, got)
		}
	}
}

func TestARiverCutsItsBedAndStaysInIt(t *testing.T) {
	l := inMod(t, "format = 2\n[[river]]\npoints = [[-60, 10], [0, 30], [60, 10]]\nwidth = 4\ndepth = 1.5"+plainSky)
	water := l.Waters[0]
	if depth := water.Height - heightAt(l, 0, 30); depth < 1.2 || depth > 1.51 || water.Name != "river #1" || len(l.Warnings) > 0 {
		t.Errorf("%q is %g m deep, and it warns %q", water.Name, depth, l.Warnings)
	}
	for _, vertex := range l.Terrain.Positions {
		if at := vertex.F64(); at.Z < water.Height && !water.Covers(at.XY()) {
			t.Fatalf("the bed at %v is dry", at)
		}
	}
	wantNear(t, "the ground beside it", heightAt(l, 0, 36), 0)
}

func TestAButtonWithinAWallsBoxCanBeTouched(t *testing.T) {
	const level = `format = 1
row = [{ prefab = "slab", points = [[-6, 9], [6, 9]] }]
object = [{ name = "button", generator = "box", size = 0.04, position = [1, %g, 1.5] }]
trigger = [{ when = "touch", who = "hand", with = "button" }]` + plainSky
	for y, want := range map[float64]float64{8.5: 8.38, 8.3: 8.28, 8.9: 8.88} {
		l := inMod(t, fmt.Sprintf(level, y))
		button := l.Objects[0]
		wantNear(t, "the front of the button", ecs.BoxesOf(button.Prefab)[0].Box.Transformed(button.Transform).Bounds().Min.Y, want)
		if warned := strings.Contains(strings.Join(l.Warnings, ""), "where the hand cannot touch it"); warned != (y == 8.9) {
			t.Errorf("at %g it warns %q", y, l.Warnings)
		}
	}
}

func TestFormat2Sample(t *testing.T) {
	c := loaded(t, Options{Paths: []string{"testdata/format1", "testdata/format2"}})
	l := opened(t, c, "later:clearing")
	if got := namesOf(l); got != "crate-1, cellar, cellar/lid, link cellar/lid, on cellar/open" || len(l.Warnings) > 0 || len(l.Scatter) != 1 {
		t.Fatalf("it has %s and %d kinds of scenery, and warns %q", got, len(l.Scatter), l.Warnings)
	}
	wantAt(t, "the crate", l.Objects[0].Transform.Position, geom.V3(1, 2, 2.5))
	wantAt(t, "the lid", l.Objects[2].Transform.Position, geom.V3(-3, -3, 2.35))
	wantAt(t, "the hinge's axis", l.Links[0].Axis, geom.V3(0, 1, 0))
	wantAt(t, "the zone", as[asset.Visit](t, l.Triggers[0].When[0]).Zone.Box.Centre, geom.V3(-1, -3, 3.1))
	wantNear(t, "the start's heading", l.Start.Heading, 0)
	wantNear(t, "the way that the logs lie", math.Abs(l.Scatter[0].Places[0].Rotation.Forward().X), 1)
	if l.Triggers[0].Times != 1 || l.Links[0].Other != 1 || l.Waters[1].Name != "brook" || c.Label("later:hatch") != (Label{Title: "Trap door", Kind: "building"}) {
		t.Errorf("%+v\n%+v", l.Triggers[0], l.Links[0])
	}
}

func TestALevelExtendsAnImportedOne(t *testing.T) {
	original, err := extending(t, "2", "[[water]]\nname = 'pond'\nheight = 1\n[[keep_out]]\nposition = [0, 0]\nsize = [1, 1, 1]\n[[decal]]\nsize = 1\nposition = [0, 0]")
	if err != nil {
		t.Fatal(err)
	}
	assets.CompleteAvatar(&original.Start.Avatar)
	open := func(text string) *asset.Level {
		t.Helper()
		c := loaded(t, Options{})
		c.Importer = func(files fs.FS, name string) (*asset.Level, error) {
			_, err := fs.Stat(files, name)
			return original, err
		}
		return opened(t, c, tree{"Data/Game.SCN": "", "mine.toml": "format = 2\nextends = 'data\\game.scn'\n" + text}.folder(t)+"/mine.toml")
	}
	if same := open(""); !reflect.DeepEqual(same, original) {
		t.Errorf("with nothing said, it is\n%+v\nand not\n%+v", same, original)
	}
	l := open(`
player.heading = 0
fog.distance = 20
object = [{ name = "door", position = [20, 0] }, { name = "object #1", remove = true }, { name = "mine", prefab = "base:pebble", position = [3, 3] }]
trigger = [{ name = "open", radius = 5 }, { name = "trigger #2", remove = true }]
water = [{ name = "pond", height = 0.5 }]
keep_out = [{ name = "imported keep_out #1", remove = true }]
decal = [{ name = "decal #1", position = [4, 4] }]
`)
	if namesOf(l) != "door, object #3, mine, link door, on open" || len(l.Scripting.KeepOut) != 0 || len(l.Warnings) > 0 {
		t.Fatalf("it has %s, and warns %q", namesOf(l), l.Warnings)
	}
	wantAt(t, "the hinge", l.Links[0].Pivot, geom.V3(19, 0, 2))
	wantAt(t, "the start", l.Start.Position, original.Start.Position)
	wantAt(t, "the decal", l.Ground.Decals[0].Transform.Position, geom.V3(4, 4, 0))
	if as[asset.Visit](t, l.Triggers[0].When[0]).Zone.Radius != 5 || len(l.Triggers[0].Do) != 1 || l.Waters[0].Height != 0.5 || l.Environment.Fog.Half != 20 || original.Objects[1].Transform.Position.X != 5 {
		t.Errorf("%+v\n%+v", l.Triggers[0], l.Environment)
	}
}
