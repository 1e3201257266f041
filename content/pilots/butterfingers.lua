-- Wins any level of the island, after throwing away each thing that she needs.
--
--   cycad sim base:shore --pilot content/pilots/butterfingers.lua
require("base:pilot.route").play { butterfingers = true }
