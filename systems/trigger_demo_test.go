package systems_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

// demoTour brings about the conditions of the demo's triggers, and ticks off those that it has seen fire.
type demoTour struct {
	*tripper
	shown map[string]bool
}

// shows checks that triggers have never fired, and that each does in the course of a deed.
func (d *demoTour) shows(deed func(), names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.wantFired(name, 0)
	}
	deed()
	for _, name := range names {
		d.shown[name] = true
		if len(d.fired[name]) == 0 {
			d.t.Errorf("%q did not fire; the player is at %.2f", name, d.place("Player"))
		}
	}
}

func (d *demoTour) zone(name string) asset.Zone {
	d.t.Helper()
	for _, trigger := range d.World.Level.Triggers {
		if trigger.Name == name {
			visit, _ := trigger.When[0].(asset.Visit)
			return visit.Zone
		}
	}
	d.t.Fatalf("there is no trigger %q", name)
	return asset.Zone{}
}

// visit puts someone just above a trigger's zone, and then in its middle.
func (d *demoTour) visit(who, name string) {
	d.t.Helper()
	zone := d.zone(name)
	d.put(who, zone.Box.Centre.XY().At(zone.Bounds().Max.Z+6))
	d.shows(func() { d.put(who, zone.Box.Centre) }, name)
}

// stand puts the player on whatever is highest below a point.
func (d *demoTour) stand(x, y, below float64) {
	floor, _ := d.Physics().Ground(geom.V3(x, y, below), 20, ecs.Filter{Skip: ecs.WalkerLayer})
	d.put("Player", geom.V3(x, y, floor.Point.Z+1.06))
	d.wait(0.3)
}

func (d *demoTour) poke(point geom.Vec3) {
	d.lookAt(point)
	d.press(ecs.Use)
	d.wait(0.8)
}

func TestEachOfTheDemosTriggersFiresUnderItsCondition(t *testing.T) {
	level, err := trespasser.Load(os.DirFS(testenv.Data(t, "trespasser-demo")), "demo.scn")
	if err != nil {
		t.Fatal(err)
	}
	shown := map[string]bool{}
	for name, tour := range map[string]func(*demoTour){
		"opening": (*demoTour).opening, "places": (*demoTour).places, "guns": (*demoTour).guns, "telephone": (*demoTour).telephone,
		"trailer": (*demoTour).trailer, "raptors": (*demoTour).raptors, "tyrannosaur": (*demoTour).tyrannosaur,
	} {
		t.Run(name, func(t *testing.T) { tour(&demoTour{watchTriggers(t, newGame(t, level, nil)), shown}) })
	}
	wantSame(t, "the number of triggers", len(level.Triggers), 48)
	for _, trigger := range level.Triggers {
		if !shown[trigger.Name] {
			t.Errorf("nothing shows that %q fires", trigger.Name)
		}
	}
}

func (d *demoTour) opening() {
	first := []string{"Trig_PVStart_Terrain-00", "Trig_PVStart_Fog-00", "Trig_PVStart_Sky-00", "Trig_PVStart_Ambient-00", "Trig_Amb_Sparse01", "Trig_Amb_Sparse02"}
	d.shows(d.tick, first...)
	wantSame(d.t, "how many fire in the first tick", len(d.fired), len(first))
	wantSame(d.t, "the ambient sounds", len(ecs.Cues.Read(d.World)), 2)
	wantSame(d.t, "the change to the air", d.scene().Environment, nil)
	d.shows(func() { d.wait(2) }, "TrigTutorMove-00")
	d.wait(10.5)
	if text := d.mission().Notices[0].Text; !strings.Contains(text, "{forward} and {back}") {
		d.t.Errorf("the third text is %q", text)
	}
	d.shows(func() { d.stand(745, 324, 70) }, "TrigTutorMoveCheck-00", "TrigTutorHand-00")
	d.wait(6)
	d.wantFired("TrigTutorMove-00", 3)
}

func (d *demoTour) places() {
	d.tick()
	bridge := d.place("S_AlumWw10x2-02")
	d.visit("Player", "TrigWWFall-00")
	d.stand(765, 327, 70)
	d.wait(2)
	if fallen := bridge.Z - d.place("S_AlumWw10x2-02").Z; fallen < 1 {
		d.t.Errorf("the false bridge fell %.2f m", fallen)
	}
	d.stand(757.95, 323.04, 68)
	d.shows(func() { d.poke(d.place("Pcallbutton00-00")) }, "TrigVTourGuide-00")
	for _, name := range []string{
		"TrigVH116-00", "TrigVH54-00", "TrigVA148-00", "Trig_AmbDinoDist01", "Trig_AmbDinoDist02", "Trig_AmbDinoDist03", "TrigRexCall2-00", "TrigRexCall-00",
	} {
		d.visit("Player", name)
	}
	if got := ecs.Directives.Read(d.World); len(got) != 1 || got[0].Creature != d.id("TRex_Alpha_A-00") || got[0].StayNear != "AnchorRex-00" {
		d.t.Errorf("the tyrannosaur is told %+v", got)
	}
	wantSame(d.t, "the outcome before the exit", ecs.OutcomeOf(d.World), ecs.Playing)
	d.shows(func() { d.stand(715, 476, 60) }, "TrigPlayerDemoEnd-00")
	wantSame(d.t, "the outcome", ecs.OutcomeOf(d.World), ecs.Won)
}

func (d *demoTour) guns() {
	d.stand(742.8, 321.9, 68)
	d.shows(func() { d.take("PSpasFrame03-02") }, "TrigGunPickup-00")
	d.shows(func() { d.shoot(geom.V3(742, 330, 67)) }, "TrigSpasPickup-00")
	d.stand(742, 362, 70)
	d.wait(1)
	d.shows(func() { d.shoot(d.place("RaptorB00-00")) }, "TrigRaptorShoot-00")
}

func (d *demoTour) telephone() {
	d.World.Remove(d.id("Pcallboxlid-00"))
	key := func(digit int) string { return fmt.Sprintf("TrigButtonBeepPVLoc%d-00", digit) }
	dial := func(digits ...int) {
		for _, digit := range digits {
			at := d.zone(key(digit)).Box.Centre
			d.poke(at)
		}
	}
	d.stand(752.2, 411.75, 54)
	d.shows(func() {
		d.shows(func() { dial(4, 2, 5, 8, 2, 6) }, key(4), key(2), key(5), key(8), key(6), "TrigKeypadSequence")
	}, "TrigHandPoint-00", "TrigHandUnPoint-00")
	d.shows(func() { dial(0, 1, 3, 7, 9, 9) }, key(0), key(1), key(3), key(7), key(9), "TrigOperator-00")
	d.wantFired("TrigKeypadSequence", 1)
}

func (d *demoTour) trailer() {
	d.Physics().Teleport(d.id("Scontrailershore-00"), geom.V3(731, 327, 60.6), geom.Orient(0, 0, geom.Radians(25)))
	d.wait(2)
	d.put("Player", d.place("Scontrailershore-00").XY().At(72))
	d.shows(func() { d.wait(1.6) }, "TrigSplashDownCheck-00", "TrigTrailerHack-00", "TrigTrailerHeal-00")
	wantSame(d.t, "the outcome", ecs.OutcomeOf(d.World), ecs.Playing)
	wantAbout(d.t, "the player's points", d.health("Player").Points, 50, 1)
}

func (d *demoTour) raptors() {
	arrived := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			ground, over := d.World.Level.Terrain.Height(d.place(name).XY())
			return !over || d.place(name).Z < ground || d.place(name).Z > ground+2
		})
	}
	// Both places are visited too early first: they wait for a death, and then for a new entry.
	ambush, last := func() { d.put("Player", geom.V3(732, 327, 59)) }, func() { d.put("Player", geom.V3(745, 425, 53)) }
	ambush()
	last()
	d.shows(func() { d.harm("RaptorC00-00", 1e4) }, "Trig_RaptorDieC00-00")
	d.shows(ambush, "TrigRapAttack2-00")
	wantSame(d.t, "two raptors have come", arrived("RaptorB100-01", "RaptorB100-02"), true)
	d.shows(func() { d.harm("RaptorB100-01", 1e4) }, "Trig_RaptorDie01-00")
	d.shows(func() { d.harm("RaptorB100-02", 1e4) }, "Trig_RaptorDie02-00")
	d.shows(last, "TrigLastRaptor-00")
	wantSame(d.t, "the last raptor has come", arrived("RaptorB101-00"), true)
}

func (d *demoTour) tyrannosaur() {
	d.tick()
	for _, name := range []string{"Trig_MusicTrex", "TrigRexRoar-00", "TrigRexEnd-00"} {
		wantSame(d.t, "the outcome before "+name, ecs.OutcomeOf(d.World), ecs.Playing)
		d.visit("TRex_Alpha_A-00", name)
	}
	wantSame(d.t, "the outcome", ecs.OutcomeOf(d.World), ecs.Won)
}
