package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/mods/assets"
)

// Matches reports whether a text holds every word of a query, in any letter case.
func Matches(text, query string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Closeness ranks a name that [Matches] a query: 0 if it is the query, with or without its mod, 1 if a word of it is,
// 2 if it starts with the query, and otherwise 3.
func Closeness(name, query string) int {
	name, query = strings.ToLower(name), strings.ToLower(strings.TrimSpace(query))
	short := name[strings.Index(name, ":")+1:]
	switch words := strings.FieldsFunc(short, func(r rune) bool { return strings.ContainsRune(" -_/.", r) }); {
	case query == "", name == query, short == query, strings.Replace(name, ":", " ", 1) == query:
		return 0
	case slices.Contains(words, query):
		return 1
	case strings.HasPrefix(short, query), strings.HasPrefix(name, query):
		return 2
	}
	return 3
}

// Search returns the assets of some kinds whose name, title and kind match a query, the closest first. Shelf, unless it is empty,
// is the one of [mods.Kinds] that they must be. A helper is found only on its shelf, by that word or by its exact name, and comes last.
func (l *Library) Search(query, shelf string, kinds ...AssetKind) (found []Asset) {
	ranks := map[Asset]int{}
	for _, a := range l.assets {
		label := l.Label(a)
		if !slices.Contains(kinds, a.Kind) || shelf != "" && label.Kind != shelf || !Matches(a.Name+" "+label.Title+" "+label.Kind+" "+a.Kind.key(), query) {
			continue
		}
		// A kind that is asked for comes after an exact name, and before all that merely holds the word.
		rank := 2 * min(Closeness(a.Name, query), Closeness(a.Short(), query), Closeness(label.Title, query))
		if slices.Contains(strings.Fields(strings.ToLower(query)), label.Kind) {
			rank = min(rank, 1)
		} else if label.Kind == assets.KindHelper && shelf == "" {
			if rank > 0 || strings.TrimSpace(query) == "" {
				continue
			}
			rank = len(l.assets)
		}
		found, ranks[a] = append(found, a), rank
	}
	slices.SortStableFunc(found, func(a, b Asset) int {
		return cmp.Or(ranks[a]-ranks[b], slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind))
	})
	return found
}
