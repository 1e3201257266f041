-- Wins base:station with only the player's controls:
--
--   cycad sim base:station --pilot content/pilots/station.lua
require("base:pilot.route").play()
