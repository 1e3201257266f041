package levels

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// stage is what the triggers of a level may refer to.
type stage struct {
	level *asset.Level
	// objects holds the level's, and stand-ins with no prefab for those that triggers spawn.
	objects  map[string]asset.Object
	triggers []string
}

// readTriggers reads every [[trigger]], and what each [[object]] is attached to.
func readTriggers(s *store.Source, level *asset.Level) {
	st := &stage{level: level, objects: make(map[string]asset.Object, len(level.Objects))}
	for _, o := range level.Objects {
		st.objects[o.Name] = o
	}
	st.readAttachments(s)
	sections, lines := s.Sections("trigger"), map[string]int{}
	for i, section := range sections {
		name := section.String("name", asset.DefaultName("trigger", i))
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

func (st *stage) readAttachments(s *store.Source) {
	const key = "follows"
	for i, section := range s.Sections("object") {
		name, typed := st.level.Objects[i].Name, section.Strings(key)
		section.DescribeNames(key, "thing", "player")
		switch {
		case len(typed) == 0:
		case len(typed) > 1:
			section.Errorf(key, "must be one name, not %d", len(typed))
		case typed[0] == name:
			section.Errorf(key, "%q cannot follow itself", name)
		default:
			st.level.Attachments = append(st.level.Attachments, asset.Attachment{Object: name, To: st.thingNamed(section, key, "thing", typed[0])})
		}
	}
}

// expect makes known the name of a thing that will be spawned.
func (st *stage) expect(name string) {
	if _, known := st.objects[name]; !known && name != "" {
		st.objects[name] = asset.Object{Name: name, Transform: geom.Identity()}
	}
}

func (st *stage) readTrigger(s *store.Source, name string) asset.Trigger {
	r := resolver{source: s, stage: st}
	t, decoder := asset.Trigger{Name: name}, tomlfile.Decoder{Resolver: r}
	for _, section := range append([]*store.Source{s}, s.Sections("also")...) {
		condition := decoder.DecodeVariant(section.Table, asset.Conditions)
		if _, never := condition.(asset.Never); condition != nil && !never {
			t.When = append(t.When, condition)
		}
	}
	for _, section := range s.Sections("do") {
		if action := r.readAction(section); action != nil {
			t.Do = append(t.Do, action)
		}
	}
	decoder.Decode(s.Table, &t)
	return t.On(st.level.Terrain)
}

// who reads a list of names and of words for kinds of thing. An object's name wins over such a word.
func (st *stage) who(s *store.Source, key string) (who asset.Who) {
	names, anything := s.Strings(key), false
	if len(names) == 0 {
		s.Errorf(key, "must name something")
	}
	for _, name := range names {
		_, named := st.objects[name]
		switch flag := who.Flag(store.Fold(name)); {
		case named:
			who.Names = append(who.Names, name)
		case flag != nil:
			*flag = true
		case store.Fold(name) == "anything":
			anything = true
		default:
			st.noSuchThing(s, key, name, asset.WhoWords...)
		}
	}
	if anything {
		return asset.Who{}
	}
	return who
}

// thingNamed returns the name in play of an object, a creature or the player, which must be of the sort that a `names` tag gives.
func (st *stage) thingNamed(s *store.Source, key, sort, typed string) string {
	object, known := st.objects[typed]
	isPlayer := !known && store.Fold(typed) == "player"
	switch prefab := object.Prefab; {
	case !known && !isPlayer:
		st.noSuchThing(s, key, typed, "player")
	case sort == "loose thing" && (isPlayer || prefab != nil && ecs.Bodies.In(prefab) == nil):
		s.Errorf(key, "%q is not a thing with loose = true", typed)
	case sort == "creature" && prefab != nil && ecs.Creatures.In(prefab) == nil:
		s.Errorf(key, "%q is no creature, so it has no health", typed)
	case isPlayer:
		return asset.PlayerName
	}
	return typed
}

func (st *stage) noSuchThing(s *store.Source, key, name string, words ...string) {
	choices := slices.Concat(words, slices.Sorted(maps.Keys(st.objects)))
	s.Errorf(key, "there is no object or creature named %q%s", name, tomlfile.Suggest(name, choices))
}

func (st *stage) checkTrigger(s *store.Source, key, name string) {
	if !slices.Contains(st.triggers, name) {
		s.Errorf(key, "there is no [[trigger]] named %q%s", name, tomlfile.Suggest(name, st.triggers))
	}
}

func (st *stage) checkWater(s *store.Source, key, name string) {
	var names []string
	for _, water := range st.level.Waters {
		names = append(names, water.Name)
	}
	if name != "" && !slices.Contains(names, name) {
		s.Errorf(key, "there is no [[water]] named %q%s", name, tomlfile.Suggest(name, names))
	}
}
