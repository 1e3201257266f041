package actions

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func setScale(call *ecs.ActionCall, a asset.SetScale) error {
	if !(a.Scale >= asset.MinPlayScale && a.Scale <= asset.MaxPlayScale) {
		return fmt.Errorf("scale must be from %v to %v, not %v", asset.MinPlayScale, asset.MaxPlayScale, a.Scale)
	}
	w := call.World
	for _, id := range call.Things(a.Things...) {
		if id == ecs.PlayerID {
			return errors.New("the player's scale cannot change")
		}
		at := *ecs.Transforms.Get(w, id)
		at.Scale = a.Scale
		ecs.Transforms.Set(w, id, at)
	}
	return nil
}

func sedate(call *ecs.ActionCall, a asset.Sedate) error {
	if !(a.Seconds >= 0 && a.Seconds <= asset.MaxSedationSeconds) {
		return fmt.Errorf("seconds must be from 0 to %d, not %v", int(asset.MaxSedationSeconds), a.Seconds)
	}
	for _, id := range call.Things(cmp.Or(a.Thing, ecs.PlayerID.Ref())) {
		health := ecs.Healths.Get(call.World, id)
		if health == nil || health.Dead {
			continue
		}
		health.Sedation, health.Sedated = 0, a.Seconds > 0
		if health.Sedated {
			health.Sedation = health.Max + a.Seconds*health.WakingRate()
		}
	}
	return nil
}
