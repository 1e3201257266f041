package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	modstore "github.com/cycad-engine/cycad/mods/store"
)

// Games name their things as "PcrateINGENHuge-00": words run together, after a letter that gives the class.
// A title is the reading that leaves the fewest letters unexplained.

// topic is what a word says of the thing that it names.
type topic uint8

const (
	anyTopic topic = iota
	structure
	stone
	vegetation
)

type title struct {
	text  string
	topic topic
}

// vocabulary lists ordinary words for what stands in a level, with the usual short forms as short=word.
var vocabulary = map[topic]string{
	vegetation: `bamboo bark branch bush cactus cycad fern fir flower grass ivy leaf log moss mossy palm pine pn=pine plant redwood
		rdwood=redwood reed root shrub spruce stick stump tree tre=tree trunk vine weed`,
	stone: `bldr=boulder boulder cliff pebble rock stone`,
	structure: `bldg=building bridge building bunker cabin container dam dock door fence gate hangar helipad hellipad=helipad house hut lab
		monorail pier pylon ramp roof shack shed stair stairs station tower trailer tunnel walkway ww=walkway wall`,
	anyTopic: `alpha alum=aluminium ammo anchor arm axe bar barrel bat bch=beach beach bed bench big bl=blue block blok=block blue board body bone
		boot bottle box broken button cable call can car card chair clump computer con=construction crate dead ded=dead deer desk dest=destination dist=distant
		drum fall felled femur floor foot frame frdg=fragile frg=fragile front frnt=front fuel giant green grn=green gun head heavy hvy=heavy heli helmet
		horiz=fallen huge hunt hunter hunting jeep key lady lamp large lg=large left lid light lights lines long lt=light machine main metal
		number occlusion old op=operations ops=operations pad phone pipe pistol plank pole pond post power raptor rail red rex ribcage rifle right rt=right scot shore short
		shotgun sign skull small sm=small speaker spkr=speaker stand table tall tank teleport terrain tool top trig=trigger truck tyre
		water wheel window wood`,
}

type word struct {
	text  string
	topic topic
	known bool
}

var words = func() map[string]word {
	all := map[string]word{}
	for topic, list := range vocabulary {
		for typed := range strings.FieldsSeq(list) {
			short, long, _ := strings.Cut(typed, "=")
			all[short] = word{cmp.Or(long, short), topic, true}
		}
	}
	return all
}()

var (
	// runs finds the stretches of a name that its capitals, digits and signs set apart.
	runs = regexp.MustCompile(`\p{Lu}?\p{Ll}+|[\p{Lu}\p{Lo}&]+|\pN+(x\pN+)*`)
	// lateCapital finds one that ends a run of capitals and begins a word.
	lateCapital = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll})`)
	// classLetters are those that Trespasser puts first: for what is fixed, a prop, a plant, terrain, or only physical.
	classLetters = map[byte]topic{'S': anyTopic, 'P': anyTopic, 'V': vegetation, 'T': stone, 'F': anyTopic}
)

// titleOf returns a name as a person would write it. Unless it is classed, as an animal's is not, its words are taken as they stand.
func titleOf(name string, classed bool) title {
	const longest, lowerCase = 100, 0x20 // bytes, and the bit of ASCII
	name = strings.TrimSuffix(name, "-00")
	name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
	read, cost := readName(name, classed)
	if classed && len(name) > 2 {
		if class, has := classLetters[name[0]&^lowerCase]; has {
			if rest, restCost := readName(name[1:], true); restCost < cost {
				read = title{rest.text, cmp.Or(class, rest.topic)}
			}
		}
	}
	read.text = modstore.Title(cmp.Or(read.text, name))
	return read
}

func readName(name string, runTogether bool) (t title, cost float64) {
	var texts []string
	for _, run := range runs.FindAllString(lateCapital.ReplaceAllString(name, "$1 $2"), -1) {
		if number := strings.TrimLeft(run, "0"); run[0] >= '0' && run[0] <= '9' {
			if number != "" || len(run) == 1 {
				texts = append(texts, cmp.Or(number, run))
			}
			continue
		}
		// A short word is believed only where the whole run is made of words.
		found, runCost := split(run, 1)
		if !runTogether {
			found, runCost = split(run, len(run))
		} else if slices.ContainsFunc(found, func(w word) bool { return !w.known }) {
			found, runCost = split(run, shortWord+1)
		}
		cost += runCost
		for _, w := range found {
			texts, t.topic = append(texts, w.text), cmp.Or(w.topic, t.topic)
		}
	}
	t.text = strings.Join(texts, " ")
	return t, cost
}

// shortWord is the most letters of a word that often turns up by chance within another.
const shortWord = 3

// split divides a run of letters into known words of some least length, and stretches that are kept as they are.
func split(run string, shortest int) (found []word, cost float64) {
	// An unknown stretch costs more than its letters, so that a short word is not picked out of the middle of one.
	const wordCost, stretchCost = 0.6, 2.5
	type reading struct {
		words []word
		cost  float64
	}
	letters := []rune(run)
	best := make([]reading, len(letters)+1)
	for end := 1; end <= len(letters); end++ {
		for start := range end {
			typed := string(letters[start:end])
			w, step := words[strings.ToLower(typed)], wordCost
			if !w.known || len(typed) < shortest {
				w, step = word{text: typed}, stretchCost+float64(end-start)
				if typed != strings.ToUpper(typed) {
					w.text = strings.ToLower(typed)
				}
			}
			if total := best[start].cost + step; start == 0 || total < best[end].cost {
				best[end] = reading{append(best[start].words[:len(best[start].words):len(best[start].words)], w), total}
			}
		}
	}
	return best[len(letters)].words, best[len(letters)].cost
}
