// Package commands is the cycad program: a file for each command, with its flags, help and report.
package commands

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/systems"
)

const cycadDescription = "A game of dinosaurs and physics, drawn in software, that also plays Trespasser's levels."

// Main runs the command that the process's arguments name, and exits.
func Main(plugins systems.Plugins) {
	cli.LimitGarbage()
	os.Exit(runProcess(plugins, os.Args[1:]))
}

// runProgram runs a command line of the program that the plugins make, and returns the exit status.
func runProgram(plugins systems.Plugins, arguments []string, out *cli.Streams) int {
	about := plugins.About()
	if err := checkPlugins(plugins); err != nil {
		fmt.Fprintf(out.Log, "%s: %v\n", about.Folder, err)
		return 1
	}
	description := cycadDescription
	if about.Title != systems.DefaultPlugins().About().Title {
		description = strings.TrimSpace(about.Title + ". " + about.Tagline)
	}
	program := cli.Program[commands]{
		Name: about.Folder, Default: "play", Description: description + " With no command, it opens the game.",
		Prepare: func(command any) {
			if user, ok := command.(interface{ UsePlugins(systems.Plugins) }); ok {
				user.UsePlugins(plugins)
			}
		},
	}
	for _, c := range plugins.Commands() {
		program.Options = append(program.Options, kong.DynamicCommand(c.Name, c.Help, "", &pluginCommand{run: c.Run}, `cmd:""`, `passthrough:""`))
	}
	return program.Run(arguments, out)
}

// checkPlugins adds to [systems.Plugins.Check] what only the program knows: the names of keys and of its own commands.
func checkPlugins(plugins systems.Plugins) error {
	if err := plugins.Check(); err != nil {
		return err
	}
	var taken []string
	for field := range reflect.TypeFor[commands]().Fields() {
		taken = append(taken, strings.ToLower(field.Name))
	}
	for _, c := range plugins.Commands() {
		if slices.Contains(taken, c.Name) {
			return fmt.Errorf("a plugin adds the command %q, which there is already", c.Name)
		}
		taken = append(taken, c.Name)
	}
	_, err := window.NewActions(plugins.Controls())
	return err
}

// pluginCommand hands its arguments to a plugin's command, unparsed.
type pluginCommand struct {
	Args []string `arg:"" optional:""`
	session.Program

	run func(systems.Invocation) error
}

func (c *pluginCommand) Run(out *cli.Streams) error {
	return c.run(systems.Invocation{Args: c.Args, Result: out.Result, Log: out.Log, Plugins: c.Plugins(), Mods: c.ModOptions(nil)})
}

// interruptible returns a context that an interrupt ends, for a window to close in good order. A second one kills.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
