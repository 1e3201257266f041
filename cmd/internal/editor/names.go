package editor

import (
	"fmt"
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
	}
	return n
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
