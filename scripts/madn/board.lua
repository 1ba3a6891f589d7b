-- The board's 72 fields have fixed numbers: 0-39 are the track, 40-55 the houses and 56-71 the goals.
-- The rules are simpler in terms of progress, which is the same for every colour:
-- -4 to -1 is its house, 0 its start field, 39 its last field of the track, and 40 to 43 its goal.
local board = {
  FIELDS = 72,
  HOUSE = -4,
  START = 0,
  GOAL = 40,
  END = 43,
  FIELD = {}, -- by seat and progress
  PROGRESS = {}, -- by seat and field; nil in another colour's house or goal
}

local TRACK_LENGTH, FIRST_HOUSE_FIELD, FIRST_GOAL_FIELD = 40, 40, 56

local function field_at(seat, progress)
  local colour = seat - 1
  if progress < board.START then return FIRST_HOUSE_FIELD + 4 * colour + progress - board.HOUSE end
  if progress >= board.GOAL then return FIRST_GOAL_FIELD + 4 * colour + progress - board.GOAL end
  return (10 * colour + progress) % TRACK_LENGTH
end

for seat = 1, players do
  board.FIELD[seat], board.PROGRESS[seat] = {}, {}
  for progress = board.HOUSE, board.END do
    local field = field_at(seat, progress)
    board.FIELD[seat][progress] = field
    board.PROGRESS[seat][field] = progress
  end
end

-- Where the fields lie, row by row.
local __ = false
board.SIZE = 11
board.LAYOUT = {
  44, 45, __, __, 18, 19, 20, __, __, 48, 49,
  46, 47, __, __, 17, 64, 21, __, __, 50, 51,
  __, __, __, __, 16, 65, 22, __, __, __, __,
  __, __, __, __, 15, 66, 23, __, __, __, __,
  10, 11, 12, 13, 14, 67, 24, 25, 26, 27, 28,
  9,  60, 61, 62, 63, __, 71, 70, 69, 68, 29,
  8,  7,  6,  5,  4,  59, 34, 33, 32, 31, 30,
  __, __, __, __, 3,  58, 35, __, __, __, __,
  __, __, __, __, 2,  57, 36, __, __, __, __,
  40, 41, __, __, 1,  56, 37, __, __, 52, 53,
  42, 43, __, __, 0,  39, 38, __, __, 54, 55,
}

return board
