-- Runs programs on the real Lua 5.1. Each comes on standard input after a line with its size, and
-- what it prints goes to standard output in the same way.
for size in io.lines() do
  local output = {}
  local globals = setmetatable({}, { __index = _G })
  function globals.print(...)
    local parts = {}
    for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
    output[#output + 1] = table.concat(parts, "\t") .. "\n"
  end
  local ok, message = pcall(setfenv(assert(loadstring(io.read(tonumber(size)), "=game.lua")), globals))
  local text = table.concat(output) .. (ok and "" or message)
  io.write(#text, "\n", text)
  io.flush()
end
