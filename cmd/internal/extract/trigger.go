package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func (w *writer) trigger(t *table, trigger *asset.Trigger) {
	t.text("name", trigger.Name)
	if len(trigger.When) == 0 {
		t.text("when", "never")
	}
	for i, condition := range trigger.When {
		if i == 0 {
			w.condition(t, condition)
		} else {
			w.condition(t.item("also"), condition)
		}
	}
	if trigger.If != nil {
		t.text("if", expression(*trigger.If, false))
	}
	t.count("times", trigger.Times)
	// The reader refuses settings that have no effect, which the game lets by.
	if trigger.OnLast && trigger.Times > 0 {
		t.flag("last_only", true, false)
		t.flag("renew", trigger.Renews, false)
	}
	t.unless("chance", 1-trigger.Miss, 1, 0, 1)
	t.amount("delay", trigger.Delay, longestWait)
	t.amount("cooldown", trigger.Cooldown, longestWait)
	t.flag("set", trigger.Set, false)
	waits := slices.ContainsFunc(trigger.Do, func(a asset.Action) bool {
		_, is := a.(asset.Wait)
		return is || w.futile(a)
	})
	if waits || trigger.Order != asset.Together {
		t.text("order", [...]string{"together", "one_by_one", "any_one", "in_turn", "any_in_turn"}[trigger.Order])
	}
	if trigger.Order >= asset.InTurn {
		t.flag("loop", trigger.Loops, false)
		t.span("pause", trigger.Pause, 0, longestWait)
	}
	for _, action := range trigger.Do {
		w.action(t.item("do"), action)
	}
}

func expression(e asset.Expression, inner bool) string {
	switch e.Op {
	case asset.Fired:
		return "fired(" + e.Trigger + ")"
	case asset.Holds:
		return "holds(" + e.Trigger + ")"
	case asset.Not:
		return "not " + expression(e.Terms[0], true)
	default:
		terms := make([]string, len(e.Terms))
		for i, term := range e.Terms {
			terms[i] = expression(term, true)
		}
		joined := strings.Join(terms, [...]string{asset.And: " and ", asset.Or: " or ", asset.Xor: " xor ", asset.Same: " == "}[e.Op])
		if inner {
			return "(" + joined + ")"
		}
		return joined
	}
}

func (w *writer) condition(t *table, condition asset.Condition) {
	switch c := condition.(type) {
	case asset.AtStart:
		t.text("when", "start")
	case asset.Whenever:
		t.text("when", "whenever")
	case asset.Visit:
		t.text("when", [...]string{asset.Enters: "enter", asset.Leaves: "leave", asset.Stays: "inside"}[c.Crossing])
		setZone(t, c.Zone)
		if who := words(c.Who); len(who) == 0 {
			t.text("who", "anything")
		} else if !slices.Equal(who, []string{"player"}) {
			t.texts("who", who)
		}
		t.flag("any_part", c.AnyPart, false)
		t.count("every", c.Every)
	case asset.Touch:
		setTouch(t, c)
	case asset.Fate:
		t.text("when", [...]string{asset.Dies: "death", asset.IsHurt: "hurt", asset.Wakes: "wake", asset.FallsAsleep: "sleep"}[c.Change])
		t.texts("who", words(c.Who))
		if t.flag("all", c.All, false); c.Change == asset.IsHurt {
			t.amount("above", c.Above, tomlfile.Limit)
		}
	case asset.Handled:
		t.text("when", [...]string{asset.Takes: "take", asset.PutsDown: "drop", asset.Uses: "use"}[c.Interaction])
		t.texts("who", words(c.Who))
	case asset.Timer:
		t.text("when", "timer")
		if t.span("off", c.Off, 0, longestWait); c.Off == [2]float64{} {
			t.set("off", "0")
		}
		t.span("on", c.On, 0, longestWait)
		t.flag("starts_on", c.StartsOn, false)
	case asset.Code:
		w.code(t, c)
	case asset.Weight:
		t.text("when", "weight")
		setZone(t, c.Zone)
		t.texts("except", c.Except)
		t.amount("above", c.Above, tomlfile.Limit)
		t.text("than", c.Than)
	default:
		w.ok(fmt.Errorf("a condition of the type %T cannot be written", c))
	}
}

func setTouch(t *table, c asset.Touch) {
	t.text("when", "touch")
	t.texts("who", words(c.A))
	t.texts("who_material", c.A.Materials)
	t.texts("with", words(c.B))
	t.texts("with_material", c.B.Materials)
	t.span("energy", [2]float64{c.MinEnergy, max(c.MinEnergy, c.MaxEnergy)}, 0, tomlfile.Limit)
	t.flag("lasting", c.Lasting, false)
}

func (w *writer) code(t *table, c asset.Code) {
	missing := func(name string) bool {
		return !slices.ContainsFunc(w.level.Triggers, func(other asset.Trigger) bool { return other.Name == name })
	}
	if len(c.Answer) == 0 || slices.ContainsFunc(c.Answer, missing) {
		t.comment("Its code was one that cannot be entered.")
		t.text("when", "never")
		return
	}
	t.text("when", "code")
	t.texts("keys", slices.DeleteFunc(slices.Clone(c.Keys), missing))
	t.texts("answer", c.Answer)
	t.texts("enter", slices.DeleteFunc(slices.Clone(c.Enter), missing))
	t.text("wrong", c.Wrong)
}

func setZone(t *table, z asset.Zone) {
	if t.vector("position", z.Box.Centre); z.Radius > 0 {
		t.number("radius", z.Radius, minSide, tomlfile.Reach)
	} else {
		t.box(z.Box, tomlfile.Reach)
	}
}

// words lists a set of things, all but its materials.
func words(who asset.Who) (listed []string) {
	flags := [...]bool{who.Player, who.Hand, who.Feet, who.Creatures, who.Things, who.Bullets}
	for i, word := range [...]string{"player", "hand", "feet", "creatures", "things", "bullets"} {
		if flags[i] {
			listed = append(listed, word)
		}
	}
	return append(listed, who.Names...)
}
