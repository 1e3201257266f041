// Package content holds the built-in mod, base. Its subpackages are the generators that any mod can call on.
package content

import (
	"embed"
	"io/fs"
)

//go:embed base
var files embed.FS

// Base returns the files of the built-in mod.
func Base() fs.FS {
	base, err := fs.Sub(files, "base")
	if err != nil {
		panic(err) // only an ill-formed name fails
	}
	return base
}
