package levels

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// stage is what the triggers of a level may refer to.
type stage struct {
	*layout
	// objects holds the level's, and stand-ins with no prefab for those that triggers spawn.
	objects  map[string]asset.Object
	triggers map[string]bool
	// lenient is set while a table is read over a given trigger, which may name what the level removes.
	lenient bool
}

// readTriggers reads every [[trigger]], and what each [[object]] is attached to.
func (y *layout) readTriggers() {
	st := &stage{layout: y, objects: make(map[string]asset.Object, len(y.level.Objects)), triggers: map[string]bool{}}
	for _, o := range y.level.Objects {
		st.objects[o.Name] = o
	}
	st.readAttachments()
	imported := named(y.imported.Triggers, func(_ int, t *asset.Trigger) string { return t.Name })
	entries, lines := pair(y, "trigger", imported, y.parts.triggers), map[string]int{}
	for _, e := range entries {
		st.triggers[e.name] = true
		st.expectSpawns(e)
		if e.section == nil {
			continue
		}
		if line, taken := lines[e.name]; taken {
			e.section.Errorf("name", "%q is already used on line %d", e.name, line)
		}
		_, lines[e.name] = e.section.Where("name")
	}
	for _, e := range entries {
		if e.section == nil {
			y.level.Triggers = append(y.level.Triggers, *e.was)
		} else {
			y.level.Triggers = append(y.level.Triggers, st.readTrigger(e))
		}
	}
	y.doubtStrays(entries)
}

const followsKey = "follows"

func (st *stage) readAttachments() {
	for _, a := range slices.Concat(st.imported.Attachments, st.parts.attachments) {
		i, stands := st.indices[a.Object]
		_, followed := st.indices[a.To]
		if stands && (followed || !st.wasRemoved(a.To, thingLists...)) && (st.placed[i].section == nil || !unsets(st.placed[i].section, followsKey)) {
			st.level.Attachments = append(st.level.Attachments, a)
		}
	}
	for i, p := range st.placed {
		o := &st.level.Objects[i]
		if p.section == nil || p.section.Sets("species") {
			continue
		}
		typed := p.section.Strings(followsKey)
		p.section.DescribeNames(followsKey, "thing", "player")
		switch {
		case len(typed) == 0:
		case len(typed) > 1:
			p.section.Errorf(followsKey, "must be one name, not %d", len(typed))
		case typed[0] == o.Name:
			p.section.Errorf(followsKey, "%q cannot follow itself", o.Name)
		default:
			st.level.Attachments = append(st.level.Attachments, asset.Attachment{Object: o.Name, To: st.thingNamed(p.section, followsKey, "thing", typed[0])})
		}
	}
}

// expectSpawns makes known the names of the things that a trigger will spawn.
func (st *stage) expectSpawns(e entry[asset.Trigger]) {
	if e.was != nil {
		for _, action := range e.was.Do {
			spawn, _ := action.(asset.Spawn)
			st.expect(spawn.Name)
		}
	}
	if e.section != nil {
		for _, action := range e.section.Sections("do") {
			if store.Fold(action.String("action", "")) == "spawn" {
				st.expect(action.String("name", ""))
			}
		}
	}
}

func (st *stage) expect(name string) {
	if _, known := st.objects[name]; !known && name != "" {
		st.objects[name] = asset.Object{Name: name, Transform: geom.Identity()}
	}
}

func (st *stage) readTrigger(e entry[asset.Trigger]) asset.Trigger {
	s, t := e.section, asset.Trigger{Name: e.name}
	st.lenient = e.was != nil
	if e.was != nil {
		s.InheritDocument(settingsOf(*e.was))
		if !unsets(s, "do") {
			t.Do = e.was.Do
		}
	}
	r := resolver{source: s, stage: st}
	decoder := tomlfile.Decoder{Resolver: r}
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

// settingsOf returns a trigger as it would be typed, but for its actions, which may hold assets that have no names.
func settingsOf(t asset.Trigger) schema.Document {
	t.Do = nil
	document, _ := t.Document(schema.Encoder{ForFile: true}) // every condition is declared
	return document
}

// excuses reports whether a key may name an entry that is not there: it was written before the level removed that,
// or gave a list of its own in place of the one that held it.
func (st *stage) excuses(s *store.Source, key, name string, lists ...string) bool {
	inherited := st.isInherited(s, key)
	return (st.lenient || inherited) && st.wasRemoved(name, lists...) || inherited && slices.ContainsFunc(lists, st.source.Lineage.Replaced)
}

// isThing reports whether a key may name a thing. That may be a part of one that will be spawned.
func (st *stage) isThing(s *store.Source, key, name string) bool {
	_, known := st.objects[name]
	return known || st.excuses(s, key, name, thingLists...) || slices.ContainsFunc(owners(name), func(owner string) bool {
		whole, known := st.objects[owner]
		return known && whole.Prefab == nil
	})
}

// who reads a list of names and of words for kinds of thing. An object's name wins over such a word.
func (st *stage) who(s *store.Source, key string) (who asset.Who) {
	names, anything := s.Strings(key), false
	if len(names) == 0 {
		s.Errorf(key, "must name something")
	}
	for _, name := range names {
		switch flag := who.Flag(store.Fold(name)); {
		case st.isThing(s, key, name):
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
	object, known := st.objects[typed], st.isThing(s, key, typed)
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
	choices := func() []string { return slices.Concat(words, slices.Sorted(maps.Keys(st.objects))) }
	s.Errorf(key, "there is no object or creature named %q%s", name, st.suggest(name, choices))
}

func (st *stage) checkTrigger(s *store.Source, key, name string) {
	if !st.triggers[name] && !st.excuses(s, key, name, "trigger") {
		s.Errorf(key, "there is no [[trigger]] named %q%s", name, st.suggest(name, func() []string { return slices.Sorted(maps.Keys(st.triggers)) }))
	}
}

func (st *stage) checkWater(s *store.Source, key, name string) {
	var names []string
	for _, water := range st.level.Waters {
		names = append(names, water.Name)
	}
	if name != "" && !slices.Contains(names, name) && !st.excuses(s, key, name, "water", "river") {
		s.Errorf(key, "there is no [[water]] named %q%s", name, tomlfile.Suggest(name, names))
	}
}
