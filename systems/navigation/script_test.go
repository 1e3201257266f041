package navigation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
)

// ask runs some Lua in every tick, with the animal as self, until it returns true. The animal does nothing of its own accord.
func ask(t *testing.T, p *plan, body string) *trial {
	t.Helper()
	trial := startScripted(t, p, fmt.Sprintf(`
		local function near(a, b, slack) assert(math.abs(a - b) <= slack, a .. " is not " .. b) end
		cycad.behaviour{name = "ask", score = function() return 9 end, update = function(self)
			if (function() %s end)() then cycad.win() end
		end}`, body))
	if !trial.until(15, func() bool { return ecs.OutcomeOf(trial.World) == ecs.Won || len(trial.Scripts().Errors()) > 0 }) {
		t.Errorf("there is no answer; it is at %.1f", trial.feet())
	}
	return trial
}

func TestScriptsGetPathsAsData(t *testing.T) {
	for name, body := range map[string]string{
		"by the near bridge": `
			local path, status = self:find_path(0, 30)
			if not path then return assert(status == "pending") and false end
			assert(status == "found" and path[#path].y == 30 and path[#path].move == "walk")
			near(path.length, 60, 0.5)`,
		"avoiding that": `
			local path, status = self:find_path(0, 30, { avoid = { { 0, 0, 8 } } })
			if not path then return end
			assert(status == "found")
			near(path[1].x, 29, 2)
			near(path.length, 86, 5)`,
		"avoiding both": `
			local path, status = self:find_path(0, 30, { avoid = { { x = 0, y = 0, radius = 8 }, { cycad.find("far"), 8 } } })
			if not path then return end
			assert(status == "unreachable" and path[#path].y < 0)`,
		"round a circle in the open": `
			local path = self:find_path(0, -70, { avoid = { { 0, -50, 6 } } })
			if not path then return end
			local from = { x = 0, y = -30 }
			for _, to in ipairs(path) do
				for share = 0, 1, 0.02 do
					local x, y = from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)
					assert(x ^ 2 + (y + 50) ^ 2 > 5.9 ^ 2)
				end
				from = to
			end
			near(path.length, 42.5, 1.5)`,
		"by a leap": `
			local path = self:find_path(-20, -30, 1.5)
			if not path then return end
			assert(path[2].move == "leap" and path[2].z == 1.5)`,
		"moving round a place": `
			self:move_to(0, -60, { pace = "run", avoid = { { 0, -45, 7 } } })
			assert(self:distance(0, -45) > 6)
			if not self:arrived() then return end`,
		"the nearest point": `
			self:move_to(15, 0, -10)
			if not self:unreachable() then return assert(not self:nearest_reachable()) and false end
			local x, y, z = self:nearest_reachable()
			near(x, 15, 2) near(y, -8, 2) near(z, 0, 2)`,
		"floors": `
			local floors = self:walkable(0, 0, { within = 5, spacing = 1 })
			if not floors then return end
			local above, below = 0, 0
			for _, at in ipairs(floors) do
				if at.z > -1 then above = above + 1 assert(math.abs(at.x) < 1.9) else below = below + 1 end
			end
			assert(above > 20 and below > above)`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlan(0).ravine().bridge(0, 4).bridge(30, 4).addf("name = 'far'").box(-20, -30, 0.75, 4, 4, 1.5).animal(raptor, 0, -30, 180)
			if errors := ask(t, p, body+"\nreturn true").Scripts().Errors(); len(errors) > 0 {
				t.Error(errors)
			}
		})
	}
}

func TestFindsCoverThatHidesIt(t *testing.T) {
	// The nearer wall is too low.
	p := newPlan(0).wall(-7, 12, -3, 12, 1).wall(8, 12, 13, 12, 3).animal(raptor, 0, 10, 0)
	trial := ask(t, p, `
		local x, y = self:find_cover(0, -10)
		if not x then return assert(y == "pending") and false end
		assert(x > 8 and x < 16 and y > 12 and y < 16, x .. ", " .. y)
		x, y = self:find_cover(0, -10, { within = 5 })
		return not x and y == "none"`)
	if errors := trial.Scripts().Errors(); len(errors) > 0 {
		t.Error(errors)
	}
}

func TestBadQueriesNameTheirFault(t *testing.T) {
	for body, want := range map[string]string{
		`self:find_path(0, 9, { avoid = { { 1, 2 } } })`:                 "thing:find_path: avoid must be a list of {x, y, radius} or {thing, radius}, and its item 1",
		`self:move_to(0, 9, { avoid = { 1, 2, 3 } })`:                    "thing:move_to: avoid must be a list",
		`self:find_path(0, 9, { avoid = { { 0 / 0, 0, 1 } } })`:          "its item 1",
		`self:find_cover(0, 9, { within = 5000 })`:                       "thing:find_cover: within must be from 0 to 100 metres",
		`self:walkable(0, 0, { within = 30, spacing = 0 })`:              "over 2000 points",
		`cycad.find("rock"):find_path(0, 0)`:                             "rock does not walk",
		`for i = 1, 1e5 do self:find_path(math.random(-90, 90), 90) end`: "ran for too long",
	} {
		errors := ask(t, newPlan(0).box(9, 9, 0, 1, 1, 1).addf("name = 'rock'").animal(raptor, 0, 0, 0), body).Scripts().Errors()
		if len(errors) != 1 || !strings.Contains(errors[0], want) {
			t.Errorf("%s: %q", body, errors)
		}
	}
}
