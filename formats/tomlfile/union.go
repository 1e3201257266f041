package tomlfile

import "github.com/cycad-engine/cycad/ecs/schema"

// DecodeVariant reads the member of a union that the table chooses. It is nil if the table chooses none.
func (d Decoder) DecodeVariant(t *Table, u *schema.Union) any {
	variant := u.Named(t.Choice(u.Key, "", u.Names()...))
	if variant == nil {
		if t.Has(u.Key) {
			t.Skip()
		}
		return nil
	}
	value := variant.New()
	d.table(t, variant.Struct, value)
	return value.Interface()
}
