-- A clip makes a window onto a long list. Scroll it with the wheel.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local pane = sprite.group()
pane:ps(20, 16)
pane.clip = { 0, 0, 88, 64 }
pane:add(sprite.rectangle(88, 64, 0xfffbeed2))

local list = pane:add(sprite.group())
local NAMES = { "panda", "crate", "lantern", "bush", "wall", "flowers" }
for row, name in ipairs(NAMES) do
	list:add(ej.sprite("art", name)):ps(18, row * 26)
	list:add(sprite.label { text = name, size = 9, color = 0xff5a3029 }):ps(36, row * 26 - 17)
end

ej.start {
	on_wheel = function(_, notches) list.y = math.max(60 - #NAMES * 26, math.min(list.y + notches * 6, 0)) end,
	drawframe = function()
		ej.clear(0xff2b3350)
		pane:draw()
	end,
}
