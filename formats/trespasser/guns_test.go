package trespasser

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func TestAGunIsImportedWithItsGripAndVoice(t *testing.T) {
	level, objects := loadYard(t, yardFiles(
		tt.Placement{Name: "Gun-00", Position: geom.V3(5, 0, 0), Angles: geom.Vec3{Z: math.Pi / 2}, Scale: 0.5, Props: tt.Props{
			"Class": "CGun", "Tangible": true, "Moveable": true, "Ammo": 9, "MaxAmmo": 6, "Damage": 18.0, "ROF": 0.0,
			"Push": 200.0, "Barrel": "$Barrel", "MFlashObject0": "Flash",
		}},
		tt.Placement{Name: "Gun-01", Position: geom.V3(9, 9, 0)},
		tt.Placement{Name: "$Barrel", Position: geom.V3(4.5, 0, 0.1)},
		tt.Placement{Name: "Flash", Props: tt.Props{"Class": "CMuzzleFlash"}},
		tt.Placement{Name: "Grip", Position: geom.V3(5.2, 0, 0), Props: tt.Props{"Class": "CMagnet", "HandPickup": true, "Substitute": 9, "SlaveObject": "Gun-00"}},
		tt.Placement{Name: "Voice", Props: tt.Props{
			"Class": "Player Settings", "Ammo": tt.Props{"A03": tt.Props{"A00": "THREE"}},
			"Ouch": tt.Props{"A00": tt.Props{"A00": "OH"}, "A01": tt.Props{"A00": "OW", "Damage": 0.5}, "A02": tt.Props{"A00": "AH", "Damage": 0.0}},
		}},
		tt.Placement{Name: "Sparks", Props: tt.Props{"Class": "CParticles", "A00": "Tin", "R": 250, "Max": tt.Props{"Number": 1_000_000}}},
	))
	p, avatar := objects["Gun-01"].Prefab, level.Start.Avatar
	tt.WantNear(t, "the muzzle", ecs.Guns.In(p).Muzzle, geom.V3(0, 1, 0.2))
	tt.WantNear(t, "the palm", ecs.Grips.In(p).Palm.Position, geom.V3(0, -0.4, 0))
	says := func(key, sample string) bool { return slices.Equal(avatar.Lines[key], []string{sample}) }
	wantAll(t, map[string]bool{
		"it starts with no more than it holds":   ecs.Guns.In(p).Rounds == 6,
		"it has some rate of fire":               ecs.Guns.In(p).Rate > 0,
		"its Damage is the bullet's, not a blow": ecs.Guns.In(p).Damage == 18 && ecs.Weapons.In(p) == nil,
		"its push is an impulse":                 near(ecs.Guns.In(p).Push, 15),
		"its flash keeps its own size":           len(ecs.Guns.In(p).Flashes) == 1 && near(ecs.Guns.In(p).FlashScale, 2),
		"it is sighted from behind and above":    ecs.Grips.In(p).Hold.Position.Y < -1 && ecs.Grips.In(p).Hold.Position.Z > 1,
		"its hand shape is named":                ecs.Grips.In(p).Shape == asset.ShapeGrasping,
		"the player counts":                      says("count-3", "THREE") && avatar.Lines["count-2"] == nil,
		"cries go by health":                     says("hurt", "OH") && says("hurt-badly", "OW") && says("death", "AH"),
		"particles are bounded":                  len(avatar.Sprays) == 1 && avatar.Sprays[0].Count < 100 && avatar.Sprays[0].Colour.R == 250,
		"a player with no joints has no body":    avatar.Body == nil && avatar.Vitals.Points == 100,
	})
}

func TestThePlayersBodyIsBoundToHerArm(t *testing.T) {
	load := func(wristPoint int) *asset.Level {
		placements := []tt.Placement{
			{Name: "Anne", Scale: 2, Props: tt.Props{"Class": "Player", "NumJoints": 20, "PVA": -2, "HitPoints": 80.0, "MaxHitPoints": 120.0, "A00": "$Fist"}},
			{Name: "$Fist"},
		}
		for j := range playerJoints {
			joint := tt.Placement{Name: fmt.Sprintf("$JAnne%02d", j)}
			if j >= shoulderJoint && j <= knuckleJoint {
				joint.Position = geom.V3(0.2, 0.4*float64(j-shoulderJoint), 0.5)
			}
			if j == knuckleJoint {
				joint.Props = tt.Props{"A00": wristPoint}
			}
			placements = append(placements, joint)
		}
		files := yardFiles()
		files["data/YARD.grf"].Data = tt.GRF(placements...)
		level, _ := loadYard(t, files)
		return level
	}
	avatar, broken := load(3).Start.Avatar, load(99)
	tt.WantNear(t, "the palm", avatar.Body.Palm.Position, geom.V3(0.2, 0.8+palmReach, 0.5))
	onWrist := func(b asset.Binding) bool { return avatar.Body.Model.Joints[b.Joints[0]].Name == "wrist" }
	wantAll(t, map[string]bool{
		"the knuckles go with the wrist":    slices.ContainsFunc(avatar.Body.Model.Details[0].Mesh.Bindings, onWrist),
		"a hand shape keeps its own scale":  near(avatar.Body.Shapes[1].Model.Bounds().Size().X, avatar.Body.Model.Bounds().Size().X/2),
		"the player starts wounded":         avatar.Vitals.Points == 120 && avatar.Vitals.Wounds == 40,
		"a bad binding costs only the body": broken.Start.Avatar.Body == nil && warned(broken, "point 99"),
	})
}

func TestTheDemosGunsBodyAndVitals(t *testing.T) {
	im := importedDemo(t)
	revolver, avatar := im.named["PS&W686-01"], im.level.Start.Avatar
	small, rex := ecs.Vitals.In(im.named["RaptorC00-00"].prefab), ecs.Vitals.In(im.named["TRex_Alpha_A-00"].prefab)
	muzzle, gun := ecs.Guns.In(revolver.prefab).Muzzle.Scale(revolver.placed.Scale), ecs.Guns.In(revolver.prefab)
	wantAll(t, map[string]bool{
		"the revolver's barrel is known":       muzzle.Dist(geom.V3(0, 0.2, 0.077)) < 0.002,
		"it fires six shots of 18 points":      gun.Rounds == 6 && gun.Damage == 18 && gun.Rate == 3,
		"the machine pistol is estimated":      ecs.Guns.In(im.named["PMac10-01"].prefab).Estimated,
		"the player has 14 shapes of the hand": len(avatar.Body.Shapes) == 14,
		"the player's wrist is 0.78 m ahead":   avatar.Body.Model.Joints[3].Bind.Position.Dist(geom.V3(0.204, 0.781, 0.457)) < 0.005,
		"the small raptor has 40 points":       small.Points == 40 && small.Team == 20 && small.Parts[asset.Head].Armour == -1,
		"the tyrannosaur's bite kills":         rex.Points == 3000 && rex.Regeneration == 3 && rex.Parts[asset.Head].Damage >= avatar.Vitals.Points,
	})
}
