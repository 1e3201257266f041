package assets

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// farthestSense bounds sight, in metres.
const farthestSense = 1000

// readSpeciesMind reads [mind], over that of an ordinary plant-eater.
func readSpeciesMind(s *store.Source, p *asset.Prefab) {
	p.Species.Mind = readMind(s.Section("mind"), asset.Mind{
		Sight: 60, FieldOfView: geom.Radians(240), Hearing: 1, Smell: 4, Memory: 25,
		StayNear: asset.Leash{Start: 30, Stop: 15}, StayAway: asset.Leash{Start: 15, Stop: 25},
	})
}

// ReadCreatureMind lets one [[creature]] differ from its species.
func ReadCreatureMind(s *store.Source, o *asset.Object) {
	if o.Prefab == nil || o.Prefab.Species == nil || !s.Has("mind") {
		return
	}
	prefab, species := *o.Prefab, *o.Prefab.Species
	species.Mind = readMind(s.Section("mind"), species.Mind)
	prefab.Species, o.Prefab = &species, &prefab
}

func readMind(s *store.Source, m asset.Mind) asset.Mind {
	if s.Has("diet") {
		m.Carnivore = s.Choice("diet", "plants", "plants", "meat") == "meat"
	}
	m.Solitary = s.Bool("solitary", m.Solitary)
	m.Sight = s.Float("sight", m.Sight, 0, farthestSense)
	m.FieldOfView = geom.Radians(s.Float("field_of_view", math.Round(geom.Degrees(m.FieldOfView)), 0, 360))
	m.Hearing = s.Float("hearing", m.Hearing, 0, 100)
	m.Smell = s.Float("smell", m.Smell, 0, 100)
	m.Memory = s.Float("memory", m.Memory, 1, 3600)
	m.WakeRange = s.Float("wake_range", m.WakeRange, 0, tomlfile.Reach)
	m.SleepRange = max(m.WakeRange, s.Float("sleep_range", m.SleepRange, 0, tomlfile.Reach))
	m.MaxSlope = geom.Radians(s.Float("max_slope", geom.Degrees(m.MaxSlope), 0, 80))
	m.Drives = readNumbers(s.Section("drives"), m.Drives, 0, 1)
	m.Traits = readNumbers(s.Section("traits"), m.Traits, -tomlfile.Limit, tomlfile.Limit)
	m.PlayerOpinion = readNumbers(s.Section("player_opinion"), m.PlayerOpinion, 0, 1)
	m.Never = slices.Clone(m.Never)
	for _, name := range s.Strings("never") {
		m.Never = append(m.Never, s.FullName("never", name))
	}
	if m.StayNear = readLeash(s.Section("stay_near"), m.StayNear); m.StayNear.Stop > m.StayNear.Start {
		s.Errorf("stay_near", "stop (%g) must not be more than start (%g)", m.StayNear.Stop, m.StayNear.Start)
	}
	if m.StayAway = readLeash(s.Section("stay_away"), m.StayAway); m.StayAway.Stop < m.StayAway.Start {
		s.Errorf("stay_away", "stop (%g) must not be less than start (%g)", m.StayAway.Stop, m.StayAway.Start)
	}
	return m
}

// readNumbers returns the numbers in a table whose keys are names, over those inherited.
func readNumbers(s *store.Source, inherited map[string]float64, low, high float64) map[string]float64 {
	numbers := map[string]float64{}
	maps.Copy(numbers, inherited)
	for _, key := range s.Keys() {
		numbers[key] = s.Float(key, 0, low, high)
	}
	return numbers
}

func readLeash(s *store.Source, l asset.Leash) asset.Leash {
	return asset.Leash{
		Target: s.String("target", l.Target),
		Start:  s.Float("start", l.Start, 0, tomlfile.Reach), Stop: s.Float("stop", l.Stop, 0, tomlfile.Reach),
	}
}
