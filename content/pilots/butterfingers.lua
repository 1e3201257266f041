-- Wins any level of the island, after throwing away each needed thing.
--
--   cycad sim base:shore --pilot content/pilots/butterfingers.lua
require("base:pilot.route").play { butterfingers = true }
