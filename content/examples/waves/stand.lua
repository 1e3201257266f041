-- Any level that has this script is one of waves.
cycad.on("start", cycad.import("waves").begin)
