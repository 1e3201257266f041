package document

import "strings"

// NumberedLine is a line of a file, counted from 1.
type NumberedLine struct {
	Number int
	Text   string
}

// LinesOnlyIn returns the lines, other than blank ones, that one version of a file has and another lacks.
func LinesOnlyIn(version, other []byte) (only []NumberedLine) {
	unmatched := map[string]int{}
	for _, line := range splitLines(other) {
		unmatched[line]++
	}
	for i, line := range splitLines(version) {
		unmatched[line]--
		if unmatched[line] < 0 && strings.TrimSpace(line) != "" {
			only = append(only, NumberedLine{i + 1, line})
		}
	}
	return only
}

func splitLines(data []byte) []string {
	text, _ := charsetOf(data).NewDecoder().Bytes(data) // what is not text shows as U+FFFD
	return strings.Split(anyLineEnd.Replace(strings.ReplaceAll(string(text), "\ufeff", "")), "\n")
}
