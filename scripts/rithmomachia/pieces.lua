-- What never changes about the 59 pieces, in tables by id (0 to 58). A side is its seat.

local WHITE, BLACK = 1, 2

-- Each piece is a shape, a value, and the row and column (from 0) where it starts. Ids follow this order.
local ARMIES = {
  [BLACK] = {
    { "square", 49, 2, 0 }, { "square", 121, 2, 1 }, { "square", 225, 2, 6 }, { "square", 361, 2, 7 },
    { "square", 28, 3, 0 }, { "square", 66, 3, 1 }, { "triangle", 36, 3, 2 }, { "triangle", 30, 3, 3 },
    { "triangle", 56, 3, 4 }, { "triangle", 64, 3, 5 }, { "square", 120, 3, 6 }, { "pyramid", 190, 3, 7 },
    { "triangle", 16, 4, 0 }, { "triangle", 12, 4, 1 }, { "circle", 9, 4, 2 }, { "circle", 25, 4, 3 },
    { "circle", 49, 4, 4 }, { "circle", 81, 4, 5 }, { "triangle", 90, 4, 6 }, { "triangle", 100, 4, 7 },
    { "circle", 3, 5, 2 }, { "circle", 5, 5, 3 }, { "circle", 7, 5, 4 }, { "circle", 9, 5, 5 },
  },
  [WHITE] = {
    { "circle", 8, 10, 2 }, { "circle", 6, 10, 3 }, { "circle", 4, 10, 4 }, { "circle", 2, 10, 5 },
    { "triangle", 81, 11, 0 }, { "triangle", 72, 11, 1 }, { "circle", 64, 11, 2 }, { "circle", 36, 11, 3 },
    { "circle", 16, 11, 4 }, { "circle", 4, 11, 5 }, { "triangle", 6, 11, 6 }, { "triangle", 9, 11, 7 },
    { "square", 153, 12, 0 }, { "pyramid", 91, 12, 1 }, { "triangle", 49, 12, 2 }, { "triangle", 42, 12, 3 },
    { "triangle", 20, 12, 4 }, { "triangle", 25, 12, 5 }, { "square", 45, 12, 6 }, { "square", 15, 12, 7 },
    { "square", 289, 13, 0 }, { "square", 169, 13, 1 }, { "square", 81, 13, 6 }, { "square", 25, 13, 7 },
  },
}

-- Each tier is a shape, a value, and the level that records call it by. Black has no level 0.
local TIERS = {
  [WHITE] = {
    { "circle", 1, 0 }, { "circle", 4, 1 }, { "triangle", 9, 2 }, { "triangle", 16, 3 },
    { "square", 25, 4 }, { "square", 36, 5 },
  },
  [BLACK] = {
    { "circle", 16, 1 }, { "triangle", 25, 2 }, { "triangle", 36, 3 }, { "square", 49, 4 }, { "square", 64, 5 },
  },
}

local pieces = {
  LAST_ID = 58,

  -- By id:
  SIDE = {},
  SHAPE = {},
  VALUE = {}, -- at the start; a pyramid's falls as it loses tiers
  BODY = {}, -- what stands on the board: a tier's pyramid, else the piece itself
  START_ROW = {},
  START_COLUMN = {},
  LEVEL = {}, -- nil for all but tiers

  -- By side:
  ENEMY = { BLACK, WHITE },
  ARMY = { {}, {} }, -- the ids, without the tiers
  TIERS = { {}, {} },
  PYRAMID = {},
  TOTAL = { 0, 0 },
}

local id = 0

for _, side in ipairs({ BLACK, WHITE }) do
  for _, piece in ipairs(ARMIES[side]) do
    pieces.SHAPE[id], pieces.VALUE[id], pieces.START_ROW[id], pieces.START_COLUMN[id] = unpack(piece)
    pieces.SIDE[id], pieces.BODY[id] = side, id
    if pieces.SHAPE[id] == "pyramid" then pieces.PYRAMID[side] = id end
    pieces.TOTAL[side] = pieces.TOTAL[side] + pieces.VALUE[id]
    table.insert(pieces.ARMY[side], id)
    id = id + 1
  end
end

for _, side in ipairs({ WHITE, BLACK }) do
  for _, tier in ipairs(TIERS[side]) do
    pieces.SHAPE[id], pieces.VALUE[id], pieces.LEVEL[id] = unpack(tier)
    pieces.SIDE[id], pieces.BODY[id] = side, pieces.PYRAMID[side]
    table.insert(pieces.TIERS[side], id)
    id = id + 1
  end
end

return pieces
