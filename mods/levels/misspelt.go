package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxSuggestions bounds how many names of one level are compared with all the others.
const maxSuggestions = 20

// suggest is [tomlfile.Suggest] for the first maxSuggestions misspelt names. Each costs a pass over all the choices,
// so without the bound a level with many would take minutes to refuse.
func (y *layout) suggest(name string, choices func() []string) string {
	y.suggestions++
	if y.suggestions > maxSuggestions {
		return ""
	}
	return tomlfile.Suggest(name, choices())
}

func namesOf(objects []asset.Object) []string {
	names := make([]string, len(objects))
	for i, o := range objects {
		names[i] = o.Name
	}
	return names
}

// refuseStray reports whether a table says neither what a thing is nor which inherited one it changes, and notes that.
// Such a table was most likely meant to change another, and has its name wrong.
func (y *layout) refuseStray(thing typedThing, all []typedThing) bool {
	if !y.source.Sets("extends") || !thing.Sets("name") || thing.saysWhat() {
		return false
	}
	hint := y.suggest(thing.name, func() (names []string) {
		for _, other := range all {
			if other.saysWhat() {
				names = append(names, other.name)
			}
		}
		return append(names, namesOf(y.imported.Objects)...)
	})
	thing.Errorf("name", "nothing named %q is inherited, and a new thing needs a prefab, a species, a model or a generator%s", thing.name, hint)
	thing.Skip()
	return true
}

// doubtStrays warns of each new trigger that nothing fires or names, and whose name is much like that of an inherited or a given one.
func (y *layout) doubtStrays(entries []entry[asset.Trigger]) {
	var others []string
	var strays []entry[asset.Trigger]
	for i, e := range entries {
		if e.was != nil || y.isInherited(e.section, "") {
			others = append(others, e.name)
		} else if len(y.level.Triggers[i].When) == 0 && !y.source.Lineage.Changed("trigger", e.name) {
			strays = append(strays, e)
		}
	}
	if len(others) == 0 || len(strays) == 0 {
		return
	}
	named := map[string]bool{}
	for _, t := range y.level.Triggers {
		asset.Relocation{Frame: geom.Identity(), Rename: func(name string) string {
			named[name] = named[name] || name != t.Name
			return name
		}}.Trigger(t)
	}
	strays = slices.DeleteFunc(strays, func(e entry[asset.Trigger]) bool { return named[e.name] })
	for _, e := range strays[:min(len(strays), maxSuggestions)] {
		if hint := tomlfile.Suggest(e.name, others); hint != "" {
			doubt(e.section, y.level, "name", "this adds a trigger %q, which only a script could fire%s", e.name, hint)
		}
	}
}
