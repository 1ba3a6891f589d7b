-- Sets up towns by the names of their cards.

local catalogue = require("machi-koro.catalogue")
local S = require("machi-koro.towns").state

local staging = {}

-- Sets the number of copies of each named card, and builds each named landmark.
function staging.give(seat, things)
  for name, count in pairs(things) do
    if catalogue.LANDMARK_NAMED[name] then
      S.built[seat][catalogue.LANDMARK:index(name)] = count > 0
    else
      S.copies[seat][catalogue.CARD:index(name)] = count
    end
  end
end

return staging
