package trespasser

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// The kinds of [asset.Omission].
const (
	classKind, actionKind, propertyKind = "class", "action", "property"
)

// idleClasses are known, and have an effect in the original that they lack here.
var idleClasses = []string{"CHitSpang", "CWaterDisturbance", "Disturbance"}

// omissions counts what an import has passed over. The counts in its keys are zero.
type omissions map[asset.Omission]int

// listIgnored lists the classes that are skipped, the actions that came to nothing and the properties that nothing has read.
// So it comes after all else.
func (im *importer) listIgnored() {
	counts := omissions{}
	for _, t := range im.things {
		if script := t.props.Text("Script", ""); script != "" {
			im.warnf("%q has the Squirrel script %q, which is not supported", t.master.name, script)
			counts[asset.Omission{Kind: propertyKind, Name: t.class + ".Script"}]++
		}
		switch {
		case !t.isHelper() && !t.isTrigger() && (!t.is(otherClasses...) || t.is(idleClasses...)):
			counts[asset.Omission{Kind: classKind, Name: t.class}]++
		case t.master == t && t.isHelper():
			im.countUnread(counts, "part", t.stored.Properties)
		case t.master == t || t.is("CAnimal"): // the original passes over a copy's own properties too
			im.countUnread(counts, t.class, t.stored.Properties)
		}
	}
	for omission, count := range counts {
		omission.Count = count
		im.level.Ignored = append(im.level.Ignored, omission)
	}
	SortOmissions(im.level.Ignored)
}

// countUnread goes through a group and those that it holds. Owner names a class or a kind of action.
func (im *importer) countUnread(counts omissions, owner string, group *grf.Group) {
	// A group that several hold is counted once for each, but the walk must end.
	const maxGroups = 1 << 20
	im.groupsCounted++
	if im.groupsCounted > maxGroups {
		return
	}
	if translated, isAction := im.translated[group]; isAction && !translated {
		counts[asset.Omission{Kind: actionKind, Name: fmt.Sprint(group.Int("ActionType", -1))}]++
		return
	} else if isAction && !has[string](group, "Class") {
		owner = fmt.Sprint("action ", group.Int("ActionType", -1))
	}
	for name, value := range group.All() {
		inner, isGroup := value.(*grf.Group)
		switch {
		case !group.WasRead(name):
			counts[asset.Omission{Kind: propertyKind, Name: owner + "." + name}]++
		case isGroup:
			im.countUnread(counts, owner, inner)
		}
	}
}

// SortOmissions puts classes first, then actions, then properties, and the commonest of each first.
func SortOmissions(all []asset.Omission) {
	kinds := []string{classKind, actionKind, propertyKind}
	slices.SortFunc(all, func(a, b asset.Omission) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), b.Count-a.Count, cmp.Compare(a.Name, b.Name))
	})
}
