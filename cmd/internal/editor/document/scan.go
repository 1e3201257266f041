package document

import "strings"

// span is a stretch of text, in bytes.
type span struct{ start, end int }

// scanner finds the parts of text that is known to be TOML. A lone carriage return ends a line too.
type scanner struct {
	text string
	at   int
}

// statement is a [header], a [[header]] or a pair. Its span is its whole lines.
type statement struct {
	span
	header, listed bool
	key            []string
	keyText        span
	value          span
}

func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *scanner) take(prefix string) bool {
	found := strings.HasPrefix(s.text[s.at:], prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

func (s *scanner) skipWhile(set string) {
	for s.at < len(s.text) && strings.IndexByte(set, s.text[s.at]) >= 0 {
		s.at++
	}
}

func (s *scanner) skipUntil(set string) {
	if i := strings.IndexAny(s.text[s.at:], set); i >= 0 {
		s.at += i
	} else {
		s.at = len(s.text)
	}
}

func (s *scanner) skipLine() {
	s.skipUntil("\r\n")
	s.take("\r")
	s.take("\n")
}

// skipGap passes spaces, line ends and comments.
func (s *scanner) skipGap() {
	for s.skipWhile(" \t\r\n"); s.peek() == '#'; s.skipWhile(" \t\r\n") {
		s.skipLine()
	}
}

func (s *scanner) skipString() {
	quote := s.text[s.at : s.at+1]
	end := strings.Repeat(quote, 3)
	if !s.take(end) {
		end = quote
		s.at++
	}
	for s.at < len(s.text) && !s.take(end) {
		if s.peek() == '\\' && quote == `"` {
			s.at++
		}
		s.at = min(s.at+1, len(s.text))
	}
	if end != quote {
		s.skipWhile(quote) // a long string may end in quotes of its own
	}
}

func (s *scanner) key() (parts []string, whole span) {
	s.skipWhile(" \t")
	for whole.start = s.at; ; s.skipWhile(" \t") {
		start := s.at
		if c := s.peek(); c == '"' || c == '\'' {
			s.skipString()
			parts = append(parts, Value(s.text[start:s.at]).Text())
		} else {
			s.skipUntil(" \t.=]")
			parts = append(parts, s.text[start:s.at])
		}
		whole.end = s.at
		s.skipWhile(" \t")
		if !s.take(".") {
			return parts, whole
		}
	}
}

func (s *scanner) value() span {
	start := s.at
	switch s.peek() {
	case '"', '\'':
		s.skipString()
	case '[':
		s.items()
	case '{':
		s.pairs()
	default:
		s.at = min(s.at+1, len(s.text))
		s.skipUntil(",]}#\r\n")
		s.at = start + len(strings.TrimRight(s.text[start:s.at], " \t"))
	}
	return span{start, s.at}
}

// each passes a list or an inline table, calling member at the start of each of its members.
func (s *scanner) each(closer string, member func()) {
	s.at++
	for s.skipGap(); s.at < len(s.text) && !s.take(closer); s.skipGap() {
		if !s.take(",") {
			member()
		}
	}
}

func (s *scanner) items() (items []span) {
	s.each("]", func() { items = append(items, s.value()) })
	return items
}

func (s *scanner) pairs() (pairs []statement) {
	s.each("}", func() { pairs = append(pairs, s.pair()) })
	return pairs
}

func (s *scanner) pair() (p statement) {
	p.key, p.keyText = s.key()
	s.take("=")
	s.skipWhile(" \t")
	p.value = s.value()
	p.span = span{p.keyText.start, s.at}
	return p
}

// next returns the next statement, or false at the end.
func (s *scanner) next() (st statement, ok bool) {
	s.skipGap()
	if s.at >= len(s.text) {
		return st, false
	}
	start := len(strings.TrimRight(s.text[:s.at], " \t"))
	if s.take("[") {
		st.header, st.listed = true, s.take("[")
		st.key, st.keyText = s.key()
	} else {
		st = s.pair()
	}
	s.skipLine()
	st.span = span{start, s.at}
	return st, true
}

// countLines returns how many lines end in a text.
func countLines(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
