-- A render target keeps what is drawn into it. Drag to plant bushes: however many, they are one quad.
local ej = require "ejoy2d"
local texture = require "ejoy2d.texture"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local canvas = texture.target(128, 96, { filter = "nearest" })
local picture, bush = canvas:sprite(), ej.sprite("art", "bush")

---@param x number
---@param y number
local function plant(x, y)
	canvas:draw_into(function() bush:draw { x = x // 1, y = y // 1 + 8 } end)
end

for x = 16, 112, 8 do
	plant(x, 44 + 20 * math.sin(x / 14))
end

ej.start {
	touch = function(_, x, y) plant(x, y) end,
	drawframe = function()
		ej.clear(0xffe3c898)
		picture:draw()
		picture:draw { x = 94, y = 70, scale = 0.25 }
	end,
}
