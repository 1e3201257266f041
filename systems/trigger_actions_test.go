package systems_test

import (
	"image/color"
	"math"
	"reflect"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// acted returns a game in which a trigger has just done some actions, among a few things.
func acted(t *testing.T, actions ...string) *tripper {
	t.Helper()
	h := props(t, rule("t", "", actions...))
	h.fire("t")
	return h
}

func props(t *testing.T, tables ...string) *tripper {
	t.Helper()
	return trip(t, append(tables, block("crate", 5, 0, cube(1), 10), block("plinth", 10, 0, geom.V3(2, 2, 2), 0), raptorAt("raptor", -10, 0, 0),
		"[[water]]\nname = \"pond\"\nposition = [0, 20]\nsize = 6\nheight = 0.2")...)
}

func (h *tripper) scene() *render.Scene { return h.Watch().Scene(1, 0, 0) }

func (h *tripper) mission() ecs.Mission { return *ecs.Missions.Get(h.World, ecs.PlayerID) }

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantAbout(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

func TestActionWin(t *testing.T) {
	h := acted(t, `action = "win";level = "base:valley"`, `action = "health";points = 0`)
	wantSame(t, "outcome", ecs.OutcomeOf(h.World), ecs.Won)
	wantSame(t, "next level", h.mission().NextLevel, "base:valley")
}

func TestActionsCheckpointAndHint(t *testing.T) {
	h := acted(t, `action = "checkpoint";name = "gate"`, `action = "hint";text = "Look up."`)
	wantSame(t, "checkpoints", ecs.Checkpoints.Read(h.World), []ecs.Checkpoint{{Name: "gate"}})
	h.tick()
	wantSame(t, "checkpoints a tick later", len(ecs.Checkpoints.Read(h.World)), 0)
	wantSame(t, "hint", h.mission().Hint, "Look up.")
}

func TestActionFlag(t *testing.T) {
	h := trip(t, rule("f", ""), asks("f"), rule("on", "", `action = "flag";trigger = "f"`),
		rule("off", "", `action = "flag";trigger = "f";turn = "off"`), rule("flip", "", `action = "flag";trigger = "f";turn = "flip"`))
	for i, name := range []string{"on", "off", "flip", "flip"} {
		h.fire(name)
		h.wantHolds("f", i%2 == 0)
	}
}

func TestActionText(t *testing.T) {
	h := trip(t, rule("done", ""), rule("t", `order = "in_turn"`, `action = "text";text = "One";seconds = 1;side = "right";colour = "#ff0000"`, `action = "fire";trigger = "done"`),
		rule("nag", `when = "inside";position = [0, 0];radius = 1;times = 30;if = "fired(t)"`, `action = "text";text = "Two"`))
	h.fire("t")
	wantSame(t, "the first", h.mission().Notices[0], ecs.Notice{Text: "One", Seconds: 1, Side: 1, Colour: color.NRGBA{R: 255, A: 255}})
	h.wait(1)
	h.wantTicks("done", 61)
	wantSame(t, "what follows", h.mission().Notices, []ecs.Notice{{Text: "Two", Seconds: 3}})
	h.wait(3)
	wantSame(t, "texts left", len(h.mission().Notices), 0)
}

func TestActionPicture(t *testing.T) {
	h := props(t, rule("on", "", `action = "picture";texture = "base:crate";at = [0.5, 0]`), rule("off", "", `action = "picture"`))
	h.fire("on")
	if shown := resume(t, h.Game).Overlay(); shown.Picture == nil || *shown.At != geom.V2(0.5, 0) {
		t.Errorf("the overlay is %+v", shown)
	}
	h.fire("off")
	wantSame(t, "the overlay", h.Overlay(), asset.ShowPicture{})
}

func TestActionsShowAndHide(t *testing.T) {
	h := props(t, rule("hide", "", `action = "hide";target = "plinth"`), rule("show", "", `action = "show";target = "plinth"`),
		rule("toggle", "", `action = "toggle";target = "plinth"`))
	for i, name := range []string{"hide", "show", "toggle", "toggle"} {
		h.fire(name)
		wantSame(t, "objects absent after "+name, len(h.scene().Absent), 1-i%2)
		wantSame(t, "its boxes", len(h.Physics().SolidsOf(nil, h.id("plinth"))), 1)
	}
}

func TestActionAnimate(t *testing.T) {
	h := props(t, rule("first", "", `action = "animate";target = "plinth";interval = 0.01;split = 2`),
		rule("second", "", `action = "animate";target = "plinth";frame = 2`), rule("stop", "", `action = "animate";target = "plinth";stop_at = 4`))
	ecs.Drawings.Get(h.World, h.id("plinth")).Model.Details[0].Mesh.Parts[0].Surface = &asset.Surface{Frames: make([]*asset.Texture, 5)}
	var frames []int
	for _, name := range []string{"first", "", "", "second", "", "", "", "stop", "", "", ""} {
		h.fire(name)
		frames = append(frames, h.appearance("plinth").Frame)
	}
	wantSame(t, "frames", frames, []int{0, 1, 0, 2, 3, 4, 2, 3, 4, 4, 4})
}

func (h *tripper) appearance(name string) (look ecs.Appearance) {
	if set := ecs.Appearances.Get(h.World, h.id(name)); set != nil {
		look = *set
	}
	return look
}

func TestActionsFreezeAndPush(t *testing.T) {
	h := props(t, rule("freeze", "", `action = "freeze";target = "crate"`), rule("toss", "", `action = "push";target = "crate";velocity = [0, 2, 0]`),
		rule("strike", "", `action = "push";target = "crate";impulse = [30, 0, 0];at = [5, 0.5, 5]`))
	h.put("crate", geom.V3(5, 0, 5))
	h.fire("freeze")
	h.wait(0.5)
	wantAbout(t, "its height while frozen", h.place("crate").Z, 5, 0.02)
	h.fire("toss")
	body := ecs.Bodies.Get(h.World, h.id("crate"))
	wantSame(t, "its velocity", body.Velocity, geom.V3(0, 2, 0))
	h.fire("strike")
	wantAbout(t, "its speed from the blow", body.Velocity.X, 3, 0.01)
	if body.Spin.Z >= 0 {
		t.Errorf("a blow off its middle left it spinning at %v", body.Spin)
	}
}

func TestActionTeleport(t *testing.T) {
	h := acted(t, `action = "teleport";target = "crate";position = [10, 0]`, `action = "teleport";target = "player";position = [3, 4];heading = 90`,
		`action = "teleport";target = "raptor";position = [-5, 5, 9]`)
	wantAbout(t, "the crate's height over the plinth", h.place("crate").Z, 2.5, 0.001)
	wantAbout(t, "the player's distance from the mark", h.place("Player").Dist(geom.V3(3, 4, 1.05)), 0, 0.01)
	wantAbout(t, "the player's heading", h.view().Heading, math.Pi/2, 0.01)
	wantSame(t, "the raptor's place", h.place("raptor"), geom.V3(-5, 5, 9))
}

func TestActionMoveLiftsThePlayer(t *testing.T) {
	h := props(t, rule("t", "", `action = "move";target = "plinth";stop = [{seconds = 1, position = [10, 0, 3]}, {seconds = 2, heading = 90}]`))
	h.put("Player", geom.V3(10, 0, 3.05))
	h.fire("t")
	h.wait(0.5)
	wantAbout(t, "its height half way", h.place("plinth").Z, 2, 0.001)
	h.Game = resume(t, h.Game)
	h.wait(2)
	wantSame(t, "its place", h.place("plinth"), geom.V3(10, 0, 3))
	wantAbout(t, "its heading", ecs.Transforms.Get(h.World, h.id("plinth")).Rotation.Heading(), math.Pi/2, 0.001)
	wantAbout(t, "the player's height", h.place("Player").Z, 5.05, 0.01)
}

func TestActionsThatEmptyHerHand(t *testing.T) {
	for _, action := range []string{`action = "let_go"`, `action = "teleport";target = "revolver";position = [9, 9]`, `action = "remove";target = "revolver"`} {
		h := trip(t, lying("revolver", 0, 1), rule("t", "", action))
		h.wait(0.5)
		h.take("revolver")
		h.fire("t", "")
		wantSame(t, "in the player's hand after "+action, h.arm().Held, ecs.None)
	}
}

func TestActionHand(t *testing.T) {
	wantSame(t, "shape", acted(t, `action = "hand";shape = "pointing"`).arm().Shape, asset.ShapePointing)
}

func TestActionsSpawnAndRemove(t *testing.T) {
	h := props(t, rule("make", "", `action = "spawn";prefab = "base:crate";name = "gift";position = [0, 9]`),
		rule("seen", `when = "enter";who = "gift";position = [0, 9];radius = 2`), rule("clear", "", `action = "remove";target = ["gift", "plinth"]`))
	h.World.Catalogue, _ = handlersCatalogue()
	h.fire("make", "make", "")
	h.wantFired("seen", 2)
	h.fire("clear", "clear")
	wantSame(t, "what is left", h.World.Find("gift")+h.World.Find("plinth"), ecs.None)
}

func TestActionsOnLinks(t *testing.T) {
	h := props(t, rule("hang", "", `action = "link";target = "crate";kind = "hinge";damping = 0`),
		rule("turn", "", `action = "motor";target = "crate";speed = 90`), rule("back", "", `action = "motor";target = "crate";force = -400;add = true`),
		rule("lever", "", `action = "motor";target = "crate";force = 10;lever = "crate";break_force = 5000`), rule("cut", "", `action = "unlink";target = "crate"`))
	h.put("crate", geom.V3(5, 0, 3))
	h.fire("hang", "hang", "turn")
	h.wait(1)
	links, body := h.Physics().Links(h.id("crate")), ecs.Bodies.Get(h.World, h.id("crate"))
	wantSame(t, "links", len(links), 1)
	wantAbout(t, "its turn", links[0].Travel, math.Pi/2, 0.1)
	wantAbout(t, "its height", h.place("crate").Z, 3, 0.05)
	h.fire("back")
	h.wait(0.3)
	wantAbout(t, "its spin", body.Spin.Z, -math.Pi/2, 0.05)
	h.fire("lever")
	link := h.Physics().Links(h.id("crate"))[0]
	wantAbout(t, "the force from the lever", link.Motor.Force, 10*link.Travel, 0.01)
	wantSame(t, "the break force", link.BreakForce, 5000)
	h.fire("cut")
	h.wait(1.5)
	wantAbout(t, "its height once cut down", h.place("crate").Z, 0.5, 0.1)
}

func TestActionHealth(t *testing.T) {
	h := props(t, rule("set", "", `action = "health";points = 20;max = 40;regeneration = 10`), rule("hurt", "", `action = "health";damage = 25`),
		rule("raise", "", `action = "health";target = "raptor";points = 5`))
	h.fire("set")
	h.wait(1)
	wantAbout(t, "the player's points", h.health("Player").Points, 30, 0.01)
	h.wait(2)
	h.fire("hurt", "")
	wantAbout(t, "the player's points after harm", h.health("Player").Points, 15, 0.2)
	h.harm("raptor", 1e6)
	h.fire("raise")
	wantSame(t, "the raptor's life", ecs.Alive(h.World, h.id("raptor")), true)
}

func TestActionMind(t *testing.T) {
	h := acted(t, `action = "mind";target = "raptor";drives.hunger = 1;stay_near = "crate";awake = true`,
		`action = "mind";position = [20, 20];radius = 3;suspended = true`, `action = "mind";suspended = false`)
	got := ecs.Directives.Read(h.World)
	if len(got) != 2 || got[0].Creature != h.id("raptor") || got[0].Drives["hunger"] != 1 || got[0].StayNear != "crate" || !*got[0].Awake || *got[1].Suspended {
		t.Errorf("the directives are %+v", got)
	}
}

func TestActionsOfSound(t *testing.T) {
	h := props(t, rule("t", "", `action = "sound";sound = "base:beep";on = "crate";gain = -6;loop = true;far = 9`,
		`action = "sound";text = "Who is there?";position = [1, 2, 3]`, `action = "fade";rate = -5`,
		`action = "reverb";place = "cave";decay = 4`, `action = "splash";position = [0, 20, 0.2];size = 2`), rule("dry", "", `action = "reverb"`))
	h.fire("t")
	wantSame(t, "cues", ecs.Cues.Read(h.World), []ecs.Cue{
		{Name: "base:beep", On: h.id("crate"), Gain: -6, Repeats: ecs.Forever, Far: 9},
		{Kind: asset.SpeechSound, Text: "Who is there?", At: ecs.SomePoint(geom.V3(1, 2, 3))},
	})
	wantSame(t, "fades", ecs.Fades.Read(h.World), []ecs.Fade{{Kind: asset.MusicSound, Rate: -5}})
	wantSame(t, "the decay", ecs.Reverbs.Get(h.World, ecs.PlayerID).Decay, 4)
	wantSame(t, "the splash's size", ecs.Splashes.Read(h.World)[0].Size, 2)
	h.fire("dry")
	wantSame(t, "the reverb", ecs.Reverbs.Get(h.World, ecs.PlayerID), nil)
}

func TestActionsAirAndWater(t *testing.T) {
	h := acted(t, `action = "air";fog.distance = 20;sun.strength = 0;zoom = 2`, `action = "air";fog.colour = "#000080";sky.colour = "#000010"`,
		`action = "water";colour = "#800000"`, `action = "water";name = "pond";shown = false`)
	want := h.World.Level.Environment
	want.Fog.Half, want.Fog.Colour, want.Sun = 20, color.NRGBA{B: 128, A: 255}, asset.Light{}
	want.Sky.Colour, want.Sky.Clouds = color.NRGBA{B: 16, A: 255}, nil
	h.Game = resume(t, h.Game)
	wantSame(t, "the environment", *h.scene().Environment, want)
	wantSame(t, "the zoom", h.scene().Zoom, 2)
	wantSame(t, "the water", h.scene().Waters, []render.WaterLook{{Hidden: true, Colour: color.NRGBA{R: 128, A: 255}}})
}

func TestDaylightDimsAndComesBack(t *testing.T) {
	h := acted(t, `action = "air";daylight = 0`)
	h.Game = resume(t, h.Game)
	day, night := h.World.Level.Environment, *h.scene().Environment
	if night.Sun.R > day.Sun.R/3 || night.Fog.Colour.B > day.Fog.Colour.B/4 || night.Sky.Dimming.B < 0.75 {
		t.Errorf("by night the sun is %v, and the fog %v", night.Sun, night.Fog)
	}
	if _, err := h.World.Act(asset.SetAir{Daylight: new(1.0)}); err != nil || h.scene().Environment != nil {
		t.Errorf("by day the environment is %v, after %v", h.scene().Environment, err)
	}
}

func TestAnAttachedThingFollows(t *testing.T) {
	h := props(t, block("flag", 6, 0, geom.V3(0.1, 0.1, 1), 0)+"solid = false\nfollows = \"crate\"")
	h.Physics().Teleport(h.id("crate"), geom.V3(0, 9, 0.5), geom.Yaw(math.Pi/2))
	h.tick()
	wantAbout(t, "its distance from its place", h.place("flag").Dist(geom.V3(0, 10, 0.5)), 0, 0.02)
}
