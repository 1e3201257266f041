package combat

import (
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// stainSeconds is the time in which the stain of a blow fades, flashSeconds that in which its flash does,
	// and dyingSeconds that in which the view darkens at death.
	stainSeconds, flashSeconds, dyingSeconds = 1.6, 0.2, 2.0
	// maxBlows is how many are shown at once.
	maxBlows = 6
	// A blow's force runs from faintestBlow to 1, which it is if it takes heaviestBlow of the player's health.
	faintestBlow, heaviestBlow = 0.45, 0.4
	// joltAngle is how far the heaviest blow knocks the picture, in radians, and joltSeconds how soon it gets there.
	joltAngle, joltSeconds = 6 * math.Pi / 180, 0.06
	// Below woundedShare of full health, the edges of the view stay stained.
	woundedShare = 0.4
)

var (
	bloodStain = color.NRGBA{R: 112, G: 2, B: 4, A: 240}
	// chokeStain closes in as the air runs out.
	chokeStain = color.NRGBA{R: 4, G: 8, B: 14, A: 245}
)

// blow is a harm to the player that still shows.
type blow struct {
	Tick int64 `cbor:"Tick"`
	// Direction is the way that it was going, or zero if that is not known.
	Direction geom.Vec3 `cbor:"Direction"`
	Force     float64   `cbor:"Force"`
}

func (b blow) age(w *ecs.World) float64 { return max(0, float64(w.Tick()-b.Tick)*ecs.TickSeconds) }

// noteBlow remembers a harm that took a share of the player's health.
func (c *Combat) noteBlow(harm ecs.Harm, share float64) {
	w, direction := c.world, harm.Direction
	if from := ecs.Transforms.Get(w, harm.Attacker); from != nil && direction == (geom.Vec3{}) {
		player, _ := ecs.Transforms.Read(w, ecs.PlayerID)
		direction = player.Position.Sub(from.Position)
	}
	force := geom.Lerp(faintestBlow, 1, min(1, clampPoints(share)/heaviestBlow))
	c.state.Blows = append(c.state.Blows, blow{Tick: w.Tick(), Direction: direction.Normalize(), Force: force})
	c.state.Blows = slices.Delete(c.state.Blows, 0, max(0, len(c.state.Blows)-maxBlows))
}

// feelPain knocks and flashes the player's view, and drops a player who is dead or drugged.
func (c *Combat) feelPain() {
	const brightest, darkest = 40, 150 // of 255
	w := c.world
	health, view := ecs.Healths.Get(w, ecs.PlayerID), ecs.Views.Get(w, ecs.PlayerID)
	if health == nil || view == nil {
		return
	}
	if control := ecs.Controls.Get(w, ecs.PlayerID); control != nil {
		control.Limp = health.Dead || health.Sedated
	}
	if len(c.state.Blows) == 0 && !health.Dead && !c.state.Darkened {
		return
	}
	c.state.Blows = slices.DeleteFunc(c.state.Blows, func(b blow) bool { return b.age(w) > stainSeconds })
	jolt, flash := geom.Vec3{}, 0.0
	for _, b := range c.state.Blows {
		along := b.age(w) / joltSeconds
		jolt = jolt.AddScaled(knock(b.Direction, view.Heading), b.Force*along*math.Exp(1-along))
		flash = max(flash, b.Force*(1-b.age(w)/flashSeconds))
	}
	view.Jolt, view.Flash = jolt.Limit(1).Scale(joltAngle), color.NRGBA{R: 190, A: uint8(brightest * min(1, flash))}
	c.state.Darkened = health.Dead
	if health.Dead {
		gone := geom.Smoothstep(0, dyingSeconds, float64(w.Tick()-health.DiedAt)*ecs.TickSeconds)
		view.Flash = color.NRGBA{R: uint8(geom.Lerp(120, 22, gone)), A: uint8(geom.Lerp(brightest, darkest, gone))}
	}
}

// knock returns the heading, pitch and roll that a blow gives a head: away from where it came from.
func knock(direction geom.Vec3, heading float64) geom.Vec3 {
	const flinch = 0.3 // the nod at a harm from nowhere
	if direction == (geom.Vec3{}) {
		return geom.Vec3{Y: -flinch}
	}
	own := geom.Yaw(-heading).Rotate(direction)
	return geom.V3(-0.6*own.X, -0.7*(own.Y+math.Abs(own.Z)), 0.8*own.X)
}

// showPain stains the side of the picture from which each blow came: the top for ahead, and the bottom for behind.
// The stain moves as the view turns, so it leads the player to face the attacker.
func (c *Combat) showPain(scene *render.Scene) {
	const unplaced, wounded, chokeFrom = 0.6, 0.55, 0.3 // strengths all round, and a share of the breath
	w := c.world
	view, viewer := ecs.ViewOf(w)
	health := ecs.Healths.Get(w, ecs.PlayerID)
	if viewer != ecs.PlayerID || health == nil {
		return
	}
	stain := render.Vignette{Colour: bloodStain, All: wounded * max(0, 1-health.Fraction()/woundedShare)}
	for _, b := range c.state.Blows {
		strength := math.Sqrt(b.Force) * geom.Smoothstep(stainSeconds, stainSeconds/4, b.age(w))
		from := b.Direction.XY().Rotate(-view.Heading).Scale(-1)
		if from.Len() < 0.1 {
			stain.All = max(stain.All, unplaced*strength)
			continue
		}
		from = from.Scale(1 / max(math.Abs(from.X), math.Abs(from.Y)))
		for side, along := range [...]float64{from.X, from.Y, -from.X, -from.Y} {
			stain.Sides[side] = max(stain.Sides[side], strength*along)
		}
	}
	if breath := ecs.Breaths.Get(w, ecs.PlayerID); breath != nil && breath.Submerged && breath.Left < chokeFrom && stain.Sides == [4]float64{} {
		stain.Colour, stain.All = chokeStain, max(stain.All, 1-breath.Left/chokeFrom)
	}
	if stain.All > 0 || stain.Sides != [4]float64{} {
		scene.Vignette = stain
	}
}
