package window

import (
	"regexp"
	"runtime"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

// layoutLife is how long what a key prints is remembered. Asking waits for the main thread, and the player may change layouts.
const layoutLife = time.Second

// layout is what the player's keyboard prints on its keys. It is for the window's goroutine.
type layout struct {
	// ask is nil until there is a window.
	ask     func(ebiten.Key) string
	printed map[ebiten.Key]string
	asked   time.Time
}

var keyboard layout

func (l *layout) name(key ebiten.Key) string {
	if l.ask == nil {
		return ""
	}
	if time.Since(l.asked) > layoutLife {
		l.printed, l.asked = map[ebiten.Key]string{}, time.Now()
	}
	if _, known := l.printed[key]; !known {
		l.printed[key] = l.ask(key)
	}
	return l.printed[key]
}

// macNames are those of the keys that a Mac's keyboard calls something else.
var macNames = map[ebiten.Key]string{ebiten.KeyAlt: "Option", ebiten.KeyMeta: "Command", ebiten.KeyEnter: "Return"}

// Label implements [Control]. The key at W is Z to a French player.
func (k Key) Label() string {
	key := ebiten.Key(k)
	if name := macNames[key]; name != "" && runtime.GOOS == "darwin" {
		return name
	}
	// Digits are printed on their keys even where they need Shift.
	if strings.HasPrefix(key.String(), "Digit") || strings.HasPrefix(key.String(), "Numpad") {
		return k.String()
	}
	printed := keyboard.name(key)
	if first, _ := utf8.DecodeRuneInString(printed); printed == "" || !unicode.IsGraphic(first) || unicode.IsSpace(first) {
		return k.String()
	}
	return strings.ToUpper(printed)
}

// Label implements [Control].
func (b MouseButton) Label() string { return b.String() }

// Label implements [Control].
func (b PadButton) Label() string { return b.String() }

var keyInBraces = regexp.MustCompile(`\{\w+\}`)

// NameKeys replaces each key's name in braces, such as {W}, with its label.
func NameKeys(text string) string {
	return keyInBraces.ReplaceAllStringFunc(text, func(braced string) string {
		var key ebiten.Key
		if key.UnmarshalText([]byte(strings.Trim(braced, "{}"))) != nil {
			return braced
		}
		return Key(key).Label()
	})
}
