-- Wins base:tideworks with only the player's controls:
--
--   cycad sim base:tideworks --pilot content/pilots/tideworks.lua
require("base:pilot.route").play()
