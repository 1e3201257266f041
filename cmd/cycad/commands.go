package main

// commands lists what cycad can do, in the order of its help. Each command has a file of its own,
// with a struct of flags, a Help method that gives examples, and `Run(*cli.Streams) error`.
type commands struct{}
