package editor

// Status is the message that says what was last done, or why it could not be.
type Status struct {
	Text   string
	Failed bool
}

// Show sets a message that is not an error.
func (s *Status) Show(text string) { *s = Status{Text: text} }

// ShowError sets the message to an error. Nil leaves it as it is.
func (s *Status) ShowError(err error) {
	if err != nil {
		*s = Status{Text: err.Error(), Failed: true}
	}
}

// Report shows the error if there is one, and otherwise what was done.
func (s *Status) Report(done string, err error) {
	s.Show(done)
	s.ShowError(err)
}
