---@meta ejoy2d.private.game

---How often each cause began a new draw call.
---@class ejoy2d.Breaks
---@field textures integer A ninth texture; or under a user's program, a second.
---@field program integer
---@field uniforms integer
---@field blend integer
---@field clip integer
---@field full integer 16,384 quads.
---@field other integer A clear, a render buffer, `geometry.matrix`, or a change to a texture or a program.

---@class ejoy2d.Stats
---@field draw_calls integer
---@field quads integer
---@field culled integer Sprites and particles skipped as out of view. A tree counts once.
---@field bytes_uploaded integer Vertices and texels, since the frame before.
---@field texture_bytes integer Held at the frame's end, the glyph atlas included.
---@field breaks ejoy2d.Breaks

---What `ejoy2d.start` and `ejoy2d.stats` are built on. It is no part of the interface.
local game = {}

---Gives the host the table in which it looks up callbacks.
---@param callbacks ejoy2d.Game
function game.start(callbacks) end

---The figures of the last frame that ended.
---@param result? table Filled in place of a new table, so that there is no garbage.
---@return ejoy2d.Stats
function game.stats(result) end

return game
