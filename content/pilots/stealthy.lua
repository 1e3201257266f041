-- Wins any level of the island, and the valley without firing a shot.
--
--   cycad sim base:valley --pilot content/pilots/stealthy.lua
require("base:pilot.route").play { stealthy = true }
