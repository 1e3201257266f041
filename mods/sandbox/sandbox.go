// Package sandbox runs untrusted Lua 5.1, repeatably and within limits.
//
// It is gopher-lua with a pass over the syntax tree and a standard library of its own. Together they
// mend that library's differences from Lua 5.1, and make every operation pay for its time and memory.
// A script has no files, processes, network, clock or coroutines, and can observe no address.
// This is hardening against mistakes and mischief, not the isolation of a separate process.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	// CallFuel is the default budget of one call, in instructions of the virtual machine.
	CallFuel = 2_000_000
	// MaxString is the length of the longest string, in bytes.
	MaxString = 128 << 10
	// MaxMemory is what one state may keep between calls, and callMemory what one call may
	// allocate, both in estimated bytes.
	MaxMemory, callMemory = 48 << 20, 112 << 20
	// maxFrames bounds recursion, maxSlots the values on a stack, and maxProtection the nesting of pcall.
	maxFrames, maxSlots, maxProtection = 1000, 1 << 16, 40
	// timeout stops a call whose single instructions are slow, as on very long strings. It is the only
	// limit that differs between machines, so it is far above the time that fuel allows ordinary code.
	timeout = 10 * time.Second
	// glance is the number of instructions between checks of the timeout.
	glance = 1 << 13
)

func init() {
	lua.MaxArrayIndex = maxList + 1 // gopher-lua has no setting for one state
	lua.CompatVarArg = false        // it would make an uncharged table in each vararg call
}

// The limits that end a call. A script cannot catch them.
var (
	ErrFuel   = errors.New("the script ran for too long (an endless loop?)")
	ErrMemory = errors.New("the script uses too much memory")
)

// Host is what a state needs of the program around it.
type Host struct {
	// Print takes each line that a script prints.
	Print func(line string)
	// Rand returns the generator behind math.random, until a script seeds its own.
	Rand func() *rand.Rand
	// Held, if set, yields the values that the host keeps, which count as the state's memory.
	Held iter.Seq[lua.LValue]
}

// State is one Lua world, with its own globals. It is for one goroutine at a time.
type State struct {
	// L is for making values. Run code only through [State.Call].
	L *lua.LState

	host    Host
	meter   meter
	helpers []lua.LValue
	// threads[n] runs whatever is inside n protected calls.
	threads []*lua.LState
	depth   int
	handles handleValues
	// handleType is the metatable of handles.
	handleType *lua.LTable
	// unweighed estimates the bytes allocated since memory was last counted.
	unweighed int
	// walks holds the sorted keys of the tables that next is going through. It lasts for one call.
	walks map[*lua.LTable]*walk
	// builtIns is set by Seal, and names by NameValues.
	builtIns builtIns
	names    map[lua.LValue][]string
	// seeded is the generator behind math.random once a script has called math.randomseed.
	seeded *rand.PCG
	// raised is the value that a script has passed to error, until it is caught.
	raised  lua.LValue
	results []lua.LValue
	// entry begins every protected call. If tracing is set, an error leaves its calls in traced.
	entry   *lua.LFunction
	tracing bool
	traced  []string
	// handled holds those of the error that a handler of xpcall is running for.
	handled []string
}

// meter is a context that is done when a call has spent its budget. The VM calls Done before each instruction.
type meter struct {
	context.Context
	fuel, steps int
	bytes       int
	since       time.Time
	spent       error
	// hoarding counts the state's memory.
	hoarding func() bool
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (m *meter) Done() <-chan struct{} {
	m.fuel--
	m.steps++
	if m.steps%glance == 0 {
		if m.steps == glance {
			m.since = time.Now()
		} else if time.Since(m.since) > timeout {
			m.fuel = -1
		}
		if m.steps%censusSteps == 0 && m.hoarding() {
			m.fuel, m.spent = -1, ErrMemory
		}
	}
	if m.fuel < 0 {
		return closed
	}
	return nil
}

func (m *meter) Err() error {
	if m.spent == nil && m.fuel < 0 {
		m.spent = ErrFuel
	}
	return m.spent
}

// New returns a state that has the standard library.
func New(host Host) *State {
	s := &State{host: host, meter: meter{Context: context.Background()}}
	s.walks = map[*lua.LTable]*walk{}
	s.meter.hoarding = s.hoardingNow
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxFrames,
		RegistrySize: 256, RegistryMaxSize: maxSlots, RegistryGrowStep: 1024,
	})
	s.entry = s.newEntry()
	s.handleType = s.L.NewTable()
	s.handleType.RawSetString("__metatable", lua.LFalse)
	s.openOperators()
	s.openBase()
	s.openMath()
	s.openString()
	s.openTable()
	return s
}

// Call runs a function with a budget of fuel. It returns the results, which hold until the next call,
// and the fuel used. An error's text starts with the file and line.
// After a call from inside another, [State.Refuel] the outer one.
func (s *State) Call(fuel int, function lua.LValue, arguments ...lua.LValue) (results []lua.LValue, used int, err error) {
	s.Refuel(fuel)
	if s.depth == 0 {
		clear(s.walks)
	}
	results, thrown := s.protect(s.results[:0], function, arguments, true)
	s.results = results
	used = max(0, fuel-max(0, s.meter.fuel))
	s.settle()
	if thrown == nil && s.meter.spent == nil {
		return results, used, nil
	}
	return nil, used, s.failure(function, thrown)
}

// Refuel starts the running call's budget afresh.
func (s *State) Refuel(fuel int) {
	s.settle()
	s.meter.fuel, s.meter.spent = fuel, nil
}

// settle notes what the running call has allocated, for the census.
func (s *State) settle() {
	const bytesAnInstruction = 32 // for closures, which are not charged singly
	s.unweighed += s.meter.bytes + s.meter.steps*bytesAnInstruction
	s.meter.steps, s.meter.bytes = 0, 0
}

// Abort ends the running call with an error that the script cannot catch.
func (s *State) Abort(l *lua.LState, reason error) {
	s.meter.fuel, s.meter.spent = -1, reason
	l.RaiseError("%v", reason)
}

// Charge takes instructions and bytes from the running call's budget, and raises an error if it is spent.
func (s *State) Charge(l *lua.LState, fuel, bytes int) {
	m := &s.meter
	m.fuel -= fuel
	m.bytes += bytes
	if m.bytes > callMemory {
		s.Abort(l, ErrMemory)
	}
	if m.fuel < 0 {
		l.RaiseError("%v", m.Err())
	}
}

var placed = regexp.MustCompile(`^[^\n]*:\d+:`)

// protect calls a function and appends its results, or returns what it threw. It uses a thread of its
// own because gopher-lua, on an error, detaches the upvalues of every function in the thread.
func (s *State) protect(results []lua.LValue, function lua.LValue, arguments []lua.LValue, tracing bool) (_ []lua.LValue, thrown lua.LValue) {
	s.traced = nil
	if s.depth >= maxProtection {
		return results, lua.LString("stack overflow: too many pcalls inside each other")
	}
	if s.depth == len(s.threads) {
		thread, _ := s.L.NewThread() // L has no context, so there is nothing to cancel
		thread.SetContext(&s.meter)
		s.threads = append(s.threads, thread)
	}
	thread := s.threads[s.depth]
	thread.Push(s.entry)
	thread.Push(function)
	for _, argument := range arguments {
		thread.Push(argument)
	}
	outer := s.tracing
	s.depth, s.tracing = s.depth+1, tracing
	err := thread.PCall(1+len(arguments), lua.MultRet, nil)
	s.depth, s.tracing = s.depth-1, outer
	if err == nil {
		for i := range thread.GetTop() {
			results = append(results, thread.Get(i+1))
		}
	}
	thread.SetTop(0)
	if failure, ok := errors.AsType[*lua.ApiError](err); ok {
		thrown = failure.Object
	}
	return results, thrown
}

// newEntry returns the function that begins a protected call. It lets an error be looked at while its calls still stand.
// A handler given to PCall could do that too, but not once the stack is full.
func (s *State) newEntry() *lua.LFunction {
	throw := func(l *lua.LState) {
		if s.tracing {
			s.traced = s.trace()
		}
		panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: s.reword(l.Get(-1)), StackTrace: "-"}) // with none, PCall would make one
	}
	return s.L.NewFunction(func(l *lua.LState) int {
		l.Panic = throw
		l.Call(l.GetTop()-1, lua.MultRet)
		return l.GetTop()
	})
}

// failure turns what a call threw into an error. One without a file and line gets the function's.
func (s *State) failure(function, thrown lua.LValue) error {
	const longest = 4000
	var text string
	if thrown == nil {
		text = s.meter.spent.Error()
	} else {
		text = s.Describe(thrown)
	}
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	if !placed.MatchString(text) {
		text = Place(function) + ": " + text
	}
	return callError{text, s.meter.spent, s.traced}
}

type callError struct {
	text  string
	limit error
	trace []string
}

func (e callError) Error() string { return e.text }
func (e callError) Unwrap() error { return e.limit }

// Place returns the file and line at which a function begins.
func Place(function lua.LValue) string {
	if f, ok := function.(*lua.LFunction); ok && f.Proto != nil {
		return fmt.Sprintf("%s:%d", f.Proto.SourceName, max(1, f.Proto.LineDefined))
	}
	return "a built-in function"
}
