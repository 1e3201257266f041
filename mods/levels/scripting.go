package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// readScript reads a level's "script".
func readScript(s *store.Source, level *asset.Level) {
	f, ok := s.File("script")
	if !ok {
		return
	}
	text, err := f.Read()
	if !s.Check("script", err) {
		return
	}
	script := &asset.Script{Name: f.String(), Mod: f.Mod.ID, Source: text}
	if path, onDisk := f.OnDisk(); onDisk {
		script.Name, script.OnDisk = path, true
	}
	level.Scripting.Script = script
}
