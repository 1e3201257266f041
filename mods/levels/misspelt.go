package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// An entry that was meant to change another, but has its name wrong, would quietly be added instead.

// maxSuggestions bounds how many names of one level are compared with all the others.
const maxSuggestions = 20

// refuseStray reports whether a table says neither what a thing is nor which inherited one it changes, and notes that.
func (y *layout) refuseStray(thing typedThing, all []typedThing) bool {
	if !y.source.Sets("extends") || !thing.Sets("name") || thing.saysWhat() {
		return false
	}
	var names []string
	for i := 0; y.suggestions < maxSuggestions && i < len(all); i++ {
		if all[i].saysWhat() {
			names = append(names, all[i].name)
		}
	}
	for i := 0; y.suggestions < maxSuggestions && i < len(y.imported.Objects); i++ {
		names = append(names, y.imported.Objects[i].Name)
	}
	y.suggestions++
	thing.Errorf("name", "nothing named %q is inherited, and a new thing needs a prefab, a species, a model or a generator%s",
		thing.name, tomlfile.Suggest(thing.name, names))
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
