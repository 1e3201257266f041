package commands

import (
	"os"
	"strings"
	"testing"
)

// TestTheTutorial follows docs/mod/first-mod.md, taking its Lua from the page.
func TestTheTutorial(t *testing.T) {
	page, err := os.ReadFile("../../../docs/mod/first-mod.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	expect := func(status int, line, want string) {
		t.Helper()
		if run := invoke(strings.Fields(line)...); run.status != status || !strings.Contains(run.result+run.log, want) {
			t.Fatalf("cycad %s: %+v", line, run)
		}
	}
	add := func(name, text string) {
		old, _ := os.ReadFile(name) // it may be new
		if err := os.WriteFile(name, append(old, text...), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect(0, "mod new my-mod", "my-mod:playground")
	for _, name := range []string{"my-mod/main.lua", "my-mod/tests/greet.lua"} {
		_, rest, _ := strings.Cut(string(page), "```lua "+name+"\n")
		code, _, _ := strings.Cut(rest, "```")
		add(name, code)
	}
	expect(0, "mod test my-mod --seeds 1", "2 passed")
	expect(0, "mod pack my-mod", "my-mod-0.1.0.zip")
	expect(0, "mod list --mod my-mod-0.1.0.zip", "my-mod")
	add("walk.lua", "pilot.go_to(-20, -3)\ncycad.player:heal(1)")
	expect(0, "sim my-mod:playground --mod my-mod --pilot walk.lua --record walk.replay", "walk.lua:2: thing:heal: a pilot may act only")
	add("my-mod/broken.lua", "\nx = = 1")
	expect(1, "check my-mod", "broken.lua:2:")
}

func TestANewModActsOnlyOnItsOwnAnimal(t *testing.T) {
	workIn(t, map[string]string{"wild.toml": flatLevel + `[[creature]]
name = "guard"
species = "base:raptor"
position = [0, 14]
mind = { drives = { hunger = 0 } }`})
	expectRun(t, 0, "mod new mine")
	expectRun(t, 0, "sim mine:playground --mod mine --ticks 30 --json", "mine:patrol")
	if run := expectRun(t, 0, "sim wild.toml --mod mine --ticks 30 --json", `"behaviour": "base:`); strings.Contains(run.result, "patrol") {
		t.Errorf("a raptor of another level patrols: %s", run.result)
	}
}
