-- Wins base:shore with only the player's controls. The steps are in content/base/pilot/shore.lua.
--
--   cycad sim base:shore --pilot content/pilots/shore.lua
require("base:pilot.route").play()
