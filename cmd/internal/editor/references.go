package editor

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// The keys whose values are the names of things, and of triggers.
var (
	thingKeys   = []string{"who", "with", "except", "target", "to", "lever", "on", "stay_near", "stay_away", "object", "follows"}
	triggerKeys = []string{"trigger", "keys", "answer", "enter", "wrong", "than"}
)

// testKey holds a test of other triggers.
const testKey = "if"

var testedName = regexp.MustCompile(`(?i)((?:fired|holds)\s*\(\s*)([^)]*?)(\s*\))`)

// referent is a name with its namespace: things and triggers have one each.
type referent struct {
	trigger bool
	name    string
}

// referent returns how other entries refer to an item. It is the zero value if they cannot.
func (it *item) referent() referent {
	if it.isThing() || it.entry.Kind == kindTrigger {
		return referent{!it.isThing(), it.name}
	}
	return referent{}
}

// eachReference visits the keys that hold names, in a table and those listed within it.
func eachReference(t *document.Table, path document.Path, visit func(path document.Path, key string, trigger bool, value document.Value)) {
	for _, key := range t.Keys() {
		if trigger := slices.Contains(triggerKeys, key); trigger || slices.Contains(thingKeys, key) {
			visit(path, key, trigger, t.Get(key))
		}
	}
	for _, key := range []string{"also", "do"} {
		for i, inner := range t.Tables(key) {
			eachReference(inner, path.Into(key, i), visit)
		}
	}
}

// references returns all that an item refers to.
func (it *item) references() (all []referent) {
	eachReference(it.entry.Table(), nil, func(_ document.Path, _ string, trigger bool, value document.Value) {
		for _, name := range value.Texts() {
			all = append(all, referent{trigger, name})
		}
	})
	for _, parts := range testedName.FindAllStringSubmatch(it.entry.Get(testKey).Text(), -1) {
		all = append(all, referent{true, parts[2]})
	}
	return all
}

// renaming gives new names for old.
type renaming map[referent]string

// apply changes the names that an entry refers to.
func (r renaming) apply(edit *document.Edit, id document.ID) {
	table := edit.Entry(id).Table()
	eachReference(table, nil, func(path document.Path, key string, trigger bool, value document.Value) {
		items, changed := value.Items(), false
		for i, item := range items {
			if name, found := r[referent{trigger, item.Text()}]; found && item.Text() != "" {
				items[i], changed = document.Text(name), true
			}
		}
		if changed && value.IsList() {
			edit.Set(id, path, key, document.List(items...))
		} else if changed {
			edit.Set(id, path, key, items[0])
		}
	})
	test := table.Get(testKey).Text()
	if renamed := testedName.ReplaceAllStringFunc(test, func(term string) string {
		parts := testedName.FindStringSubmatch(term)
		return parts[1] + cmp.Or(r[referent{true, parts[2]}], parts[2]) + parts[3]
	}); renamed != test {
		edit.Set(id, nil, testKey, document.Text(renamed))
	}
}

// link is a reference between two items that both have a place.
type link struct{ from, to *item }

// links lists them all.
func (s *scene) links() (links []link) {
	var named map[referent]*item
	for _, it := range s.items {
		if !it.mayRefer {
			continue
		}
		from := it
		for _, r := range it.references() {
			if named == nil {
				named = s.named()
			}
			switch to := named[r]; {
			case to == nil:
			case !from.placed: // an entry with no position, such as a link, is drawn between the things that it names
				from = to
			default:
				links = append(links, link{from, to})
			}
		}
	}
	return links
}

func (s *scene) named() map[referent]*item {
	named := make(map[referent]*item, len(s.items))
	for _, it := range s.items {
		if it.placed && it.name != "" {
			named[it.referent()] = it
		}
	}
	return named
}
