// Package cmd is the whole cycad program as one function, for a program that adds systems of its own to the game.
// To run a game without a window or a command line, use package systems.
package cmd

import (
	"github.com/cycad-engine/cycad/cmd/internal/commands"
	"github.com/cycad-engine/cycad/systems"
)

// Options are what a program adds to Cycad. The zero value adds nothing.
type Options struct {
	// Extensions join every game that a command starts: in the window, behind the title, in the editor's
	// trials, and in sim, render, check and mod test.
	Extensions []systems.Extension
}

// Main runs the command that the process's arguments name, or opens the game if they name none, and exits.
// Call it from the main goroutine, which the window needs.
func Main(options Options) { commands.Main(options.Extensions) }
