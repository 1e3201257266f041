package script_test

import (
	"strings"
	"testing"
)

// afterEdit plays one version of a mod, and calls check with the other, once after a load and once after a reload.
func afterEdit(t *testing.T, before, after files, check func(*testing.T, *game)) {
	t.Run("load", func(t *testing.T) { check(t, after.resume(t, before.start(t).run(3).save())) })
	t.Run("reload", func(t *testing.T) {
		g := before.start(t).run(3)
		for name, text := range after {
			g.write(name, text)
		}
		g.log.Reset()
		g.Scripts().Reload()
		g.log.Truncate(max(0, strings.LastIndex(g.log.String(), "Reloaded")))
		check(t, g)
	})
}

func (f files) replacing(pairs ...string) files {
	edited := files{}
	for name, text := range f {
		edited[name] = strings.NewReplacer(pairs...).Replace(text)
	}
	return edited
}

var classes = files{
	"m/egg.lua": `local M = {}; M.__index = M; function M:say() return "old egg" end return M`,
	"m/main.lua": `
	local function class(name) local c = {}; c.__index = c; function c:say() return name end function c.new() return setmetatable({}, c) end return c end
	local Nest, Den = class("old nest"), class("old den")
	Kinds = { Hut = { say = function() return "old hut" end } }
	local function idle() return "old idle" end
	local function hunt() return "old hunt" end
	local state = idle
	cycad.storage.first = Den.new()
	cycad.on("start", function()
		local s = cycad.storage
		state = hunt
		s.nest, s.den, s.egg, s.state, s.rest = Nest.new(), Den.new(), setmetatable({}, require "egg"), state, idle
		cycad.find("r").memory.hut = setmetatable({}, { __index = Kinds.Hut })
	end)
	require "egg"`,
}

func TestAnEditMatchesMetatablesAndFunctionsByName(t *testing.T) {
	afterEdit(t, classes, classes.replacing("old", "new"), func(t *testing.T, g *game) {
		g.wantPrinted()
		got := g.eval("m", `local s = cycad.storage return s.first:say(), s.nest:say(), s.den:say(), s.egg:say(), s.state(), cycad.find("r").memory.hut:say()`)
		if want := `"new den", "new nest", "new den", "new egg", "new hunt", "new hut"`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestNamesOutlastASaveOfUnchangedFiles(t *testing.T) {
	state := classes.resume(t, classes.start(t).run(3).save()).save()
	if got := classes.replacing("old", "new").resume(t, state).eval("m", "cycad.storage.nest:say()"); got != `"new nest"` {
		t.Errorf("got %s", got)
	}
}

func TestWhatAnEditCannotMatchIsNamed(t *testing.T) {
	afterEdit(t, classes, classes.replacing("Nest", "Roost", "Hut", "Shed", "idle", "doze", "local state", "local mood"), func(_ *testing.T, g *game) {
		const lead = "mod m has changed, and nothing in it matches "
		g.wantPrinted(
			lead+"the function idle in m:main.lua, so that is gone from cycad.storage.rest",
			lead+"the metatable Nest in m:main.lua, so that is gone from cycad.storage.nest",
			lead+"the metatable Kinds.Hut, so that is gone from r.memory.hut")
	})
}

func TestAnEditAddsDefaultsAndKeepsWhatPlayChanged(t *testing.T) {
	before := files{"m/main.lua": `
		cycad.storage.quest = { key = true, steps = { "a", "b" }, --[[new]] }
		local quest = cycad.storage.quest
		function show() return quest end
		cycad.on("start", function() quest.key, quest.steps[2], quest.done = nil, nil, 1 end)`}
	afterEdit(t, before, before.replacing("--[[new]]", "bonus = 5"), func(t *testing.T, g *game) {
		if got, want := g.run(1).eval("m", "show()"), `{bonus = 5, done = 1, steps = {"a"}}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAnEditStartsOnlyItsNewTimers(t *testing.T) {
	before := files{"m/main.lua": `
		for _, name in ipairs{ "kept", "once", "cancelled", "old", "new" } do cycad.timer(name, function() print(name, cycad.tick()) end) end
		cycad.every(4 / 60, "kept"); cycad.after(1 / 60, "once"); cycad.every(2 / 60, "old")
		local id = cycad.every(2 / 60, "cancelled")
		cycad.on("start", function() cycad.cancel(id) end)`}
	afterEdit(t, before, before.replacing(`60, "old"`, `60, "new"`), func(_ *testing.T, g *game) {
		g.run(3).wantPrinted("kept\t4", "new\t5")
	})
}

func TestAModThatIsMendedAfterLoadingGetsItsDataBack(t *testing.T) {
	g := files{"m/main.lua": "(("}.resume(t, classes.start(t).run(3).save()).run(3)
	for name, text := range classes.replacing("old", "new") {
		g.write(name, text)
	}
	g.Scripts().Reload()
	if got := g.run(1).eval("m", "cycad.storage.nest:say()"); got != `"new nest"` || len(g.Scripts().Errors()) > 0 {
		t.Errorf("got %s, and the errors %q", got, g.Scripts().Errors())
	}
}
