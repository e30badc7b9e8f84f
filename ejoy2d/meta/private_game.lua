---@meta ejoy2d.private.game

---What `ejoy2d.start` is built on. It is no part of the interface.
local game = {}

---Gives the host the table in which it looks up callbacks.
---@param callbacks ejoy2d.Game
function game.start(callbacks) end

return game
