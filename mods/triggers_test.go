package mods

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFaultyTriggersAreExplained(t *testing.T) {
	catalogue := loaded(t, Options{})
	for keys, want := range map[string]string{
		`when = "entr"`:                     `did you mean "enter"`,
		`when = "enter", position = [0, 0]`: "either a radius",
		`when = "take", who = "lef"`:        `did you mean "leaf"`,
		`when = "take", who = []`:           "must name something",
		`when = "timer"`:                    "off: must be set",
		`when = "start", radius = 3`:        "radius",
		`name = "gate" }, { name = "gate"`:  "already used",
		`loop = true`:                       "no effect without order",
		`last_only = true`:                  "no effect without times",
		`chance = 50`:                       "from 0 to 1",

		`name = "gate", if = "fired(gat)"`:         `did you mean "gate"`,
		`name = "gate", if = "gate"`:               "expected fired(NAME) or holds(NAME)",
		`name = "gate", if = "fired(gate) & x"`:    "expected and, or",
		`name = "gate", if = "(fired(gate)"`:       `expected ")" at the end`,
		`if = "` + strings.Repeat("(", 5000) + `"`: "at most 4096",

		`do = [{ action = "wn" }]`:                                             `did you mean "win"`,
		`do = [{ action = "win", level = "base:valey" }]`:                      `did you mean "base:valley"`,
		`do = [{ action = "win", level = "two.toml" }]`:                        "two.toml",
		`do = [{ action = "hide" }]`:                                           "target: must be set",
		`do = [{ action = "freeze", target = "wall" }]`:                        "loose = true",
		`do = [{ action = "health", target = "wall" }]`:                        "no creature",
		`do = [{ action = "push", target = ["leaf", "wall"] }]`:                "one name",
		`do = [{ action = "push", target = "leaf", impulse = [nan, 0, 0] }]`:   "finite",
		`do = [{ action = "spawn", prefab = "base:crat", position = [0, 0] }]`: "base:crate",
		`do = [{ action = "water", name = "sea" }]`:                            "no [[water]]",
	} {
		folder := tree{"level.toml": linkedObjects + "trigger = [{ " + keys + " }]"}.folder(t)
		_, err := catalogue.Open(filepath.Join(folder, "level.toml"), nil)
		wantError(t, err, "level.toml:7", want)
	}
}
