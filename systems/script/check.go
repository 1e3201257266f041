package script

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

// CheckSyntax compiles every Lua file of a mod, required or not, and returns what is wrong.
func CheckSyntax(m *mods.Mod) (problems []error) {
	_ = fs.WalkDir(m.Files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if strings.EqualFold(path.Ext(name), ".lua") && !strings.Contains("/"+name, "/.") {
			text, err := m.Read(name)
			if err == nil {
				_, err = sandbox.Compile(m.Where(name), text)
			}
			if err != nil {
				problems = append(problems, err)
			}
		}
		return nil // a folder that cannot be read holds nothing
	})
	return problems
}

// Doubts lists the names in animals' minds and in triggers that stand for nothing. One is a mistake
// if it names a behaviour that a loaded mod lacks, and else only a doubt.
func (h *Host) Doubts() (mistakes, doubts []string) {
	checkBehaviour := func(who, behaviour string) {
		if h.byName[behaviour] != nil {
			return
		}
		problem := fmt.Sprintf("%s %q, which is no behaviour%s", who, behaviour, store.SuggestName(behaviour, h.behaviourNames()))
		if id, _, named := strings.Cut(behaviour, ":"); !named || h.programByID(id) != nil {
			mistakes = append(mistakes, problem)
		} else {
			doubts = append(doubts, problem)
		}
	}
	for _, trigger := range h.world.Level.Triggers {
		for _, action := range trigger.Do {
			direct, _ := action.(asset.Direct)
			for _, behaviour := range slices.Sorted(maps.Keys(direct.Behaviours)) {
				checkBehaviour(fmt.Sprintf("the trigger %q names", trigger.Name), strings.ToLower(behaviour))
			}
		}
	}
	for id, wants := range ecs.Minds.All(h.world) {
		name := h.world.Name(id)
		for _, behaviour := range wants.Never {
			checkBehaviour(fmt.Sprintf("%q is never to run", name), behaviour)
		}
		for _, target := range []string{wants.StayNear.Target, wants.StayAway.Target} {
			if target != "" && h.world.Find(target) == ecs.None {
				doubts = append(doubts, fmt.Sprintf("%q is to keep its distance from %q, but nothing has that name", name, target))
			}
		}
	}
	return mistakes, doubts
}
