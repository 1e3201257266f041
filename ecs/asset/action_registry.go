package asset

import (
	"fmt"
	"regexp"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// Action is one thing that a [Trigger], a script or a program asks for: a value of a struct that [NewAction]
// has declared. Things are given by name, and one that has left the world is passed over.
// A nil pointer leaves its setting as it is.
type Action any

// Actions is the registry of every declared action.
var Actions = &schema.Union{Key: "action"}

var actionName = regexp.MustCompile(`^([a-z0-9_-]+:)?[a-z0-9_-]+$`)

// NewAction declares an action, whose arguments are a struct with the tags of package schema. That gives it to
// [[trigger.do]], to Lua's cycad.act, to the editor and to the reference. Each game's plugins say what it does,
// with ecs.BindAction. Call it only to initialise a package-level variable:
//
//	var _ = asset.NewAction("park:hatch", "Hatches an egg.", Hatch{}).WithExample(`species = "base:raptor"`)
//
// A text with one of these `names` is checked: thing, loose thing, creature, trigger, water, level, prefab,
// species, sound, material or component. A *[Texture] takes `names:"texture"`, and a geom.Place must be over the ground.
func NewAction(name, help string, arguments Action) *schema.Variant {
	if !actionName.MatchString(name) {
		panic(fmt.Sprintf(`the action %q needs a name such as "park:hatch", of small letters, digits, - and _`, name))
	}
	return Actions.Add(name, help, arguments)
}

// NamesThing reports whether a field of an action or a condition holds the names of entities.
func NamesThing(f *schema.Field) bool { return namesThing(f.Names) }

func namesThing(tag string) bool { return tag == "thing" || tag == "loose thing" || tag == "creature" }
