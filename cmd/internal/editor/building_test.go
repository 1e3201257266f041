package editor

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const field60 = "format = 2\n[terrain]\nsize = 60\ncells = 60\n[player]\nposition = [0, -5]\n"

func click(e *Editor, points ...geom.Vec3) {
	for _, point := range points {
		dragThrough(e, point)
	}
}

// drawWith clicks points of the ground with a tool, from the top.
func drawWith(e *Editor, tool Tool, xy ...float64) {
	e.Camera.Size = viewSize
	if !e.Camera.Top {
		e.Camera.ToggleTop()
	}
	e.Tools.Use(tool)
	for point := range slices.Chunk(xy, 2) {
		click(e, e.scene.onGround(geom.V2(point[0], point[1])))
	}
}

func wantText(t *testing.T, e *Editor, wants ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(string(e.File.Bytes())), " ")
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatalf("no %s in\n%s\nthe status is %q", want, e.File.Bytes(), e.Status.Text)
		}
	}
}

func TestLinesAreDrawnAndTheirPointsDragged(t *testing.T) {
	e := open(t, field60)
	drawWith(e, Road, -10, 0, 0, 4.06, 3, 3)
	e.Tools.Retract()
	click(e, geom.V3(10, 0, 0), geom.V3(10, 0, 0))
	wantText(t, e, `[[road]] name = "road-1" points = [[-10, 0], [0, 4], [10, 0]]`)
	dragThrough(e, geom.V3(10, 0, 0), geom.V3(12, -3, 0))
	dragThrough(e, geom.V3(-5, 2, 0), geom.V3(-5, 8, 0))
	wantText(t, e, "[[-10, 0], [-5, 8], [0, 4], [12, -3]]")
	at, _ := e.Camera.Pixel(geom.V3(0, 4, 0))
	e.Tools.Point(Pointer{At: at, Over: true, Pressed: true, Shift: true})
	e.Selection.Set()
	click(e, geom.V3(12, -3, 0))
	e.Commands.Move(geom.V3(1, 0, 0))
	wantText(t, e, "[[-9, 0], [-4, 8], [13, -3]]")

	drawWith(e, Zone, 0, 10, 8, 10, 0, 18, 0, 10)
	if zone := load(t, e).Triggers[0].When[0].(asset.Visit).Zone; !zone.Contains(geom.V3(1, 11, 1)) || zone.Contains(geom.V3(7, 17, 1)) { //nolint:forcetypeassert // a panic fails the test
		t.Errorf("the zone is %+v", zone)
	}
}

func TestADoorwayOpensAFenceOrARoom(t *testing.T) {
	e := open(t, field60)
	drawWith(e, Fence, -9, 0, 9, 0, 9, 12, -9, 12, -9, 0)
	e.Tools.Opening = 3
	drawWith(e, Doorway, 0, 0)
	wantText(t, e, "[[1.5, 0], [9, 0], [9, 12], [-9, 12], [-9, 0], [-1.5, 0]]")
	drawWith(e, Doorway, 9, 6)
	wantText(t, e, "[[1.5, 0], [9, 0], [9, 4.5]]", "[[9, 7.5], [9, 12], [-9, 12], [-9, 0], [-1.5, 0]]")

	e = open(t, field60)
	drawWith(e, Room, -3, 2, 3, 6)
	e.Camera.ToggleTop()
	e.Tools.Use(Doorway)
	click(e, geom.V3(1, 2-wallThickness/2, 1))
	room := load(t, e).Objects[0]
	solid := func(at geom.Vec3) bool {
		return slices.ContainsFunc(ecs.BoxesOf(room.Prefab), func(c asset.Collider) bool { return c.Box.Transformed(room.Transform).Contains(at) })
	}
	for at, want := range map[geom.Vec3]bool{{X: 1, Y: 2, Z: 1}: false, {X: 1, Y: 2, Z: 2.6}: true, {X: -1, Y: 2, Z: 1}: true, {X: 3, Y: 4, Z: 1}: true, {Y: 4, Z: 1}: false, {Y: 4, Z: 3.1}: true} {
		if solid(at) != want {
			t.Errorf("that the room is solid at %v is not %t:\n%s", at, want, e.File.Bytes())
		}
	}
}

func TestPiecesSnapEndToEnd(t *testing.T) {
	e := open(t, field60)
	e.Tools.Asset.Name = "base:fence"
	drawWith(e, Place, 0, 0, 3.4, 0.3, 4.7, 1.8, -10, 10)
	level := load(t, e)
	for i, want := range []geom.Vec2{{}, {X: 3}, {X: 4.5, Y: 1.5}} {
		if got := level.Objects[i].Transform.Position.XY(); got.Dist(want) > 0.02 {
			t.Errorf("piece %d is at %v, want %v", i, got, want)
		}
	}
	if heading := level.Objects[2].Transform.Rotation.Heading(); math.Abs(math.Abs(heading)-math.Pi/2) > 0.01 {
		t.Errorf("round the corner, the heading is %g", heading)
	}
	e.Tools.Use(Move)
	e.Tools.Snap.Grid = 0
	pivot := e.Tools.gizmo().pivot
	dragThrough(e, pivot, geom.V3(-3.2, 0.2, pivot.Z))
	if got := load(t, e).Objects[3].Transform.Position.XY(); got.Dist(geom.V2(-3, 0)) > 0.02 {
		t.Errorf("the dragged piece is at %v", got)
	}
}

func TestHeightRampAndHoleBrushes(t *testing.T) {
	e := open(t, field60)
	e.Tools.Brush = Brush{Radius: 4, Strength: 1, Height: 3}
	e.Tools.Use(Height)
	e.Tools.Stroke(5, false, geom.V2(10, 10))
	e.Tools.Brush.Radius = 2
	e.Tools.Use(Ramp)
	e.Tools.Stroke(0.1, false, geom.V2(10, 10), geom.V2(-10, 10), geom.V2(10, -10))
	terrain := load(t, e).Terrain
	for at, want := range map[geom.Vec2]float64{{X: 10, Y: 10}: 3, {X: 10, Y: 5}: 2.25, {X: 11, Y: 0}: 1.5, {X: 10, Y: -10}: 0, {Y: 10}: 0} {
		if got, _ := terrain.Height(at); math.Abs(got-want) > 0.03 {
			t.Errorf("at %v the ground is at %g, want %g", at, got, want)
		}
	}
	e.Tools.Use(Hole)
	e.Tools.Stroke(0.1, false, geom.V2(-10, 0), geom.V2(-10, 3), geom.V2(-10, 6))
	if terrain := load(t, e).Terrain; !terrain.InHole(geom.V2(-11, 4)) || terrain.InHole(geom.V2(-13, 4)) || !e.scene.terrain.InHole(geom.V2(-11, 4)) {
		t.Errorf("the hole is not along the stroke in\n%s", e.File.Bytes())
	}
	e.Tools.Stroke(0.1, true, geom.V2(-10, 2))
	if e.scene.terrain.HasHoles() {
		t.Error("the hole was not filled")
	}
}

// table is drawn 1 m high, and collides 2 m high.
const table = field60 + `[[object]]
name = "table"
generator = "box"
size = [4, 4, 1]
position = [0, 4, 0.5]
box = [{ position = [0, 0, 0.5], size = [4, 4, 2] }]
`

func TestPlaceGoesByColliders(t *testing.T) {
	e := open(t, table)
	e.Tools.Use(Place)
	click(e, geom.V3(1, 4, 2), geom.V3(-1, 2, 1.2))
	if top := named(e, "crate-1").bounds; math.Abs(top.Min.Z-2) > 0.002 {
		t.Errorf("the crate on top fills %v", top)
	}
	if side := named(e, "crate-2").bounds; math.Abs(side.Max.Y-2) > 0.002 || math.Abs(side.Centre().Z-1.2) > 0.01 {
		t.Errorf("the crate against the side fills %v", side)
	}
}

func TestThePlayerIsShownOnTheFloorThatIsThere(t *testing.T) {
	e := open(t, table)
	player := func() geom.Vec3 { return e.scene.first(kindPlayer, nil).place.Position }
	e.Selection.Set(named(e, "table").entry.ID)
	e.Commands.Move(geom.V3(0, -9, 0))
	if want := load(t, e).Start.Position; player() != want || want.Z < 3 {
		t.Errorf("the player is shown at %v, and starts at %v", player(), want)
	}
	e.History.Undo()
	if player().Z != pelvisHeight {
		t.Errorf("with the floor gone, the player is at %v", player())
	}
}

func TestADragFlingsNothing(t *testing.T) {
	e := open(t, camp)
	dragThrough(e, geom.V3(2, 5, 0.8), geom.V3(-9, 15, 0))
	if string(e.File.Bytes()) != camp {
		t.Fatalf("a drag from what is not selected left\n%s", e.File.Bytes())
	}
	e.Selection.Set(named(e, "box").entry.ID)
	e.Camera.Eye, e.Camera.Pitch = geom.V3(2, -5, 0.9), 0
	dragThrough(e, geom.V3(1.6, 4.5, 0.75), geom.V3(0.6, 4.5, 0.89))
	if at := named(e, "box").place.Position.XY(); at.Dist(geom.V2(1, 5)) > 0.3 {
		t.Errorf("dragged at eye level, it went to %v", at)
	}
}

func TestAHingeIsHungAndItsKnobsDragged(t *testing.T) {
	e := open(t, field60)
	e.Commands.Put(Asset{"base:door", PrefabAsset}, geom.V2(0, 0))
	e.Commands.Hinge()
	e.Frame()
	pivot := e.Tools.knobs()[0].at
	dragThrough(e, pivot, pivot.Add(geom.V3(1.4, 0.02, 0)))
	h, _ := e.scene.hingeOf(named(e, "door-1"))
	dragThrough(e, h.rim(h.Min), h.rim(geom.Radians(-43)))
	if link := load(t, e).Links[0]; math.Abs(link.Pivot.X-0.71) > 0.001 || math.Abs(link.Pivot.Y) > 0.001 || math.Abs(geom.Degrees(link.Min)+45) > 0.01 {
		t.Errorf("the link is %+v, from\n%s", link, e.File.Bytes())
	}
}

func TestHiddenAndLockedThingsAreOutOfReach(t *testing.T) {
	e := open(t, camp)
	box := named(e, "box").entry.ID
	for _, mask := range []func(){e.Commands.Hide, e.Commands.Lock} {
		e.Commands.ShowAll()
		click(e, geom.V3(2, 5, 1))
		wantSelected(t, e, "clicked", "box")
		mask()
		click(e, geom.V3(2, 5, 1))
		wantSelected(t, e, "masked and clicked")
	}
	e.Selection.Set(box)
	e.Commands.Move(geom.V3(1, 0, 0))
	e.Commands.Delete()
	if string(e.File.Bytes()) != camp || !e.Status.Failed {
		t.Errorf("what is locked became\n%s", e.File.Bytes())
	}
}

func TestAMindShowsItsSpeciesValuesAndTakesNewKeys(t *testing.T) {
	e := open(t, field60)
	raptor := Asset{"base:raptor", SpeciesAsset}
	first := e.Commands.Put(raptor, geom.V2(0, 9))
	e.Selection.Set(first, e.Commands.Put(raptor, geom.V2(5, 9)))
	if sight, hunger := row(e, FieldRow, "sight"), row(e, FieldRow, "hunger"); sight.Default != "70" || hunger.Default != "0.6" || row(e, FieldRow, "max_slope").Key != "" {
		t.Errorf("unfolded, the form has %+v and %+v", sight, hunger)
	}
	enter(t, e, "hunger", "1")
	if field(t, e, "hunger").Default != "0.6" || e.Inspector.SetField(field(t, e, "hunger"), "2") == nil {
		t.Errorf("once set, hunger is %+v", field(t, e, "hunger"))
	}
	e.Selection.Set(first)
	rows := unfolded(e)
	e.Inspector.Add(rows[slices.IndexFunc(rows, Row.TakesName)], "anger = 0.5")
	objects := load(t, e).Objects
	if a, b := ecs.Minds.In(objects[0].Prefab).Drives, ecs.Minds.In(objects[1].Prefab).Drives; a["anger"] != 0.5 || a["thirst"] != 0.2 || b["hunger"] != 1 {
		t.Errorf("the drives are %v and %v", a, b)
	}
}

func TestWalkableGroundGoesByTheSpecies(t *testing.T) {
	e := open(t, field60)
	drawWith(e, Room, -8, 0, 8, 16)
	walkable := func(species string, at geom.Vec2) bool {
		e.Tools.Walker = species
		e.Checker.Wait()
		e.updateWalkable()
		e.View.surveyor.collect()
		s := e.View.surveyor.latest
		if s.err != nil {
			t.Fatal(s.err)
		}
		distance, _ := ray{at.At(1), geom.Vec3{Z: -1}}.toMesh(s.floors.Details[0].Mesh, geom.At(s.centre.At(0)), false)
		return distance < miss
	}
	inside, wall, outside := geom.V2(0.1, 8.1), geom.V2(8, 8.1), geom.V2(20.1, 8.1)
	if !walkable("base:raptor", inside) || walkable("base:raptor", wall) || walkable("base:tyrannosaurus", inside) || !walkable("base:tyrannosaurus", outside) {
		t.Error("a raptor must fit the room but not its wall, and a tyrannosaur only the ground outside")
	}
}
