package assets

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// Remake returns the prefab of one object that may give keys of its prefab's generator, such as texture or size. If it gives any,
// the prefab is made again with those, under the object's name. Others are the keys that the object has for other purposes.
func Remake(s *store.Source, p *asset.Prefab, name string, others []string) *asset.Prefab {
	isOther := func(key string) bool { return slices.Contains(others, key) || isComponentKey(s.Store, key) }
	if p == nil || p.Parts != nil || !s.Describing() && !s.SetsAny(func(key string) bool { return !isOther(key) }) {
		return p
	}
	var given []string
	for _, field := range generatorFields(s.Store, p.Name) {
		if !isOther(field.Key) {
			s.DescribeAs(field)
			if s.Has(field.Key) {
				given = append(given, field.Key)
			}
		}
	}
	if given == nil {
		return p
	}
	file, err := s.Store.OpenAsset(Prefabs.Folder, p.Name)
	if !s.Check("prefab", err) {
		return p
	}
	merged := s.Over(file, given)
	merged.Name = name
	return ReadPrefab(merged)
}

func isComponentKey(c *store.Store, key string) bool {
	for _, info := range componentsInFiles(c) {
		_, bare, _ := strings.Cut(info.Name, ":")
		if key == info.Name || key == bare || key == info.Switch || info.Flat && slices.Contains(info.Schema.Keys, key) {
			return true
		}
	}
	return false
}

// generatorFields returns the keys, other than tables, that a prefab's generator reads. Their defaults are the prefab's values.
func generatorFields(c *store.Store, name string) []tomlfile.Field {
	fields, _ := store.Once(c, "generator's keys", name, func() (fields []tomlfile.Field, _ error) {
		s, err := c.OpenAsset(Prefabs.Folder, name)
		if err != nil || !s.Sets("generator") || s.Sets("model") {
			return nil, err
		}
		typed := s.Document()
		s.Describe()
		generatePrefab(s, &geometry{Name: name})
		for _, field := range s.Fields() {
			if value := typed.Get(field.Key); value != nil {
				field.Default = strings.Trim(tomlfile.FormatValue(value), `"[]`)
			}
			if field.Type < tomlfile.Section && field.Key != "generator" {
				fields = append(fields, field)
			}
		}
		return fields, nil
	})
	return fields
}
