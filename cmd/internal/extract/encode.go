package extract

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// marshal returns the text of a file of the format that is written.
func marshal(parts ...schema.Document) []byte {
	const format = 2.0
	return tomlfile.Marshal(slices.Concat(entry("format", format), slices.Concat(parts...)))
}

// entry returns a document of one key, or of none if the value is an empty text, table or list of tables.
func entry[T bool | float64 | string | schema.Document | []schema.Document](key string, value T) schema.Document {
	if reflected := reflect.ValueOf(value); reflected.Kind() == reflect.Slice && reflected.Len() == 0 || any(value) == "" {
		return nil
	}
	return schema.Document{{Key: key, Value: value}}
}

// encoder writes each asset that a value refers to, and puts its name in the document.
func (w *writer) encoder() schema.Encoder { return schema.Encoder{ForFile: true, Name: w.nameOf} }

// encode returns the keys in which a value differs from a base.
func (w *writer) encode(value, base any) schema.Document { return w.encoder().Encode(value, base) }

// keysOf returns the keys in which a value differs from its defaults.
func keysOf[T any](w *writer, value T) schema.Document { return w.encode(value, schema.Default[T]()) }

// nameOf returns what to type for a reference, or nil for one that is left out.
func (w *writer) nameOf(f *schema.Field, value any) any {
	var name string
	switch value := value.(type) {
	case *asset.Model:
		name = w.modelPath(kindName(value.Name), value)
	case *asset.Texture:
		written, err := w.texture(value)
		w.ok(err)
		name = written.name
	case string:
		name = value
		if f.Names == "sound" {
			name = w.recording(asset.EffectSound, value)
		}
	default:
		w.ok(fmt.Errorf("%s: a %T cannot be written", f.Key, value))
	}
	if name == "" {
		return nil
	}
	return name
}

func drawn(m *asset.Model) bool {
	return m != nil && len(m.Details) > 0 && m.Details[0].Mesh.TriangleCount() > 0
}

// modelPath writes a model that has anything to draw, and returns its path. A model keeps the first name that it gets.
func (w *writer) modelPath(wanted string, m *asset.Model) string {
	if !drawn(m) {
		return ""
	}
	file, err := w.model(wanted, m)
	w.ok(err)
	return file
}
