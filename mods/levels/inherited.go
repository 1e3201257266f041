package levels

import (
	"sync"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// importCache spares an editor the importing of a level at each change.
type importCache struct {
	mutex sync.Mutex
	file  store.File
	level *asset.Level
}

func (c *importCache) read(s *store.Source) *asset.Level {
	if s.Lineage.Imported.Mod == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.level == nil || c.file != s.Lineage.Imported {
		c.file, c.level = s.Lineage.Imported, readImported(s)
	}
	return c.level
}

// Over returns a draft whose [Draft.Part] and [Draft.Describe] read each table over the inherited one of its name.
// Top is the text of the level before its first table. If that extends nothing, the draft is d.
func (d *Draft) Over(top []byte) (*Draft, error) {
	s, err := d.open(top)
	if err != nil || !s.Sets("extends") {
		return d, err
	}
	over := *d
	over.underneath = d.imported.read(s)
	if s.Lineage.Imported.Mod != nil && over.underneath == nil {
		s.Skip()
		return d, s.Err()
	}
	over.under = store.InheritanceOf(s)
	return &over, nil
}

// Inherited is a table that a level has from the one that it extends.
type Inherited struct {
	// List is such as "object" or "terrain.shape". For a plain table, such as "player", Name is empty.
	List, Name string
	// Keys are as they were typed. An imported entry lacks those that would name its prefab, its model or its pictures.
	Keys schema.Document
}

// Inherited returns the tables that a draft from [Draft.Over] inherits: the plain ones, the imported entries, then the rest.
func (d *Draft) Inherited() (all []Inherited) {
	if d.under == nil {
		return nil
	}
	rest, lineage, seen := d.under.Rest(), d.under.Lineage(), map[store.EntryName]bool{}
	if d.underneath != nil {
		rest.InheritDocument(schema.Document{{Key: "player", Value: keysOf(StartFormOf(&d.underneath.Start))}})
	}
	for _, key := range rest.Document() {
		if table, is := key.Value.(schema.Document); is {
			all = append(all, Inherited{List: key.Key, Keys: table})
		}
	}
	add := func(name store.EntryName, imported schema.Document) {
		table := d.under.Entry(name)
		if table == nil {
			table = tomlfile.FromDocument(name.Name, schema.Document{{Key: store.NameKey, Value: name.Name}})
		}
		if !flag(table, store.ReplaceKey) {
			table.InheritDocument(imported)
		}
		if !seen[name] && !flag(table, store.RemoveKey) {
			table.Delete(store.ReplaceKey)
			table.Delete(tomlfile.UnsetKey)
			all = append(all, Inherited{name.List, name.Name, table.Document()})
		}
		seen[name] = true
	}
	for _, e := range importedEntries(d.underneath) {
		if !lineage.Replaced(e.List) && !lineage.Removed(e.List, e.Name) {
			add(store.EntryName{List: e.List, Name: e.Name}, e.Keys)
		}
	}
	for _, name := range d.under.Names {
		add(name, nil)
	}
	return all
}

// importedEntries returns those of a level, which may be nil.
func importedEntries(level *asset.Level) (all []Inherited) {
	if level == nil {
		return nil
	}
	for _, o := range level.Objects {
		form := ObjectForm{Placement: PlacementOf(o.Transform), Hidden: o.Hidden, Asleep: o.Asleep}
		if ecs.Creatures.In(o.Prefab) != nil && form.Scale == 1 {
			form.Scale = 0
		}
		all = append(all, Inherited{listOf(o.Prefab), o.Name, keysOf(form)})
	}
	for _, l := range linksOf(level, sameName) {
		all = append(all, Inherited{"link", l.name, l.value.document()})
	}
	namesOnly := schema.Encoder{ForFile: true, Name: func(_ *schema.Field, value any) any {
		if name, is := value.(string); is {
			return name
		}
		return nil
	}}
	for _, t := range level.Triggers {
		keys, _ := t.Document(namesOnly) // every action is declared
		all = append(all, Inherited{"trigger", t.Name, keys})
	}
	for _, box := range importedKeepOuts(level) {
		all = append(all, Inherited{"keep_out", box.name, keysOf(KeepOutFormOf(box.value))})
	}
	for i, decal := range level.Ground.Decals {
		all = append(all, Inherited{"decal", decal.Name, decalKeys(&level.Ground.Decals[i])})
	}
	for i, water := range level.Waters {
		all = append(all, Inherited{"water", water.Name, keysOf(WaterFormOf(&level.Waters[i]))})
	}
	return all
}
