-- A screen of 128 by 96 in a window of any size. Resize the window, and press a key for another way to scale.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"
local window = require "ejoy2d.window"

window.set { width = 900, height = 500, resolution = { 128, 96 }, scaling = "integer" }
local NEXT = { integer = "fit", fit = "fill", fill = "stretch", stretch = "expand", expand = "integer" }

local folder = arg[0]:match "^.*[/\\]" or ""
local tree = ej.image(folder .. "art/tree.png", { filter = "nearest" })

ej.start {
	on_key = function(what)
		if what == "DOWN" then
			window.scaling = NEXT[window.scaling]
		end
	end,
	drawframe = function()
		local width, height = ej.screen_size()
		ej.clear(0xff6fb85c)
		tree:draw { x = width // 2 - 28, y = height // 2 - 36 }
		sprite.drawtext(window.scaling, 0, height // 2 + 26, width, 8)
	end,
}
