package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

// longestScenario bounds a scenario, in ticks.
const longestScenario = 30 * 60 * ecs.TickRate

// Scenario is one test that a file of a mod declares.
type Scenario struct {
	Name string
	// File is the test file's path in the mod, and Place its name and line for messages.
	File, Place string
	// Level is a mod:name, a path in the mod, or empty for an empty plain.
	Level string
	// Seeds is how many times it is run, with the seeds from 1 up.
	Seeds int
	// Slow marks one that a quick run leaves out.
	Slow bool
	// Options are the values that it gives the mods' options, by mod:name.
	Options    map[string]string
	Difficulty ecs.Difficulty
}

type scenario struct {
	Scenario
	run lua.LValue
}

func testAPI() section {
	return section{"test", "Tests", "For the files in a mod's `tests` folder. A scenario may use the whole API, a pilot's steps included. It fails on an error, as from `assert`, in itself or in any mod.", []function{
		{"scenario", "scenario: {name: string, level?: string, seeds?: integer, slow?: boolean, difficulty?: string, options?: table, run: fun(seed: integer)}", "", always,
			"Declares a test. `level` is a `mod:name` or a path in the mod; without it there is an empty plain 600 m wide. It runs once for each of `seeds` (1). `cycad mod test --quick` leaves out those that are `slow`. `options` sets mods' options by name.", declareScenario},
		{"text", "id: string, mod?: string", "text: string?", flies, "What a mod shows on the screen under an id.",
			func(c *call) int {
				id := c.text()
				screen := c.tested().screen
				if i := slices.IndexFunc(screen, func(item screenItem) bool { return item.ID == id }); i >= 0 {
					return c.give(lua.LString(screen[i].Text))
				}
				return c.give(lua.LNil)
			}},
		{"storage", "mod?: string", "storage: table", flies, "A copy of a mod's `cycad.storage`: by default, of the mod being tested.",
			func(c *call) int { return c.copyOf(c.tested().storage) }},
		{"memory", "thing: Thing, mod?: string", "memory: table", flies, "A copy of a mod's memory for a thing.",
			func(c *call) int {
				id := c.thing()
				return c.copyOf(cmp.Or(c.tested().memories[id], c.box.NewTable()))
			}},
	}}
}

func (c *call) tested() *program {
	id := c.textOr(c.mod)
	p := c.programByID(id)
	if p == nil {
		c.fail("the mod %q is not loaded", id)
	}
	return p
}

func (c *call) copyOf(t *lua.LTable) int {
	data, _ := sandbox.Freeze(t) // functions are left out
	c.box.Charge(c.l, data.Bytes()/32, data.Bytes())
	return c.give(c.box.Thaw(data))
}

func declareScenario(c *call) int {
	const maxSeeds = 1000
	o := c.options("name", "level", "seeds", "slow", "options", "difficulty", "run")
	s := scenario{Scenario{Name: o.text("name", ""), Level: o.text("level", ""), Seeds: int(o.number("seeds", 1)), Slow: o.flag("slow")}, o.function("run")}
	switch {
	case s.Name == "" || s.run == lua.LNil:
		c.fail("a scenario needs a name and a run function")
	case s.Seeds < 1 || s.Seeds > maxSeeds:
		c.fail("seeds must be from 1 to %d", maxSeeds)
	case !c.loading || len(c.scenarios) >= maxCallbacks:
		c.fail("declare scenarios at the top level of the file, and at most %d", maxCallbacks)
	case slices.ContainsFunc(c.scenarios, func(other scenario) bool { return other.Name == s.Name }):
		c.fail("the scenario %q is declared twice", s.Name)
	}
	var err error
	if s.Difficulty, err = ecs.ParseDifficulty(o.text("difficulty", ecs.Normal.String())); err != nil {
		c.fail("difficulty: %v", err)
	}
	s.Place, s.Options = sandbox.Place(s.run), c.chosenOptions(o.get("options", lua.LTTable))
	c.scenarios = append(c.scenarios, s)
	return 0
}

// chosenOptions reads a table of values for mods' options, or nil.
func (c *call) chosenOptions(given lua.LValue) map[string]string {
	t, isTable := given.(*lua.LTable)
	if !isTable {
		return nil
	}
	chosen := map[string]string{}
	for _, key := range sandbox.SortedKeys(t) {
		name := c.fullName(c.box.Describe(key))
		option, err := store.FindOption(c.mods, name)
		if err != nil {
			c.fail("options: %v", err)
		}
		chosen[name], err = option.Parse(c.box.Describe(sandbox.Get(t, key)))
		if err != nil {
			c.fail("options: %s %v", name, err)
		}
	}
	return chosen
}

func (p *program) noteMeddling() {
	if p.role == testRole {
		p.meddlings++
	}
}

// Meddlings counts the calls by which a test may have changed the game other than through the player's controls.
func (h *Host) Meddlings() int { return h.meddlings }

func (h *Host) loadTests(m *mods.Mod, file string) (*program, error) {
	p := h.newProgram(origin{id: m.ID, title: "test", mod: m.ID, entry: fileIn(m, file)}, testRole)
	return p, p.load()
}

// Scenarios lists those that a file of a mod declares.
func Scenarios(catalogue *mods.Catalogue, m *mods.Mod, file string) ([]Scenario, error) {
	p, err := (&Host{mods: catalogue.Mods(), log: io.Discard}).loadTests(m, file)
	var list []Scenario
	for _, s := range p.scenarios {
		s.File = file
		list = append(list, s.Scenario)
	}
	return list, err
}

// Play runs a scenario in the host's game, which step moves on by a tick. It returns the first error of any script.
func (h *Host) Play(m *mods.Mod, s Scenario, step func(ecs.Input)) error {
	p, err := h.loadTests(m, s.File)
	i := slices.IndexFunc(p.scenarios, func(other scenario) bool { return other.Name == s.Name })
	if err != nil || i < 0 {
		return errors.Join(err, fmt.Errorf("%s: the scenario %q did not load", s.Place, s.Name))
	}
	pilot := p.fly(p.scenarios[i].run, lua.LNumber(h.world.Seed()))
	defer pilot.Close()
	for input := pilot.Input(); !pilot.Finished() && len(h.errors) == 0; input = pilot.Input() {
		if h.world.Tick() >= longestScenario {
			return fmt.Errorf("%s: the scenario is still running after %d minutes of play", s.Place, longestScenario/ecs.TickRate/60)
		}
		step(input)
	}
	if pilot.err != nil {
		return fmt.Errorf("%w%s", pilot.err, sandbox.Traceback(pilot.err))
	}
	if len(h.errors) > 0 {
		return errors.New(h.errors[0])
	}
	return nil
}
