package editor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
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

// namespaceOf says whether a field holds the names of things or of triggers.
func namespaceOf(field tomlfile.Field) (things, triggers bool) {
	return asset.NamesThing(&schema.Field{Names: field.Names}), field.Names == kindTrigger
}

// referenceKey is a key of an entry that holds names.
type referenceKey struct {
	path    document.Path
	key     string
	trigger bool
}

// mentions is the texts in an entry, any of which may be a name. Only the level's reader knows which are,
// and asking it is slow, so that waits until one of them matches a name in the level.
type mentions struct {
	source *document.Entry
	texts  []string
	keys   []referenceKey
	asked  bool
	// portable is an inherited entry with its names in full, once that has been asked for.
	portable *document.Entry
}

func newMentions(entry, source *document.Entry) *mentions {
	m := &mentions{source: source}
	var gather func(t *document.Table)
	gather = func(t *document.Table) {
		for _, key := range t.Keys() {
			if key != "name" || t != entry.Table() {
				m.texts = append(m.texts, t.Get(key).Texts()...)
			}
		}
		for key, tables := range t.Children() {
			if key != patchKey {
				for _, inner := range tables {
					gather(inner)
				}
			}
		}
	}
	if entry.Kind != kindSculpt {
		gather(entry.Table())
	}
	return m
}

// referenceKeys returns the keys of an item that hold names, or nil if it has no text that isName accepts.
func (s *scene) referenceKeys(it *item, isName func(string) bool) []referenceKey {
	m := it.mentions
	if !slices.ContainsFunc(m.texts, isName) {
		return nil
	}
	if !m.asked {
		m.asked = true
		visitFields(s.describe(m.source), nil, func(at document.Path, field tomlfile.Field) {
			if things, triggers := namespaceOf(field); things || triggers {
				m.keys = append(m.keys, referenceKey{at, field.Key, triggers})
			}
		})
	}
	return m.keys
}

// references returns what an item refers to, if it mentions any name that isName accepts.
func (s *scene) references(it *item, isName func(string) bool) (all []referent) {
	for _, k := range s.referenceKeys(it, isName) {
		for _, name := range it.entry.Table().At(k.path).Get(k.key).Texts() {
			all = append(all, referent{k.trigger, name})
		}
	}
	if test := it.test(); test != "" {
		for _, parts := range testedName.FindAllStringSubmatch(test, -1) {
			all = append(all, referent{true, parts[2]})
		}
	}
	return all
}

// test returns a trigger's test of other triggers.
func (it *item) test() string {
	if it.entry.Kind != kindTrigger {
		return ""
	}
	return it.entry.Get(testKey).Text()
}

// renaming gives new names for old.
type renaming map[referent]string

func (r renaming) has(name string) bool {
	return r.of(referent{false, name}) != "" || r.of(referent{true, name}) != ""
}

// of returns the new name, or nothing if it stays. The parts of an assembly follow its name.
func (r renaming) of(old referent) string {
	whole, part, isPart := strings.Cut(old.name, "/")
	if name := r[referent{name: whole}]; isPart && name != "" && r[old] == "" {
		return name + "/" + part
	}
	if old.name == "" {
		return ""
	}
	return r[old]
}

// rename changes the names that an item refers to. The id is the item's own, or that of a copy of it.
func (s *scene) rename(edit *document.Edit, it *item, id document.ID, r renaming) {
	if wholeOf(it.name) != it.name && r[it.referent()] == "" && r.has(it.name) {
		edit.Set(id, nil, "name", document.Text(r.of(referent{name: it.name})))
	}
	for _, k := range s.referenceKeys(it, r.has) {
		value := it.entry.Table().At(k.path).Get(k.key)
		items, changed := value.Items(), false
		for i, item := range items {
			if name := r.of(referent{k.trigger, item.Text()}); name != "" {
				items[i], changed = document.Text(name), true
			}
		}
		if changed && value.IsList() {
			edit.Set(id, k.path, k.key, document.List(items...))
		} else if changed {
			edit.Set(id, k.path, k.key, items[0])
		}
	}
	if it.test() == "" {
		return
	}
	renamed := testedName.ReplaceAllStringFunc(it.test(), func(term string) string {
		parts := testedName.FindStringSubmatch(term)
		return parts[1] + cmp.Or(r.of(referent{true, parts[2]}), parts[2]) + parts[3]
	})
	if renamed != it.test() {
		edit.Set(id, nil, testKey, document.Text(renamed))
	}
}

// link is a reference between two items that both have a place.
type link struct{ from, to *item }

// mentioned returns every text in the level. There are far fewer of those than of names in a large one.
func (s *scene) mentioned() map[string]bool {
	texts := map[string]bool{}
	var last *mentions
	for _, it := range s.items {
		if it.mentions != last {
			last = it.mentions
			for _, text := range last.texts {
				if !texts[text] {
					texts[text], texts[wholeOf(text)] = true, true
				}
			}
		}
	}
	return texts
}

// links lists them all.
func (s *scene) links() (links []link) {
	named, isName := map[referent]*item{}, map[string]bool{}
	mentioned := s.mentioned()
	for _, it := range s.items {
		if it.placed && it.name != "" && (mentioned[it.name] || it.entry.Kind == kindTrigger) {
			named[it.referent()], isName[it.name] = it, true
		}
	}
	if len(named) == 0 {
		return nil
	}
	for _, it := range s.items {
		from := it
		for _, r := range s.references(it, func(text string) bool { return isName[text] || isName[wholeOf(text)] }) {
			switch to := cmp.Or(named[r], named[referent{name: wholeOf(r.name)}]); {
			case to == nil, to == it:
			case !from.placed: // an entry with no position, such as a link, is drawn between the things that it names
				from = to
			default:
				links = append(links, link{from, to})
			}
		}
	}
	return links
}
