package actions_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/systems/render"
)

func (g *game) scene() *render.Scene { return g.Watch().Scene(1, 0, 0) }

func TestLastingEffectsFromLuaAreExactAcrossASave(t *testing.T) {
	g := start(t, yard, `cycad.act{action = "move", target = cycad.find("lift"), stop = {{seconds = 0.2, position = {10, 0, 2}}, {seconds = 2, position = {10, 0, 6}}}}
		cycad.act{action = "picture", texture = "base:crate", at = {0.5, 0}}
		cycad.act{action = "animate", target = "lift", interval = 0.1}
		cycad.act{action = "air", fog = {distance = 40}}`).step(30)
	resumed := g.resumeIn(yard)
	wantSame(t, "the hash", must(resumed.step(45).World.Hash())(t), must(g.step(45).World.Hash())(t))
	wantSame(t, "the log", g.log.String(), "")
	wantSame(t, "the fog", resumed.scene().Environment.Fog.Half, 40)
	wantSame(t, "the lift's place", resumed.step(60).at("lift").Position, geom.V3(10, 0, 6))
	if got := resumed.Overlay(); got.Picture == nil || got.Picture != g.Overlay().Picture || *got.At != geom.V2(0.5, 0) {
		t.Errorf("the overlay is %+v", got)
	}
}

func TestAPictureThatGoHasMadeIsSaved(t *testing.T) {
	g, picture := start(t, yard, ""), asset.NewTexture("note", 2, 1)
	picture.Pix[5] = 200
	must(g.World.Act(asset.ShowPicture{Picture: picture}))(t)
	wantSame(t, "the picture", g.resumeIn(yard).Overlay().Picture, picture)
}

func TestAFormat1SaveInTheMiddleOfActions(t *testing.T) {
	level := string(must(os.ReadFile("testdata/midway.toml"))(t))
	save := must(savefile.ReadSave("midway.sav", bytes.NewReader(must(os.ReadFile("testdata/midway.sav"))(t))))(t)
	g := start(t, level, "").load(level, save.State).step(31).resumeIn(level)
	if got := g.at("lift").Position.Z; math.Abs(got-4) > 1e-9 {
		t.Errorf("half way, the lift is at %v", got)
	}
	scene := g.scene()
	wantSame(t, "the air", [2]float64{scene.Environment.Fog.Half, scene.Zoom}, [2]float64{20, 2})
	wantSame(t, "the waters", scene.Waters, []render.WaterLook{{}, {Hidden: true}})
	wantSame(t, "the picture's place", *g.Overlay().At, geom.V2(0.5, 0))
	wantSame(t, "the outcome at tick 150", ecs.OutcomeOf(g.step(59).World), ecs.Playing)
	wantSame(t, "the outcome at tick 151", ecs.OutcomeOf(g.step(1).World), ecs.Won)
}

func TestUnnamedTriggersAreMatchedByWhatTheyAre(t *testing.T) {
	once := func(when, action string) string {
		return "[[trigger]]\n" + strings.ReplaceAll(when, ";", "\n") + "\ntimes = 1\ndo = [{ " + action + " }]\n"
	}
	const here = "when = 'enter';position = [0, 0];radius = 3"
	gift, win := once("when = 'timer';off = 0.1", "action = 'spawn', prefab = 'base:crate', name = 'gift', position = [0, 9]"), once(here, "action = 'win'")
	hint := once(here, "action = 'hint', text = 'Old'")
	lift := atStart("action = 'move', target = 'lift', stop = [{ seconds = 1, position = [10, 0, 6] }]")
	g := start(t, yard+gift+hint+lift, "").step(30)

	edited := g.resumeIn(yard + win + lift + strings.Replace(hint, "Old", "New", 1) + gift + gift).step(60)
	wantSame(t, "the outcome", ecs.OutcomeOf(edited.World), ecs.Won)
	wantSame(t, "gifts, with one more trigger for them", len(edited.World.Named("gift")), 2)
	wantSame(t, "the hint, whose text was edited", ecs.MissionOf(edited.World).Hint, "Old")
	wantSame(t, "the lift's place", edited.at("lift").Position, geom.V3(10, 0, 6))

	moved := g.resumeIn(yard + gift + strings.NewReplacer("Old", "New", "[0, 0]", "[1, 0]").Replace(hint) + lift).step(1)
	wantSame(t, "the hint of a trigger in another place", ecs.MissionOf(moved.World).Hint, "New")

	named := g.resumeIn(yard + strings.Replace(gift, "times", "name = 'giver'\ntimes", 1)).step(60)
	wantSame(t, "gifts, once the trigger has a name", len(named.World.Named("gift")), 1)
}

func TestUnnamedWatersAreMatchedByWhereTheyAre(t *testing.T) {
	const pond, lake = "[[water]]\nposition = [0, 20]\nsize = 6\nheight = 0.2\n", "[[water]]\nposition = [20, 20]\nsize = 6\nheight = 0.2\n"
	g := start(t, yard+pond, `cycad.act{action = "water", shown = false}`).step(1)
	wantSame(t, "the waters", g.resumeIn(yard+lake+pond).scene().Waters, []render.WaterLook{{}, {Hidden: true}})
}
