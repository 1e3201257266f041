package editor

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const camp = `# A camp, typed by hand
format = 1
name = "Café"   # with an accent

[terrain]
size = 40

[ player ]
position = [ 0, 0 ]

[sky]
colour = "#88aacc"

[[ground]]
texture = "base:sand"

# ---- Stores ----
[[object]]
  name     = 'box'
  prefab   = "base:crate"
  position = [
    2.0,  # east
    5.0,
  ]

[[trigger]]
name = "alarm"
when = "enter"
position = [-5, 5]
size = [2, 2, 2]
do = [{ action = "hide", target = "box" }]

[[object]]
generator = "box"
size = [4, 4, 1]
position = [-6, 12, 0.5]

[[trigger]]
name = "after"
when = "whenever"
if = "fired( alarm )"
[[trigger.do]]
action = "win" # the end`

var crate = Asset{"base:crate", PrefabAsset}

var viewSize = image.Pt(640, 480)

func open(t testing.TB, text string) *Editor {
	t.Helper()
	path := filepath.Join(t.TempDir(), "camp.toml")
	if text != "" {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	e, err := Open(Options{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

// load saves the level, and reads it as the game does.
func load(t *testing.T, e *Editor) *asset.Level {
	t.Helper()
	if err := e.Save(); err != nil {
		t.Fatal(err)
	}
	level, err := e.Library.catalogue.Open(e.File.Path, nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, e.File.Bytes())
	}
	return level
}

func named(e *Editor, name string) *item {
	return e.scene.items[slices.IndexFunc(e.scene.items, func(it *item) bool { return it.name == name })]
}

// row returns the last in the form that has a key and is of a kind.
func row(e *Editor, kind RowKind, key string) (found Row) {
	_, rows := e.Inspector.Form()
	for _, r := range rows {
		if r.Kind == kind && r.Key == key {
			found = r
		}
	}
	return found
}

// dragThrough presses the pointer on the first of some points of the world, and lets go on the last.
func dragThrough(e *Editor, points ...geom.Vec3) {
	e.Camera.Size = viewSize
	for i, point := range points {
		at, _ := e.Camera.Pixel(point)
		e.Tools.Point(Pointer{At: at, Over: true, Pressed: i == 0, Held: i < len(points)-1, Seconds: 0.1})
	}
}

func TestHandles(t *testing.T) {
	e := open(t, camp)
	want := func(key string, value document.Value) {
		t.Helper()
		if got := named(e, "box").entry.Get(key); got != value {
			t.Errorf("%s = %s, want %s", key, got, value)
		}
	}
	click(e, geom.V3(2, 5, 1)) // only what is selected can be dragged
	dragThrough(e, geom.V3(2.45, 5, 1), geom.V3(3, 5, 1), geom.V3(4.5, 6.95, 1))
	want("position", "[4, 7]")
	e.History.Undo()
	if string(e.File.Bytes()) != camp {
		t.Fatal("a drag is more than one command")
	}

	g := e.Tools.gizmo()
	up := g.pivot.Add(geom.Vec3{Z: 0.8 * g.size})
	dragThrough(e, up, up.Add(geom.Vec3{Z: 2}))
	want("position", "[2, 5, 2.5]")
	e.Commands.Drop()
	want("position", "[2, 5]")

	e.Tools.Tool = Turn
	dragThrough(e, g.pivot.Add(geom.V3(0.7, -0.7, 0).Scale(g.size)), g.pivot.Add(geom.V3(0.7, 0.72, 0)))
	want("heading", "90")

	e.Tools.Tool = Scale
	dragThrough(e, g.pivot.Add(geom.Vec3{X: 0.5 * g.size}), g.pivot.Add(geom.Vec3{X: 1.5 * g.size}))
	want("scale", "2")

	e.Commands.Move(geom.V3(-8, 7, 5))
	e.Commands.Drop()
	want("position", "[-6, 12, 2]") // on the slab
}

func TestAnglesComeBackFromARotation(t *testing.T) {
	for _, angles := range [][3]float64{{30, 20, 10}, {-170, -80, 100}, {45, 90, 0}, {0, 0, 180}} {
		q := geom.Orient(geom.Radians(angles[0]), geom.Radians(angles[1]), geom.Radians(angles[2]))
		keys := angleKeys(q)
		typed := func(i int) float64 { return geom.Radians(keys[i].Value.Number(0)) }
		if math.Abs(geom.Orient(typed(0), typed(1), typed(2)).Dot(q)) < 1-1e-6 {
			t.Errorf("%v came back as %v", angles, keys)
		}
	}
}

func TestBrushes(t *testing.T) {
	e, at := open(t, camp), geom.V2(2, 5)
	height := func() float64 {
		h, _ := load(t, e).Terrain.Height(at)
		return h
	}
	e.Tools.Tool = Raise
	e.Tools.Stroke(1, false, at)
	peak := height()
	if box := named(e, "box").place.Position.Z; peak < 1 || box < peak {
		t.Fatalf("the hill is %g high, and the box on it is at %g", peak, box)
	}
	e.Tools.Tool = Smooth
	e.Tools.Stroke(1, false, at)
	if height() >= peak || height() < peak/2 {
		t.Errorf("smoothed from %g to %g", peak, height())
	}
	e.Tools.Tool = Flatten
	e.Tools.Stroke(2, false, geom.V2(-12, 5), at, at)
	if math.Abs(height()) > 0.05 {
		t.Errorf("flattened to %g", height())
	}

	cover := func(layer int) float64 {
		layers := load(t, e).Ground.Layers
		return layers[len(layers)-layer].Cover.At(at)
	}
	e.Tools.Tool = Paint
	for _, name := range []string{"base:sand", "base:dirt", "base:sand"} {
		e.Tools.Texture.Name = name
		e.Tools.Stroke(1, false, at)
	}
	if sand, dirt := cover(2), cover(1); sand < 0.9 || dirt > 0.1 {
		t.Errorf("sand was painted last, but covers %g under %g of dirt", sand, dirt)
	}

	e.Tools.Tool, e.Tools.Asset = Scatter, crate
	e.Tools.Stroke(1, false, geom.V2(10, -10))
	sown := load(t, e).Scatter[0].Places
	if len(sown) < 5 || slices.ContainsFunc(sown, func(p geom.Transform) bool { return p.Position.XY().Dist(geom.V2(10, -10)) > e.Tools.Brush.Radius+1 }) {
		t.Errorf("sown at %v", sown)
	}
	e.Tools.Brush.Radius = 20
	e.Tools.Stroke(5, true, geom.V2(10, -10), geom.V2(10, -10))
	if len(load(t, e).Scatter) > 0 {
		t.Error("things are left after rubbing out")
	}
}

func TestFormsFollowTheReader(t *testing.T) {
	e := open(t, camp)
	e.Commands.PutTrigger(geom.V2(0, 9))
	if who := row(e, FieldRow, "who"); who.Default != "player" {
		t.Errorf("who: %+v", who)
	}
	e.Inspector.Add(row(e, AddRow, "do"), "hide")
	if target := row(e, FieldRow, "target"); !slices.Contains(e.Inspector.Suggestions(target), "box") || e.Inspector.SetField(target, "box") != nil {
		t.Fatalf("target: %+v; %s", target, e.Status.Text)
	}
	if len(e.scene.links()) != 2 {
		t.Errorf("links: %v", e.scene.links())
	}
	for key, typed := range map[string]string{"radius": "-1", "position": "1, 2, 3, 4", "action": "dance", "times": "nan", "name": "alarm"} {
		if before := e.File.Revision(); e.Inspector.SetField(row(e, FieldRow, key), typed) == nil || e.File.Revision() != before {
			t.Errorf("%s took %s", key, typed)
		}
	}
	if err := e.Inspector.SetField(row(e, FieldRow, "action"), "win"); err != nil { // and so has no target any more
		t.Fatal(err)
	}
	if do := load(t, e).Triggers[2].Do; len(do) != 1 || do[0] != (asset.Win{}) {
		t.Errorf("it does %v", do)
	}
}

func TestNamesAreFollowed(t *testing.T) {
	e := open(t, camp)
	for old, name := range map[string]string{"box": "chest", "alarm": "bell"} {
		e.Selection.Set(named(e, old).entry.ID)
		if err := e.Inspector.SetField(row(e, FieldRow, "name"), name); err != nil {
			t.Fatal(err)
		}
	}
	e.Selection.SetAll()
	e.Commands.Duplicate()
	load(t, e)
	for _, want := range []string{`target = "chest" }`, `target = "chest-1" }`, "fired( bell )", "fired( bell-1 )"} {
		if !strings.Contains(string(e.File.Bytes()), want) {
			t.Errorf("no %s in\n%s", want, e.File.Bytes())
		}
	}
}

func TestProblemsAreLiveAndStopAGame(t *testing.T) {
	e := open(t, camp)
	e.Selection.Set(named(e, "box").entry.ID)
	e.Commands.Delete()
	e.Checker.Wait()
	if !slices.ContainsFunc(e.Checker.Problems(), func(p Problem) bool { return p.Entry == named(e, "alarm").entry.ID && !p.Warning }) {
		t.Errorf("problems: %v", e.Checker.Problems())
	}
	if _, err := e.PlayTest(false)(e.Library.catalogue, nil); err == nil {
		t.Error("it can be played")
	}
	e.History.Undo()
	e.Camera.Eye = geom.V3(-6, 12, 30)
	level, err := e.PlayTest(true)(e.Library.catalogue, nil)
	if err != nil || level.Start.Position.Dist(geom.V3(-6, 12, 1+pelvisHeight)) > 0.01 || string(e.File.Bytes()) != camp {
		t.Errorf("playing from over the slab: %v", err)
	}
}

func TestThePictureFollowsEditsAtOnce(t *testing.T) {
	e := open(t, camp)
	e.Camera.Size = image.Pt(96, 64)
	e.Checker.Wait()
	draw := func() []byte {
		picture := image.NewRGBA(image.Rectangle{Max: e.Camera.Size})
		e.Selection.Set()
		e.View.Draw(picture)
		return picture.Pix
	}
	before := draw()
	e.Tools.Brush.Radius = 3
	for name, edit := range map[string]func(){
		"placing":   func() { e.Commands.Put(crate, geom.V2(-2, 2)) },
		"sculpting": func() { e.Tools.Tool = Raise; e.Tools.Stroke(1, false, geom.V2(4, -3)) },
		"painting":  func() { e.Tools.Tool = Paint; e.Tools.Stroke(1, false, geom.V2(4, -3)) },
	} {
		edit()
		if slices.Equal(draw(), before) {
			t.Errorf("%s does not show", name)
		}
		e.History.Undo()
		if !slices.Equal(draw(), before) {
			t.Errorf("%s still shows after undoing", name)
		}
	}
}
