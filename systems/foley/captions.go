package foley

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// longestCaption is the bytes of a subtitle beyond which it is shown a sentence or two at a time.
const longestCaption = 110

var sentence = regexp.MustCompile(`(?s).+?(?:[.!?…]["”’']?\s+|[。！？]」?|\n+|$)`)

// captionsOf cuts a long text between sentences, and shares some seconds among the parts by their length.
func captionsOf(text string, seconds float64) (captions []asset.Caption) {
	var parts []string
	for _, next := range sentence.FindAllString(text, -1) {
		if last := len(parts) - 1; last >= 0 && len(parts[last])+len(next) <= longestCaption {
			parts[last] += next
		} else {
			parts = append(parts, next)
		}
	}
	for _, part := range parts {
		captions = append(captions, asset.Caption{Text: strings.TrimSpace(part), Seconds: seconds * float64(len(part)) / float64(len(text))})
	}
	return captions
}

// captionCache keeps the captions of the speech that is playing, which are asked for in every tick.
type captionCache struct {
	text     string
	seconds  float64
	captions []asset.Caption
}

func (c *captionCache) of(text string, seconds float64) []asset.Caption {
	if text != c.text || seconds != c.seconds {
		*c = captionCache{text, seconds, captionsOf(text, seconds)}
	}
	return c.captions
}

// Playing reports whether a cue with a tag is playing, or waiting to.
func (d *Director) Playing(tag string) bool {
	return slices.ContainsFunc(d.state.Cues, func(c cued) bool { return c.Tag == tag })
}
