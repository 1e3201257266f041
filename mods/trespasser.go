package mods

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// openTrespasser imports the .scn or .grf file at path.
func (c *Catalogue) openTrespasser(path string, _ Progress) (*asset.Level, error) {
	return nil, fmt.Errorf("%s: this build does not read Trespasser levels", path)
}
