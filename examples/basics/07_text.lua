-- Labels: outlined, wrapped, coloured by tags, and shown a letter at a time. Type to add to the last one.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

local title = sprite.label { text = "Hello, 世界", size = 110, color = 0xffffd35a, outline_width = 6 }
local story = sprite.label {
	size = 40, width = 860,
	text = "A label wraps at its width, and #[f095b0]tags#[stop] give it colour. 中文也会在合适的地方自动换行。",
}
local typed = sprite.label { size = 40, color = 0xff92d068, plain_text = "Type here: " }

ej.start {
	update = function() story.shown = (story.shown or 0) + 1 end,
	on_text = function(text) typed.plain_text = typed.plain_text .. text end,
	drawframe = function()
		ej.clear(0xff2b3350)
		title:draw { x = 80, y = 120 }
		story:draw { x = 80, y = 320 }
		typed:draw { x = 80, y = 540 }
	end,
}
