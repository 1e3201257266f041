package script

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/systems/mind"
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

// Doubts lists the names in animals' minds that stand for nothing.
func (h *Host) Doubts() (doubts []string) {
	for id, wants := range ecs.Minds.All(h.world) {
		name := h.world.Name(id)
		for _, behaviour := range wants.Never {
			if h.byName[behaviour] == nil {
				doubts = append(doubts, fmt.Sprintf("%q is never to run %q, which is no behaviour%s", name, behaviour, tomlfile.Suggest(behaviour, h.behaviourNames())))
			}
		}
		for _, target := range []string{wants.StayNear.Target, wants.StayAway.Target} {
			if target != "" && mind.Find(h.world, target) == ecs.None {
				doubts = append(doubts, fmt.Sprintf("%q is to keep its distance from %q, but nothing has that name", name, target))
			}
		}
	}
	return doubts
}
