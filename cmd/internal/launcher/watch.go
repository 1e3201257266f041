package launcher

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// The most of a log that a message shows.
const maxLines, maxLineLetters = 8, 300

// Watching reports whether this process was started to watch another. If so, it should only call [Watch].
func Watching() bool { return os.Getenv(watchedLog) != "" }

// Watch waits for the watched run of a program to end, and returns what to tell the user if it failed.
func Watch(program string) (message string, failed bool) {
	if news, _ := io.ReadAll(os.Stdin); len(news) > 0 {
		return "", false
	}
	path := os.Getenv(watchedLog)
	log, _ := safefile.ReadPath(path, 4*maxLog) // without it, there is still the news that it stopped
	return fmt.Sprintf("%s\n\nThere is more in\n%s", cause(program, string(log)), path), true
}

// cause returns the part of a log that says why a run ended.
func cause(program, log string) string {
	const bug = "It has crashed, which is a bug. Please report it, with the log.\n\n"
	lines := strings.Split(strings.TrimSpace(log), "\n")
	last := func(prefixes ...string) int {
		for i, line := range slices.Backward(lines) {
			if i > 0 && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(line, p) }) { // the first is the heading
				return i
			}
		}
		return -1
	}
	short := func(lines []string) string {
		var text strings.Builder
		for _, line := range lines[:min(len(lines), maxLines)] {
			fmt.Fprintf(&text, "%.*s\n", maxLineLetters, line)
		}
		return strings.TrimSpace(text.String())
	}
	if i := last("panic: ", "fatal error: ", "SIG", "Exception 0x", program+": internal error"); i >= 0 {
		return bug + short(lines[i:i+1])
	}
	if i := last(program + ": "); i >= 0 {
		return strings.TrimPrefix(short(lines[i:]), program+": ")
	}
	return "It was stopped from outside, perhaps for want of memory."
}
