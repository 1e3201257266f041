package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// readKeepOuts reads every [[keep_out]].
func (y *layout) readKeepOuts() {
	for _, e := range pair(y, "keep_out", importedKeepOuts(y.imported), y.parts.keepOuts) {
		box := e.was
		if e.section != nil {
			if e.was != nil {
				e.section.InheritDocument(keysOf(KeepOutFormOf(*e.was)))
			}
			form := decode[KeepOutForm](e.section)
			box = &geom.Box{Centre: resolve(e.section, form.Position, y.level.Terrain), Rotation: form.Rotation, Half: form.Size.Abs().Scale(0.5)}
		}
		y.level.Scripting.KeepOut = append(y.level.Scripting.KeepOut, *box)
	}
}

func importedKeepOuts(imported *asset.Level) []given[geom.Box] {
	return named(imported.Scripting.KeepOut, func(i int, _ *geom.Box) string { return asset.DefaultName("imported keep_out", i) })
}
