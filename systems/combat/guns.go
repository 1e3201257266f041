package combat

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// drySeconds is the pause after the click of an empty gun, before it serves as a club.
	drySeconds = 1.0
	// minRate, in shots a second, is that of a gun which gives none.
	minRate = 0.01
	// pushSpread is how far the push of a bullet may stray from its mean, as a share of it.
	pushSpread = 1.0 / 3
	// maxKnockback is the most speed, in metres a second, that one shot gives to a light thing.
	maxKnockback = 12.0
	// maxPiercings is how many panes a bullet goes through, and piercingStep how far into each, in metres, it starts anew.
	maxPiercings, piercingStep = 8, 0.001

	flesh, water = "flesh", "water"
)

// pullTrigger fires the gun in the player's hand, if its trigger is pressed and it is ready.
func (c *Combat) pullTrigger() {
	w, arm := c.world, c.arm()
	magazine := ecs.Magazines.Get(w, arm.Held)
	if !arm.Trigger || magazine == nil || w.Time() < magazine.ReadyAt {
		return
	}
	gun, at := ecs.Guns.Get(w, arm.Held), *ecs.Transforms.Get(w, arm.Held)
	if gun == nil {
		return
	}
	shot := ecs.Shot{Shooter: ecs.PlayerID, Gun: arm.Held, Muzzle: at.Apply(gun.Muzzle), Direction: at.Rotation.Forward()}
	shot.Dry = magazine.Rounds <= 0
	if shot.Dry {
		magazine.Clicked, magazine.ReadyAt = true, w.Time()+drySeconds
	} else {
		// In a burst, the part of a tick left over is carried on, so that any rate is kept.
		if w.Time()-magazine.ReadyAt > ecs.TickSeconds {
			magazine.ReadyAt = w.Time()
		}
		magazine.ReadyAt += 1 / max(minRate, gun.Rate)
		magazine.Rounds, magazine.FiredAt, magazine.Clicked = magazine.Rounds-1, w.Tick(), false
		c.fire(shot, gun, at)
	}
	shot.Rounds = magazine.Rounds
	ecs.Shots.Send(w, shot)
	c.countRounds(gun, shot)
}

func (c *Combat) fire(shot ecs.Shot, gun *asset.Gun, at geom.Transform) {
	// Rays start within the gun, which no wall can be inside, and not at a muzzle that may stand proud of its boxes.
	breech := at.Apply(geom.V3(gun.Muzzle.X, min(0, gun.Muzzle.Y), gun.Muzzle.Z))
	for range max(1, gun.Pellets) {
		stray := geom.Facing(2 * math.Pi * c.world.Rand.Float64()).Scale(math.Tan(gun.Spread) * math.Sqrt(c.world.Rand.Float64()))
		c.bullet(shot, gun, breech, at.Rotation.Rotate(geom.V3(stray.X, 1, stray.Y).Normalize()))
	}
	if gun.HasFlash() {
		c.addBurst(burst{Point: shot.Muzzle, Normal: shot.Direction, Kind: smokeBurst})
	}
}

// bullet follows one bullet or pellet through whatever it pierces.
func (c *Combat) bullet(shot ecs.Shot, gun *asset.Gun, from, direction geom.Vec3) {
	reach := gun.Range
	for range maxPiercings + 1 {
		hit, found := c.raycast(shot, from, direction, reach)
		c.splash(shot, from, hit.Point, direction)
		if !found {
			return
		}
		c.land(shot, gun, hit, direction)
		from, reach = hit.Point.AddScaled(direction, piercingStep), reach-hit.Distance-piercingStep
		if reach <= 0 || hit.Layer == ecs.TerrainLayer || c.world.Passes(hit.Material)&asset.PassesPiercing == 0 {
			return
		}
	}
}

// splash shows where a bullet's flight enters water, if it does.
func (c *Combat) splash(shot ecs.Shot, from, to, direction geom.Vec3) {
	if point, wet := c.waterCrossing(from, to); wet {
		ecs.BulletHits.Send(c.world, ecs.BulletHit{Gun: shot.Gun, Point: point, Normal: geom.V3(0, 0, 1), Direction: direction, Material: water})
		c.spray(point, geom.V3(0, 0, 1), water)
	}
}

// land pushes and harms what a bullet hits.
func (c *Combat) land(shot ecs.Shot, gun *asset.Gun, hit ecs.Hit, direction geom.Vec3) {
	w, share := c.world, 1/float64(max(1, gun.Pellets))
	push := share * gun.Push * (1 + pushSpread*(2*w.Rand.Float64()-1))
	if body := ecs.Bodies.Get(w, hit.ID); body != nil {
		push = min(push, share*maxKnockback*body.SolverMass)
	}
	if hit.Layer&(ecs.LooseLayer|ecs.WalkerLayer) != 0 {
		c.physics.Impulse(hit.ID, hit.Point, direction.Scale(push))
	}
	ecs.BulletHits.Send(w, ecs.BulletHit{
		Gun: shot.Gun, Target: hit.ID, Point: hit.Point, Normal: hit.Normal, Direction: direction, Material: hit.Material, Impulse: push,
	})
	c.spray(hit.Point, hit.Normal, hit.Material)
	part := asset.Body
	if hit.Layer == ecs.WalkerLayer {
		part = asset.BodyPart(hit.Part)
	}
	c.hurt(ecs.Harm{
		Victim: hit.ID, Attacker: shot.Shooter, With: shot.Gun, Cause: ecs.ByBullet, Part: part,
		Points: share * gun.Damage, Sedation: share * gun.Sedation, Point: hit.Point, Direction: direction,
	})
}

// waterCrossing returns where a line that ends under water went in.
func (c *Combat) waterCrossing(from, to geom.Vec3) (geom.Vec3, bool) {
	height, over := c.physics.Water(to.XY())
	if !over || from.Z <= height || to.Z >= height {
		return geom.Vec3{}, false
	}
	return from.Lerp(to, (from.Z-height)/(from.Z-to.Z)), true
}
