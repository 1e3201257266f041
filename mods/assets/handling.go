package assets

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/content/generate/pieces"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxPoints bounds health and damage.
	maxPoints = 1e6
	// maxPiecePoints bounds the outline or profile of a piece.
	maxPiecePoints = 256
)

// generatePieces makes a model of [[piece]] tables, each a slab with an outline or a rod with a profile.
func generatePieces(s *store.Source, p *asset.Prefab) {
	mesh, repeat := &asset.Mesh{}, s.Float("repeat", 0, 0, MaxSide)
	s.Require("piece")
	for _, piece := range s.Sections("piece") {
		finish := pieces.Finish{Place: readOffset(piece), Surface: ReadSurface(piece), Repeat: piece.Float("repeat", repeat, 0, MaxSide)}
		finish.Surface.Soft = true // these are seen from close by, and mostly from behind
		key := "outline"
		if piece.Has("profile") {
			key = "profile"
		}
		switch points := piece.Points(key); {
		case len(points) < 2 || len(points) > maxPiecePoints:
			piece.Errorf(key, "a piece needs an outline or a profile of 2 to %d points", maxPiecePoints)
			piece.Skip()
		case key == "profile":
			pieces.AddRod(mesh, points, piece.Int("sides", 12, 3, 64), finish)
		default:
			width := piece.Float("width", 0.02, 0.0001, MaxSide)
			if err := pieces.AddSlab(mesh, points, width, piece.Float("bevel", width/8, 0, MaxSide), finish); err != nil {
				piece.Errorf(key, "%v", err)
			}
		}
	}
	if p.Model = asset.NewModel(p.Name, mesh); len(mesh.Positions) > 0 {
		box := mesh.Bounds().Box()
		box.Half = box.Half.Max(geom.V3(MinSide, MinSide, MinSide))
		p.Boxes = []asset.Collider{{Box: box}}
	}
}

func readOffset(s *store.Source) geom.Transform {
	return geom.Pose(s.Vec3("position", geom.Vec3{}), s.Rotation())
}

func readDamageScale(s *store.Source, p *asset.Prefab) {
	const harmless = 1e-9 // as zero would stand for 1
	p.DamageScale = max(harmless, s.Float("damage_scale", 1, 0, maxPoints))
}

// readHandling reads how a prefab is held and used.
func readHandling(s *store.Source, p *asset.Prefab) {
	readDamageScale(s, p)
	if s.Has("grip") {
		grip := s.Section("grip")
		p.Grip = &asset.Grip{Palm: readOffset(grip), Shape: grip.String("shape", "")}
		if grip.Has("eye") {
			hold := geom.Pose(grip.Vec3("eye", geom.Vec3{}), grip.Section("aim").Rotation())
			p.Grip.Hold = &hold
		}
	}
	if s.Has("gun") {
		p.Gun = readGun(s.Section("gun"))
	}
	if (p.Grip != nil || p.Gun != nil) && !p.Loose && !s.Has("loose") && !s.Failed() {
		s.Errorf("loose", "a thing with a grip or a gun needs loose = true to be picked up")
	}
}

func readGun(s *store.Source) *asset.Gun {
	const maxRounds, maxImpulse = 100_000, 10_000
	rounds := s.Int("rounds", 6, 0, maxRounds)
	gun := &asset.Gun{
		Muzzle: s.Vec3("muzzle", geom.Vec3{}),
		Rounds: rounds, Capacity: s.Int("capacity", rounds, rounds, maxRounds),
		Rate: s.Float("rate", 2, 0.01, ecs.TickRate), Automatic: s.Bool("automatic", false),
		Pellets: s.Int("pellets", 1, 1, 100), Spread: geom.Radians(s.Float("spread", 0, 0, 45)),
		Damage: s.Float("damage", 25, 0, maxPoints), Sedation: s.Float("sedation", 0, 0, maxPoints),
		Range: s.Float("range", 200, 0, tomlfile.Reach), Loudness: s.Float("loudness", 120, 0, tomlfile.Reach),
		Push: s.Float("push", 10, 0, maxImpulse), Recoil: s.Float("recoil", 3, 0, maxImpulse),
		Estimated: s.Bool("estimated", false),
	}
	gun.FlashAt = geom.At(s.Vec3("flash_position", gun.Muzzle))
	gun.FlashAt.Scale, gun.FlashSeconds = s.Float("flash_scale", 1, MinScale, MaxScale), s.Float("flash_seconds", 0, 0, 1)
	if s.Has("flashes") {
		for _, flash := range s.Sections("flashes") {
			flash.Require("model")
			gun.Flashes = append(gun.Flashes, ReadModel(flash, "model"))
		}
	} else if length := s.Float("flash", 0.25, 0, 100); length > 0 {
		gun.Flashes = []*asset.Model{pieces.Flash(length, 5), pieces.Flash(length, 6)}
	}
	return gun
}

// readVitals reads a [vitals] table.
func readVitals(s *store.Source, vitals asset.Vitals) asset.Vitals {
	vitals.Points = s.Float("points", vitals.Points, 0.001, maxPoints)
	vitals.Wounds = s.Float("wounds", vitals.Wounds, 0, vitals.Points)
	vitals.Regeneration = s.Float("regeneration", vitals.Regeneration, 0, maxPoints)
	vitals.Team = s.Int("team", vitals.Team, 0, math.MaxInt32)
	armour, damage := s.Section("armour"), s.Section("damage")
	for i := range vitals.Parts {
		part, name := &vitals.Parts[i], asset.BodyPart(i).String()
		part.Armour, part.Damage = armour.Float(name, part.Armour, -100, 1), damage.Float(name, part.Damage, 0, maxPoints)
	}
	return vitals
}

// readSpeciesVitals reads the vitals of a species whose build is known. Those left out go by its mass.
func readSpeciesVitals(s *store.Source, p *asset.Prefab) {
	const pointsAtOneKilogram, growth = 4, 0.7 // 100 kg gets 100 points, and six tonnes 1,800
	points := math.Ceil(pointsAtOneKilogram * math.Pow(max(1, p.Species.Build.Mass), growth))
	vitals := asset.Vitals{Points: points, Regeneration: max(1, points/1000)}
	vitals.Parts[asset.Head] = asset.PartVitals{Armour: -1, Damage: points / 5}
	vitals.Parts[asset.Tail] = asset.PartVitals{Armour: 0.5, Damage: points / 20}
	p.Species.Vitals = readVitals(s.Section("vitals"), vitals)
	readDamageScale(s, p)
}

// ReadCreatureVitals lets one [[creature]] differ from its species.
func ReadCreatureVitals(s *store.Source, o *asset.Object) {
	if o.Prefab == nil || o.Prefab.Species == nil || !s.Has("vitals") {
		return
	}
	prefab, species := *o.Prefab, *o.Prefab.Species
	species.Vitals = readVitals(s.Section("vitals"), species.Vitals)
	prefab.Species, o.Prefab = &species, &prefab
}

// ReadAvatar gives the player the avatar that is named, or else the generated one.
func ReadAvatar(s *store.Source, start *asset.Start) {
	if named := Avatars.At(s, "avatar"); named != nil {
		start.Avatar = *named
	} else {
		start.Avatar = human.Avatar()
	}
	start.Avatar.Vitals = readVitals(s.Section("vitals"), start.Avatar.Vitals)
}

// CompleteAvatar lends the generated body to an imported level: whole for her shadow, and to be seen if the level has none.
func CompleteAvatar(avatar *asset.Avatar) {
	generated := human.Avatar()
	avatar.Figure = generated.Figure
	if avatar.Body == nil {
		avatar.Body = generated.Body
	}
}
