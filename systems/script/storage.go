package script

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// Storage is the cycad.storage of each mod, by its id, on the way to another level.
type Storage map[string]sandbox.Snapshot

// PackStorage copies the storage of each mod that has any. The things in it, but for the player, are left out.
func (h *Host) PackStorage() Storage {
	packed := Storage{}
	for _, p := range h.programs {
		if p.id == levelID || len(sandbox.SortedKeys(p.storage)) == 0 && !p.startsWithStorage() {
			continue
		}
		root := p.box.NewTable()
		sandbox.Set(root, storageRoot, p.storage)
		sandbox.Set(root, memoriesRoot, p.box.NewTable())
		snapshot := p.box.Snapshot(root, p.chunks)
		snapshot.DropHandles(sandbox.Handle(ecs.PlayerID))
		packed[p.id] = snapshot
	}
	return packed
}

// startsWithStorage reports whether the top level put anything in the storage. If so, even an empty one must be packed,
// or the next level's top level would bring back what play has taken out.
func (p *program) startsWithStorage() bool {
	root, loaded := p.box.Thaw(p.initial.Data).(*lua.LTable)
	if !loaded || p.abandoned {
		return false
	}
	storage, _ := sandbox.Get(root, storageRoot).(*lua.LTable)
	return storage != nil && len(sandbox.SortedKeys(storage)) > 0
}

// UnpackStorage gives mods the storage that they had in the level before. Call it before the first tick.
func (h *Host) UnpackStorage(packed Storage) (err error) {
	for _, p := range h.programs {
		if snapshot, has := packed[p.id]; has {
			lost, refusal := p.carry(snapshot, p.initial.Data)
			p.reportLosses(lost)
			if refusal != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", p.title, refusal))
			}
		}
	}
	return err
}
