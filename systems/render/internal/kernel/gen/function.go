package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// routine is one kernel for one machine.
type routine struct {
	name      string // of its field in kernel.Set
	signature string
	arguments map[string]int // the offset of each
	// argumentBytes counts the result too.
	argumentBytes, resultBytes int
	frame                      int // bytes
	blocks                     int // in a vector, at this point of the code
	lines                      []*line
}

// current is the routine being written, and routines all those of the file in hand.
var (
	current  *routine
	routines []*routine
)

// function starts the kernel for a field of kernel.Set, and names its arguments.
func function(name string, arguments ...string) {
	current = &routine{name: name, arguments: map[string]int{}, blocks: 1}
	routines = append(routines, current)
	declared, _ := reflect.TypeFor[kernel.Set]().FieldByName(name)
	place := func(name string, t reflect.Type) {
		current.arguments[name] = (current.argumentBytes + t.Align() - 1) &^ (t.Align() - 1)
		current.argumentBytes = current.arguments[name] + int(t.Size())
	}
	var typed []string
	for i := range declared.Type.NumIn() {
		place(arguments[i], declared.Type.In(i))
		typed = append(typed, fmt.Sprint(arguments[i], " ", declared.Type.In(i)))
	}
	current.signature = "(" + strings.Join(typed, ", ") + ")"
	for result := range declared.Type.Outs() {
		place("ret", result)
		current.signature, current.resultBytes = current.signature+" "+result.String(), int(result.Size())
	}
	current.signature = strings.ReplaceAll(current.signature, "kernel.", "")
	target.enter()
}

// argument returns the place of an argument, or of the part of a slice that has a suffix and an offset.
func argument(name, suffix string, offset int) mem {
	at, found := current.arguments[name]
	if !found {
		panic(current.name + " has no argument " + name)
	}
	return mem{area: inArguments, name: name + suffix, Disp: at + offset}
}

func pointer(name string) gp { return copyOf(argument(name, "", 0)) }
func base(name string) gp    { return copyOf(argument(name, "_base", 0)) }
func length(name string) gp  { return copyOf(argument(name, "_len", 8)) }

func finish() {
	target.leave()
	emit("RET").ends = true
}

func finishWith(result gp) {
	target.save(result, argument("ret", "", 0), current.resultBytes)
	finish()
}

func label(name string) { emit(name + ":").label = name }

func jump(label string) {
	l := emit("JMP " + label)
	l.jumpsTo, l.ends = label, true
}

// line is an instruction or a label. It is formatted once its registers have numbers.
type line struct {
	format         string
	operands       []any
	reads, writes  []*register
	label, jumpsTo string
	ends           bool // control never goes on to the next line
	moves          bool // it only copies one register to another
}

// emit adds a line that reads the registers in its operands.
func emit(format string, operands ...any) *line {
	l := &line{format: format, operands: operands}
	for _, operand := range operands {
		if o, ok := operand.(op); ok {
			for _, r := range o.registers() {
				if r != nil {
					l.reads = append(l.reads, r)
				}
			}
		}
	}
	current.lines = append(current.lines, l)
	return l
}

// define adds a line that writes a register, which is formatted after the other operands.
func define(r *register, format string, operands ...any) *line {
	l := emit(format, operands...)
	l.operands, l.writes = append(l.operands, r), []*register{r}
	return l
}

// modify is define for a line that also reads the register.
func modify(r *register, format string, operands ...any) {
	l := define(r, format, operands...)
	l.reads = append(l.reads, r)
}

// text returns the routine's instructions.
func (r *routine) text() string {
	var text strings.Builder
	for _, l := range r.lines {
		switch {
		case l.label != "":
			fmt.Fprintf(&text, "\n%s\n", l.format)
		case !l.moves || l.reads[0].number != l.writes[0].number:
			fmt.Fprintf(&text, "\t"+l.format+"\n", l.operands...)
		}
	}
	return text.String()
}

// scalarResult adds a line that writes a new general-purpose register.
func scalarResult(format string, operands ...any) gp {
	r := newRegister(general)
	define(r, format, operands...)
	return r
}

// Format writes the register's name. The verb may choose a part of it.
func (r *register) Format(to fmt.State, verb rune) { fmt.Fprint(to, target.registerName(r, verb)) }

// Format writes the name of the vector's first register.
func (v *vector) Format(to fmt.State, verb rune) { v.parts[0].Format(to, verb) }

func (m mem) String() string {
	if m.area == inArguments {
		return fmt.Sprintf("%s+%d(FP)", m.name, m.Disp)
	}
	return target.placeName(m)
}
