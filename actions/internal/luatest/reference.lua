-- Runs programs on the real Lua 5.1. They come on standard input, and their
-- outputs go to standard output, each followed by the byte 1.
for program in io.read("*a"):gmatch("([^\1]*)\1") do
  local globals = setmetatable({}, { __index = _G })
  local ok, message = pcall(setfenv(assert(loadstring(program, "=game.lua")), globals))
  if not ok then io.write(message) end
  io.write("\1")
end
