package picture

import "fmt"

// MaxModelPixels bounds all the textures of one model together.
const MaxModelPixels = 1 << 27

// Budget counts a model's pixels against [MaxModelPixels]. The zero value has counted none.
type Budget struct{ spent int }

// Spend counts a picture that is about to be made. One that does not fit is refused, and leaves the room to smaller ones.
func (b *Budget) Spend(width, height int) error {
	if width*height > MaxModelPixels-b.spent {
		return fmt.Errorf("the model's textures are over the limit of %d pixels", MaxModelPixels)
	}
	b.spent += width * height
	return nil
}
