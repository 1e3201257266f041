package levels

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// stage is what the triggers of a level may refer to.
type stage struct {
	level *asset.Level
	// objects holds the level's, and stand-ins for those that triggers spawn.
	objects  map[string]asset.Object
	triggers []string
}

// readTriggers reads every [[trigger]], and what each [[object]] is attached to.
func readTriggers(s *store.Source, level *asset.Level) {
	st := &stage{level: level, objects: make(map[string]asset.Object, len(level.Objects))}
	for _, o := range level.Objects {
		st.objects[o.Name] = o
	}
	for i, section := range s.Sections("object") {
		if to := st.thing(section, "follows"); to == level.Objects[i].Name {
			section.Errorf("follows", "%q cannot follow itself", to)
		} else if to != "" {
			level.Attachments = append(level.Attachments, asset.Attachment{Object: level.Objects[i].Name, To: to})
		}
	}
	sections, lines := s.Sections("trigger"), map[string]int{}
	for i, section := range sections {
		name := section.String("name", fmt.Sprintf("trigger #%d", i+1))
		if line, taken := lines[name]; taken {
			section.Errorf("name", "%q is already used on line %d", name, line)
		}
		_, lines[name] = section.Where("name")
		st.triggers = append(st.triggers, name)
		for _, action := range section.Sections("do") {
			if store.Fold(action.String("action", "")) == "spawn" {
				st.expect(action.String("name", ""))
			}
		}
	}
	for i, section := range sections {
		level.Triggers = append(level.Triggers, st.readTrigger(section, st.triggers[i]))
	}
}

// expect makes known the name of a thing that will be spawned.
func (st *stage) expect(name string) {
	if _, known := st.objects[name]; !known && name != "" {
		st.objects[name] = asset.Object{Name: name, Transform: geom.Identity()}
	}
}

// choose returns the index of the choice that key holds. The first is the usual one.
func choose(s *store.Source, key string, choices ...string) int {
	return slices.Index(choices, s.Choice(key, choices[0], choices...))
}

func (st *stage) readTrigger(s *store.Source, name string) asset.Trigger {
	t := asset.Trigger{
		Name: name, If: st.readExpression(s, "if"),
		Times: s.Int("times", 0, 1, tomlfile.Limit), Miss: 1 - s.Float("chance", 1, 0, 1),
		Delay: s.Float("delay", 0, 0, assets.LongestWait), Cooldown: s.Float("cooldown", 0, 0, assets.LongestWait), Set: s.Bool("set", false),
		OnLast: s.Bool("last_only", false), Renews: s.Bool("renew", false),
		Order: asset.Order(choose(s, "order", "together", "one_by_one", "any_one", "in_turn", "any_in_turn")),
		Loops: s.Bool("loop", false), Pause: s.Span("pause", [2]float64{}, 0, assets.LongestWait),
	}
	for _, section := range append([]*store.Source{s}, s.Sections("also")...) {
		if condition := st.readCondition(section); condition != nil {
			t.When = append(t.When, condition)
		}
	}
	inTurn := t.Order >= asset.InTurn
	for _, section := range s.Sections("do") {
		action := st.readAction(section)
		// Waiting means nothing unless the actions go in turn, so it asks for that.
		if _, waits := action.(asset.Wait); waits && !s.Has("order") {
			t.Order, inTurn = asset.InTurn, true
		}
		if action != nil {
			t.Do = append(t.Do, action)
		}
	}
	for _, rule := range []struct {
		key    string
		broken bool
		needs  string
	}{
		{"loop", t.Loops && !inTurn, `order = "in_turn" or "any_in_turn"`},
		{"pause", s.Has("pause") && !inTurn, `order = "in_turn" or "any_in_turn"`},
		{"last_only", t.OnLast && !s.Has("times"), "times"},
		{"renew", t.Renews && !t.OnLast, "last_only = true"},
	} {
		if rule.broken {
			s.Errorf(rule.key, "has no effect without %s", rule.needs)
		}
	}
	return t
}

func (st *stage) readCondition(s *store.Source) asset.Condition {
	crossings, changes, deeds := []string{"enter", "leave", "inside"}, []string{"death", "hurt", "wake", "sleep"}, []string{"take", "drop", "use"}
	others := []string{"touch", "timer", "start", "whenever", "code", "weight", "never"}
	when := s.Choice("when", "", slices.Concat(crossings, changes, deeds, others)...)
	if i := slices.Index(crossings, when); i >= 0 {
		return asset.Visit{
			Crossing: asset.Crossing(i), Zone: st.readZone(s), Who: st.who(s, "who", asset.Who{Player: true}),
			AnyPart: s.Bool("any_part", false), Every: s.Int("every", 0, 1, tomlfile.Limit),
		}
	}
	if i := slices.Index(changes, when); i >= 0 {
		fate := asset.Fate{Change: asset.Change(i), Who: st.who(s, "who", asset.Who{}), All: s.Bool("all", false)}
		if fate.Change == asset.IsHurt {
			fate.Above = s.Float("above", 0, 0, tomlfile.Limit)
		}
		return fate
	}
	if i := slices.Index(deeds, when); i >= 0 {
		return asset.Handled{Interaction: asset.Interaction(i), Who: st.who(s, "who", asset.Who{})}
	}
	switch when {
	case "start":
		return asset.AtStart{}
	case "whenever":
		return asset.Whenever{}
	case "touch":
		return st.readTouch(s)
	case "timer":
		s.Require("off")
		return asset.Timer{Off: s.Span("off", [2]float64{}, 0, assets.LongestWait), On: s.Span("on", [2]float64{}, 0, assets.LongestWait), StartsOn: s.Bool("starts_on", false)}
	case "code":
		s.Require("answer")
		code := asset.Code{Keys: st.triggerList(s, "keys"), Answer: st.triggerList(s, "answer"), Enter: st.triggerList(s, "enter"), Wrong: st.trigger(s, "wrong")}
		for _, key := range code.Answer {
			if !slices.Contains(code.Keys, key) {
				code.Keys = append(code.Keys, key)
			}
		}
		return code
	case "weight":
		return asset.Weight{Zone: st.readZone(s), Except: st.things(s, "except"), Above: s.Float("above", 0, 0, tomlfile.Limit), Than: st.trigger(s, "than")}
	case "":
		if s.Has("when") {
			s.Skip()
		}
	}
	return nil
}

func (st *stage) readTouch(s *store.Source) asset.Touch {
	energy := s.Span("energy", [2]float64{}, 0, tomlfile.Limit)
	if energy[0] == energy[1] {
		energy[1] = 0 // one number is the least
	}
	touch := asset.Touch{
		A: st.who(s, "who", asset.Who{}), B: st.who(s, "with", asset.Who{}),
		MinEnergy: energy[0], MaxEnergy: energy[1], Lasting: s.Bool("lasting", false),
	}
	touch.A.Materials, touch.B.Materials = s.Strings("who_material"), s.Strings("with_material")
	return touch
}

// readZone reads a ball or a box. Given two numbers for its place, a box stands on the ground and
// a ball has its middle where the player's pelvis would be.
func (st *stage) readZone(s *store.Source) asset.Zone {
	s.Require("position")
	centre, onGround := readPosition(s, st.level.Terrain)
	zone, lift := asset.Zone{Box: geom.Box{Rotation: s.Rotation()}, Radius: s.Float("radius", 0, assets.MinSide, tomlfile.Reach)}, PelvisHeight
	if size := s.Floats("size", assets.MinSide, tomlfile.Reach, 3); size != nil {
		zone.Box.Half, lift = geom.V3(size[0], size[1], size[2]).Scale(0.5), size[2]/2
	}
	if s.Has("radius") == s.Has("size") {
		s.Errorf("radius", "give either a radius, for a ball, or a size, for a box")
	}
	if zone.Box.Centre = centre; onGround {
		zone.Box.Centre.Z += lift
	}
	return zone
}

// who reads a list of names and of words for kinds of thing. An object's name wins over such a word.
func (st *stage) who(s *store.Source, key string, usual asset.Who) (who asset.Who) {
	var anything bool
	words := map[string]*bool{
		"player": &who.Player, "hand": &who.Hand, "feet": &who.Feet, "creatures": &who.Creatures,
		"things": &who.Things, "bullets": &who.Bullets, "anything": &anything,
	}
	names := s.Strings(key)
	s.DescribeNames(key, "thing", slices.Sorted(maps.Keys(words))...)
	if !s.Has(key) {
		return usual
	}
	if len(names) == 0 {
		s.Errorf(key, "must name something")
	}
	for _, name := range names {
		if _, named := st.objects[name]; named {
			who.Names = append(who.Names, name)
		} else if flag := words[store.Fold(name)]; flag != nil {
			*flag = true
		} else {
			st.noSuchThing(s, key, name, slices.Sorted(maps.Keys(words))...)
		}
	}
	if anything {
		return asset.Who{}
	}
	return who
}

func (st *stage) noSuchThing(s *store.Source, key, name string, words ...string) {
	s.Errorf(key, "there is no object or creature named %q%s", name, tomlfile.Suggest(name, append(words, slices.Sorted(maps.Keys(st.objects))...)))
}

// things reads the names of objects, creatures and the player.
func (st *stage) things(s *store.Source, key string) (names []string) {
	defer s.DescribeNames(key, "thing", "player")
	for _, name := range s.Strings(key) {
		if _, named := st.objects[name]; named {
			names = append(names, name)
		} else if store.Fold(name) == "player" {
			names = append(names, asset.PlayerName)
		} else {
			st.noSuchThing(s, key, name, "player")
		}
	}
	return names
}

func (st *stage) thing(s *store.Source, key string) string {
	return onlyName(s, key, st.things(s, key))
}

func (st *stage) triggerList(s *store.Source, key string) []string {
	names := s.Strings(key)
	s.DescribeNames(key, "trigger")
	for _, name := range names {
		st.checkTrigger(s, key, name)
	}
	return names
}

func (st *stage) checkTrigger(s *store.Source, key, name string) {
	if !slices.Contains(st.triggers, name) {
		s.Errorf(key, "there is no [[trigger]] named %q%s", name, tomlfile.Suggest(name, st.triggers))
	}
}

func (st *stage) trigger(s *store.Source, key string) string {
	return onlyName(s, key, st.triggerList(s, key))
}

func onlyName(s *store.Source, key string, names []string) string {
	if len(names) > 1 {
		s.Errorf(key, "must be one name, not %d", len(names))
	}
	if len(names) == 0 {
		return ""
	}
	return names[0]
}
