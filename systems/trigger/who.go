package trigger

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// footSize is the side, in metres, of the cube that counts as the player's feet.
const footSize = 0.5

// subject is an entity, or one part of the player.
type subject struct {
	ID   ecs.ID `cbor:"ID"`
	Part part   `cbor:"Part"`
}

// part is a part of the player. Saves store the values.
type part uint8

const (
	whole part = iota
	hand
	feet
)

// is reports whether a subject is in a set.
func (s *Triggers) is(who *asset.Who, sub subject) bool {
	switch {
	case who.Anything():
		return true
	case sub.ID == ecs.None:
		return false
	case sub.Part == hand:
		return who.Hand
	case sub.ID == ecs.PlayerID:
		return who.Player || who.Feet && sub.Part == feet || slices.Contains(who.Names, asset.PlayerName)
	}
	return who.Creatures && ecs.Creatures.Has(s.world, sub.ID) || who.Things && ecs.Bodies.Get(s.world, sub.ID) != nil ||
		len(who.Names) > 0 && slices.Contains(who.Names, s.world.Name(sub.ID))
}

// side is one of two things that touch.
type side struct {
	subject
	material string
	bullet   bool
}

func (s *Triggers) side(id ecs.ID, index int, material string, point geom.Vec3) side {
	touching := side{subject: subject{ID: id}, material: material}
	if id != ecs.PlayerID {
		return touching
	}
	if index == ecs.HandPart {
		touching.Part = hand
	} else if point.Z <= s.playerFeet().Centre.Z+footSize/2 {
		touching.Part = feet
	}
	return touching
}

func (s *Triggers) touches(who *asset.Who, touching side) bool {
	if touching.bullet {
		return who.Bullets || who.Anything()
	}
	return s.is(who, touching.subject) || slices.ContainsFunc(who.Materials, func(material string) bool {
		// Combat names flesh and water without their mod.
		return strings.EqualFold(strings.TrimPrefix(material, "base:"), strings.TrimPrefix(touching.material, "base:"))
	})
}

func (s *Triggers) playerFeet() geom.Box {
	at := *ecs.Transforms.Get(s.world, ecs.PlayerID)
	if walker := ecs.Walkers.Get(s.world, ecs.PlayerID); walker != nil {
		at.Position.Z = walker.Feet + footSize/2
	}
	return geom.Box{Centre: at.Position, Rotation: at.Rotation, Half: geom.V3(footSize, footSize, footSize).Scale(0.5)}
}

// playerHand returns the box of the hand. While that is not out, it is only the point of the palm.
func (s *Triggers) playerHand() geom.Box {
	if out := ecs.Hands.Get(s.world, ecs.PlayerID); out != nil {
		return geom.Box{Centre: out.Pose.Position, Rotation: out.Pose.Rotation, Half: out.Half}
	}
	palm := *ecs.Transforms.Get(s.world, ecs.PlayerID)
	if arm := ecs.Arms.Get(s.world, ecs.PlayerID); arm != nil {
		palm = arm.Palm
	}
	return geom.Box{Centre: palm.Position, Rotation: palm.Rotation}
}

// playerPart returns the box of the player's hand or feet.
func (s *Triggers) playerPart(p part) geom.Box {
	if p == hand {
		return s.playerHand()
	}
	return s.playerFeet()
}
