---@meta ejoy2d.renderbuffer

---Quads frozen once and kept on the device, for scenery that does not change.
---@class ejoy2d.RenderBuffer
local RenderBuffer = {}

---Appends the sprite's quads as they now stand. Programs do not apply to them.
---@param sprite ejoy2d.Sprite
---@return true
function RenderBuffer:add(sprite) end

---Sends the quads to the device now, which the next `draw` would otherwise do.
function RenderBuffer:upload() end

---Draws the quads scaled and then moved, under the current blend and clip.
---@param x number
---@param y number
---@param scale? number Default: 1.
function RenderBuffer:draw(x, y, scale) end

local renderbuffer = {}

---@return ejoy2d.RenderBuffer
function renderbuffer.new() end

return renderbuffer
