-- Wins base:valley by fighting. The steps are in content/base/pilot/valley.lua.
--
--   cycad sim base:valley --pilot content/pilots/valley.lua
require("base:pilot.route").play()
