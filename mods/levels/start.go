package levels

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readStart reads [player], over the start of an imported level if there is one.
func readStart(s *store.Source, level, imported *asset.Level) (onGround bool) {
	form := schema.Default[StartForm]()
	level.Start = imported.Start
	if level.Start.Avatar.Body != nil {
		form = StartFormOf(&level.Start)
	}
	if s.FormatOf("") == 1 {
		form.Swim = false // such a level may count on water as a wall, or on its bottom as a way
	}
	assets.Decode(s, &form)
	level.Start.NoSprint, level.Start.NoSwim = !form.Sprint, !form.Swim
	level.Start.Position, level.Start.Heading = resolve(s, form.Position, level.Terrain), form.Heading
	if form.Position.OnGround {
		level.Start.Position.Z += asset.PelvisHeight
	}
	assets.ReadAvatar(s, &level.Start)
	return form.Position.OnGround
}

// raiseStart stands a player who starts on the ground on the floor that is there.
func raiseStart(level *asset.Level, floors *ecs.Floors) {
	start := &level.Start.Position
	feet := start.Sub(geom.Vec3{Z: asset.PelvisHeight})
	floor := floors.Height(feet)
	if below, found := floors.Below(feet); found && level.Terrain.InHole(feet.XY()) {
		floor = below
	}
	start.Z += floor - feet.Z
}
