// Package content holds the built-in mod, base. Its subpackages are the generators that any mod can call on.
package content

import (
	"embed"
	"io/fs"
)

//go:embed base examples/waves
var files embed.FS

// Base returns the files of the built-in mod.
func Base() fs.FS { return folder("base") }

// Extras returns the files of the mods that come with the game, and are loaded only when they are wanted.
func Extras() []fs.FS { return []fs.FS{folder("examples/waves")} }

func folder(name string) fs.FS {
	inner, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // only an ill-formed name fails
	}
	return inner
}
