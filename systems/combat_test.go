package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

func (h *handler) part(name string, part asset.BodyPart) geom.Vec3 {
	return ecs.HitBoxes.Get(h.World, h.id(name))[part].Box.Centre
}

func TestAGunFiresAtItsRateUntilEmptyAndIsThenAClub(t *testing.T) {
	h := handle(t, lying("machine-pistol", 0, 1))
	h.take("machine-pistol")
	h.face(0, 0)
	h.input.Held = ecs.Use
	h.wait(2)
	if len(h.shots) != 28 {
		t.Errorf("at 14 a second, two seconds gave %d shots", len(h.shots))
	}
	h.wait(2.5)
	if len(h.shots) != 37 || !h.shots[36].Dry || h.shots[35].Dry {
		t.Errorf("36 rounds gave %d pulls, the last %+v", len(h.shots), h.shots[len(h.shots)-1])
	}
	var lines []string
	for _, speech := range h.said {
		lines = append(lines, speech.Line)
	}
	if want := []string{"found-full", "count-half", "count-0"}; !slices.Equal(lines, want) {
		t.Errorf("the player said %v, want %v", lines, want)
	}
	h.press(ecs.Use)
	if !h.did(ecs.Swung, "machine-pistol") {
		t.Error("the empty gun was not swung")
	}
}

func TestAShotKicksFlashesAndKnocksDownItsTarget(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), block("can", 0, 20, geom.V3(0.2, 0.2, 0.3), 0.5))
	h.take("revolver")
	h.lookAt(h.place("can"))
	h.input.Held = ecs.Reach
	h.wait(1)
	things, aim := len(h.Watch().Scene(1, 0, 0).Things), h.view().Rotation().Forward()
	h.press(ecs.Use)
	if scene := h.Watch().Scene(1, 0, 0); len(scene.Things) != things+2 || len(scene.Sprites) == 0 { // the flash and the hole
		t.Errorf("a shot shows %d more things and %d particles", len(scene.Things)-things, len(scene.Sprites))
	}
	rise := func() float64 { return ecs.Transforms.Get(h.World, h.id("revolver")).Rotation.Forward().Z - aim.Z }
	h.wait(0.08)
	if rise() < 0.1 {
		t.Errorf("the muzzle rose by %.3f", rise())
	}
	h.wait(1)
	if math.Abs(rise()) > 0.002 || h.place("can").Y < 21 {
		t.Errorf("afterwards the muzzle is %.3f high and the can is at %.2f", rise(), h.place("can"))
	}
}

func TestArmourGoesByThePartHitAndWallsStopBullets(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), raptorAt("raptor", 0, 8, 90)+"\n[creature.vitals]\npoints = 500",
		raptorAt("hidden", 0, -8, 90), block("wall", 0, -4, geom.V3(6, 0.05, 3), 0))
	h.take("revolver")
	for part, want := range []float64{asset.Body: 34, asset.Head: 68, asset.Tail: 17} {
		h.hurts = nil
		h.shoot(h.part("raptor", asset.BodyPart(part)))
		if len(h.hurts) != 1 || h.hurts[0].Points != want || h.hurts[0].Attacker != ecs.PlayerID {
			t.Errorf("a shot in the %v gave %+v, want %g points", asset.BodyPart(part), h.hurts, want)
		}
	}
	h.shoot(h.part("hidden", asset.Body))
	if h.health("hidden").Fraction() < 1 || h.hits[len(h.hits)-1].Target != h.id("wall") {
		t.Errorf("a shot at the wall ended as %+v", h.hits[len(h.hits)-1])
	}
}

func TestADartPutsARaptorToSleepForAWhile(t *testing.T) {
	h := handle(t, lying("tranquilliser", 0, 1), raptorAt("raptor", 0, 8, 90)+"\n[creature.vitals]\npoints = 100\nregeneration = 20")
	h.take("tranquilliser")
	h.shoot(h.part("raptor", asset.Body))
	if !h.health("raptor").Sedated {
		t.Errorf("darted, it has %+v", h.health("raptor"))
	}
	h.wait(3)
	if h.health("raptor").Sedated || h.health("raptor").Fraction() < 1 {
		t.Errorf("later it has %+v", h.health("raptor"))
	}
}

func TestAClubHurtsOnlyWhenSwungAndOnceASwing(t *testing.T) {
	h := handle(t, lying("club", 0, 1), raptorAt("raptor", 0, 3, 90))
	h.take("club")
	for _, distance := range []float64{1.3, 1.1, 0.9} {
		h.walkTo(h.place("raptor").XY(), distance)
		h.lookAt(h.part("raptor", asset.Body))
		h.wait(0.5)
		if len(h.hurts) > 0 {
			t.Fatalf("walking up to it gave %+v", h.hurts)
		}
		h.press(ecs.Use)
		h.wait(1)
		if len(h.hurts) != 1 || h.hurts[0].Points < 10 || h.hurts[0].Points > 70 || h.hurts[0].Attacker != ecs.PlayerID {
			t.Errorf("a swing from %g m gave %+v", distance, h.hurts)
		}
		h.hurts = nil
	}
}

func TestABiteHurtsAllButItsOwnTeam(t *testing.T) {
	const team = "\n[creature.vitals]\nteam = 4"
	h := handle(t, raptorAt("biter", 0, 2.3, 180), raptorAt("friend", 10, 2.3, 180)+team, raptorAt("mate", 10, 0, 90)+team,
		raptorAt("foe", -10, 2.3, 180)+team, raptorAt("stranger", -10, 0, 90))
	if len(h.hurts) > 0 {
		t.Fatalf("standing still gave %+v", h.hurts)
	}
	for biter, target := range map[string]string{"biter": "Player", "friend": "mate", "foe": "stranger"} {
		*ecs.Intents.Get(h.World, h.id(biter)) = ecs.Intent{Action: ecs.Bite, Target: ecs.OptionalPoint{Set: true, At: h.place(target)}}
	}
	h.wait(1.5)
	player, stranger, mate := h.harmTo("Player", ecs.ByAttack), h.harmTo("stranger", ecs.ByAttack), h.harmTo("mate", ecs.ByAttack)
	if player < 10 || player > 50 || stranger < 10 || mate > 0 {
		t.Errorf("a bite took %.0f points from the player, %.0f from a stranger and %.0f from a mate", player, stranger, mate)
	}
}

func TestFallsHurtByTheirHeight(t *testing.T) {
	for height, want := range map[float64]float64{2.6: 0, 4: 41, 5.4: 90, 6: 111} {
		h := handle(t)
		h.Physics().Teleport(ecs.PlayerID, playerPlace(h.Game).Add(geom.V3(0, 0, height)), geom.IdentityQuat())
		h.wait(1.5)
		if got := h.harmTo("Player", ecs.ByFall); math.Abs(got-want) > 5 || h.health("Player").Dead != (want > 100) {
			t.Errorf("a fall of %g m took %.0f points, want %g; dead: %v", height, got, want, h.health("Player").Dead)
		}
	}
}

func TestAFallWithNothingBelowEnds(t *testing.T) {
	h := handle(t)
	h.Physics().Teleport(ecs.PlayerID, geom.V3(50_000, 0, 0), geom.IdentityQuat())
	h.wait(6)
	if !h.health("Player").Dead {
		t.Errorf("the player is still falling, at %v", playerPlace(h.Game))
	}
}

func TestAFallingCrateHurtsButRunningIntoOneDoesNot(t *testing.T) {
	h := handle(t, block("safe", 0, 4, cube(1.2), 400), lying("crate", 4, 0))
	h.input.Forward = 1
	h.wait(2)
	if len(h.hurts) > 0 {
		t.Errorf("running into a safe gave %+v", h.hurts)
	}
	h.input.Forward = 0
	h.walkTo(geom.V2(0, 0), 0.3)
	h.Physics().Teleport(h.id("crate"), playerPlace(h.Game).Add(geom.V3(0, 0, 2.7)), geom.IdentityQuat())
	h.wait(1.5)
	if h.harmTo("Player", ecs.ByImpact) < 20 || h.health("Player").Dead {
		t.Errorf("a crate dropped 1.5 m on the player gave %+v", h.hurts)
	}
}

func TestWoundsShowOnTheTattooAndHeal(t *testing.T) {
	h := handle(t)
	tattoo := func() int {
		things := h.Watch().Scene(1, 0, 0).Things
		return things[slices.IndexFunc(things, func(thing render.Thing) bool { return thing.FollowsView })].Frame
	}
	for _, points := range []float64{math.NaN(), -5, 0} {
		ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Points: points})
	}
	h.tick()
	if len(h.hurts) > 0 || tattoo() != 0 {
		t.Fatalf("senseless harm gave %+v", h.hurts)
	}
	ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Points: 62})
	h.tick()
	if tattoo() != 6 || h.view().Flash.A == 0 {
		t.Errorf("hurt, the player shows frame %d and a flash of %v", tattoo(), h.view().Flash)
	}
	h.wait(3)
	if tattoo() != 5 || h.view().Flash.A != 0 || math.Abs(h.health("Player").Points-41) > 0.01 {
		t.Errorf("later the player shows frame %d and a flash of %v, with %+v", tattoo(), h.view().Flash, h.health("Player"))
	}
}

func TestTheDeadDropWhatTheyHoldAndCanBeRevived(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1))
	h.take("revolver")
	ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Points: math.Inf(1)})
	h.tick()
	ecs.Heals.Send(h.World, ecs.Heal{Patient: ecs.PlayerID, Points: 50})
	h.wait(2)
	if len(h.deaths) != 1 || h.health("Player").Points > 0 || h.arm().Held != ecs.None || h.view().Eye.Z > 0.35 {
		t.Errorf("%d deaths leave the player with %+v, holding %d, the eye at %.2f", len(h.deaths), h.health("Player"), h.arm().Held, h.view().Eye.Z)
	}
	ecs.Heals.Send(h.World, ecs.Heal{Patient: ecs.PlayerID, Points: 50, Revive: true})
	h.wait(2)
	if h.health("Player").Dead || h.view().Eye.Z < 1.5 || h.view().Flash.A != 0 {
		t.Errorf("revived, the player has %+v and sees %+v", h.health("Player"), h.view())
	}
}

func TestACureInTheSameTickPreventsDeath(t *testing.T) {
	rescue := func(g *systems.Game) error {
		g.Add(systems.Report, ecs.System{Name: "rescue", Step: func() {
			for _, hurt := range ecs.Hurts.Read(g.World) {
				ecs.Heals.Send(g.World, ecs.Heal{Patient: hurt.Victim, Points: 50})
			}
		}})
		return nil
	}
	game, err := systems.New(levelWritten(bareGround())(t, baseCatalogue(t)), systems.Options{Extensions: []systems.Extension{rescue}})
	if err != nil {
		t.Fatal(err)
	}
	h := &handler{t: t, Game: game}
	ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Points: 500})
	h.tick()
	if len(h.deaths) > 0 || h.health("Player") != (ecs.Health{Points: 50, Max: 100, Regeneration: 1}) {
		t.Errorf("the player has %+v after %d deaths", h.health("Player"), len(h.deaths))
	}
}
