package safefile

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	unsafeLetters = regexp.MustCompile(`[^\pL\pN_]+`)
	// deviceNames are those that Windows does not allow for a file.
	deviceNames = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// Slug makes of a text a name that any file system takes, and that leads nowhere else. It is empty if the text has no letter or digit.
func Slug(text string) string {
	const longest = 60 // letters
	letters := []rune(unsafeLetters.ReplaceAllString(strings.ToLower(norm.NFC.String(text)), "-"))
	name := strings.Trim(string(letters[:min(len(letters), longest)]), "-")
	if deviceNames.MatchString(name) {
		name += "_"
	}
	return name
}
