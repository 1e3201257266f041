package ecs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// Name returns the entity's name, or nothing if it is gone.
func (w *World) Name(id ID) string {
	if identity := Identities.Get(w, id); identity != nil {
		return identity.Name
	}
	return ""
}

// Find returns the first of [World.Named], or [None]. It searches every entity, so keep the id.
func (w *World) Find(name string) ID {
	if ids := w.Named(name); len(ids) > 0 {
		return ids[0]
	}
	return None
}

// refPrefix begins the text of a [ID.Ref]. Nobody types it in a name.
const refPrefix = "\x00"

// Ref returns a text that stands for this entity alone wherever an action takes a thing's name.
func (id ID) Ref() string { return refPrefix + strconv.FormatUint(uint64(id), 10) }

// Named returns the entities that a name or a [ID.Ref] stands for, oldest first. "player" may be in any letter case.
func (w *World) Named(name string) (ids []ID) {
	if name == "" {
		return nil
	}
	if digits, isRef := strings.CutPrefix(name, refPrefix); isRef {
		id, _ := strconv.ParseUint(digits, 10, 32) // a malformed one gives no entity
		return slices.DeleteFunc([]ID{ID(id)}, func(id ID) bool { return !w.Exists(id) })
	}
	for id, identity := range Identities.All(w) {
		if identity.Name == name {
			ids = append(ids, id)
		}
	}
	if ids == nil && strings.EqualFold(name, asset.PlayerName) && w.Exists(PlayerID) {
		return []ID{PlayerID}
	}
	return ids
}
