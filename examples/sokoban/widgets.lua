-- The box with a caption that the menu and the status bar are made of.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

local widgets = {}

---@param parent ejoy2d.Group
---@param picture string A nine-slice.
---@param place number[] Left, top, width and height.
---@param style ejoy2d.LabelOptions
---@return ejoy2d.Group box, ejoy2d.Sprite caption, ejoy2d.Sprite back
function widgets.box(parent, picture, place, style)
	local x, y, width, height = table.unpack(place)
	local box = parent:add(sprite.group())
	box:ps(x, y)
	local back = box:add(ej.sprite("sprites", picture))
	back.width, back.height = width, height
	back:ps(width / 2, height) -- all of the art has its origin in the middle of the bottom edge
	style.width, style.height, style.align, style.valign = width, style.height or height, "center", "middle"
	return box, box:add(sprite.label(style)), back
end

return widgets
