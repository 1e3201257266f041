// Package eventlog lists what a player would notice happening in a game, to show how it is paced.
package eventlog

import (
	"fmt"
	"io"
	"strings"
)

// Heading is the first line of a log.
const Heading = "# Cycad events\n"

// Event is one thing that happened.
type Event struct {
	// Seconds count from the start of the campaign.
	Seconds float64 `json:"seconds"`
	Kind    string  `json:"kind"`
	What    string  `json:"what"`
}

// Gap is a stretch of play without an event.
type Gap struct {
	From    float64 `json:"from"`
	Seconds float64 `json:"seconds"`
}

// String words the gap as the longest.
func (g Gap) String() string {
	return fmt.Sprintf("the longest gap is %.1f s, from %s to %s", g.Seconds, clock(g.From), clock(g.From+g.Seconds))
}

// Log is the events of one or more levels in turn.
type Log struct {
	Events []Event
	// end is the time of the last tick that was watched.
	end float64
}

// LongestGap returns the longest stretch between two events, or after the last.
func (l *Log) LongestGap() (longest Gap) {
	for i, event := range l.Events {
		until := l.end
		if i+1 < len(l.Events) {
			until = l.Events[i+1].Seconds
		}
		if until-event.Seconds > longest.Seconds {
			longest = Gap{event.Seconds, until - event.Seconds}
		}
	}
	return longest
}

// Write writes a line for each event, with the seconds since the one before, and then the longest gap.
func (l *Log) Write(w io.Writer) error {
	var text strings.Builder
	text.WriteString(Heading)
	for i, event := range l.Events {
		since := event.Seconds - l.Events[max(0, i-1)].Seconds
		fmt.Fprintf(&text, "%6s %+4.0f  %-7s %s\n", clock(event.Seconds), since, event.Kind, strings.Join(strings.Fields(event.What), " "))
	}
	fmt.Fprintf(&text, "# It ends at %s, and %v.\n", clock(l.end), l.LongestGap())
	_, err := io.WriteString(w, text.String())
	return err
}

func clock(seconds float64) string { return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60) }
