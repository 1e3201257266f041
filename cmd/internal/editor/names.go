package editor

import (
	"fmt"
	"maps"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// namer makes up names that nothing in the level has.
type namer struct {
	taken map[string]bool
	last  map[string]int
}

func (s *scene) newNamer() namer {
	n := namer{make(map[string]bool, len(s.items)), map[string]int{}}
	for _, it := range s.items {
		n.taken[it.name] = true
		if it.group != "" {
			n.taken[it.group] = true
		}
	}
	maps.Copy(n.taken, s.reserved)
	return n
}

// like returns a name itself if that is free, and otherwise one after it.
func (n namer) like(name string) document.Value {
	if kind, _, numbered := strings.Cut(name, " #"); numbered { // the reader's name for what has none
		return n.after(kind)
	}
	if n.taken[name] {
		return n.after(name)
	}
	n.taken[name] = true
	return document.Text(name)
}

// after returns a name like another, with the lowest free number at its end.
func (n namer) after(like string) document.Value {
	stem := like
	if short, numbered := strings.CutSuffix(strings.TrimRight(like, "0123456789"), "-"); numbered {
		stem = short
	}
	for {
		n.last[stem]++
		if name := fmt.Sprintf("%s-%d", stem, n.last[stem]); !n.taken[name] {
			n.taken[name] = true
			return document.Text(name)
		}
	}
}
