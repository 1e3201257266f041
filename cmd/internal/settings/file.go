package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// FileName is that of the settings, in the program's folder.
	FileName = session.SettingsFile
	// format is the version that is written. Every earlier one is still read.
	format = 2
	// keptSuffix is added to the name of a file with faults, which is kept when it is first replaced.
	keptSuffix = ".damaged"
)

// The ranges of the numbers in the file, which are wider than the menus offer.
const (
	minFOV, maxFOV                 = 1, 170
	minSensitivity, maxSensitivity = 0.01, 100
	minRenderScale, maxRenderScale = 0.1, 2
)

// Load reads settings. They are always fit to use: whatever is missing or wrong has its default,
// and the error, a warning, says what was wrong. No file is no error.
func Load(path string, actions window.Actions) (Settings, error) {
	s := Default(actions)
	text, err := safefile.ReadPath(path, tomlfile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	t, err := tomlfile.Parse(path, text)
	if err != nil {
		return s, err
	}
	version := t.Format(format)
	s.TrespasserFolder = t.Verbatim("trespasser_folder", "")
	s.readPicture(t.Table("picture"))
	s.readEffects(t.Table("effects"))
	s.readControls(t.Table("controls"))
	s.readSound(t.Table("sound"))
	s.readOptions(t.Table("options"))
	keys := s.readKeys(t.Table("keys"))
	if version == 1 {
		s.migrateKeys(keys)
	}
	err = t.Err()
	s.bind(keys, err)
	return s, err
}

func (s *Settings) readPicture(t *tomlfile.Table) {
	s.Fullscreen = t.Bool("fullscreen", s.Fullscreen)
	// Half a size is no use, so both sides fall back together.
	width, height := t.Int("width", 0, window.MinWidth, render.MaxSide), t.Int("height", 0, window.MinHeight, render.MaxSide)
	if width > 0 && height > 0 {
		s.Width, s.Height = width, height
	} else if t.Has("width") != t.Has("height") {
		t.Require("width", "height")
	}
	s.RenderScale = t.Float("render_scale", Automatic, 0, maxRenderScale)
	if s.RenderScale != Automatic && s.RenderScale < minRenderScale {
		t.Errorf("render_scale", "%g is below %g; 0 is automatic", s.RenderScale, minRenderScale)
		s.RenderScale = Automatic
	}
	s.FOV = t.Float("field_of_view", s.FOV, minFOV, maxFOV)
}

func (s *Settings) readEffects(t *tomlfile.Table) {
	for _, effect := range render.AllEffects {
		*effect.Off(&s.Effects) = !t.Bool(effect.Name, true)
	}
}

func (s *Settings) readControls(t *tomlfile.Table) {
	s.Sensitivity = t.Float("mouse_sensitivity", s.Sensitivity, minSensitivity, maxSensitivity)
	s.StickSensitivity = t.Float("stick_sensitivity", s.StickSensitivity, minSensitivity, maxSensitivity)
	s.Invert, s.Gamepad = t.Bool("invert", s.Invert), t.Bool("gamepad", s.Gamepad)
	s.ClassicArm = t.Choice("arm", "assisted", "assisted", "classic") == "classic"
}

func (s *Settings) readSound(t *tomlfile.Table) {
	volume := func(key string) float64 { return t.Float(key, 1, 0, 1) }
	s.Volumes = window.Volumes{
		Master: volume("master"), Effects: volume("effects"), Speech: volume("speech"), Music: volume("music"), Ambient: volume("ambient"),
	}
	s.Subtitles, s.RecordedCollisions = t.Bool("subtitles", s.Subtitles), t.Bool("recorded_collisions", s.RecordedCollisions)
}

// readOptions keeps each value as text. The mod checks it, as that may not be loaded now.
func (s *Settings) readOptions(t *tomlfile.Table) {
	for _, name := range t.Keys() {
		if s.Options == nil {
			s.Options = map[string]string{}
		}
		switch {
		case t.HasBool(name):
			s.Options[store.Fold(name)] = strconv.FormatBool(t.Bool(name, false))
		case t.HasNumber(name):
			s.Options[store.Fold(name)] = store.FormatNumber(t.Float(name, 0, -math.MaxFloat64, math.MaxFloat64))
		default:
			s.Options[store.Fold(name)] = t.Verbatim(name, "")
		}
	}
}

// typedBinding is what a line of the file gives an action.
type typedBinding struct {
	action  window.Action
	binding window.Binding
	line    int
}

func (s *Settings) readKeys(t *tomlfile.Table) (typed []typedBinding) {
	var taken []window.Control
	for _, action := range s.Actions {
		binding, err := window.ParseBinding(t.Strings(action.Name), taken)
		if t.Has(action.Name) && t.Check(action.Name, err) {
			_, line := t.Where(action.Name)
			typed, taken = append(typed, typedBinding{action.Name, binding, line}), append(taken, binding[:]...)
		}
	}
	s.readOtherKeys(t)
	return typed
}

// readOtherKeys keeps the bindings of buttons that this game lacks: built-in ones, and any named yours:name.
func (s *Settings) readOtherKeys(t *tomlfile.Table) {
	for _, name := range t.Keys() {
		switch {
		case s.Actions.Has(name):
		case strings.Contains(name, ":") || ecs.ButtonNamed(name) != 0:
			if s.otherKeys == nil {
				s.otherKeys = map[string][]string{}
			}
			s.otherKeys[name] = append([]string{}, t.Strings(name)...)
		default:
			t.Errorf(name, "there is no such action%s", tomlfile.Suggest(name, slices.Sorted(maps.Keys(s.Keys))))
		}
	}
}

// bind takes the bindings whose lines have no fault: a value of the wrong type reads as no keys at all.
func (s *Settings) bind(typed []typedBinding, faults error) {
	problems, _ := errors.AsType[tomlfile.FileErrors](faults)
	for _, keys := range typed {
		if slices.ContainsFunc(problems, func(p tomlfile.Problem) bool { return p.Line == keys.line }) {
			continue
		}
		for slot, control := range keys.binding {
			s.Keys = s.Keys.With(keys.action, slot, control)
		}
	}
}

// stored is the file, as it is written.
type stored struct {
	Format           int    `key:"format"`
	TrespasserFolder string `key:"trespasser_folder"`
	Picture          struct {
		Fullscreen  bool    `key:"fullscreen"`
		Width       int     `key:"width"`
		Height      int     `key:"height"`
		RenderScale float64 `key:"render_scale" help:"A share of the window's size; 0 is automatic."`
		FOV         float64 `key:"field_of_view" help:"Vertical, in degrees."`
	} `key:"picture"`
	Effects  map[string]bool `key:"effects"`
	Controls struct {
		Sensitivity      float64 `key:"mouse_sensitivity"`
		StickSensitivity float64 `key:"stick_sensitivity"`
		Invert           bool    `key:"invert"`
		Gamepad          bool    `key:"gamepad"`
		Arm              string  `key:"arm" help:"assisted or classic"`
	} `key:"controls"`
	Sound struct {
		Master    float64 `key:"master"`
		Effects   float64 `key:"effects"`
		Speech    float64 `key:"speech"`
		Music     float64 `key:"music"`
		Ambient   float64 `key:"ambient"`
		Subtitles bool    `key:"subtitles"`
		Recorded  bool    `key:"recorded_collisions"`
	} `key:"sound"`
	Keys    map[string][]string `key:"keys"`
	Options map[string]string   `key:"options"`
}

func (s *Settings) stored() stored {
	f := stored{Format: format, TrespasserFolder: strings.ToValidUTF8(s.TrespasserFolder, "?"), Keys: s.chosenKeys(), Options: s.Options}
	usual := s.Actions.DefaultKeys()
	for _, action := range s.Actions {
		// What the player has not changed is left out, so that it follows a later version's default.
		if !action.OfMod && s.Keys[action.Name] == usual[action.Name] {
			delete(f.Keys, action.Name)
		}
	}
	f.Effects = map[string]bool{}
	for _, effect := range render.AllEffects {
		f.Effects[effect.Name] = !*effect.Off(&s.Effects)
	}
	p, c, n, v := &f.Picture, &f.Controls, &f.Sound, s.Volumes
	p.Fullscreen, p.Width, p.Height, p.RenderScale, p.FOV = s.Fullscreen, s.Width, s.Height, s.RenderScale, s.FOV
	c.Sensitivity, c.StickSensitivity, c.Invert, c.Gamepad, c.Arm = s.Sensitivity, s.StickSensitivity, s.Invert, s.Gamepad, "assisted"
	if s.ClassicArm {
		c.Arm = "classic"
	}
	n.Master, n.Effects, n.Speech, n.Music, n.Ambient = v.Master, v.Effects, v.Speech, v.Music, v.Ambient
	n.Subtitles, n.Recorded = s.Subtitles, s.RecordedCollisions
	return f
}

// Save writes settings atomically. A file with faults, which may hold someone's typing or a later
// version's settings, is first copied to a name beside it.
func (s *Settings) Save(path string) error {
	text := tomlfile.Marshal(withHelp(schema.Encoder{}.Encode(s.stored(), nil), schema.For[stored]()))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	builtIn, _ := s.Actions.WithMods(nil) // without controls there is no error
	if _, fault := Load(path, builtIn); fault != nil {
		old, err := safefile.ReadPath(path, tomlfile.MaxSize)
		if err == nil {
			err = safefile.WriteBytes(unusedName(path+keptSuffix), old)
		}
		if err != nil {
			return err
		}
	}
	return safefile.WriteBytes(path, text)
}

// withHelp puts a comment before each key that has help. It leaves out empty tables.
func withHelp(document schema.Document, declared *schema.Struct) (commented schema.Document) {
	for _, f := range declared.Fields {
		value := document.Get(f.Key)
		if inner, isTable := value.(schema.Document); value == nil || isTable && len(inner) == 0 {
			continue
		}
		if inner, isTable := value.(schema.Document); isTable && f.Struct != nil {
			value = withHelp(inner, f.Struct)
		} else if f.Help != "" {
			commented = append(commented, schema.Entry{Value: tomlfile.Comment(f.Help)})
		}
		commented = append(commented, schema.Entry{Key: f.Key, Value: value})
	}
	return commented
}

// unusedName returns a path or, if something is there, the same with a number.
func unusedName(path string) string {
	name := path
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(path, "-", n)
	}
}
