package document

import (
	"errors"
	"slices"
	"strings"
)

// An edit of an inherited entry becomes one of its override: the file's entry of the same name.

// overrideOf returns the file's entry that changes an inherited one, or nil.
func (e *Edit) overrideOf(id ID) *Entry {
	if own, changed := e.overrides[id]; changed {
		return e.Entry(own)
	}
	return e.document.layers[id].own
}

func (e *Edit) inheritedEntry(id ID) *Entry {
	e.document.Merged()
	switch l := e.document.layers[id]; {
	case l == nil:
		return nil
	case e.overrideOf(id) == l.own:
		return l.merged
	default:
		return l.parent.under(e.overrideOf(id))
	}
}

// override returns the id of an inherited entry's override, which it adds if need be, and the keys that lie under that.
func (e *Edit) override(id ID) (own ID, parent *Table) {
	entry := e.Entry(id)
	switch {
	case entry == nil:
		e.Fail(errGone)
		return 0, nil
	case entry.Own != nil:
		own = entry.Own.ID
	case entry.listed:
		own = e.Add(entry.Kind, entry.naming()...)
	default:
		own = e.AddSingle(entry.Kind)
	}
	e.overrides[id] = own
	if e.Entry(own).Get(replaceKey) == "true" {
		return own, nil
	}
	return own, entry.Parent.Table()
}

// adopt returns the id of an inherited entry's override. A list is replaced as a whole, so if the path leads into one, it copies that there.
func (e *Edit) adopt(id ID, path Path) ID {
	own, parent := e.override(id)
	i := parent.firstList(path)
	if i < 0 {
		return own
	}
	holder, key := e.Entry(own).Table().At(path[:i]), path[i].Key
	if !holder.Has(key) && !slices.Contains(holder.Get(unsetKey).Texts(), key) {
		whole, err := e.document.portable(e.document.layers[id].parent)
		if err != nil {
			e.Fail(err)
			return own
		}
		e.Set(own, path[:i], key, format(whole.Table().At(path[:i]).document().Get(key)))
	}
	return own
}

// firstList returns the first step of a path that leads into a list, or -1.
func (t *Table) firstList(path Path) int {
	for i, step := range path {
		if tables := t.At(path[:i]).Tables(step.Key); len(tables) > 0 && tables[0].listed {
			return i
		}
	}
	return -1
}

func (e *Edit) setInherited(id ID, path Path, key string, value Value) {
	if entry := e.Entry(id); entry != nil && entry.Table().At(path).Get(key) == value {
		return
	}
	if len(path) == 0 && key == nameKey {
		e.Fail(errors.New("name: what is inherited keeps its name; duplicate it, and delete the first"))
		return
	}
	own := e.adopt(id, path)
	_, parent := e.override(id)
	if e.err != nil || parent.firstList(path) >= 0 {
		e.Set(own, path, key, value)
		return
	}
	inherited := parent.At(path)
	e.markUnset(own, path, key, value == "" && inherited.Has(key))
	if value == inherited.Get(key) && !strings.ContainsAny(string(value), `"'`) { // the same text may name another mod's asset here
		value = ""
	}
	e.Set(own, path, key, value)
	e.tidy(own)
}

// markUnset adds a key to those that an override takes away, or takes it off that list.
func (e *Edit) markUnset(own ID, path Path, key string, unset bool) {
	keys := e.Entry(own).Table().At(path).Get(unsetKey).Items()
	switch i := slices.IndexFunc(keys, func(v Value) bool { return v.Text() == key }); {
	case unset && i < 0:
		e.Set(own, path, unsetKey, List(append(keys, Text(key))...))
	case !unset && i >= 0 && len(keys) == 1:
		e.Set(own, path, unsetKey, "")
	case !unset && i >= 0:
		e.Set(own, path, unsetKey, List(slices.Delete(keys, i, i+1)...))
	}
}

// tidy removes an override that no longer says anything.
func (e *Edit) tidy(own ID) {
	entry := e.Entry(own)
	if entry == nil {
		return
	}
	_, rest := entry.Separate(nameKey)
	if header := strings.TrimSpace(rest); !strings.ContainsAny(header, "#\r\n") {
		e.Remove(own)
	}
}

func (e *Edit) dropInherited(id ID, path Path) {
	own, last := e.adopt(id, path), len(path)-1
	_, parent := e.override(id)
	if e.err != nil {
		return
	}
	if e.Entry(own).Table().At(path) != nil {
		e.Drop(own, path)
	}
	holder, key := path[:last], path[last].Key
	if parent.firstList(holder) < 0 && parent.At(holder).Has(key) && !e.Entry(own).Table().At(holder).Has(key) {
		e.markUnset(own, holder, key, true)
	}
}

// removeInherited removes one of a list. A [table] only goes back to how it is inherited.
func (e *Edit) removeInherited(id ID) {
	entry := e.Entry(id)
	if entry == nil {
		return
	}
	if entry.Own != nil {
		e.overrides[id] = entry.Own.ID
		e.Remove(entry.Own.ID)
	}
	if entry.listed {
		e.overrides[id] = e.Add(entry.Kind, append(entry.naming(), Pair{removeKey, "true"})...)
	}
}

// Without returns the text of a file's entries, as it would be if some entries of the level were removed.
func Without(own, gone []*Entry) []byte {
	text := Join(slices.DeleteFunc(slices.Clone(own), func(e *Entry) bool {
		return slices.ContainsFunc(gone, func(g *Entry) bool { return e == g || e == g.Own })
	}))
	for _, e := range gone {
		if e.Parent != nil {
			text = append(text, e.textOf(table(append(e.naming(), Pair{removeKey, "true"})))...)
		}
	}
	return text
}
