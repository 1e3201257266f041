package assets

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/mods/store"
)

// The kinds of thing, by which a builder finds prefabs and species. A helper is of no use by itself, as a hidden box.
const (
	KindAnimal   = "animal"
	KindGun      = "gun"
	KindPlant    = "plant"
	KindBuilding = "building"
	KindProp     = "prop"
	KindHelper   = "helper"
)

// Kinds lists them.
var Kinds = []string{KindAnimal, KindGun, KindPlant, KindBuilding, KindProp, KindHelper}

// Label is what a builder is shown of a prefab or species. It has no bearing on the game.
type Label struct {
	Title string
	Kind  string // one of [Kinds]
}

// ReadLabel reads the keys "title" and "kind", and works out what they leave unsaid. It builds nothing.
func ReadLabel(s *store.Source) Label {
	_, short, _ := strings.Cut(s.Name, ":")
	title := s.String("title", "")
	if s.Sets("title") && !s.IsOwn("title") {
		title = "" // a variant is not to be taken for what it extends
	}
	return Label{cmp.Or(title, store.Title(path.Base(short))), s.Choice("kind", defaultKind(s), Kinds...)}
}

func defaultKind(s *store.Source) string {
	generator := ""
	if s.Sets("generator") {
		generator = store.Fold(strings.TrimSpace(s.String("generator", "")))
	}
	switch {
	case PrefabKind(s.Store, s.Name) == SpeciesKind:
		return KindAnimal
	case s.Sets("gun") && !s.HasBool("gun"):
		return KindGun
	case slices.Contains([]string{"conifer", "broadleaf", "rosette", "tuft"}, generator):
		return KindPlant
	case generator == "building":
		return KindBuilding
	case generator == "" && !s.Sets("model") && !s.Sets("object") && !s.Sets("creature"):
		return KindHelper
	}
	return KindProp
}
