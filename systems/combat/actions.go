package combat

import (
	"errors"
	"image/color"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxSprayColours is how many materials' sprays can be given a colour.
const maxSprayColours = 1024

func (c *Combat) bindActions() {
	ecs.BindAction(c.world, c.reloadAction)
	ecs.BindAction(c.world, c.shootAction)
	ecs.BindAction(c.world, c.sprayAction)
	ecs.BindAction(c.world, c.colourSprayAction)
}

func (c *Combat) reloadAction(call *ecs.ActionCall, a asset.Reload) error {
	ids, arm := call.Things(a.Things...), c.arm()
	if a.Held {
		ids = append(ids, arm.Held)
	}
	if a.Stowed {
		ids = append(ids, arm.Hip, arm.Back)
	}
	for _, id := range ids {
		gun, magazine := ecs.Guns.Get(c.world, id), ecs.Magazines.Get(c.world, id)
		if gun == nil || magazine == nil {
			continue
		}
		magazine.Rounds = max(gun.Capacity, gun.Rounds)
		if a.Rounds != nil {
			magazine.Rounds = geom.Clamp(*a.Rounds, 0, magazine.Rounds)
		}
		magazine.Clicked = magazine.Clicked && magazine.Rounds == 0
	}
	return nil
}

func (c *Combat) shootAction(call *ecs.ActionCall, a asset.Shoot) error {
	w := c.world
	for _, id := range call.Things(a.Thing) {
		gun, magazine := ecs.Guns.Get(w, id), ecs.Magazines.Get(w, id)
		if gun == nil || magazine == nil {
			return errors.New("target: it is no gun")
		}
		at := *ecs.Transforms.Get(w, id)
		shot := ecs.Shot{Shooter: id, Gun: id, Muzzle: at.Apply(gun.Muzzle), Direction: at.Rotation.Forward(), Dry: !a.Free && magazine.Rounds <= 0}
		if id == c.arm().Held {
			shot.Shooter = ecs.PlayerID
		}
		if !shot.Dry && !a.Free {
			magazine.Rounds--
		}
		shot.Rounds = magazine.Rounds
		if !shot.Dry {
			magazine.FiredAt = w.Tick()
			c.fire(shot, gun, at)
		}
		ecs.Shots.Send(w, shot)
	}
	return nil
}

func (c *Combat) sprayAction(call *ecs.ActionCall, a asset.ThrowSpray) error {
	up := geom.Vec3{Z: 1}
	if (a.Position == nil) == (a.On == "") {
		return errors.New("give either a position or a thing to be on")
	}
	if a.Position != nil {
		c.spray(c.world.Level.Terrain.Resolve(*a.Position), up, a.Material)
		return nil
	}
	for _, id := range call.Things(a.On) {
		at := ecs.Transforms.Get(c.world, id)
		c.spray(at.Position, at.Rotation.Rotate(up), a.Material)
	}
	return nil
}

func (c *Combat) colourSprayAction(_ *ecs.ActionCall, a asset.ColourSpray) error {
	if _, known := c.state.SprayColours[strings.ToLower(a.Material)]; !known && len(c.state.SprayColours) >= maxSprayColours {
		return errors.New("too many materials have been given a colour")
	}
	if c.state.SprayColours == nil {
		c.state.SprayColours = map[string]color.NRGBA{}
	}
	materials := []string{a.Material}
	for _, own := range c.world.Level.Start.Avatar.Sprays {
		if slices.ContainsFunc(own.Materials, func(m string) bool { return strings.EqualFold(m, a.Material) }) {
			materials = append(materials, own.Materials...)
		}
	}
	for _, material := range materials {
		c.state.SprayColours[strings.ToLower(material)] = a.Colour
	}
	return nil
}

// recoloured returns a spray in the colour that an action has given to its material, if one has.
func (c *Combat) recoloured(spray asset.Spray, material string) asset.Spray {
	if colour, changed := c.state.SprayColours[material]; changed {
		colour.A = spray.Colour.A
		spray.Colour = colour
	}
	return spray
}
