package script

import (
	"maps"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods/store"
)

// ChooseOptions sets the mods' options, by mod:name. A save's own take their place. Call it before the world is populated.
func (h *Host) ChooseOptions(chosen map[string]string) {
	h.optionValues = store.OptionValues(h.mods, chosen)
	h.state.Options = maps.Clone(h.optionValues)
}

// restoreOptions takes those of a save, which also keeps any of a missing mod. It reports whether one has changed.
func (h *Host) restoreOptions() (changed bool) {
	values := store.OptionValues(h.mods, h.state.Options, h.optionValues)
	changed, h.optionValues = !maps.Equal(values, h.optionValues), values
	for name, value := range values {
		put(&h.state.Options, name, value)
	}
	return changed
}

func optionValue(c *call) int {
	name := store.Fold(c.text())
	if !strings.Contains(name, ":") {
		name = c.topicOwner() + ":" + name
	}
	c.charge(len(c.optionValues) / 4)
	option, err := store.FindOption(c.mods, name)
	if err != nil {
		c.fail("%v", err)
	}
	value := c.optionValues[name]
	switch option.Kind {
	case store.SwitchOption:
		return c.truth(value == "true")
	case store.NumberOption:
		n, _ := strconv.ParseFloat(value, 64) // the option has parsed it
		return c.numbers(n)
	default:
		return c.give(lua.LString(value))
	}
}
