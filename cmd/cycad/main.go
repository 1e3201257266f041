// Cycad plays, draws, simulates and describes levels. See "cycad --help" and docs/commands.md.
package main

import (
	"os"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

var program = cli.Program[commands]{
	Name:    "cycad",
	Default: "play",
	Description: "A game of dinosaurs and physics, drawn in software, that also plays Trespasser's levels. " +
		"With no command, it opens the game.",
}

func main() {
	os.Exit(program.Run(os.Args[1:], &cli.Streams{Result: os.Stdout, Log: os.Stderr}))
}
