package sandbox_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/sandbox/internal/luagen"
)

// TestProgramsGiveWhatLua51Gives runs generated programs here and under lua5.1. A subtest is a batch, named by its first seed.
func TestProgramsGiveWhatLua51Gives(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	const batch, maxReports = 500, 2
	count := 2000
	if testenv.IsLong() {
		count = 100_000
	}
	for first := 0; first < count; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			programs := make([]string, batch)
			for i := range programs {
				programs[i] = luagen.Program(uint64(first + i))
			}
			runHere, reports := sandboxRunner(t), 0
			references := runReference(t, programs)
			// A program that stops early tests little, so most must reach their last line.
			if ended := strings.Count(strings.Join(references, ""), luagen.LastWords); ended < batch*8/10 {
				t.Errorf("only %d of %d programs ran to their end", ended, batch)
			}
			for i, want := range references {
				if got := runHere(programs[i]); got != want {
					t.Errorf("seed %d: %s\n%s", first+i, firstDifference(got, want), programs[i])
					reports++
				}
				if reports == maxReports {
					return
				}
			}
		})
	}
}

// runReference returns what each program prints under lua5.1.
func runReference(t *testing.T, programs []string) []string {
	t.Helper()
	var input, complaints bytes.Buffer
	for _, source := range append([]string{luagen.Prelude}, programs...) {
		fmt.Fprintf(&input, "%d\n%s", len(source), source)
	}
	command := exec.CommandContext(t.Context(), "lua5.1", "testdata/reference.lua")
	command.Stdin, command.Stderr = &input, &complaints
	output, failure := command.Output()
	reader, printed := bufio.NewReader(bytes.NewReader(output)), make([]string, len(programs))
	for i := range printed {
		var length int
		if _, err := fmt.Fscanln(reader, &length); err != nil {
			t.Fatalf("lua5.1: %v: %s\n%s", failure, &complaints, programs[i])
		}
		text := make([]byte, length)
		if _, err := io.ReadFull(reader, text); err != nil {
			t.Fatal(err)
		}
		printed[i] = string(text)
	}
	return printed
}

// sandboxRunner returns a function that gives what a program prints in the sandbox, or why it could not run.
func sandboxRunner(t *testing.T) func(program string) string {
	t.Helper()
	var printed strings.Builder
	dice := rand.New(rand.NewPCG(1, 2))
	s := sandbox.New(sandbox.Host{Print: func(line string) { printed.WriteString(line + "\n") }, Rand: func() *rand.Rand { return dice }})
	prelude, err := sandbox.Compile("prelude.lua", []byte(luagen.Prelude))
	if err == nil {
		_, _, err = s.Call(sandbox.CallFuel, s.Load(prelude))
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(program string) string {
		printed.Reset()
		chunk, err := sandbox.Compile("program.lua", []byte(program))
		if err == nil {
			_, _, err = s.Call(50*sandbox.CallFuel, s.L.GetGlobal("run"), s.Load(chunk))
		}
		if err != nil {
			printed.WriteString(err.Error())
		}
		return printed.String()
	}
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	i := 0
	for i < min(len(a), len(b))-1 && a[i] == b[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output is %.400q, want %.400q", i+1, a[i], b[i])
}
