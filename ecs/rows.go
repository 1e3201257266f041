package ecs

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// componentPrefix begins the name of each component's part of a save.
const componentPrefix = "component/"

// row is one entity's component in a save. With none of Value, Changed and Gone, it is just as the files give it.
type row struct {
	ID ID `cbor:"ID"`
	// Value is the whole of a component that the files do not give the entity.
	Value cbor.RawMessage `cbor:"Value,omitempty"`
	// Changed holds the fields that differ from what the files give.
	Changed patch `cbor:"Changed,omitempty"`
	// Gone is set if the files give the component, and the entity lacks it.
	Gone bool `cbor:"Gone,omitempty"`
}

// patch holds some fields of a component, by their stored names.
type patch map[string]cbor.RawMessage

// storedField is a field that a save holds.
type storedField struct {
	name      string
	index     []int // empty for the whole of a value that is no struct
	unbounded bool
}

func (f storedField) of(value reflect.Value) reflect.Value {
	if len(f.index) == 0 {
		return value
	}
	return value.FieldByIndex(f.index)
}

func storedFields(t reflect.Type) (fields []storedField) {
	if t.Kind() != reflect.Struct {
		return []storedField{{}}
	}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("cbor"), ",")
		switch {
		case name == "-":
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			for _, inner := range storedFields(field.Type) {
				inner.index = append([]int{field.Index[0]}, inner.index...)
				fields = append(fields, inner)
			}
		default:
			fields = append(fields, storedField{cmp.Or(name, field.Name), field.Index, field.Tag.Get("ecs") == "unbounded"})
		}
	}
	return fields
}

// byField reports whether a whole value is stored as a patch of every field, and not in one piece.
// The bytes are alike, but a patch can name a model, and leave a field that is newer than the save at its default.
func (c *ComponentInfo) byField() bool {
	if c.GoType.Kind() != reflect.Struct {
		return false
	}
	for field := range c.GoType.Fields() {
		if field.Type == modelType {
			return true
		}
	}
	return c.Public()
}

// save returns the column's part of a save.
func (c *column) save(checked bool) ([]byte, error) {
	w, candidates := c.world, c.ids
	mayBeGiven := c.info.derive != nil || c.info.place != nil || w.bundled[c.info.Name]
	if mayBeGiven {
		candidates = w.identities.ids
	}
	rows := make([]row, 0, len(c.ids))
	for _, id := range candidates {
		var original reflect.Value
		if mayBeGiven {
			original = reflect.Indirect(reflect.ValueOf(w.original(c.info, id)))
		}
		value := c.value(id)
		if !value.IsValid() && !original.IsValid() {
			continue
		}
		r, err := c.saveRow(value, original, checked)
		if err != nil {
			return nil, fmt.Errorf("of %q: %w", w.Name(id), err)
		}
		r.ID = id
		rows = append(rows, r)
	}
	if len(rows) == 0 && c.info.onlyIfUsed {
		return nil, nil
	}
	return encoding.Marshal(rows)
}

func (c *column) saveRow(value, original reflect.Value, checked bool) (r row, err error) {
	switch {
	case !value.IsValid():
		r.Gone = true
	case original.IsValid():
		r.Changed, err = c.diff(value, original, checked)
	case c.byField:
		var all patch
		all, err = c.diff(value, original, checked)
		if err == nil {
			r.Value, err = encoding.Marshal(all)
		}
	default:
		r.Value, err = marshal(value, checked)
	}
	return r, err
}

// diff encodes the fields in which a value differs from its original, or all of them if that is invalid.
func (c *column) diff(value, original reflect.Value, checked bool) (changed patch, err error) {
	for _, f := range c.info.fields {
		field := f.of(value)
		if original.IsValid() && same(field, f.of(original)) {
			continue
		}
		if field.Type() == modelType {
			model, _ := field.Interface().(*asset.Model)
			field, err = c.world.nameModel(model, checked)
			if err != nil {
				return nil, err
			}
		}
		if changed == nil {
			changed = patch{}
		}
		changed[f.name], err = marshal(field, checked && !f.unbounded)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return changed, nil
}

// nameModel returns the name under which a save refers to a model.
func (w *World) nameModel(model *asset.Model, checked bool) (reflect.Value, error) {
	if model == nil {
		return reflect.ValueOf(""), nil
	}
	if _, err := w.Model(model.Name); checked && (err != nil || model.Name == "") {
		return reflect.Value{}, fmt.Errorf("the model %q is in no file; give it a name, and give it to World.AddModel as the game is built", model.Name)
	}
	return reflect.ValueOf(model.Name), nil
}

// load restores the column from its part of a save, which is nil if the save has none.
func (c *column) load(part []byte) error {
	w := c.world
	var rows []row
	if part != nil {
		if err := decoding.Unmarshal(part, &rows); err != nil {
			return err
		}
	}
	previous, mentioned := None, make(map[ID]bool, len(rows))
	for _, r := range rows {
		if r.ID <= previous || r.ID > w.core.LastID {
			return fmt.Errorf("entity %d is out of order or was never created", r.ID)
		}
		previous, mentioned[r.ID] = r.ID, true
		// The rows of a mod that was away for a while may outlive their entities.
		if c == w.identities || w.Exists(r.ID) {
			if err := c.loadRow(r); err != nil {
				return fmt.Errorf("entity %d: %w", r.ID, err)
			}
		}
	}
	if c == w.identities {
		w.loading.findLost()
		return nil
	}
	for _, id := range w.identities.ids {
		if !mentioned[id] {
			w.loading.noteUnmentioned(c, id)
		}
	}
	return nil
}

func (c *column) loadRow(r row) error {
	w := c.world
	if err := w.loading.migrate(c, &r); err != nil {
		return err
	}
	original := w.loading.original(c, r.ID)
	if w.loading.isLost(r.ID) {
		w.loading.keepForHeir(c, r)
	}
	if r.Gone || r.Value == nil && original == nil {
		return nil
	}
	value := c.info.Schema.New()
	if original != nil {
		value.Set(reflect.ValueOf(original).Elem())
	} else if lent := w.lent(c.info, r.ID); lent != nil {
		value.Set(reflect.ValueOf(lent).Elem())
	}
	if err := c.apply(r, value); err != nil {
		return err
	}
	c.put(r.ID, value)
	return nil
}

// lent returns the value of a component in the prefab whose model an entity has been given, or nil. An entity that
// was put together from another prefab's components gets back from there the parts that no save holds, such as the rig.
func (w *World) lent(c *ComponentInfo, id ID) any {
	drawing := Drawings.Get(w, id)
	if !c.InFiles() || drawing == nil || drawing.Model == nil {
		return nil
	}
	prefab, _ := w.FindPrefab(drawing.Model.Name) // most models are named after no prefab
	if value := bundleOf(prefab).Get(c.Name); value != nil && reflect.TypeOf(value).Elem() == c.GoType {
		return value
	}
	return nil
}

// apply writes what a row holds over a value, replacing its slices and maps and never writing through them.
func (c *column) apply(r row, value reflect.Value) error {
	fields := r.Changed
	if r.Value != nil && !c.byField {
		return unmarshal(r.Value, value, true)
	} else if r.Value != nil {
		if err := decoding.Unmarshal(r.Value, &fields); err != nil {
			return err
		}
	}
	for _, f := range c.info.fields {
		data, stored := fields[f.name]
		if !stored {
			continue
		}
		// A mod may have given one of its keys another type, and that key then starts afresh.
		if err := c.world.loadField(data, f.of(value), !f.unbounded); err != nil && c.info.index != modComponent {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (w *World) loadField(data []byte, field reflect.Value, checked bool) error {
	if field.Type() != modelType {
		return unmarshal(data, field, checked)
	}
	var name string
	if err := decoding.Unmarshal(data, &name); err != nil {
		return err
	}
	if name == "" {
		field.SetZero()
	} else if model, err := w.Model(name); err == nil { // one that has gone with its mod leaves the original
		field.Set(reflect.ValueOf(model))
	}
	return nil
}
