package trespasser

import (
	"strings"

	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// directions returns the emotions and the activity flags that an action sets.
func directions(props *grf.Group) (drives map[string]float64, behaviours map[string]bool) {
	drives, behaviours = map[string]float64{}, map[string]bool{}
	for _, emotion := range []string{"Fear", "Love", "Anger", "Curiosity", "Hunger", "Thirst", "Fatigue", "Pain", "Solidity"} {
		if has[float64](props, emotion) {
			drives[strings.ToLower(emotion)] = min(1, figure(props, emotion, 0))
		}
	}
	for name, value := range props.All() {
		if on, isFlag := value.(bool); isFlag && strings.HasPrefix(name, "Act") {
			behaviours[name] = on
		}
	}
	return drives, behaviours
}
