package jpog

import (
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/geom"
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
	c := &cursor{name: name, data: data}
	c.magic("TPKL")
	c.skip(8)
	keys := &Keys{Name: c.text(16)}
	translations, rotations := c.u32(), c.u32()
	c.skip(20) // sizes, which mod tools get wrong
	for range c.count("translations", translations, 12) {
		keys.Translations = append(keys.Translations, c.vec3())
	}
	for range c.count("rotations", rotations, 16) {
		keys.Rotations = append(keys.Rotations, c.quat())
	}
	if c.err != nil {
		return nil, c.err
	}
	return keys, nil
}
