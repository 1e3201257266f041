package levels

import (
	"os"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// readScripting reads a level's "script" and its [[keep_out]] boxes.
func readScripting(s *store.Source, level *asset.Level) {
	if f, ok := s.File("script"); ok {
		if text, err := f.Read(); s.Check("script", err) {
			_, err := os.Stat(f.String())
			level.Scripting.Script = &asset.Script{Name: f.String(), OnDisk: f.Mod.Path != "" && err == nil, Mod: f.Mod.ID, Source: text}
		}
	}
	for _, box := range s.Sections("keep_out") {
		form := decode[KeepOutForm](box)
		level.Scripting.KeepOut = append(level.Scripting.KeepOut,
			geom.Box{Centre: resolve(box, form.Position, level.Terrain), Rotation: form.Rotation, Half: form.Size.Abs().Scale(0.5)})
	}
}
