package assets

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// EncodeComponents returns the keys that, read over a base, give each component of a bundle.
func EncodeComponents(e schema.Encoder, bundle, base asset.Bundle) (keys schema.Document) {
	for _, c := range ecs.Components() {
		given, had := bundle.Find(c.Name), base.Find(c.Name)
		if given.Value == nil || !c.InFiles() {
			continue
		}
		if had.Value == nil {
			had = asset.Component{Value: c.New(), Off: !c.SwitchedOn}
		}
		if c.Switch != "" && given.Off != had.Off {
			keys = append(keys, schema.Entry{Key: c.Switch, Value: !given.Off})
		}
		switch changed := e.Encode(given.Value, had.Value); {
		case c.Flat:
			keys = append(keys, changed...)
		case given.Off && !had.Off:
			keys = append(keys, schema.Entry{Key: c.Name, Value: false})
		case !given.Off && (had.Off || len(changed) > 0):
			keys = append(keys, schema.Entry{Key: c.Name, Value: changed})
		}
	}
	return keys
}
