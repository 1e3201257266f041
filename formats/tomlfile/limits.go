package tomlfile

import (
	"bytes"
	"fmt"
)

// Limits on a document. Without them a few megabytes could take minutes or gigabytes to read.
const (
	// MaxSize is the length, in bytes, of the longest file that [Parse] reads.
	MaxSize = 64 << 20
	// maxMarks bounds the punctuation outside text and comments, and so the values, keys and tables.
	// An object in a level takes some twenty.
	maxMarks = 2_000_000
	// maxTables bounds the tables, each of which takes most of a kilobyte.
	maxTables = 200_000
	// maxLines bounds the lines, which are indexed.
	maxLines = 5_000_000
	// maxValueLength bounds one text or number, in bytes. Readers split texts into words, lines and letters.
	maxValueLength = 1 << 20
	// maxNesting bounds the brackets that are open at once.
	maxNesting = 32
	// maxKeyLength bounds a key with those of the tables round it, in bytes.
	maxKeyLength = 512
	// maxKeys bounds the different keys, counted in that full form. The decoder's time grows with their square.
	maxKeys = 5000
	// maxProblems bounds those that one document reports.
	maxProblems = 1000
	// maxMessageLength bounds a problem's message, in bytes, since it may quote a value.
	maxMessageLength = 2000
)

// measure refuses a text that has too many parts or nests too deeply, before any is given memory.
func measure(name string, text []byte) error {
	line, marks, depth := 1, 0, 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\n':
			line++
		case '#', '"', '\'':
			length := passedOver(text[at:])
			line, at = line+bytes.Count(text[at:at+length], []byte("\n")), at+length-1
		case '[', '{':
			marks, depth = marks+1, depth+1
		case ']', '}':
			depth--
		case '=', ',', '.':
			marks++
		}
		if depth > maxNesting {
			return FileErrors{{name, line, fmt.Sprintf("brackets are nested past the limit of %d", maxNesting)}}
		}
		if line > maxLines {
			return FileErrors{{name, maxLines + 1, fmt.Sprintf("the file is over the limit of %d lines", maxLines)}}
		}
		if marks > maxMarks {
			return FileErrors{{name, line, fmt.Sprintf("the file is over the limit of %d marks of punctuation", maxMarks)}}
		}
	}
	return nil
}

// passedOver returns the length of the comment or the text in quotes that rest begins with.
func passedOver(rest []byte) int {
	opener, at := rest[0], 1
	if len(rest) >= 3 && opener != '#' && rest[1] == opener && rest[2] == opener {
		at = 3
	}
	for closer := rest[:at]; at < len(rest); at++ {
		switch {
		case rest[at] == '\n' && len(closer) == 1:
			return at
		case rest[at] == '\\' && opener == '"':
			at++
		case rest[at] == opener && opener != '#' && bytes.HasPrefix(rest[at:], closer):
			return len(rest) - len(bytes.TrimLeft(rest[at:], string(opener))) // a long text may end in quotes of its own
		}
	}
	return len(rest)
}

// LimitTables notes where a document holds more tables under a key, at any depth, than most allows.
// It reports whether all is well, and makes no key known.
func (t *Table) LimitTables(most map[string]int) bool { return t.countTables(most, map[string]int{}) }

func (t *Table) countTables(most, counts map[string]int) bool {
	for _, key := range t.keys {
		v := t.values[key]
		for _, item := range append([]*value{v}, v.list...) {
			if item.table == nil {
				continue
			}
			// The keys of a table such as [area] are names, and the tables under them count as its own.
			for _, counted := range [...]string{key, t.path + ".*"} {
				counts[counted]++
				if most[counted] > 0 && counts[counted] > most[counted] {
					t.note(item.place, "%s: a file may hold at most %d of these tables", t.name(key), most[counted])
					return false
				}
			}
			if !item.table.countTables(most, counts) {
				return false
			}
		}
	}
	return true
}
