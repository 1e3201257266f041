package cursor

import "bytes"

// Text converts Latin-1 bytes, up to the first zero, to a string.
func Text(latin1 []byte) string {
	latin1, _, _ = bytes.Cut(latin1, []byte{0})
	text := make([]byte, 0, len(latin1))
	for _, c := range latin1 {
		if c < 0x80 {
			text = append(text, c)
		} else {
			text = append(text, 0xC0|c>>6, 0x80|c&0x3F)
		}
	}
	return string(text)
}

// Latin1 is the inverse of [Text].
func Latin1(text string) []byte {
	latin1 := make([]byte, 0, len(text))
	for _, c := range text {
		latin1 = append(latin1, byte(c))
	}
	return latin1
}

// FoldPath returns a name as Trespasser hashes it: in Latin-1, with A to Z in lower case and forward slashes.
func FoldPath(name string) []byte {
	folded := Latin1(name)
	for i, c := range folded {
		if c == '\\' {
			folded[i] = '/'
		} else if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return folded
}
