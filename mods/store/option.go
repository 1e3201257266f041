package store

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// maxOptions bounds a mod's options, and the choices of one.
	maxOptions = 200
	// largestOption bounds an option's number, and longestOption its text, in bytes.
	largestOption, longestOption = 1e9, 200
)

// NamePattern matches the name of a mod's option or control.
var NamePattern = regexp.MustCompile(`^[\pL\pN_-]+$`)

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds of option.
const (
	SwitchOption OptionKind = iota
	NumberOption
	TextOption
)

// Option is a setting that a mod offers the player. Its values are passed about as text, in the form that [Option.Parse] gives.
type Option struct {
	Name, Label, Help string
	Kind              OptionKind
	Default           string
	// Min and Max bound a number. Step is the distance between a slider's stops, or 0 for a number that is typed.
	Min, Max, Step float64
	// Choices, if any, are the texts that it may be.
	Choices []string
}

// Parse checks a value, and returns it in its one standard form.
func (o *Option) Parse(typed string) (string, error) {
	word := Fold(strings.TrimSpace(typed))
	switch {
	case o.Kind == SwitchOption && word != "true" && word != "false":
		return "", fmt.Errorf("must be true or false, not %.40q", typed)
	case o.Kind == SwitchOption:
		return word, nil
	case o.Kind == NumberOption:
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || !(n >= o.Min && n <= o.Max) {
			return "", fmt.Errorf("must be a number from %s to %s, not %.40q", FormatNumber(o.Min), FormatNumber(o.Max), typed)
		}
		return FormatNumber(n), nil
	case o.Choices == nil && len(typed) > longestOption:
		return "", fmt.Errorf("must be at most %d bytes long", longestOption)
	case o.Choices == nil:
		return typed, nil
	}
	if i := slices.IndexFunc(o.Choices, func(choice string) bool { return Fold(choice) == word }); i >= 0 {
		return o.Choices[i], nil
	}
	return "", fmt.Errorf(`must be one of "%s", not %.40q`, strings.Join(o.Choices, `", "`), typed)
}

// FormatNumber returns a number as an option's value.
func FormatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// FindOption returns the option of some mods that is called mod:name.
func FindOption(mods []*Mod, name string) (*Option, error) {
	var names []string
	for _, m := range mods {
		for i, o := range m.Options {
			names = append(names, m.ID+":"+o.Name)
			if names[len(names)-1] == Fold(name) {
				return &m.Options[i], nil
			}
		}
	}
	return nil, fmt.Errorf("there is no option %q%s", name, SuggestName(name, names))
}

// OptionValues returns, by mod:name, the value of every option of some mods: the first that it can take
// among those chosen, or else its default.
func OptionValues(mods []*Mod, chosen ...map[string]string) map[string]string {
	values := map[string]string{}
	for _, m := range mods {
		for _, o := range m.Options {
			name := m.ID + ":" + o.Name
			values[name] = o.Default
			for _, set := range slices.Backward(chosen) {
				typed, has := set[name]
				if value, err := o.Parse(typed); has && err == nil {
					values[name] = value
				}
			}
		}
	}
	return values
}

func (m *Mod) readOptions(manifest *tomlfile.Table) {
	for _, t := range manifest.TablesUpTo("option", maxOptions) {
		complete := t.Require("name", "default")
		o := Option{Name: Fold(t.String("name", "_")), Help: t.String("help", "")}
		o.Label = t.String("label", Title(o.Name))
		if !NamePattern.MatchString(o.Name) {
			t.Errorf("name", "%q may hold only letters, digits, _ and -", o.Name)
		} else if slices.ContainsFunc(m.Options, func(other Option) bool { return other.Name == o.Name }) {
			t.Errorf("name", "there is another option called %q", o.Name)
		}
		o.readValue(t)
		if value, err := o.Parse(o.Default); complete && t.Check("default", err) {
			o.Default = value
		}
		m.Options = append(m.Options, o)
	}
}

// readValue reads the keys that depend on the type of the default.
func (o *Option) readValue(t *tomlfile.Table) {
	switch {
	case t.HasBool("default"):
		o.Default = strconv.FormatBool(t.Bool("default", false))
	case t.HasNumber("default") || t.Sets("range"):
		value := t.Float("default", 0, -largestOption, largestOption)
		o.Kind, o.Default, o.Min, o.Max = NumberOption, FormatNumber(value), -largestOption, largestOption
		if bounds := t.Floats("range", -largestOption, largestOption, 2); len(bounds) == 2 {
			o.Min, o.Max = bounds[0], bounds[1]
			o.readStep(t, value)
		}
	default:
		o.Kind, o.Default, o.Choices = TextOption, t.String("default", ""), t.Strings("choices")
		if len(o.Choices) > maxOptions {
			t.Errorf("choices", "there may be at most %d", maxOptions)
		}
	}
}

func (o *Option) readStep(t *tomlfile.Table, value float64) {
	const defaultStops, maxStops, finest = 100, 10_000, 1e-6
	span := o.Max - o.Min
	if span < finest {
		t.Errorf("range", "the second number must be above the first")
		return
	}
	step := math.Pow10(int(math.Ceil(math.Log10(span / defaultStops))))
	if whole := value == math.Trunc(value) && o.Min == math.Trunc(o.Min) && o.Max == math.Trunc(o.Max); whole && span > 1 {
		step = max(1, step)
	}
	o.Step = t.Float("step", step, span/maxStops, span)
}
