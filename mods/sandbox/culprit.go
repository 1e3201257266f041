package sandbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// This file names the variable that an error is about, by reading the instructions that led to it.

// instruction is one of gopher-lua's, which does not export their layout.
type instruction uint32

// constantBit marks an operand that is a constant and not a register.
const constantBit = 1 << 8

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & 0x3ffff }

// jump returns how far a jump goes.
func (i instruction) jump() int { return i.bx() - (1<<17 - 1) }

// sets reports whether the instruction may change a register.
func (i instruction) sets(register int) bool {
	switch i.op() {
	case lua.OP_LOADNIL:
		return register >= i.a() && register <= i.b()
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_VARARG, lua.OP_TFORLOOP, lua.OP_FORLOOP:
		return register >= i.a()
	case lua.OP_SELF:
		return register == i.a() || register == i.a()+1
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_SETLIST,
		lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_RETURN, lua.OP_CLOSE, lua.OP_NOP:
		return false
	}
	return register == i.a()
}

// source is where a value came from. Its kind is global, local, upvalue, field, method, or empty if that is not known.
type source struct{ kind, name string }

// lastWrite returns the instruction before pc that set a register, or -1 if that depends on a branch.
func lastWrite(proto *lua.FunctionProto, pc, register int) int {
	last, skippedTo := -1, 0
	for at := 0; at < pc; at++ {
		i := instruction(proto.Code[at])
		if to := at + 1 + i.jump(); i.op() == lua.OP_JMP && to <= pc {
			skippedTo = max(skippedTo, to)
		}
		if i.sets(register) {
			last = at
			if at < skippedTo {
				last = -1
			}
		}
		if i.op() == lua.OP_CLOSURE { // what follows only lists its upvalues
			at += int(proto.FunctionPrototypes[i.bx()].NumUpvalues)
		}
	}
	return last
}

// activeLocals returns the names of the locals at an instruction, by register. The rewriter's own begin with a bracket.
func activeLocals(proto *lua.FunctionProto, pc int) (names []string) {
	for _, local := range proto.DbgLocals {
		if local.StartPc <= pc && pc < local.EndPc {
			names = append(names, local.Name)
		}
	}
	return names
}

// sourceOf says where the value in a register came from.
func sourceOf(proto *lua.FunctionProto, pc, register int) source {
	if locals := activeLocals(proto, pc); register < len(locals) && !strings.HasPrefix(locals[register], "(") {
		return source{"local", trueName(locals[register])}
	}
	at := lastWrite(proto, pc, register)
	if at < 0 {
		return source{}
	}
	keyed := func(kind string, operand int) source {
		if operand&constantBit == 0 || proto.Constants[operand&^constantBit].Type() != lua.LTString {
			return source{}
		}
		return source{kind, proto.Constants[operand&^constantBit].String()}
	}
	switch i := instruction(proto.Code[at]); i.op() {
	case lua.OP_MOVE, lua.OP_MOVEN:
		return sourceOf(proto, at, i.b())
	case lua.OP_GETGLOBAL:
		return source{"global", trueName(proto.Constants[i.bx()].String())}
	case lua.OP_GETUPVAL:
		return source{"upvalue", trueName(proto.DbgUpvalues[i.b()])}
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		return keyed("field", i.c())
	case lua.OP_SELF:
		if register == i.a() {
			return keyed("method", i.c())
		}
	}
	return source{}
}

// callee names the function that a frame is calling, if it is calling one.
func (f frame) callee() source {
	if f.function.IsG {
		return source{}
	}
	if i := instruction(f.function.Proto.Code[f.pc]); i.op() == lua.OP_CALL || i.op() == lua.OP_TAILCALL {
		return sourceOf(f.function.Proto, f.pc, i.a())
	}
	return source{}
}

// operands returns the registers that the running instruction could have failed on, likeliest first.
// Helper is set if it is a call of one, whose arguments are then the operands.
func (f frame) operands(helper bool) (registers []int) {
	i := instruction(f.function.Proto.Code[f.pc])
	switch i.op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF, lua.OP_UNM:
		registers = []int{i.b()}
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		registers = []int{i.a()}
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_POW, lua.OP_LT, lua.OP_LE:
		registers = []int{i.b(), i.c()}
	case lua.OP_CALL, lua.OP_TAILCALL:
		if !helper {
			return []int{i.a()}
		}
		for n := 1; n < i.b(); n++ {
			registers = append(registers, i.a()+n)
		}
		if name := f.callee().name; name == swappedIndexHelper || name == swappedModuloHelper {
			slices.Reverse(registers)
		}
	}
	return slices.DeleteFunc(registers, func(operand int) bool { return operand&constantBit != 0 })
}

var (
	// wrongType matches the messages about one operand. The machine does not say what type it could not call or negate.
	wrongType = regexp.MustCompile(`(attempt to (?:index|call|concatenate|get length of|perform arithmetic on)) a (?:(\w+) value|value that is not a \w+)`)
	wrongPair = regexp.MustCompile(`attempt to compare (?:nil with \w+|\w+ with nil|two nil values)$`)
)

// nameCulprit puts into a message of the machine's the name of the value that it is about, as Lua 5.1 does.
// It runs where the error is raised.
func (s *State) nameCulprit(message string) string {
	found, compared := wrongType.FindStringSubmatch(message), wrongPair.MatchString(message)
	f, helper, ok := s.failingFrame()
	if !ok || found == nil && !compared {
		return message
	}
	wanted := "nil"
	if found != nil {
		wanted = found[2]
	}
	s.meter.fuel -= f.pc / 4
	for _, register := range f.operands(helper.function != nil) {
		value := f.register(register)
		if first := instruction(f.function.Proto.Code[f.pc]); helper.function != nil && (first.op() == lua.OP_CALL || first.op() == lua.OP_TAILCALL) {
			value = helper.register(register - first.a() - 1)
		}
		if wanted != "" && value.Type().String() != wanted {
			continue
		}
		from := sourceOf(f.function.Proto, f.pc, register)
		switch {
		case compared && from.kind == "":
			return message
		case compared:
			return fmt.Sprintf("%s (%s '%s' is nil)%s", message, from.kind, from.name, s.suggestName(f, from, value))
		case from.kind == "":
			return strings.Replace(message, found[0], fmt.Sprintf("%s a %s value", found[1], value.Type()), 1)
		}
		named := fmt.Sprintf("%s %s '%s' (a %s value)", found[1], from.kind, from.name, value.Type())
		return strings.Replace(message, found[0], named, 1) + s.suggestName(f, from, value)
	}
	return message
}

// failingFrame returns the frame of Lua in which an operator has failed, and that of the helper that it called, if any.
// It is false if the error comes from a library's function.
func (s *State) failingFrame() (failing, helper frame, ok bool) {
	for f := range s.frames() {
		if !f.function.IsG {
			return f, helper, true
		}
		if helper.function != nil || !slices.Contains(s.helpers, lua.LValue(f.function)) {
			break
		}
		helper = f
	}
	return frame{}, frame{}, false
}

// suggestName looks for the variable that a nil global is a slip for.
func (s *State) suggestName(f frame, from source, value lua.LValue) string {
	const maxNames, shortest = 500, 3
	if from.kind != "global" || value != lua.LNil || len(from.name) < shortest {
		return ""
	}
	names := slices.Concat(activeLocals(f.function.Proto, f.pc), f.function.Proto.DbgUpvalues)
	globals := SortedKeys(s.L.G.Global)
	for _, key := range globals {
		names = append(names, s.Describe(key))
	}
	names = slices.DeleteFunc(names[:min(len(names), maxNames)], func(name string) bool { return name == "" || name == from.name })
	s.meter.fuel -= len(globals) + len(names)*len(from.name)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.EqualFold(name[:1], from.name[:1]) }) // a slip seldom comes first
	return tomlfile.Suggest(from.name, names)
}
