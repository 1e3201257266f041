// Package jpog reads the models of Jurassic Park: Operation Genesis (PC, 2003): a skinned model
// (.tmd), the key library that its animations draw on (.tkl) and texture libraries (.tml).
//
// It has been tried only on synthetic files, made to public descriptions of the formats. It is
// strict about bounds and ignores every field whose meaning is in doubt.
package jpog

import (
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/safefile"
)

// maxFileSize is in bytes.
const maxFileSize = 256 << 20

func readFile(fsys fs.FS, name string) ([]byte, error) {
	return safefile.Read(fsys, name, maxFileSize)
}

func magic(c *cursor.Reader, want string) {
	if have := c.Bytes(len(want)); string(have) != want {
		_ = c.Failf("it starts with %q, not %q", have, want)
	}
}

func quat(c *cursor.Reader) geom.Quat {
	return geom.Quat{X: c.Real(), Y: c.Real(), Z: c.Real(), W: c.Real()}.Normalize()
}

// anyFloat reads a float that may hold rubbish.
func anyFloat(c *cursor.Reader) float64 { return float64(c.F32()) }

func fourBytes(c *cursor.Reader) [4]uint8 { return [4]uint8{c.U8(), c.U8(), c.U8(), c.U8()} }

// shortName reads a length byte and room for 15 characters.
func shortName(c *cursor.Reader) string {
	length, field := int(c.U8()), c.Bytes(15)
	return cursor.Text(field[:min(length, len(field))])
}
