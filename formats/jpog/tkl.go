package jpog

import (
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Keys is a key library: the values that the animations of several models refer to by index.
type Keys struct {
	Name         string
	Translations []geom.Vec3
	Rotations    []geom.Quat
}

// LoadKeys reads a .tkl file.
func LoadKeys(fsys fs.FS, name string) (*Keys, error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, err
	}
	c := cursor.New(name, "key library", data, 0)
	magic(c, "TPKL")
	c.Skip(8)
	keys := &Keys{Name: cursor.Text(c.Bytes(16))}
	translations, rotations := c.U32(), c.U32()
	c.Skip(20) // sizes, which mod tools get wrong
	keys.Translations = make([]geom.Vec3, c.CountUpTo("translations", translations, 12, maxKeys))
	for i := range keys.Translations {
		keys.Translations[i] = c.Vec3()
	}
	keys.Rotations = make([]geom.Quat, c.CountUpTo("rotations", rotations, 16, maxKeys))
	for i := range keys.Rotations {
		keys.Rotations[i] = quat(c)
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return keys, nil
}
