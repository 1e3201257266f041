package combat

import (
	"image/color"
	"sync"

	"github.com/cycad-engine/cycad/content/generate/pieces"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// flashKey is the key of the muzzle flash in a scene.
	flashKey = 1<<32 + 0x20
	// flashStrength and flashRange, in metres, are those of its light.
	flashStrength, flashRange = 0.9, 7
	// flashDayRange is its range by day, when a longer one would double the cost of the frame.
	flashDayRange = 1.5
)

func (c *Combat) showFlash(scene *render.Scene) {
	// A flash lasts two ticks at the least, so that no frame rate of 30 or more can miss it.
	const minTicks, goldenAngle = 2, 2.39996
	w, held := c.world, c.arm().Held
	magazine := ecs.Magazines.Get(w, held)
	if magazine == nil || magazine.FiredAt == 0 {
		return
	}
	gun := ecs.Guns.Get(w, held)
	if gun == nil || !gun.HasFlash() || float64(w.Tick()-magazine.FiredAt) >= max(minTicks, gun.FlashSeconds*ecs.TickRate) {
		return
	}
	roll := geom.Pose(geom.Vec3{}, geom.Orient(0, 0, goldenAngle*float64(magazine.Rounds)))
	scene.Things = append(scene.Things, render.Thing{
		Key: flashKey, Model: flashModel(gun, max(0, magazine.Rounds)), Drawing: asset.Drawing{NoShadow: true},
		Transform: ecs.Transforms.Get(w, held).Mul(flashAt(gun)).Mul(roll), FollowsView: true,
	})
	scene.Lights = append(scene.Lights, render.Light{
		Key: flashKey, Position: ecs.Transforms.Get(w, held).Apply(gun.FlashAt().Position), FollowsView: true,
		Colour: color.NRGBA{R: 255, G: 200, B: 130, A: 255}, Strength: flashStrength, Range: flashRange, DayRange: flashDayRange,
	})
}

// defaultFlashes are shown in turn by a gun that has none of its own. Each is a metre long.
var defaultFlashes = sync.OnceValue(func() []*asset.Model { return []*asset.Model{pieces.Flash(1, 5), pieces.Flash(1, 6)} })

func flashModel(gun *asset.Gun, shot int) *asset.Model {
	if len(gun.Flashes) > 0 {
		return gun.Flashes[shot%len(gun.Flashes)].Model
	}
	return defaultFlashes()[shot%len(defaultFlashes())]
}

func flashAt(gun *asset.Gun) geom.Transform {
	at := gun.FlashAt()
	if len(gun.Flashes) == 0 {
		at.Scale *= gun.FlashLength
	}
	return at
}
