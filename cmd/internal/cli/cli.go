// Package cli is what Cycad's programs share on the command line: parsing, exit statuses,
// kinds of flag, progress bars and output files.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// Exit statuses.
const (
	success = 0
	refusal = 1
)

// levelHelp is what ${level} stands for in the help of an argument.
const levelHelp = "A .scn, .grf or level .toml, a folder that holds one level, or a name such as base:valley."

// helpWidth is the most columns that help fills.
const helpWidth = 110

// Streams are where a command writes. A command receives them as `Run(out *cli.Streams) error`.
type Streams struct {
	// Result takes what was asked for, and nothing else.
	Result io.Writer
	// Log takes warnings, progress and whatever scripts print.
	Log io.Writer

	// reads holds the files that the run has read, which no result may replace.
	reads *safefile.ReadLog
}

// Printf writes a result.
func (s *Streams) Printf(format string, values ...any) { fmt.Fprintf(s.Result, format, values...) }

// Warnf writes one line of warning.
func (s *Streams) Warnf(format string, values ...any) {
	fmt.Fprintf(s.Log, "warning: "+format+"\n", values...)
}

// JSON writes a result as indented JSON.
func (s *Streams) JSON(result any) error {
	encoder := json.NewEncoder(s.Result)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// Program is a set of commands.
type Program[Commands any] struct {
	Name, Description string
	// Default, if set, is the command that runs when the arguments are only flags, or none. It takes no
	// other arguments that way, so that a mistyped command is reported and not taken for a file.
	Default string
	// Options are added to the parser's, as for further commands.
	Options []kong.Option
	// Prepare, if set, is given a pointer to the chosen command's struct before that runs.
	Prepare func(command any)
}

// finished is how kong's wish to exit, after printing help, unwinds to [Program.Run].
type finished struct{}

// Run parses the arguments, runs the command that they choose and returns the exit status.
func (p Program[Commands]) Run(arguments []string, out *Streams) (status int) {
	defer func() {
		switch cause := recover(); cause {
		case nil, finished{}:
		default:
			fmt.Fprintf(out.Log, "%s: internal error: %v\nThis is a bug. Please report it with these lines:\n%s",
				p.Name, cause, debug.Stack())
			status = refusal
		}
	}()
	if len(arguments) == 1 && arguments[0] == "--version" {
		out.Printf("%s %s\n", p.Name, Version())
		return success
	}
	out.reads = safefile.LogReads()
	defer out.reads.Close()
	parser := kong.Must(new(Commands), append([]kong.Option{
		kong.Name(p.Name), kong.Description(p.Description + " --version names the build."),
		kong.Vars{"level": levelHelp},
		kong.Writers(out.Result, out.Log),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: helpWidth}),
		kong.WithHyphenPrefixedParameters(true), // for negative numbers
		kong.Exit(func(int) { panic(finished{}) }),
	}, p.Options...)...)
	context, err := parser.Parse(p.withDefault(arguments))
	if err == nil {
		if p.Prepare != nil {
			p.Prepare(context.Selected().Target.Addr().Interface())
		}
		err = context.Run(out)
	}
	if err == nil {
		return success
	}
	fmt.Fprintf(out.Log, "%s: %v\n", p.Name, err)
	if usage, ok := errors.AsType[*kong.ParseError](err); ok {
		command := p.Name
		if usage.Context != nil && usage.Context.Selected() != nil {
			command = usage.Context.Selected().FullPath()
		}
		fmt.Fprintf(out.Log, "See \"%s --help\".\n", command)
	}
	return refusal
}

// Version names the source, as Go stamped it, and the toolchain and processor, which hashes depend on.
func Version() string {
	source := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		source = build.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", source, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func (p Program[Commands]) withDefault(arguments []string) []string {
	named := len(arguments) > 0 && (!strings.HasPrefix(arguments[0], "-") || arguments[0] == "-h" || arguments[0] == "--help")
	if named || p.Default == "" {
		return arguments
	}
	return append([]string{p.Default}, arguments...)
}
