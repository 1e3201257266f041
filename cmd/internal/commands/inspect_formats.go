package commands

// inspectors holds the inspector for each ending of a file's name, in lower case.
var inspectors = map[string]inspector{
	".toml":   inspectLevel,
	".sav":    inspectSave,
	".replay": inspectReplay,

	".scn": inspectTrespasserLevel,
	".grf": inspectTrespasserLevel,
	".wtd": inspectTerrain,
	".pid": inspectTextureDirectory,
	".swp": inspectSwap,
	".spz": inspectSwap,
	".spp": inspectSwap,

	".tpa":  inspectPack,
	".cau":  inspectSound,
	".wav":  inspectSound,
	".ogg":  inspectSound,
	".mp3":  inspectSound,
	".flac": inspectSound,

	".glb":  inspectModel,
	".gltf": inspectModel,
	".obj":  inspectModel,
	".tmd":  inspectModel,
	".tkl":  inspectKeyLibrary,
	".tml":  inspectTextureLibrary,
}
