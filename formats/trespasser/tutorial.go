package trespasser

import (
	"regexp"
	"strings"
)

// oldKeys gives the control that each key had in 1998. Those with none have no counterpart in Cycad.
var oldKeys = map[string]string{
	"w": "{forward}", "s": "{walk}", "x": "{back}", "a": "{left}", "d": "{right}", "q": "{jump}", "z": "{crouch}",
	"f": "{throw}", "e": "{stow}", "space": "{use}", "r": "", "f1": "",
}

var (
	// keyName finds a key in quotes, or one that goes by a name of its own.
	keyName     = regexp.MustCompile(`(?i)\B['"]([a-z]|f1|space)['"]\B|\b(?:the )?(space) ?bar\b|\b(?:press|hit) (space|f1)\b`)
	rightButton = regexp.MustCompile(`(?i)\b(?:the )?right(?: mouse)? button\b`)
	leftButton  = regexp.MustCompile(`(?i)\bleft(?: mouse)? button\b`)
	movingHand  = regexp.MustCompile(`(?i)\bmove your hand (?:near|to|over)\b`)
)

// armLessons replace a text about the left button, which gave the mouse to the arm, by the first whose word it has.
var armLessons = []struct{ word, text string }{
	{"wrist", "With the classic arm ({arm_mode}), hold {reach} and {wrist} to bend your wrist."},
	{"aim", "A gun points where you look. {use} fires, and holding {reach} keeps the sights up."},
	{"", "Hold {reach} to reach out. {arm_mode} puts the mouse in charge of the arm while you do."},
}

// retell makes a text that teaches the game's controls true of Cycad's. It returns nothing if that cannot be done.
func retell(text string) string {
	if leftButton.MatchString(text) {
		for _, lesson := range armLessons {
			if strings.Contains(strings.ToLower(text), lesson.word) {
				return lesson.text
			}
		}
	}
	obsolete := false
	text = keyName.ReplaceAllStringFunc(text, func(match string) string {
		groups := keyName.FindStringSubmatch(match)
		control, known := oldKeys[strings.ToLower(groups[1]+groups[2]+groups[3])]
		obsolete = obsolete || known && control == ""
		if !known {
			return match
		}
		if verb := groups[3]; verb != "" {
			return strings.TrimSuffix(match, verb) + control
		}
		return control
	})
	if obsolete {
		return ""
	}
	return movingHand.ReplaceAllString(rightButton.ReplaceAllString(text, "{grab}"), "look at")
}
