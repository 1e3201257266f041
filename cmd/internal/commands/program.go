// Package commands is the cycad program: a file for each command, with its flags, help and report.
package commands

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems"
)

var program = cli.Program[commands]{
	Name:    "cycad",
	Default: "play",
	Description: "A game of dinosaurs and physics, drawn in software, that also plays Trespasser's levels. " +
		"With no command, it opens the game.",
}

// extensions are the systems that a program adds. A command that starts games takes them as a second argument of Run.
type extensions []systems.Extension

// Main runs the command that the process's arguments name, and exits.
func Main(added []systems.Extension) {
	os.Exit(program.Run(os.Args[1:], &cli.Streams{Result: os.Stdout, Log: os.Stderr}, extensions(added)))
}

// interruptible returns a context that an interrupt ends, for a window to close in good order. A second one kills.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
