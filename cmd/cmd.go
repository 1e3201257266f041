// Package cmd is the whole cycad program as one function, for a program that changes the game or makes another.
// To run a game without a window or a command line, use package systems.
package cmd

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/commands"
	"github.com/cycad-engine/cycad/systems"
)

// Options say what a program is made of. The zero value is Cycad.
type Options struct {
	// Plugins make up the game for every command: in the window, behind the title, in the editor's play tests,
	// and in sim, render, check, inspect and mod test. Nil stands for [systems.DefaultPlugins].
	Plugins systems.Plugins
	// Extensions follow the plugins. Each is short for a plugin that has only a Build function.
	Extensions []systems.Extension
}

// Main runs the command that the process's arguments name, or opens the game if they name none, and exits.
// Call it from the main goroutine, which the window needs.
func Main(options Options) {
	plugins := options.Plugins
	if plugins == nil {
		plugins = systems.DefaultPlugins()
	}
	for i, extension := range options.Extensions {
		plugins = plugins.With(systems.Plugin{Name: fmt.Sprint("extension ", i+1), Build: extension})
	}
	commands.Main(plugins)
}
