package commands

// commands lists what cycad can do, in the order of its help. Each command has a file of its own,
// with a struct of flags, a Help method that gives examples, and `Run(*cli.Streams) error`.
type commands struct {
	Play     playCommand     `cmd:"" help:"Open a level in a window. This is the default."`
	Edit     editCommand     `cmd:"" help:"Open a level in the editor, or start a new one."`
	Render   renderCommand   `cmd:"" help:"Draw a level to a PNG, JPEG or GIF file, without a window."`
	Sim      simCommand      `cmd:"" help:"Run a level without a window and report how it stands."`
	Inspect  inspectCommand  `cmd:"" help:"Describe a level, terrain, model or any other file that Cycad reads."`
	Extract  extractCommand  `cmd:"" help:"Make a mod of the models, textures, sounds and levels of Trespasser or Operation Genesis."`
	View     viewCommand     `cmd:"" help:"Look at a model, prefab or species, and watch it walk."`
	Check    checkCommand    `cmd:"" help:"Report every problem in a level or a mod."`
	Mod      modCommand      `cmd:"" help:"Make, list, test and pack mods."`
	Audition auditionCommand `cmd:"" help:"Render materials meeting, a voice, a gun or a sound to a WAV file and a spectrogram."`
}
