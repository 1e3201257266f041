package actions

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func spawn(call *ecs.ActionCall, a asset.Spawn) error { return spawnOn(&ecs.Floors{}, call, a) }

func spawnOn(floors *ecs.Floors, call *ecs.ActionCall, a asset.Spawn) error {
	w := call.World
	if a.Prefab == "" {
		return errors.New("prefab: must be set")
	}
	prefab, err := w.FindPrefab(a.Prefab)
	if err != nil {
		return fmt.Errorf("prefab: %w", err)
	}
	at := ecs.Place(prefab, a.Placement(), w.Level.Terrain)
	if a.OnGround {
		at = floors.Raise(prefab, at, w.Level.Terrain)
	}
	call.Made, err = w.Spawn(a.Prefab, a.Name, at)
	if identity := ecs.Identities.Get(w, call.Made); identity != nil && identity.Name == "" {
		identity.Name = fmt.Sprintf("%s #%d", a.Prefab, call.Made)
	}
	if err != nil || prefab.Parts == nil {
		return err
	}
	whole := asset.Object{Name: w.Name(call.Made), Prefab: prefab, Transform: at}
	return spawnParts(w, a.Prefab, ecs.Settling{Floors: floors, Terrain: w.Level.Terrain}.Assemble(whole, a.OnGround))
}

func remove(call *ecs.ActionCall, a asset.Remove) error {
	for _, id := range withParts(call.World, call.Things(a.Things...), true) {
		call.World.Remove(id)
	}
	return nil
}

func show(call *ecs.ActionCall, a asset.Show) error {
	for _, id := range withParts(call.World, call.Things(a.Things...), false) {
		appearance := appearanceOf(call.World, id)
		appearance.Hidden = !a.To.Apply(!appearance.Hidden)
	}
	return nil
}

func appearanceOf(w *ecs.World, id ecs.ID) *ecs.Appearance {
	if appearance := ecs.Appearances.Get(w, id); appearance != nil {
		return appearance
	}
	return ecs.Appearances.Set(w, id, ecs.Appearance{})
}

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
