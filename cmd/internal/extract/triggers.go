package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// trigger returns a trigger's table, with what it names as the mod has it, and without what a reader would refuse.
func (w *writer) trigger(t asset.Trigger) schema.Document {
	var remarks schema.Document
	remark := func(text string) { remarks = append(remarks, schema.Entry{Value: tomlfile.Comment(text)}) }
	t.When, t.Do = slices.Clone(t.When), slices.Clone(t.Do)
	for i, condition := range t.When {
		if code, isCode := condition.(asset.Code); isCode {
			t.When[i] = w.code(code, remark)
		}
	}
	for i, action := range t.Do {
		t.Do[i] = w.renamed(action, remark)
		if w.futile(action) {
			remark("A wait keeps the place of an action that had no effect.")
			t.Do[i] = asset.Wait{}
		}
	}
	document, err := t.Document(schema.Encoder{ForFile: true, Name: func(_ *schema.Field, value any) any {
		texture, isTexture := value.(*asset.Texture)
		if !isTexture {
			return value
		}
		stored, err := w.texture(texture)
		w.ok(err)
		return stored.name
	}})
	w.ok(err)
	return append(remarks, document...)
}

// code leaves out the keys of a code that are no triggers of the level.
func (w *writer) code(c asset.Code, remark func(string)) asset.Condition {
	missing := func(name string) bool {
		return !slices.ContainsFunc(w.level.Triggers, func(other asset.Trigger) bool { return other.Name == name })
	}
	if len(c.Answer) == 0 || slices.ContainsFunc(c.Answer, missing) {
		remark("Its code was one that cannot be entered.")
		return asset.Never{}
	}
	c.Keys, c.Enter = slices.DeleteFunc(slices.Clone(c.Keys), missing), slices.DeleteFunc(slices.Clone(c.Enter), missing)
	return c
}

// renamed gives the level or the recording that an action names its name in the mod.
func (w *writer) renamed(action asset.Action, remark func(string)) asset.Action {
	switch a := action.(type) {
	case asset.Win:
		next := w.levels[slug(stem(a.NextLevel))]
		if a.NextLevel == "" {
			return a
		} else if next == "" {
			remark("It led on to " + tomlfile.FormatValue(a.NextLevel) + ", which was not extracted.")
		}
		return asset.Win{NextLevel: next, AtOnce: a.AtOnce && next != ""}
	case asset.Play:
		if name := w.recording(a.Kind, a.Sound); name != "" {
			a.Sound = w.id + ":" + name
		} else {
			a.Sound = strings.ReplaceAll(a.Sound, ":", " ") // a name with no mod is written as sound_like
		}
		return a
	case asset.Fade:
		a.Sound = w.recording(a.Kind, a.Sound)
		return a
	}
	return action
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// futile reports whether an action can have no effect on what it names. The reader refuses those.
func (w *writer) futile(action asset.Action) bool {
	fixed := func(name string) bool { return w.objects[name] == nil || ecs.Bodies.In(w.objects[name].Prefab) == nil }
	switch a := action.(type) {
	case asset.Freeze:
		return fixed(a.Thing)
	case asset.Relink:
		return fixed(a.Thing)
	case asset.Unlink:
		return fixed(a.Thing)
	case asset.TuneLink:
		return fixed(a.Thing)
	case asset.SetHealth:
		return w.objects[a.Thing] != nil && ecs.Creatures.In(w.objects[a.Thing].Prefab) == nil
	case asset.Play:
		return a.Sound == "" && a.Text == ""
	case asset.Teleport:
		return a.Position == nil && a.Rotation == nil && a.Clearance == nil
	case asset.Move:
		return len(a.Paths) == 0
	case asset.Show:
		return len(a.Things) == 0
	case asset.Animate:
		return len(a.Things) == 0
	case asset.SetWater:
		return a.Water != "" && !slices.ContainsFunc(w.level.Waters, func(water asset.Water) bool { return water.Name == a.Water && len(water.Triangles) > 0 })
	}
	return false
}
