package script_test

import (
	"strings"
	"testing"
)

func TestScriptsMoveAndPoseABody(t *testing.T) {
	g := files{
		"m/main.lua": `cycad.on("start", function() r = cycad.find("r") r:suspend() end)
			function height(joint) return select(3, r:joint(joint)) end`,
		"level.toml": strings.Replace(plain, "120] }", `120], moving_part = [{ name = "crest", joints = ["tail_1"], open = { pitch = -60 }, during = ["threaten"] }, { name = "fan", joints = ["tial_2"] }] }`, 1),
	}.start(t).run(30)
	for _, step := range []struct {
		do    string
		ticks int
		check string
	}{
		{`tip = height("tail_tip")`, 0, `select(2, r:joint("SNOUT")) > 121.5 and height("left_hind_foot") < 0.2`},
		{`r:pose("crest")`, 30, `height("tail_tip") > tip + 1`},
		{`r:pose("crest", 0, {seconds = 0})`, 2, `height("tail_tip") < tip + 0.3`},
		{`r:threaten() r:strafe() r:move_to(0, 117)`, 90, `r:action() == "threaten" and height("tail_tip") > tip + 1 and select(2, r:position()) < 119 and math.abs(r:heading()) < 5`},
		{`r:stop() snout = height("snout") r:pose("head", 1, {pitch = 50})`, 60, `r:action() == nil and height("snout") > snout + 0.3`},
		{`reached = r:leap(0, 122)`, 30, `reached and r:airborne() and not r:can_leap(0, 150)`},
		{`r:rear()`, 90, `r:action() == "rear" and select(2, r:position()) > 121.5`},
		{`cycad.act{action = "stagger", target = r}`, 5, `r:staggering() and r:action() == nil and r:holding() == nil`},
	} {
		g.eval("m", step.do)
		if got := g.run(step.ticks).eval("m", step.check); got != "true" {
			t.Errorf("after %s: %s is %s", step.do, step.check, got)
		}
	}
	for line, want := range map[string]string{
		`r:joint("snot")`: `r has no joint "snot"; did you mean "snout"?`,
		`r:pose("crst")`:  `did you mean "crest"?`,
		`r:pose("fan")`:   `its model has no joint "tial_2"; did you mean "tail_2"?`,
		`r:pose("jaw")`:   `"jaw" is a joint and not a part`,
	} {
		if got := g.eval("m", line); !strings.Contains(got, want) {
			t.Errorf("%s gave %q", line, got)
		}
	}
}
