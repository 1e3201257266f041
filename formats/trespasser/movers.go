package trespasser

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// stopTime leaves a boolean or start trigger with what it does at once. The game never looks at its clock,
// so a delay does not end and a sequence stays at its first action.
func stopTime(trigger *asset.Trigger, t *placed) {
	if trigger.Delay > 0 && t.is("CBooleanTrigger") {
		trigger.Miss = 1
	}
	switch trigger.Order {
	case asset.InTurn:
		trigger.Do, trigger.Order = trigger.Do[:min(1, len(trigger.Do))], asset.Together
	case asset.AnyInTurn:
		trigger.Order = asset.AnyOne
	default:
		return
	}
	trigger.Loops, trigger.Renews = false, false
	if !trigger.OnLast {
		trigger.Times = 1
	}
}

// addMovers lets zones that wait for things see those that are not loose, but that triggers move or that follow others.
func (im *importer) addMovers() {
	var movers []string
	for _, a := range im.level.Attachments {
		movers = append(movers, a.Object)
	}
	for _, trigger := range im.level.Triggers {
		for _, action := range trigger.Do {
			switch a := action.(type) {
			case asset.Teleport:
				movers = append(movers, a.Thing)
			case asset.Move:
				for _, path := range a.Paths {
					movers = append(movers, path.Thing)
				}
			}
		}
	}
	slices.Sort(movers)
	movers = slices.DeleteFunc(slices.Compact(movers), func(name string) bool {
		t := im.named[name]
		return t == nil || t.object == noObject || isLoose(t) || t.is("CAnimal")
	})
	for _, trigger := range im.level.Triggers {
		for i, condition := range trigger.When {
			if visit, ok := condition.(asset.Visit); ok && visit.Who.Things && len(movers) > 0 {
				visit.Who.Names = movers
				trigger.When[i] = visit
			}
		}
	}
}
