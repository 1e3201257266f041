package cursor_test

import (
	"fmt"
	"testing"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

func TestACountMustFitTheDataAndTheLimit(t *testing.T) {
	for n, want := range map[uint32]string{
		3: "<nil>", 4: "f: part, offset 8: 4 things are over the limit of 3", 6: "f: part, offset 8: 6 things need 12 bytes, but 10 are left",
	} {
		r := cursor.New("f", "part", make([]byte, 10), 8)
		if count := r.CountUpTo("things", n, 2, 3); fmt.Sprint(r.Err()) != want || (count == 0) != (r.Err() != nil) {
			t.Errorf("%d things count as %d, with the error %v", n, count, r.Err())
		}
	}
}
