package trespasser

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// importVitals gives the animals and the player their health, and the player a body and a voice.
func (im *importer) importVitals() {
	for t := range im.ofClass("CAnimal") {
		if ecs.Creatures.In(t.prefab) != nil {
			vitals := im.vitals(t, t.name)
			if vitals.Points <= 0 {
				vitals = asset.HumanVitals()
			}
			t.add(ecs.Vitals.With(vitals))
		}
	}
	im.level.Start.NoSwim = true // the original's player walks on the bottom, and its levels count on that
	avatar := &im.level.Start.Avatar
	avatar.Sprays, avatar.Lines = im.sprays(), im.lines()
	player := im.first("Player")
	if player == nil {
		return
	}
	avatar.Vitals = im.vitals(player, scn.PlayerName)
	body, err := im.playerBody(player)
	if err != nil {
		im.warnf("the body of %q cannot be used: %v", player.name, err)
	}
	avatar.Body = body
}

func (im *importer) vitals(t *placed, savedAs string) asset.Vitals {
	// The game takes ten points a second for each unit of a box's Damage, and a strike touches for about a fifth of one.
	const damageUnit, minPoints = 2, 1e-3
	own := func(name string, absent float64) float64 {
		return nonNegative(t.stored.Properties, name, nonNegative(t.props, name, absent))
	}
	points := own("HitPoints", 100)
	v := asset.Vitals{
		Points: max(minPoints, own("MaxHitPoints", points)), Regeneration: own("Regeneration", 1),
		Team: t.stored.Properties.Int("Team", t.props.Int("Team", 0)),
	}
	if im.scene != nil {
		if saved, err := im.scene.Creature(savedAs); im.sceneOK(err) && saved != nil {
			points = saved.HitPoints
		}
	}
	v.Wounds = geom.Clamp(v.Points-points, 0, v.Points)
	for part, key := range [asset.BodyPartCount]string{asset.Body: "Body", asset.Head: "Head", asset.Tail: "Tail"} {
		box := im.named[t.props.Text(key, t.meshOwner.props.Text(key, ""))]
		if box != nil {
			v.Parts[part] = asset.PartVitals{
				Armour: 1 - nonNegative(box.props, "Armour", 1),
				Damage: damageUnit * nonNegative(box.props, "DamagePerSecond", nonNegative(box.props, "Damage", 1)),
			}
		}
	}
	return v
}
