-- Wins any level of the island, and breaks or blows up whatever is on the way.
--
--   cycad sim base:shore --pilot content/pilots/vandal.lua
require("base:pilot.route").play { vandal = true }
