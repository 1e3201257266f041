package trespasser

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// emotions are an animal's nine, with the values that it has unless told.
var emotions = map[string]float64{
	"Fear": 0.2, "Love": 0.2, "Anger": 0.2, "Curiosity": 0.2, "Hunger": 0.5, "Thirst": 0.5, "Fatigue": 0, "Pain": 0, "Solidity": 1,
}

// activities gives, for each built-in behaviour, the flags of which any one allows it.
var activities = map[string][]string{
	"base:wander": {"ActWander"}, "base:herd": {"ActWander"}, "base:graze": {"ActEat"}, "base:feed": {"ActEat"},
	"base:drink": {"ActDrink"}, "base:rest": nil, "base:stalk": nil, "base:watch": nil,
	"base:investigate": {"ActMoveToward", "ActApproach", "ActPursue"}, "base:search": {"ActApproach", "ActPursue"},
	"base:flank": {"ActMoveBy"}, "base:attack": {"ActApproach", "ActPursue", "ActMoveBy"},
	"base:snap": {"ActBite"}, "base:defend": {"ActTailSwipe", "ActRam", "ActBite"},
	"base:flee": {"ActFlee"}, "base:retreat": {"ActFlee"},
	"base:stay_near": {"ActStayNear"}, "base:stay_away": {"ActStayAway"},
}

// importMinds gives each animal its senses and temper, and finds the boxes that animals keep out of.
func (im *importer) importMinds() {
	for t := range im.ofClass("CAnimal") {
		if ecs.Creatures.In(t.prefab) != nil {
			t.add(ecs.Minds.With(mindOf(t)))
		}
	}
	for _, t := range im.things {
		if !t.isHelper() && t.props.Bool("AI", false) && !t.props.Bool("Visible", true) && !t.props.Bool("Tangible", false) {
			im.level.Scripting.KeepOut = append(im.level.Scripting.KeepOut, t.box().Transformed(t.placed))
		}
	}
}

func mindOf(t *placed) asset.Mind {
	// The game sees through a sphere that is centred three quarters of its radius ahead.
	const sightAhead, farthest = 1.75, 10_000
	own := t.stored.Properties
	number := func(name string, fallback, limit float64) float64 {
		return geom.Clamp(own.Real(name, t.props.Real(name, fallback)), 0, limit)
	}
	flag := func(name string) bool { return own.Bool(name, t.props.Bool(name, false)) }
	wake := max(1, number("WakeUp", 30, farthest))
	m := asset.Mind{
		Carnivore: own.Int("Archetype", t.props.Int("Archetype", 0)) == 0, Solitary: true,
		Sight: sightAhead * number("SenseAnimates", 40, 500), FieldOfView: 1.5 * math.Pi, Hearing: 1, Smell: 4, Memory: 25,
		WakeRange: wake, SleepRange: max(wake, number("Sleep", 30, farthest)), MaxSlope: geom.Radians(number("UpAngle", 33, 80)),
		Drives: map[string]float64{}, PlayerOpinion: map[string]float64{},
		// Any stranger is food to a carnivore, and neither hunger nor thirst grows.
		Traits: map[string]float64{
			"bravery": number("Bravery", 0.5, 1), "danger": number("Danger", 0, 1), "cannibal": 1, "largest_prey": 4, "metabolism": 0,
		},
		StayNear: asset.Leash{Start: number("StayNearMax", 30, farthest), Stop: number("StayNearOK", 15, farthest)},
		StayAway: asset.Leash{Start: number("StayAwayMin", 15, farthest), Stop: number("StayAwayOK", 25, farthest)},
	}
	m.StayNear.Stop, m.StayAway.Stop = min(m.StayNear.Stop, m.StayNear.Start), max(m.StayAway.Stop, m.StayAway.Start)
	m.StayNear.Target = own.Text("StayNearTarget", t.props.Text("StayNearTarget", "Player"))
	m.StayAway.Target = own.Text("StayAwayTarget", t.props.Text("StayAwayTarget", "Player"))
	for emotion, fallback := range emotions {
		m.Drives[strings.ToLower(emotion)] = number(emotion, fallback, 1)
		if has[float64](own, "Human"+emotion) || has[float64](t.props, "Human"+emotion) {
			m.PlayerOpinion[strings.ToLower(emotion)] = number("Human"+emotion, 0, 1)
		}
	}
	for _, behaviour := range slices.Sorted(maps.Keys(activities)) {
		if !slices.ContainsFunc(activities[behaviour], flag) {
			m.Never = append(m.Never, behaviour)
		}
	}
	return m
}

// directions returns the drives and behaviours that a trigger's action sets. A behaviour is allowed if
// any of its flags is turned on, and otherwise forbidden if any is turned off.
func directions(props *grf.Group) (drives map[string]float64, behaviours map[string]bool) {
	drives, behaviours = map[string]float64{}, map[string]bool{}
	for emotion := range emotions {
		if has[float64](props, emotion) {
			drives[strings.ToLower(emotion)] = min(1, nonNegative(props, emotion, 0))
		}
	}
	for behaviour, flags := range activities {
		for _, name := range flags {
			if on, set := grf.Get[bool](props, name); set {
				behaviours[behaviour] = behaviours[behaviour] || on
			}
		}
	}
	return drives, behaviours
}
