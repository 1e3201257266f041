package store

import (
	"archive/zip"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Limits on a zip's index. What each member unpacks to is bounded as it is read.
const (
	maxMembers = 100_000
	// maxMemberName is in bytes.
	maxMemberName = 1024
)

// openZip opens an archive as a file system, which keeps even its ill-formed names inside itself.
func openZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("a mod is a folder or a zip: %w", Cause(err))
	}
	if len(archive.File) > maxMembers {
		return nil, errors.Join(fmt.Errorf("it is over the limit of %d files", maxMembers), archive.Close())
	}
	for _, member := range archive.File {
		if len(member.Name) > maxMemberName {
			return nil, errors.Join(fmt.Errorf("the name %.40q... is over the limit of %d bytes", member.Name, maxMemberName), archive.Close())
		}
		// Windows tools may write backslashes, and accents in the code page of DOS.
		member.Name = strings.ReplaceAll(member.Name, `\`, "/")
		if !utf8.ValidString(member.Name) {
			member.Name, _ = charmap.CodePage850.NewDecoder().String(member.Name) // every byte has a meaning
		}
	}
	return archive, nil
}
