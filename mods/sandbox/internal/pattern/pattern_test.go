package pattern_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/mods/sandbox/internal/pattern"
)

func TestClassesHoldWhatTheyDoInC(t *testing.T) {
	const digits, small, capitals = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	controls := []byte{0x7f}
	for c := range byte(' ') {
		controls = append(controls, c)
	}
	for name, members := range map[string]string{
		"a": small + capitals, "c": string(controls), "d": digits, "l": small, "p": "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
		"s": " \t\n\v\f\r", "u": capitals, "w": small + capitals + digits, "x": digits + "abcdefABCDEF", "z": "\x00",
	} {
		forms := map[string]bool{"%" + name: true, "[%" + name + "]": true, "%" + strings.ToUpper(name): false, "[^%" + name + "]": false}
		for form, matchesMembers := range forms {
			for c := range 256 {
				match, _, err := pattern.Find(string([]byte{byte(c)}), form, 0, 100)
				if isMember := strings.IndexByte(members, byte(c)) >= 0; err != nil || match.Found != (isMember == matchesMembers) {
					t.Errorf("%s on byte %d: found is %v, %v", form, c, match.Found, err)
				}
			}
		}
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ subject, pattern, want string }{
		{"xaaab", "a+", "{1 4} []"},
		{"xaaab", "a*", "{0 0} []"},
		{"<a><b>", "<.->", "{0 3} []"},
		{"aab", "a?b", "{1 3} []"},
		{"ab", "^b", "none"},
		{"b$b", "b$", "{2 3} []"},
		{"a-]z", "[]b-y-]+", "{1 3} []"},
		{"f(a(b))c", "%b()", "{1 7} []"},
		{"abc bc", "%f[%a]bc", "{4 6} []"},
		{"a 'b' c", "(['`])(.)%1()", "{2 5} [{2 3} {3 4} {5 -1}]"},
		{"a", "[a", "malformed pattern (missing ']')"},
		{"a", "(a", "unfinished capture"},
		{"a", "%1", "invalid capture index"},
	} {
		match, _, err := pattern.Find(c.subject, c.pattern, 0, 1000)
		got := "none"
		if err != nil {
			got = err.Error()
		} else if match.Found {
			got = fmt.Sprint(match.Span, match.Captures)
		}
		if got != c.want {
			t.Errorf("%s in %q gives %s, want %s", c.pattern, c.subject, got, c.want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("k = (a (b))", `^(%w+)%s*=()%s-(%b())$`)
	f.Add("one one", `%f[%a]([^%s0-9]+).?%1`)
	f.Fuzz(func(t *testing.T, subject, wanted string) {
		match, _, err := pattern.Find(subject, wanted, 0, 10_000)
		if err != nil || !match.Found {
			return
		}
		for _, span := range append(match.Captures, match.Span) {
			if span.Start < match.Start || span.End > len(subject) || span.End < span.Start && span.End != pattern.Position {
				t.Errorf("%+v does not lie in %d bytes", match, len(subject))
			}
		}
	})
}
