package sandbox

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxTraced bounds the calls that a traceback lists.
const maxTraced = 20

// frame is one call that is under way.
type frame struct {
	thread   *lua.LState
	debug    *lua.Debug
	function *lua.LFunction
	// pc is the instruction that is running, and tailCalls how many calls this one has taken the place of.
	pc, tailCalls int
}

// register returns the value in one of the frame's registers.
func (f frame) register(n int) lua.LValue {
	_, value := f.thread.GetLocal(f.debug, n+1)
	return value
}

// frames yields the calls that are under way, innermost first and through protected calls.
func (s *State) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for _, thread := range slices.Backward(s.threads[:s.depth]) {
			for level := 0; ; level++ {
				debug, ok := thread.GetStack(level)
				if !ok {
					break
				}
				value, _ := thread.GetInfo("f", debug, lua.LNil) // it fails only for unknown letters
				private := reflect.ValueOf(debug).Elem().FieldByName("frame").Elem()
				f := frame{thread: thread, debug: debug, pc: max(0, int(private.FieldByName("Pc").Int())-1)}
				f.function, _ = value.(*lua.LFunction)
				if f.function == s.entry {
					break
				}
				if !f.function.IsG {
					f.tailCalls = int(private.FieldByName("TailCall").Int())
				}
				if !yield(f) {
					return
				}
				level += f.tailCalls
			}
		}
	}
}

// place returns the file and line that a frame of Lua has reached.
func (f frame) place() string {
	proto := f.function.Proto
	return fmt.Sprintf("%s:%d", proto.SourceName, proto.DbgSourcePositions[f.pc])
}

// trace returns a line for each call of a Lua function that is under way, innermost first.
func (s *State) trace() (lines []string) {
	var calls []frame
	for f := range s.frames() {
		calls = append(calls, f)
		if len(calls) > maxTraced {
			break
		}
	}
	for i, f := range calls {
		if i == maxTraced {
			return append(lines, "...")
		}
		if f.function.IsG {
			continue
		}
		what := fmt.Sprintf("the function at line %d", f.function.Proto.LineDefined)
		if f.function.Proto.IsVarArg != 0 && f.function.Proto.LineDefined == 1 && len(captured(f.function.Proto)) == 0 && f.function.Proto.NumParameters == 0 {
			what = "the top level"
		} else if i+1 < len(calls) && f.tailCalls == 0 {
			if name := calls[i+1].callee(); name.kind != "" {
				what = fmt.Sprintf("function '%s'", name.name)
			}
		}
		lines = append(lines, f.place()+": in "+what)
		if f.tailCalls > 0 {
			lines = append(lines, "(tail call)")
		}
	}
	return lines
}

func formatTrace(lines []string) string {
	return strings.Join(append([]string{"stack traceback:"}, lines...), "\n\t")
}

// Traceback returns the calls that led to an error from [State.Call], on lines that each begin with a line end.
// It is empty if there was only the one that the error names.
func Traceback(err error) string {
	if failure, ok := errors.AsType[callError](err); ok && len(failure.trace) > 1 {
		return "\n" + formatTrace(failure.trace)
	}
	return ""
}

// traceback is debug.traceback. In a handler of xpcall it shows the calls that failed, though those have ended.
func (s *State) traceback(l *lua.LState) int {
	const lineFuel = 100
	message, isText := asText(l.Get(1))
	if !isText && l.Get(1) != lua.LNil {
		return push(l, l.Get(1))
	}
	lines := s.handled
	if lines == nil {
		lines = s.trace()
		lines = lines[max(0, min(optionalWhole(l, 2, 1)-1, len(lines))):]
	}
	if isText {
		message += "\n"
	}
	message += formatTrace(lines)
	s.Charge(l, lineFuel*len(lines), 0)
	s.reserve(l, len(message))
	return push(l, lua.LString(message))
}
