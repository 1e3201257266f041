package assets

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxKeys bounds the keys of a mod's component.
const maxKeys = 200

// Components are those that mods declare, each in components/NAME.toml.
var Components = &store.Kind[*ecs.ComponentInfo]{Folder: store.Folder{Noun: "component", Path: "components"}, Read: readDeclaration}

// ModComponents returns the components that mods declare, in order of name. A faulty one is left out, with a warning.
func ModComponents(c *store.Store) []*ecs.ComponentInfo { return modComponents(c).valid }

// declarations are the components of all mods: those that could be read, and the names of those that could not.
type declarations struct {
	valid  []*ecs.ComponentInfo
	faulty []string
}

func modComponents(c *store.Store) declarations {
	all, _ := store.Once(c, "components of mods", "", func() (all declarations, _ error) {
		for _, name := range c.Names(Components.Folder) {
			if info, err := Components.Find(c, nil, name); err == nil {
				all.valid = append(all.valid, info)
			} else {
				all.faulty = append(all.faulty, name)
				c.Warn(err.Error())
			}
		}
		return all, nil
	})
	return all
}

// keyTypes gives the Go type of each type of key, and what it names.
var keyTypes = map[string]struct {
	goType reflect.Type
	names  string
}{
	"number": {reflect.TypeFor[float64](), ""}, "integer": {reflect.TypeFor[int](), ""}, "boolean": {reflect.TypeFor[bool](), ""},
	"text": {reflect.TypeFor[string](), ""}, "texts": {reflect.TypeFor[[]string](), ""}, "numbers": {reflect.TypeFor[[]float64](), ""},
	"vector": {reflect.TypeFor[geom.Vec3](), ""}, "colour": {reflect.TypeFor[color.NRGBA](), ""},
	"sound": {reflect.TypeFor[string](), "sound"}, "prefab": {reflect.TypeFor[string](), "prefab"}, "thing": {reflect.TypeFor[ecs.ID](), "thing"},
}

var keyPattern = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// readDeclaration makes a struct type with a tagged field for each [key.NAME], as a Go program would write it.
func readDeclaration(s *store.Source) *ecs.ComponentInfo {
	help, keys := s.String("help", ""), s.Section("key")
	if len(keys.Keys()) > maxKeys {
		s.Errorf("key", "a component may have at most %d keys", maxKeys)
		return nil
	}
	if slices.ContainsFunc(ecs.Components(), func(c *ecs.ComponentInfo) bool { return c.Name == s.Name }) {
		s.Errorf("", "the program already declares the component %q", s.Name)
	}
	var fields []reflect.StructField
	for i, key := range keys.Keys() {
		if !keyPattern.MatchString(key) {
			keys.Errorf(key, "a key may hold only letters, digits and _, and cannot begin with a digit")
		}
		field := readKey(keys.Section(key), key)
		field.Name = fmt.Sprint("Key", i)
		fields = append(fields, field)
	}
	if s.Failed() {
		return nil
	}
	info, err := ecs.DescribeComponent(s.Name, reflect.StructOf(fields), ecs.Help(cmp.Or(help, "A component of a mod.")))
	s.Check("", err)
	return info
}

func readKey(s *store.Source, key string) reflect.StructField {
	s.Require("type")
	kind := s.Choice("type", "number", slices.Sorted(maps.Keys(keyTypes))...)
	tags := map[string]string{"cbor": key, "key": key, "help": s.String("help", ""), "names": keyTypes[kind].names}
	switch kind {
	case "number", "integer", "vector", "numbers":
		readNumericKey(s, kind, tags)
	case "boolean":
		tags["default"] = strconv.FormatBool(s.Bool("default", false))
	case "colour":
		c := s.Colour("default", color.NRGBA{})
		tags["default"] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	case "texts":
		tags["default"] = joinWords(s, "default")
	case "text":
		if choices := s.Strings("choices"); len(choices) > 0 {
			tags["choices"], tags["default"] = joinWords(s, "choices"), s.Choice("default", choices[0], choices...)
		} else {
			tags["default"] = s.String("default", "")
		}
	case "sound", "prefab":
		tags["default"] = s.AssetName("default")
	case "thing":
		tags["key"] += ",play"
	}
	var tag []string
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		tag = append(tag, name+":"+strconv.Quote(tags[name]))
	}
	return reflect.StructField{Type: keyTypes[kind].goType, Tag: reflect.StructTag(strings.Join(tag, " "))}
}

func readNumericKey(s *store.Source, kind string, tags map[string]string) {
	join := func(numbers []float64) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ",")
	}
	span := s.Span("range", [2]float64{-tomlfile.Limit, tomlfile.Limit}, -tomlfile.Limit, tomlfile.Limit)
	if s.Has("range") {
		tags["range"] = join(span[:])
	}
	tags["unit"] = s.String("unit", "")
	if kind == "integer" && strings.HasPrefix(tags["unit"], "degrees") {
		s.Errorf("unit", `an angle needs type = "number"`)
	}
	nearestZero := geom.Clamp(0, span[0], span[1])
	switch kind {
	case "integer":
		tags["default"] = strconv.Itoa(s.Int("default", int(nearestZero), int(span[0]), int(span[1])))
	case "number":
		tags["default"] = join([]float64{s.Float("default", nearestZero, span[0], span[1])})
	case "vector":
		tags["default"] = join(s.Floats("default", span[0], span[1], 3))
	default:
		tags["default"] = join(s.Floats("default", span[0], span[1]))
	}
}

// joinWords returns a list as a tag holds it.
func joinWords(s *store.Source, key string) string {
	words := s.Strings(key)
	for _, word := range words {
		if word == "" || word != strings.TrimSpace(word) || strings.ContainsAny(word, ",=") {
			s.Errorf(key, "%q must be a word, with no comma or equals sign", word)
		}
	}
	return strings.Join(words, ",")
}
