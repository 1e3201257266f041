package assets

import (
	"path"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// defaultMaterial stands in for a name from another game that matches no material.
const defaultMaterial = store.BaseID + ":wood"

// defaultRollingResistance is that of something hard, as a share of its load.
const defaultRollingResistance = 0.01

// material is a material and the names, from other games, that it stands for.
type material struct {
	asset.Material
	patterns []string
}

// Materials are those in materials/NAME.toml.
var Materials = &store.Kind[*material]{Folder: store.Folder{Noun: "material", Path: "materials"}, Read: readMaterial}

// LoadMaterial returns the material with a mod:name. For any other name, such as one of Trespasser's,
// it returns base's of that name, or else the one with the longest pattern that matches, or else wood.
func LoadMaterial(c *store.Store, name string) (*asset.Material, error) {
	name = store.Fold(strings.TrimSpace(name))
	if !strings.Contains(name, ":") {
		name = matchMaterial(c, name)
	}
	found, err := Materials.Find(c, nil, name)
	if err != nil {
		return nil, err
	}
	return &found.Material, nil
}

func matchMaterial(c *store.Store, name string) string {
	if own := store.BaseID + ":" + name; len(c.Versions(Materials.Folder, own)) > 0 {
		return own
	}
	best, longest := defaultMaterial, 0
	for _, candidate := range c.Names(Materials.Folder) {
		m, err := Materials.Find(c, nil, candidate)
		if err != nil {
			continue // whatever names it reports that
		}
		for _, pattern := range m.patterns {
			matches, _ := path.Match(pattern, strings.ReplaceAll(name, "/", " ")) // readMaterial checked it
			length := len(strings.ReplaceAll(pattern, "*", ""))
			if matches && (length > longest || length == longest && strings.HasPrefix(best, store.BaseID+":")) {
				best, longest = candidate, length
			}
		}
	}
	return best
}

func readMaterial(s *store.Source) *material {
	share := func(key string, usual float64) float64 { return s.Float(key, usual, 0, 1) }
	m := &material{Material: asset.Material{
		Restitution: share("restitution", 0), RollingResistance: share("rolling_resistance", defaultRollingResistance),
		Name: s.Name, Pitch: s.Float("pitch", 200, 20, 10_000), Ring: s.Float("ring", 0.08, 0.001, 20), Damping: s.Float("damping", 0.6, 0, 2),
		Hardness: share("hardness", 0.5), Hollow: s.Bool("hollow", false), Tone: share("tone", 1), Noise: share("noise", 0.3),
		NoisePitch: s.Float("noise_pitch", 1500, 50, 12_000), NoiseLength: s.Float("noise_length", 0.05, 0.002, 3),
		Grain: share("grain", 0), Roughness: share("roughness", 0.5), Wet: s.Bool("wet", false), Gain: s.Float("gain", 0, -maxGain, 12),
	}}
	m.Passes = readPassage(s)
	for _, pattern := range s.Strings("matches") {
		if _, err := path.Match(pattern, ""); err != nil {
			s.Errorf("matches", "%q is not a pattern: a [ lacks its ], or it ends in a backslash", pattern)
		}
		m.patterns = append(m.patterns, store.Fold(pattern))
	}
	return m
}

func readPassage(s *store.Source) (passes asset.Passage) {
	if s.Bool("see_through", false) {
		passes |= asset.PassesSight
	}
	if s.Bool("shoot_through", false) {
		passes |= asset.PassesBullets
	}
	if s.Bool("pierced", false) {
		passes |= asset.PassesPiercing
	}
	return passes
}

// materialName returns the mod:name under the key "material". A bare name that the mod lacks is one of base's.
func materialName(s *store.Source) string {
	const key = "material"
	if !s.Has(key) {
		return ""
	}
	return findMaterial(s, key, s.String(key, ""))
}

func findMaterial(s *store.Source, key, typed string) string {
	name := s.FullName(key, typed)
	if !strings.Contains(typed, ":") && !s.Store.Has(Materials.Folder, name) {
		name = store.BaseID + ":" + store.FoldName(typed)
	}
	_, err := Materials.Find(s.Store, s.Entry, name)
	s.Check(key, err)
	return name
}
