package tomlfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Problem is one thing that is wrong in a file.
type Problem struct {
	File    string
	Line    int // from 1; 0 means the file as a whole
	Message string
}

// String returns the problem as "file:line: message".
func (p Problem) String() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// FileErrors is the error that this package returns: a list in order of file and line.
type FileErrors []Problem

// Error returns one problem a line.
func (ps FileErrors) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// report gathers the problems of all the tables of one document.
type report struct {
	mutex    sync.Mutex
	problems FileErrors
	noted    map[Problem]bool
	// describing is set by [Table.Describe].
	describing bool
	// quiet counts the calls of [Table.Quietly] that are under way.
	quiet int
}

func (r *report) add(problems ...Problem) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, p := range problems {
		p.Message = abridge(p.Message)
		if r.quiet > 0 || r.noted[p] || len(r.problems) > maxProblems {
			continue
		}
		if r.noted == nil {
			r.noted = map[Problem]bool{}
		}
		r.noted[p] = true
		if len(r.problems) == maxProblems {
			p.Message = fmt.Sprintf("there are over %d problems; the rest are not listed", maxProblems)
		}
		r.problems = append(r.problems, p)
	}
}

// abridge cuts the middle out of a long message. The key is at its start, and the cause often at its end.
func abridge(message string) string {
	const kept = 200 // bytes at each end
	if len(message) <= maxMessageLength {
		return message
	}
	return strings.ToValidUTF8(message[:kept]+" ... "+message[len(message)-kept:], "")
}

func (t *Table) note(at place, format string, args ...any) {
	t.report.add(Problem{at.file, at.line, fmt.Sprintf(format, args...)})
}

// placeOf returns the line that sets key or, without one, the line that starts the table.
func (t *Table) placeOf(key string) place {
	if v := t.values[key]; v != nil {
		return v.place
	}
	return t.place
}

// Errorf notes a problem with a key, which need not be set. An empty key means the whole table.
func (t *Table) Errorf(key, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if name := t.name(key); name != "" {
		message = name + ": " + message
	}
	t.note(t.placeOf(key), "%s", message)
}

// Check notes err, if there is one, against a key, and reports whether all was well.
// The [FileErrors] of another file keep their own places.
func (t *Table) Check(key string, err error) bool {
	if problems, ok := errors.AsType[FileErrors](err); ok {
		t.report.add(problems...)
	} else if err != nil {
		t.Errorf(key, "%v", err)
	}
	return err == nil
}

// Failed reports whether any problem has been noted in the document so far.
func (t *Table) Failed() bool {
	t.report.mutex.Lock()
	defer t.report.mutex.Unlock()
	return len(t.report.problems) > 0
}

// Err returns the document's [FileErrors], counting each key under t that was never asked for, or nil.
func (t *Table) Err() error {
	t.noteUnknownKeys()
	problems := slices.Clone(t.report.problems)
	if len(problems) == 0 {
		return nil
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return problems
}

func (t *Table) noteUnknownKeys() {
	if t.skipped {
		return
	}
	for _, key := range t.keys {
		v := t.values[key]
		if !t.listed && !slices.Contains(t.asked, key) {
			t.note(v.place, "unknown key %q%s", t.name(key), Suggest(key, slices.Concat(append(t.offered, t.asked)...)))
			continue
		}
		for _, item := range append([]*value{v}, v.list...) {
			if item.table != nil && item.table.opened {
				item.table.noteUnknownKeys()
			}
		}
	}
}

// Suggest returns `; did you mean "x"?` for the choice most like word, or nothing if none is close.
func Suggest(word string, choices []string) string {
	const longest = 100 // bytes; the time grows with the square
	if len(word) > longest {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	best, least := "", len(typed)/3+2
	for _, choice := range choices {
		known := []rune(strings.ToLower(choice))
		if max(len(known)-len(typed), len(typed)-len(known)) > least {
			continue
		}
		// Of two that are as close, one that merely finishes the word is the likelier.
		d, finishes := editDistance(typed, known), strings.HasPrefix(string(known), string(typed))
		if d < len(known) && (d < least || d == least && finishes) {
			best, least = choice, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// editDistance counts the letters that must be added, dropped or changed to make b of a.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			change := diagonal
			if a[i] != b[j] {
				change++
			}
			diagonal, row[j+1] = row[j+1], min(change, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
