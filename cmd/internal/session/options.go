package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// chooseOptions returns the value of each of the mods' options: that of the file which the game starts from,
// or else that of the flag, that of the settings or its default.
func chooseOptions(loaded []*mods.Mod, setup Setup, from start) (map[string]string, error) {
	typed := map[string]string{}
	for _, flag := range setup.ModValues {
		name, text, assigns := strings.Cut(flag, "=")
		if !assigns {
			return nil, fmt.Errorf("--option %s: give it as MOD:NAME=VALUE", flag)
		}
		name = store.Fold(strings.TrimSpace(name))
		option, err := store.FindOption(loaded, name)
		if err == nil {
			typed[name], err = option.Parse(text)
		}
		if err != nil {
			return nil, fmt.Errorf("--option %s: %w", name, err)
		}
		if then, saved := from.Origin.Options[name]; saved && then != typed[name] && setup.Resume == nil {
			return nil, fmt.Errorf("%s: it was made with --option %s=%s, not %s", from.path, name, then, typed[name])
		}
	}
	return store.OptionValues(loaded, from.Origin.Options, typed, setup.Preferred), nil
}

// Difficulty is an [ecs.Difficulty] as a flag.
type Difficulty ecs.Difficulty

// UnmarshalText reads the flag.
func (d *Difficulty) UnmarshalText(text []byte) error {
	parsed, err := ecs.ParseDifficulty(string(text))
	*d = Difficulty(parsed)
	return err
}

// chooseDifficulty returns that of the files which the game starts from, or else that of the flag.
func chooseDifficulty(setup Setup, files startingFiles) (ecs.Difficulty, error) {
	chosen := setup.Difficulty
	for _, file := range files.starts {
		then, err := ecs.ParseDifficulty(cmp.Or(file.Origin.Difficulty, ecs.Normal.String()))
		if err != nil {
			return then, fmt.Errorf("%s: its difficulty: %w", file.path, err)
		}
		if chosen != nil && ecs.Difficulty(*chosen) != then {
			return then, fmt.Errorf("%s: it was made with --difficulty %v, not %v", file.path, then, ecs.Difficulty(*chosen))
		}
		chosen = new(Difficulty(then))
	}
	if chosen == nil {
		return ecs.Normal, nil
	}
	return ecs.Difficulty(*chosen), nil
}
