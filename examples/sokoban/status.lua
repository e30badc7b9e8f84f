-- The bar at the top, and the line of advice at the bottom.
local button = require "button"
local sprite = require "ejoy2d.sprite"
local widgets = require "widgets"
local words = require "words"

---@param obey fun(command: string) For clicks.
---@return ejoy2d.Group root
---@return fun(level: integer, season: string, moves: integer, advice: string?) refresh
return function(obey)
	local root = sprite.group()

	---@param x number
	---@param y number
	---@param width number
	---@return ejoy2d.Group box, ejoy2d.Sprite caption, ejoy2d.Sprite back
	local function plate(x, y, width)
		return widgets.box(root, "ui/plate", { x, y, width, 13 }, { size = 6.5, color = 0xfffbeed2 })
	end

	local _, title = plate(4, 4, 80)
	local _, counter = plate(87, 4, 52)
	local undo, undo_caption = plate(227, 4, 39)
	local menu, menu_caption = plate(269, 4, 47)
	local note, note_caption = plate(48, 164, 224)
	button.new(undo, function() obey "undo" end)
	button.new(menu, function() obey "menu" end)
	button.new(note, function() obey "confirm" end)

	return root, function(level, season, moves, advice)
		title.text = words.level:format(level) .. "  #[ffd35a]" .. words[season]
		counter.text = words.moves:format(moves)
		undo_caption.text, menu_caption.text = words.undo, words.menu
		note.visible, note_caption.text = advice ~= nil, advice and words[advice]
	end
end
